/* What the program has recorded, played again through the public header. */
#include "proto/replay/reader.h"
#include "server/util/files.h"
#include "server/util/json_wire.h"
#include "tests/unit/embedding.h"
#include "tests/unit/random_game.h"

#include <glob.h>

static truetick_value value_of(truetick_match *match, const ttp_value *value)
{
    truetick_entity entity = value->text ? truetick_find(match, value->text) : 0;
    switch (value->kind) {
    case TTP_A_FLAG: return truetick_flag(value->number);
    case TTP_A_POINT: return truetick_place(value->point.x, value->point.y);
    case TTP_A_TEXT: return entity ? truetick_handle(entity) : truetick_name(value->text);
    default: return truetick_number(value->number);
    }
}

static void submit(truetick_match *match, const ttp_command *sent, tt_arena *arena)
{
    truetick_entity *units = tt_arena_allocate(arena, sent->units.listed.count, sizeof *units);
    truetick_argument arguments[TT_MAX_ARGUMENTS];
    for (int i = 0; i < sent->units.listed.count; i++)
        units[i] = truetick_find(match, sent->units.listed.items[i].text);
    for (int i = 0; i < sent->args.count; i++)
        arguments[i] =
            (truetick_argument){sent->args.items[i].name, value_of(match, &sent->args.items[i].value)};
    truetick_command command = {sent->team,
                                sent->seat,
                                sent->verb,
                                units,
                                sent->units.listed.count,
                                sent->units.is_all,
                                sent->queue,
                                {sent->to.x, sent->to.y},
                                truetick_find(match, sent->target.text),
                                sent->unit,
                                {sent->direction.x, sent->direction.y},
                                arguments,
                                sent->args.count};
    if (truetick_submit(match, &command) < 0)
        fail_msg("%s", truetick_why(match));
}

static const char *json_of(ttp_bytes parameters, tt_arena *arena)
{
    if (parameters.size == 0)
        return NULL;
    ttp_buffer text = {0};
    assert_true(tt_unpack_json_text(parameters, &text));
    char *copy = memcpy(tt_arena_allocate(arena, text.size + 1, 1), text.data, text.size);
    ttp_buffer_free(&text);
    return copy;
}

static truetick_setup setup_of(const ttp_replay_header *header, tt_arena *arena)
{
    truetick_seat *seats = tt_arena_allocate(arena, header->seats.count, sizeof *seats);
    for (int i = 0; i < header->seats.count; i++)
        seats[i] =
            (truetick_seat){header->seats.items[i].team, json_of(header->seats.items[i].parameters, arena)};
    return (truetick_setup){header->seed, header->level, header->once, seats,
                            .seat_count = header->seats.count};
}

static void look_at_everything(truetick_match *match, void *context)
{
    for (truetick_entity entity = 0; (entity = truetick_next(match, NULL, entity));)
        *(int *)context += truetick_get(match, entity, "health").number > 0;
}

static void assert_same_hashes(ttp_bytes file, const truetick_controller *watcher)
{
    ttp_replay replay;
    tt_arena arena = {0};
    assert_true(ttp_replay_open(&replay, file));
    truetick_game *game = load_embedded(replay.header.files);
    truetick_setup setup = setup_of(&replay.header, &arena);
    setup.controllers = watcher;
    setup.controller_count = watcher != NULL;
    truetick_match *match = create_embedded(game, setup);
    while (ttp_replay_next(&replay)) {
        for (int i = 0; i < replay.record.commands.count; i++)
            submit(match, &replay.record.commands.items[i], &arena);
        assert_true(replay.record.step == 0 || truetick_step(match));
        assert_int_equal(truetick_hash(match), replay.record.hash);
    }
    assert_int_equal(replay.status, TTP_REPLAY_ENDED);
    assert_string_equal(truetick_status_of(match).outcome, replay.result.overall.outcome);
    truetick_free_match(match);
    truetick_free_game(game);
    tt_arena_free(&arena);
    ttp_replay_close(&replay);
}

/* `truetick run` has made these. */
static void the_projects_replays_give_the_same_hashes(void **state)
{
    glob_t paths;
    assert_int_equal(glob("replays/*.ttr", 0, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        ttp_buffer file = {0};
        assert_true(tt_read_file(paths.gl_pathv[i], INT32_MAX, &file, &(tt_error){0}));
        assert_same_hashes(ttp_buffer_bytes(&file), NULL);
        ttp_buffer_free(&file);
    }
    globfree(&paths);
}

static void a_controller_that_only_reads_changes_no_hash(void **state)
{
    for (int place = 0; truetick_built_in_controller(place); place += 3) {
        tt_random random = {place};
        tt_match *match = start_random_match(&random);
        tape recording;
        int seen = 0;
        tape_start(&recording, match);
        while (!tt_sim_is_over(match->sim)) {
            give_random_command(match, &random);
            advance(match, 1);
        }
        tape_finish(&recording, match);
        assert_same_hashes(ttp_buffer_bytes(&recording.file),
                           &(truetick_controller){.after = truetick_built_in_controller(place),
                                                  look_at_everything,
                                                  .context = &seen});
        assert_true(seen > 0);
        ttp_buffer_free(&recording.file);
        end_match(match);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_projects_replays_give_the_same_hashes),
        cmocka_unit_test(a_controller_that_only_reads_changes_no_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
