/* Pairs of matches that differ only in what befalls blue's "secret" under red's fog. */
#include "tests/unit/support.h"

#include "proto/snapshot/packed.h"

#define FOGGY(settings)                                                                                      \
    "name: g\nteams: [red, blue]\nfog: true\n" settings "units:\n"                                           \
    "  post: {health: 1, sight: 16}\n"                                                                       \
    "  crate: {health: 1, sight: 0, drops: {unit: coin, count: 3}}\n"                                        \
    "  coin: {health: 1, sight: 0, pickup: {score: 1}}\n"                                                    \
    "  ox: {health: 1, speed: 1.3}\n"                                                                        \
    "  hut: {health: 1, footprint: [1, 1], sight: 0}\n"                                                      \
    "levels:\n- name: l\n  size: [96, 64]\n  spawn:\n"                                                       \
    "  - {unit: post, team: red, at: [16, 16]}\n  - {unit: post, team: blue, at: [90, 60]}\n"

static void destroy(tt_match *match, const char *name)
{
    tt_set(unit(match, name), TT_HARM, 1);
}

/* The secret is destroyed after three seconds, or else it lasts. `sequel` happens a second later. */
static ttp_buffer stream_of_red(const char *yaml, bool secret_falls, void (*sequel)(tt_match *match))
{
    tt_match *match = start_match(yaml, NULL);
    ttp_packed packed;
    ttp_buffer stream = {0};
    ttp_packed_init(&packed, scene_of(match, RED)->schema);
    for (int tick = 0; tick < 300; tick++) {
        if (tick == 60 && secret_falls)
            destroy(match, "secret");
        if (tick == 80)
            sequel(match);
        advance(match, 1);
        ttp_packed_encode(&packed, &match->viewpoints[RED]->frame, &stream);
    }
    assert_int_equal(health_of(match, "secret"), !secret_falls);
    ttp_packed_free(&packed);
    end_match(match);
    return stream;
}

static void assert_red_cannot_tell(const char *yaml, void (*sequel)(tt_match *match))
{
    ttp_buffer lasts = stream_of_red(yaml, false, sequel), falls = stream_of_red(yaml, true, sequel);
    assert_int_equal(lasts.size, falls.size);
    assert_memory_equal(lasts.data, falls.data, lasts.size);
    ttp_buffer_free(&lasts);
    ttp_buffer_free(&falls);
}

static void break_the_crate_in_sight(tt_match *match)
{
    destroy(match, "crate");
}

static void hidden_drops_leave_room_for_those_in_sight(void **state)
{
    assert_red_cannot_tell(
        FOGGY("entity_limit: 3\n") "  - {unit: crate, team: blue, at: [80, 50], name: secret}\n"
                                   "  - {unit: crate, team: red, at: [20, 16], name: crate}\n",
        break_the_crate_in_sight);
}

static void check_that_the_hut_was_found(tt_match *match)
{
    assert_true(tt_level_neutral(&match->sim->level)->planner.chart.changes.count > 0);
}

static void a_neutral_walker_keeps_its_pace_when_a_building_falls_elsewhere(void **state)
{
    assert_red_cannot_tell(
        FOGGY("") "  - {unit: hut, team: blue, at: [80.5, 50.5], name: secret}\n"
                  "  - {unit: ox, team: neutral, name: finder, route: [[79, 50.5], [83, 50.5]]}\n"
                  "  - {unit: ox, team: neutral, route: [[5, 9], [27, 22]]}\n",
        check_that_the_hut_was_found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hidden_drops_leave_room_for_those_in_sight),
        cmocka_unit_test(a_neutral_walker_keeps_its_pace_when_a_building_falls_elsewhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
