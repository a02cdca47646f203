/* The victory rules beyond elimination. A scout walks 5 tiles a second, and a tower kills with each shot. */
#include "tests/unit/support.h"

#define CAMPS                                                                                                \
    "  - {unit: scout, team: red, at: [5.5, 5.5], name: ada}\n  - {unit: scout, team: red, at: [5.5, 9.5], " \
    "name: eve}\n"                                                                                           \
    "  - {unit: scout, team: blue, at: [50.5, 5.5], name: bob}\n  - {unit: hut, team: blue, at: [60, 60]}\n"
#define ZONES "  zones: {west: {from: [10, 0], to: [20, 20]}, east: {from: [30, 0], to: [40, 20]}}\n"
#define KILL_BOB_AT(seconds) "  - {unit: tower, team: red, at: [53, 5.5], after: " seconds "}\n"
#define KILL_ADA_AT(seconds) "  - {unit: tower, team: blue, at: [5.5, 1], after: " seconds "}\n"
#define START(spawns, rules) start_match(DUEL CAMPS spawns ZONES "  victory: " rules "\n", NULL)

static void assert_objective(tt_match *match, int row, const char *rule, const char *state, int32_t progress,
                             int32_t goal)
{
    ttp_objective_state shown = ttp_scene_objective(scene_of(match, RED), row);
    assert_int_equal(shown.team, RED);
    assert_string_equal(shown.objective->rule, rule);
    assert_string_equal(shown.state, state);
    assert_int_equal(shown.progress, progress);
    assert_int_equal(shown.goal, goal);
}

static void destroy_and_protect_go_by_whose_the_named_units_are(void **state)
{
    assert_result(START(KILL_BOB_AT("1"), "{destroy: [ada, bob]}"), TT_WIN, TT_BY_DESTROYING, 1 << RED, 20);
    assert_result(START(KILL_ADA_AT("1"), "{protect: [ada, bob]}"), TT_WIN, TT_BY_PROTECTING, 1 << BLUE, 20);
}

static void the_order_of_rules_gives_no_team_an_edge(void **state)
{
    assert_result(
        START(KILL_BOB_AT("1") KILL_ADA_AT("1"), "[{destroy: bob, team: red}, {destroy: ada, team: blue}]"),
        TT_DRAW, TT_BY_DESTROYING, 0, 20);
    assert_result(START(KILL_BOB_AT("1") KILL_ADA_AT("1"), "[{protect: ada}, {protect: bob}]"), TT_DRAW,
                  TT_BY_PROTECTING, 0, 20);
}

static void a_unit_that_escapes_cannot_be_destroyed(void **state)
{
    assert_result(
        START("  - {unit: scout, team: blue, route: [[50, 30], [55, 30]], then: leave, name: spy}\n",
              "{destroy: spy, team: red}"),
        TT_WIN, TT_BY_DESTROYING, 1 << BLUE, 21);
}

static void survive_wins_for_the_team_that_is_asked(void **state)
{
    assert_result(START("", "{survive: 2, team: blue}"), TT_WIN, TT_BY_SURVIVING, 1 << BLUE, 40);
    assert_result(START("", "{survive: 2}"), TT_DRAW, TT_BY_SURVIVING, 0, 40);
}

static void reach_counts_units_or_waits_for_the_named(void **state)
{
    tt_match *counting = START("", "{reach: west, count: 2}"),
             *named = START("", "{reach: west, units: eve}");
    order_to(counting, RED, "move", "ada", 15.5, 5.5);
    order_to(named, RED, "move", "ada", 15.5, 5.5);
    advance(counting, 40);
    advance(named, 40);
    assert_objective(counting, 0, "reach", "open", 1, 2);
    assert_objective(named, 0, "reach", "open", 0, 1);
    order_to(counting, RED, "move", "eve", 15.5, 9.5);
    order_to(named, RED, "move", "eve", 15.5, 9.5);
    assert_result(counting, TT_WIN, TT_BY_REACHING, 1 << RED, 58);
    assert_result(named, TT_WIN, TT_BY_REACHING, 1 << RED, 58);
    assert_result(START(KILL_ADA_AT("1"), "{reach: west, units: ada}"), TT_WIN, TT_BY_REACHING, 1 << BLUE,
                  20);
}

static void an_opponent_in_the_zone_starts_a_hold_afresh(void **state)
{
    tt_match *match = START("  - {unit: scout, team: red, at: [35, 15]}\n", "{hold: east, for: 3}");
    order_to(match, BLUE, "move", "bob", 39.5, 5.5);
    advance(match, 42);
    assert_objective(match, 0, "hold", "open", 2, 3);
    advance(match, 18);
    assert_objective(match, 0, "hold", "open", 0, 3);
    order_to(match, BLUE, "move", "bob", 50.5, 5.5);
    assert_result(match, TT_WIN, TT_BY_HOLDING, 1 << RED, 61 + 60);
}

