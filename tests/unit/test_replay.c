#include "tests/unit/random_game.h"

#include "proto/replay/reader.h"
#include "server/verify/report.h"
#include "server/verify/verify.h"

typedef struct {
    char status[16];
    int64_t ticks;
} verdict;

static verdict verify(const uint8_t *bytes, size_t size)
{
    json_t *report = tt_verify((ttp_bytes){bytes, size}, NULL);
    verdict told = {.ticks = json_integer_value(json_object_get(report, "ticks"))};
    snprintf(told.status, sizeof told.status, "%s", tt_report_text(report, "status"));
    json_decref(report);
    return told;
}

static ttp_buffer record_duel(void)
{
    tt_match *match = start_match(DUEL "  - {unit: soldier, team: red, at: [10, 10], name: ada}\n"
                                       "  - {unit: scout, team: blue, at: [16, 10], name: cy}\n"
                                       "  victory: [eliminate]\n",
                                  NULL);
    tape recording;
    tape_start(&recording, match);
    order_on(match, RED, "attack", "ada", "cy");
    play_out(match, 100);
    tape_finish(&recording, match);
    end_match(match);
    return recording.file;
}

static void a_cut_file_plays_to_its_last_whole_chunk(void **state)
{
    ttp_buffer file = record_duel();
    verdict whole = verify(file.data, file.size);
    assert_string_equal(whole.status, "ok");
    int64_t reached = 0;
    for (size_t size = 0; size < file.size; size++) {
        verdict cut = verify(file.data, size);
        assert_string_equal(cut.status, "incomplete");
        assert_in_range(cut.ticks, reached, reached + 20);
        assert_true(cut.ticks == 0 || cut.ticks % 20 == 19 || cut.ticks == whole.ticks);
        reached = cut.ticks;
    }
    assert_int_equal(reached, whole.ticks);
    ttp_buffer_free(&file);
}

static void a_flipped_or_added_byte_is_damage(void **state)
{
    ttp_buffer file = record_duel();
    for (size_t place = 0; place < file.size; place++) {
        file.data[place] ^= 1 << place % 8;
        assert_string_equal(verify(file.data, file.size).status, "unreadable");
        file.data[place] ^= 1 << place % 8;
    }
    ttp_buffer_add(&file, "\n", 1);
    assert_string_equal(verify(file.data, file.size).status, "unreadable");
    ttp_buffer_free(&file);
}

static void check_seeking(ttp_bytes file, const tt_match *match)
{
    const tt_level *level = &match->sim->level;
    ttp_replay replay;
    assert_true(ttp_replay_open(&replay, file));
    ttp_replay_skip_towards(&replay, level->run, level->tick);
    int ticks_read = 0;
    while (ttp_replay_next(&replay) && replay.record.step < match->sim->step)
        ticks_read += replay.is_new_tick;
    assert_in_range(ticks_read, 0, tt_min(level->tick, 10 * level->game->tick_rate) + 1);
    for (int table = 0; table < TT_TABLE_COUNT; table++)
        assert_true(
            ttp_rows_are_equal(&replay.picture.frame.tables[table], &match->picture->frame.tables[table]));
    ttp_replay_close(&replay);
}

static void random_matches_verify_and_seek(void **state)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        tt_random random = {seed};
        tt_match *match = start_random_match(&random);
        tape recording;
        tape_start(&recording, match);
        for (int steps = 50 + 10 * (int)seed; steps > 0; steps--) {
            give_random_command(match, &random);
            advance(match, 1);
        }
        tape_finish(&recording, match);
        verdict told = verify(recording.file.data, recording.file.size);
        assert_string_equal(told.status, "ok");
        assert_int_equal(told.ticks, match->sim->ticks);
        check_seeking(ttp_buffer_bytes(&recording.file), match);
        ttp_buffer_free(&recording.file);
        end_match(match);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_file_plays_to_its_last_whole_chunk),
        cmocka_unit_test(a_flipped_or_added_byte_is_damage),
        cmocka_unit_test(random_matches_verify_and_seek),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
