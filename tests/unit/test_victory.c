#include "tests/unit/support.h"

#define ELIMINATE "  victory: [eliminate]\n"
#define TOWERS "  - {unit: tower, team: red, at: [10, 10]}\n  - {unit: tower, team: blue, at: [14, 10]}\n"

static void last_units_that_kill_each_other_draw_whoever_is_listed_first(void **state)
{
    assert_result(start_match(FIELD("teams: [red, blue]\n") TOWERS ELIMINATE, NULL), TT_DRAW,
                  TT_BY_ELIMINATION, 0, 1);
    assert_result(start_match(FIELD("teams: [blue, red]\n") TOWERS ELIMINATE, NULL), TT_DRAW,
                  TT_BY_ELIMINATION, 0, 1);
}

#define LATE_KILL                                                                                            \
    DUEL "  - {unit: soldier, team: red, at: [10, 10]}\n  - {unit: scout, team: blue, at: [14, 10]}\n"

static void the_first_rule_that_holds_decides(void **state)
{
    assert_result(start_match(LATE_KILL "  victory: [eliminate, {time_limit: 3.05}]\n", NULL), TT_WIN,
                  TT_BY_ELIMINATION, 1 << RED, 61);
    assert_result(start_match(LATE_KILL "  victory: [{time_limit: 3.05}, eliminate]\n", NULL), TT_DRAW,
                  TT_BY_TIME_LIMIT, 0, 61);
}

static void a_level_without_rules_plays_on(void **state)
{
    tt_match *match = start_match(LATE_KILL, NULL);
    advance(match, 500);
    assert_false(tt_sim_is_over(match->sim));
    assert_int_equal(tt_team_standing(&match->sim->level.teams.items[BLUE]), TT_ELIMINATED);
    end_match(match);
}

static void allies_win_together_even_when_one_has_fallen(void **state)
{
    assert_result(start_match(FIELD("teams: [red, blue, green]\nalliances: [[red, green]]\n") TOWERS
                              "  - {unit: scout, team: green, at: [50, 50]}\n"
                              "  - {unit: scout, team: neutral, at: [30, 50]}\n" ELIMINATE,
                              NULL),
                  TT_WIN, TT_BY_ELIMINATION, 1 << RED | 1 << GREEN, 1);
}

static void players_lose_to_a_team_without_seats(void **state)
{
    assert_result(
        start_match(
            FIELD("teams: [red, {name: blue, seats: 0}]\n") "  - {unit: scout, team: red, at: [10, 10]}\n"
                                                            "  - {unit: tower, team: blue, at: [14, "
                                                            "10]}\n" ELIMINATE,
            NULL),
        TT_LOSS, TT_BY_ELIMINATION, 1 << BLUE, 1);
}

static void failing_a_rule_after_the_enemy_has_fallen_is_a_loss(void **state)
{
    assert_result(
        start_match(
            FIELD("teams: [red, {name: blue, seats: 0}]\n") "  - {unit: tower, team: red, at: [10, 10]}\n"
                                                            "  - {unit: scout, team: blue, at: [14, 10]}\n"
                                                            "  victory: [{not: {survive: 10}}]\n",
            NULL),
        TT_LOSS, TT_BY_SURVIVING, 0, 200);
}

static void teams_with_no_opponent_can_only_lose(void **state)
{
    tt_match *match =
        start_match(FIELD("teams: [red]\n") "  - {unit: scout, team: red, at: [10, 10]}\n" ELIMINATE, NULL);
    advance(match, 9);
    order_on(match, RED, "surrender", "all", NULL);
    assert_result(match, TT_LOSS, TT_BY_SURRENDER, 0, 10);
}

static void a_team_with_units_to_come_is_not_out(void **state)
{
    assert_result(start_match(DUEL "  - {unit: tower, team: red, at: [10, 10]}\n"
                                   "  - {unit: scout, team: blue, at: [14, 10], after: 2}\n" ELIMINATE,
                              NULL),
                  TT_WIN, TT_BY_ELIMINATION, 1 << RED, 40);
}

