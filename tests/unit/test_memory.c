/* The linker sends the program's allocations through the functions below. */
#include "server/net/channel.h"
#include "server/verify/report.h"
#include "server/verify/verify.h"
#include "sim/chain/hash.h"
#include "tests/unit/random_game.h"

#include <malloc.h>

static struct {
    long calls;
    size_t bytes;
} heap;

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker chooses the names */
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size),
    *__real_realloc(void *old, size_t size);
void *__wrap_malloc(size_t size), *__wrap_calloc(size_t count, size_t size),
    *__wrap_realloc(void *old, size_t size);
void __real_free(void *memory), __wrap_free(void *memory);

static void *counted(void *memory)
{
    heap.calls++;
    heap.bytes += malloc_usable_size(memory);
    return memory;
}

void *__wrap_malloc(size_t size)
{
    return counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *old, size_t size)
{
    heap.bytes -= malloc_usable_size(old);
    return counted(__real_realloc(old, size));
}

void __wrap_free(void *memory)
{
    heap.bytes -= malloc_usable_size(memory);
    __real_free(memory);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

/* Workers gather, a hall trains, waves come and die to bullets and shells, a hero takes what they drop, and
 * sheep stroll. */
#define BUSY_LEVEL(name, seconds)                                                                            \
    "- {name: " name ", size: [48, 48], zones: {hill: {from: [1, 1], to: [5, 5]}}, victory: [{hold: hill, "  \
    "for: 9}, {time_limit: " seconds "}], spawn: [\n"                                                        \
    "  {unit: hall, team: red, at: [10, 10]}, {unit: mine, team: neutral, at: [17, 10], name: mine}, "       \
    "{unit: worker, team: red, at: [13, 14], count: 6},\n"                                                   \
    "  {unit: tower, team: red, at: [24, 30], count: 4}, {unit: hero, team: red, seat: 0, at: [24, 26]}, "   \
    "{unit: sheep, team: neutral, at: [40, 8], count: 4},\n"                                                 \
    "  {unit: raider, team: blue, count: 2000, every: 0.25, route: [[40, 26], [8, 26]], then: leave}]}\n"
#define BUSY(levels)                                                                                         \
    "name: g\nteams: [red, blue]\nfog: true\nloop: true\nresources: {gold: 0}\nstages: {intro: 0.1, outro: " \
    "0.1, scores: 0.1}\n"                                                                                    \
    "weapons: {gun: {damage: 5, range: 8, reload: 0.2, speed: 20, bullet: 0.1}, mortar: {damage: 5, range: " \
    "8, reload: 1, speed: 9, blast: 1}}\n"                                                                   \
    "units:\n  hall: {health: 9, footprint: [4, 4], accepts: gold, trains: drone}\n  mine: {health: "        \
    "999999, footprint: [2, 2], yields: gold}\n"                                                             \
    "  worker: {health: 9, speed: 4, gather: {resources: gold, load: 5, time: 1}}\n  drone: {health: 1, "    \
    "speed: 4, time: 0.5, lifetime: 3}\n"                                                                    \
    "  tower: {health: 9, weapon: mortar}\n  hero: {health: 9, speed: 4, weapon: gun}\n  sheep: {health: "   \
    "1, speed: 2, wander: 4}\n"                                                                              \
    "  raider: {health: 12, speed: 5, score: 1, drops: {unit: coin, chance: 50}}\n  coin: {health: 1, "      \
    "lifetime: 2, pickup: {score: 1}}\n"                                                                     \
    "levels:\n" levels

typedef struct {
    tt_match *match;
    tt_channel *channels[TT_ENCODING_COUNT];
    tt_cursor cursors[TT_ENCODING_COUNT];
    ttp_buffer sent;
} host;

static void drop_chunk(void *context, ttp_chunk *chunk)
{
}

static host start_host(const char *yaml)
{
    host self = {.match = start_match(yaml, NULL)};
    for (tt_encoding encoding = 0; encoding < TT_ENCODING_COUNT; encoding++)
        self.channels[encoding] = tt_channel_create(&self.match->viewpoints[RED]->scene, encoding);
    tt_match_record(self.match, (tt_chunk_sink){.take = drop_chunk}, NULL, (ttp_seats){0});
    return self;
}

static void step(host *self)
{
    tt_match *match = self->match;
    int32_t tick = match->sim->level.tick;
    if (tick == 1) {
        order_on(match, RED, "gather", "all", "mine");
        order_to(match, RED, "rally", "all", 10, 20);
        tt_match_submit(match, RED, 0, &(ttp_command){.verb = "fire", .direction = point(1, 0)}, 0,
                        &(tt_error){0});
    }
    if (tick % 10 == 5)
        tt_match_submit(match, RED, 0,
                        &(ttp_command){.verb = "train",
                                       .units.listed = {&(ttp_unit){.text = "red/hall/1"}, 1},
                                       .unit = "drone"},
                        0, &(tt_error){0});
    tt_match_advance(match);
    self->sent.size = 0;
    for (tt_encoding encoding = 0; encoding < TT_ENCODING_COUNT; encoding++)
        tt_channel_send(self->channels[encoding], &self->cursors[encoding], &self->sent);
}

static void stop_host(host *self)
{
    for (tt_encoding encoding = 0; encoding < TT_ENCODING_COUNT; encoding++)
        tt_channel_free(self->channels[encoding]);
    ttp_buffer_free(&self->sent);
    end_match(self->match);
}

static void steady_ticks_allocate_nothing_and_the_end_frees_all(void **state)
{
    size_t bytes_before = heap.bytes;
    host self = start_host(BUSY(BUSY_LEVEL("a", "999")));
    while (self.match->sim->ticks < 4000)
        step(&self);
    long calls = heap.calls;
    const tt_team *red = team_of(self.match, RED);
    int32_t score = red->score, gathered = red->economy.gathered, jobs = red->economy.last_job;
    while (self.match->sim->ticks < 6000)
        step(&self);
    assert_int_equal(heap.calls, calls);
    assert_true(red->score > score && red->economy.gathered > gathered && red->economy.last_job > jobs);
    assert_true(heap.bytes > bytes_before);
    stop_host(&self);
    assert_int_equal(heap.bytes, bytes_before);
}

/* But for the line that each level run adds to the result. */
static size_t bytes_after_run(host *self, int32_t level_run)
{
    while (self->match->sim->level.run <= level_run)
        step(self);
    return heap.bytes - malloc_usable_size(self->match->past_runs.items);
}

static void a_thousand_level_changes_take_no_more_memory(void **state)
{
    host self = start_host(BUSY(BUSY_LEVEL("a", "1") BUSY_LEVEL("b", "0.5")));
    size_t warm = bytes_after_run(&self, 200);
    assert_int_equal(bytes_after_run(&self, 1200), warm);
    stop_host(&self);
}

static void a_level_hashes_the_same_after_others_have_used_the_pools(void **state)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        tt_random random = {seed};
        tt_match *used = start_random_match(&random);
        while (!tt_sim_is_over(used->sim)) {
            give_random_command(used, &random);
            advance(used, 1);
        }
        tt_sim *fresh = tt_sim_create(used->sim->game, &used->plan.setup);
        tt_level *levels[] = {&used->sim->level, &fresh->level};
        TT_EACH_TEAM (team, levels[0]) { /* what players did belongs to the match, and not to the pools */
            team->digest = 0;
            for (int seat = 0; seat < team->player_count; seat++)
                team->players[seat] = (tt_player){0};
        }
        levels[0]->run = 0;
        tt_level_reset(levels[0], levels[1]->rules, used->plan.setup.seed);
        tt_stages_open(levels[0]);
        while (!tt_level_is_decided(levels[1])) {
            for (int i = 0; i < 2; i++) {
                levels[i]->events.count = 0;
                tt_stages_run(levels[i]);
            }
            assert_int_equal(tt_level_hash(levels[0]), tt_level_hash(levels[1]));
        }
        tt_sim_free(fresh);
        end_match(used);
    }
}

static void one_replay_verifies_again_and_again_in_one_process(void **state)
{
    static const char *const paths[] = {"replays/rules.ttr", "replays/yard.ttr", "replays/rules.ttr",
                                        "replays/rules.ttr"};
    for (int i = 0; i < TT_COUNT_OF(paths); i++) {
        json_t *report = tt_verify_file(paths[i], (tt_demands){0});
        assert_string_equal(tt_report_text(report, "status"), "ok");
        json_decref(report);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steady_ticks_allocate_nothing_and_the_end_frees_all),
        cmocka_unit_test(a_thousand_level_changes_take_no_more_memory),
        cmocka_unit_test(a_level_hashes_the_same_after_others_have_used_the_pools),
        cmocka_unit_test(one_replay_verifies_again_and_again_in_one_process),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