#define HUNT(rules)                                                                                          \
    start_match(                                                                                             \
        "name: g\nteams: [red, blue]\nfog: true\nweapons: {gun: {damage: 9, range: 3, reload: 1}}\n"         \
        "units: {hunter: {health: 5, weapon: gun}, deer: {health: 1, score: 40}, ox: {health: 90}}\n"        \
        "levels: [{name: l, size: [64, 9], victory: " rules                                                  \
        ", spawn: [{unit: hunter, team: red, at: [4, 4]}, {unit: ox, team: blue, at: [60, 4]},\n"            \
        "  {unit: deer, team: blue, at: [6, 4], count: 3, every: 1}]}]",                                     \
        NULL)

static void score_wins_and_stays_secret_under_fog_until_then(void **state)
{
    tt_match *match = HUNT("{score: 100}");
    advance(match, 30);
    assert_objective(match, 0, "score", "open", 80, 100);
    assert_int_equal(ttp_scene_team(scene_of(match, BLUE), RED).score, 0);
    advance(match, 11);
    assert_int_equal(ttp_scene_team(scene_of(match, BLUE), RED).score, 120);
    assert_result(match, TT_WIN, TT_BY_SCORE, 1 << RED, 41);
}

static void a_tie_break_takes_its_measures_in_order(void **state)
{
    assert_result(HUNT("{time_limit: 3, tie_break: [score, health]}"), TT_WIN, TT_BY_TIME_LIMIT, 1 << RED,
                  60);
    assert_result(HUNT("{time_limit: 3, tie_break: [units, gathered, health, score]}"), TT_WIN,
                  TT_BY_TIME_LIMIT, 1 << BLUE, 60);
    assert_result(HUNT("{time_limit: 3, tie_break: units}"), TT_DRAW, TT_BY_TIME_LIMIT, 0, 60);
}

#define DEFENCE(spawns, rules)                                                                               \
    start_match(                                                                                             \
        FIELD("teams: [red, {name: blue, seats: 0}]\n") "  - {unit: tower, team: red, at: [5, 30]}\n" spawns \
            ZONES "  victory: " rules "\n",                                                                  \
        NULL)
#define DOOMED "  - {unit: scout, team: blue, at: [8, 30], count: 2, every: 2}\n"
#define PASSING "  - {unit: scout, team: blue, route: [[25, 5], [15, 5]], then: leave, after: 3}\n"

static void waves_are_cleared_once_all_have_come_and_died_or_left(void **state)
{
    tt_match *match = DEFENCE(DOOMED PASSING, "waves_cleared");
    advance(match, 50);
    assert_objective(match, 0, "waves_cleared", "open", 2, 3);
    assert_result(match, TT_WIN, TT_BY_CLEARING_WAVES, 1 << RED, 100);
}

static void not_turns_what_another_team_does_into_a_loss(void **state)
{
    tt_match *match = DEFENCE(DOOMED PASSING, "[{not: {reach: west, team: blue}}, waves_cleared]");
    advance(match, 1);
    assert_objective(match, 0, "not", "kept", 0, 0);
    assert_result(match, TT_LOSS, TT_BY_REACHING, 1 << BLUE, 80);
}

static void players_who_are_dead_have_lost_whatever_their_goal(void **state)
{
    assert_result(
        DEFENCE("  - {unit: gunner, team: blue, at: [12, 30]}\n  - {unit: bird, team: blue, at: [11, 36]}\n",
                "{reach: west}"),
        TT_LOSS, TT_BY_ELIMINATION, 1 << BLUE, 73);
}

static void all_remembers_what_was_met_and_any_needs_one(void **state)
{
    tt_match *match = START("", "{all: [{reach: west}, {reach: east}, {protect: ada}], text: Tour}");
    order_to(match, RED, "move", "ada", 45.5, 5.5);
    advance(match, 80);
    assert_string_equal(ttp_scene_objective(scene_of(match, RED), 0).objective->text, "Tour");
    assert_objective(match, 0, "all", "open", 2, 3);
    assert_objective(match, 1, "reach", "met", 1, 1);
    assert_objective(match, 3, "protect", "kept", 1, 1);
    assert_int_equal(ttp_scene_count(scene_of(match, RED), TTP_OBJECTIVES), 4);
    assert_result(match, TT_WIN, TT_BY_REACHING, 1 << RED, 98);

    assert_result(START(KILL_BOB_AT("1"), "{any: [{reach: west}, {destroy: bob}]}"), TT_WIN, TT_BY_DESTROYING,
                  1 << RED, 20);
    assert_result(START(KILL_ADA_AT("1"), "{all: [{survive: 9}, {protect: ada}]}"), TT_WIN, TT_BY_PROTECTING,
                  1 << BLUE, 20);
    assert_result(START(KILL_ADA_AT("1"), "[{any: [{protect: eve}, {protect: ada}]}, {time_limit: 2}]"),
                  TT_DRAW, TT_BY_TIME_LIMIT, 0, 40);
}