#define THREE_CAMPS                                                                                          \
    FIELD("teams: [red, blue, green]\n")                                                                     \
    "  - {unit: scout, team: red, at: [5, 5], name: ada}\n"                                                  \
    "  - {unit: scout, team: blue, at: [30, 30]}\n  - {unit: scout, team: green, at: [60, 60]}\n"

static void surrenders_count_without_any_rule(void **state)
{
    tt_match *match = start_match(THREE_CAMPS, NULL);
    order_on(match, RED, "surrender", "all", NULL);
    advance(match, 1);
    assert_false(tt_entity_exists(unit(match, "ada")));
    order_on(match, RED, "surrender", "all", NULL);
    advance(match, 1);
    assert_int_equal(verdict_of(match, 0), TT_REFUSED_TEAM_IS_OUT);
    order_on(match, GREEN, "surrender", "all", NULL);
    assert_result(match, TT_WIN, TT_BY_SURRENDER, 1 << BLUE, 3);
}

static void all_surrendering_at_once_is_a_draw(void **state)
{
    tt_match *match = start_match(THREE_CAMPS, NULL);
    for (int team = RED; team <= GREEN; team++)
        order_on(match, team, "surrender", "all", NULL);
    assert_result(match, TT_DRAW, TT_BY_SURRENDER, 0, 1);
}

static void nothing_changes_once_the_level_is_decided(void **state)
{
    /* The tower kills the gunner while its shell is still in the air. */
    tt_match *match = start_match(DUEL "  - {unit: tower, team: red, at: [10, 10], name: ada}\n"
                                       "  - {unit: gunner, team: blue, at: [14, 10]}\n" ELIMINATE,
                                  NULL);
    advance(match, 1);
    assert_int_equal(match->sim->level.projectiles.count, 1);
    order_on(match, RED, "surrender", "all", NULL);
    advance(match, 1);
    assert_int_equal(verdict_of(match, 0), TT_REFUSED_LEVEL_IS_OVER);
    advance(match, 100);
    assert_int_equal(health_of(match, "ada"), 100);
    assert_result(match, TT_WIN, TT_BY_ELIMINATION, 1 << RED, 1);
}

static void levels_follow_each_other_and_keep_their_results(void **state)
{
    tt_match *match =
        start_match(LATE_KILL ELIMINATE "- {name: second, size: [9, 9], victory: {time_limit: 1}}\n", NULL);
    advance(match, 61);
    order_on(match, RED, "surrender", "all", NULL);
    advance(match, 1);
    assert_int_equal(verdict_of(match, 0), TT_REFUSED_LEVEL_IS_OVER);
    advance(match, 20);
    ttp_progress now = ttp_scene_progress(&match->viewpoints[RED]->scene);
    assert_true(now.step == 82 && now.level_run == 2 && now.tick == 0);
    assert_int_equal(ttp_scene_count(&match->viewpoints[RED]->scene, TTP_ENTITIES), 0);
    assert_int_equal(match->past_runs.items[0].result.winners, 1 << RED);
    assert_result(match, TT_DRAW, TT_BY_TIME_LIMIT, 0, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(last_units_that_kill_each_other_draw_whoever_is_listed_first),
        cmocka_unit_test(the_first_rule_that_holds_decides),
        cmocka_unit_test(a_level_without_rules_plays_on),
        cmocka_unit_test(allies_win_together_even_when_one_has_fallen),
        cmocka_unit_test(players_lose_to_a_team_without_seats),
        cmocka_unit_test(failing_a_rule_after_the_enemy_has_fallen_is_a_loss),
        cmocka_unit_test(teams_with_no_opponent_can_only_lose),
        cmocka_unit_test(a_team_with_units_to_come_is_not_out),
        cmocka_unit_test(surrenders_count_without_any_rule),
        cmocka_unit_test(all_surrendering_at_once_is_a_draw),
        cmocka_unit_test(nothing_changes_once_the_level_is_decided),
        cmocka_unit_test(levels_follow_each_other_and_keep_their_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