static void a_team_is_out_with_its_last_vital_unit(void **state)
{
    tt_match *match = start_match(ARMOURY "  serf: {health: 5, vital: false}\nteams: [red, blue]\nlevels:\n- "
                                          "name: l\n  size: [64, 64]\n  victory: eliminate\n  spawn:\n"
                                          "  - {unit: serf, team: blue, at: [9, 9], name: sam}\n  - {unit: "
                                          "scout, team: blue, at: [50.5, 5.5]}\n" KILL_BOB_AT("1"),
                                  NULL);
    advance(match, 20);
    assert_int_equal(health_of(match, "sam"), 0);
    assert_result(match, TT_WIN, TT_BY_ELIMINATION, 1 << RED, 20);
}

#define ONLY_FOE "  - {unit: scout, team: blue, at: [8, 30]}\n"

static void players_who_fail_after_their_opponents_fell_have_lost(void **state)
{
    assert_result(DEFENCE(ONLY_FOE, "{not: {survive: 2}}"), TT_LOSS, TT_BY_SURVIVING, 0, 40);
    tt_match *match = DEFENCE(ONLY_FOE, "{reach: west}");
    advance(match, 9);
    ACCEPT(match, RED, NULL, .verb = "surrender");
    assert_result(match, TT_LOSS, TT_BY_SURRENDER, 0, 10);
    assert_result(DEFENCE("  - {unit: tower, team: blue, at: [8, 30]}\n", "{reach: west}"), TT_DRAW,
                  TT_BY_ELIMINATION, 0, 1);
}

#define CO_OP(ally_at)                                                                                       \
    start_match(                                                                                             \
        FIELD(                                                                                               \
            "teams: [red, {name: blue, seats: 0}, green]\nalliances: [[red, green]]\n") "  - {unit: tower, " \
                                                                                        "team: red, at: "    \
                                                                                        "[5, 30]}\n  - "     \
                                                                                        "{unit: hut, team: " \
                                                                                        "green, "            \
                                                                                        "at: " ally_at "}\n" \
                                                                                        "  - {unit: "        \
                                                                                        "soldier, team: "    \
                                                                                        "blue, at: [50, "    \
                                                                                        "50]}\n"             \
                                                                                        "  - {unit: tower, " \
                                                                                        "team: red, at: "    \
                                                                                        "[50, 46], after: "  \
                                                                                        "3}\n" ZONES         \
                                                                                        "  victory: "        \
                                                                                        "[{reach: west}, "   \
                                                                                        "{time_limit: "      \
                                                                                        "5}]\n",             \
        NULL)

static void the_loss_of_an_ally_wins_nothing(void **state)
{
    assert_result(CO_OP("[52, 50]"), TT_DRAW, TT_BY_TIME_LIMIT, 0, 100);
    tt_match *match = CO_OP("[30, 60]");
    advance(match, 70);
    ACCEPT(match, GREEN, NULL, .verb = "surrender");
    assert_result(match, TT_DRAW, TT_BY_TIME_LIMIT, 0, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(destroy_and_protect_go_by_whose_the_named_units_are),
        cmocka_unit_test(the_order_of_rules_gives_no_team_an_edge),
        cmocka_unit_test(a_unit_that_escapes_cannot_be_destroyed),
        cmocka_unit_test(survive_wins_for_the_team_that_is_asked),
        cmocka_unit_test(reach_counts_units_or_waits_for_the_named),
        cmocka_unit_test(an_opponent_in_the_zone_starts_a_hold_afresh),
        cmocka_unit_test(score_wins_and_stays_secret_under_fog_until_then),
        cmocka_unit_test(a_tie_break_takes_its_measures_in_order),
        cmocka_unit_test(waves_are_cleared_once_all_have_come_and_died_or_left),
        cmocka_unit_test(not_turns_what_another_team_does_into_a_loss),
        cmocka_unit_test(players_who_are_dead_have_lost_whatever_their_goal),
        cmocka_unit_test(all_remembers_what_was_met_and_any_needs_one),
        cmocka_unit_test(a_team_is_out_with_its_last_vital_unit),
        cmocka_unit_test(players_who_fail_after_their_opponents_fell_have_lost),
        cmocka_unit_test(the_loss_of_an_ally_wins_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
