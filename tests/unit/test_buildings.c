#include "tests/unit/support.h"

#define ADA "  - {unit: soldier, team: red, at: [5.5, 10.5], name: ada}\n"

/* A near gap at y = 10, and a far one at y = 50. */
static bool is_wall_with_two_gaps(int x, int y, void *context)
{
    return x == 40 && y != 10 && y != 50;
}

static tt_match *start_at_the_wall(const char *yaml)
{
    tt_match *match = start_on(yaml, 80, 60, is_wall_with_two_gaps, NULL);
    order_to(match, RED, "move", "ada", 70.5, 10.5);
    return match;
}

static void assert_ends_at(tt_match *match, double x, double y, int fewest_ticks, int most_ticks)
{
    walk_until_idle(match, most_ticks);
    assert_in_range(match->sim->level.tick, fewest_ticks, most_ticks);
    assert_true(tt_entity_is_within(unit(match, "ada"), at(x, y), TT_TILE / 4));
    end_match(match);
}

static void a_building_that_appears_in_the_way_is_walked_round(void **state)
{
    tt_match *match = start_match(DUEL ADA "  - {unit: hall, team: red, at: [20.5, 11], after: 2}\n", NULL);
    order_to(match, RED, "move", "ada", 35.5, 10.5);
    assert_ends_at(match, 35.5, 10.5, 201, 212);
}

static void a_known_building_closes_a_gap(void **state)
{
    assert_ends_at(start_at_the_wall(ON_MAP ADA "  - {unit: hut, team: red, at: [40.5, 10.5]}\n"), 70.5, 10.5,
                   685, 720);
}

static void a_hidden_building_counts_only_once_it_is_seen(void **state)
{
    tt_match *open = start_at_the_wall(ON_MAP ADA);
    tt_match *closed =
        start_at_the_wall(ON_MAP ADA "  - {unit: hut, team: blue, at: [40.5, 10.5], name: hut}\n");
    while (!tt_entity_is_seen_by(unit(closed, "hut"), tt_entity_team(unit(closed, "ada")))) {
        advance(open, 1);
        advance(closed, 1);
        assert_true(
            tt_is_same(tt_entity_position(unit(open, "ada")), tt_entity_position(unit(closed, "ada"))));
    }
    assert_ends_at(open, 70.5, 10.5, 433, 435);
    assert_ends_at(closed, 70.5, 10.5, 770, 820);
}

static void a_fallen_building_opens_its_gap_to_those_who_see_it_fall(void **state)
{
    assert_ends_at(start_at_the_wall(ON_MAP ADA "  - {unit: hut, team: red, at: [40.5, 10.5]}\n"
                                                "  - {unit: tower, team: blue, at: [44.5, 8], after: 1}\n"
                                                "  - {unit: tower, team: red, at: [47.5, 4.5], after: 2}\n"),
                   70.5, 10.5, 435, 460);
}

static void a_building_that_falls_unseen_is_still_avoided(void **state)
{
    tt_match *match = start_on(ON_MAP ADA "  - {unit: scout, team: red, at: [31, 10.5], name: spy}\n"
                                          "  - {unit: hut, team: blue, at: [40.5, 10.5], name: hut}\n",
                               80, 60, is_wall_with_two_gaps, NULL);
    const tt_ground *known = tt_planner_ground(&match->sim->level.teams.items[RED].planner);
    order_to(match, RED, "move", "spy", 25, 10.5);
    advance(match, 30);
    tt_set(unit(match, "hut"), TT_HARM, 20);
    advance(match, 30);
    assert_true(tt_ground_is_open(tt_level_ground(&match->sim->level), 40, 10));
    assert_false(tt_ground_is_open(known, 40, 10));
    order_to(match, RED, "move", "spy", 31, 10.5);
    advance(match, 30);
    assert_true(tt_ground_is_open(known, 40, 10));
    end_match(match);
}

static void a_goal_that_buildings_cut_off_needs_no_search(void **state)
{
    tt_match *match = start_at_the_wall(ON_MAP ADA "  - {unit: hut, team: red, at: [40.5, 10.5]}\n"
                                                   "  - {unit: hut, team: red, at: [40.5, 50.5]}\n");
    advance(match, 100);
    assert_int_equal(match->sim->level.teams.items[RED].planner.search.number, 0);
    assert_ends_at(match, 39.7, 10.5, 225, 230);
}

static void a_blind_unit_feels_its_way_round(void **state)
{
    tt_match *match = start_match(
        "name: g\nteams: [red]\nfog: true\n"
        "units: {mole: {health: 1, speed: 3, sight: 0}, hall: {health: 1, footprint: [9, 9]}}\n"
        "levels: [{name: l, size: [40, 40], spawn: [{unit: mole, team: red, at: [5, 20], name: ada},\n"
        "  {unit: hall, team: neutral, at: [20, 20]}]}]",
        NULL);
    order_to(match, RED, "move", "ada", 35, 20);
    assert_ends_at(match, 35, 20, 220, 260);
}

static void a_short_range_reaches_the_walls_of_a_large_building(void **state)
{
    tt_match *match = start_match(
        "name: g\nteams: [red, blue]\nweapons: {axe: {damage: 9, range: 0.5, reload: 1}}\n"
        "units: {a: {health: 1, speed: 3, weapon: axe}, b: {health: 9, footprint: [4, 4]},\n"
        "  c: {health: 9, footprint: [8, 8]}}\n"
        "levels: [{name: l, size: [64, 40], spawn: [{unit: a, team: red, at: [5, 25.5], name: ada},\n"
        "  {unit: b, team: blue, at: [20, 20], name: small}, {unit: c, team: blue, at: [40, 20], name: "
        "large}]}]",
        NULL);
    order_to(match, RED, "attack_move", "ada", 60, 25.5);
    walk_until_idle(match, 500);
    assert_int_equal(health_of(match, "small"), 0);
    assert_int_equal(health_of(match, "large"), 0);
    assert_true(tt_is_same(tt_entity_position(unit(match, "ada")), at(60, 25.5)));
    end_match(match);
}

static void units_step_off_a_new_building_and_a_taken_plot_stays_as_it_is(void **state)
{
    tt_match *match =
        start_match(DUEL "  - {unit: scout, team: red, at: [20.5, 20], count: 9}\n"
                         "  - {unit: hall, team: blue, at: [20.5, 20], after: 0.05}\n"
                         "  - {unit: hut, team: blue, at: [21.5, 20.5], after: 0.1, name: late}\n",
                    NULL);
    advance(match, 1);
    assert_out_of_walls(match);
    advance(match, 1);
    TT_EACH_ENTITY (entity, &match->sim->level.teams.items[RED])
        assert_true(tt_entity_is_alive(entity) && tt_entity_is_within(entity, at(20.5, 20), 3 * TT_TILE));
    assert_int_equal(match->sim->level.teams.items[RED].living, 9);
    assert_false(tt_entity_exists(unit(match, "late")));
    end_match(match);
}

static bool is_rock_round_a_cell(int x, int y, void *context)
{
    return !(x == 2 && y == 2) && x < 5;
}

static void a_unit_with_no_way_off_is_crushed(void **state)
{
    tt_match *match = start_on(ON_MAP "  - {unit: scout, team: red, at: [2.5, 2.5], name: ada}\n"
                                      "  - {unit: hut, team: blue, at: [2.5, 2.5], after: 0.1}\n",
                               9, 9, is_rock_round_a_cell, NULL);
    advance(match, 2);
    assert_int_equal(health_of(match, "ada"), 0);
    end_match(match);
}

#define CONVOY(fog)                                                                                          \
    FIELD("teams: [red, blue]\nfog: " fog "\n")                                                              \
    "  - {unit: hall, team: red, at: [20.5, 10]}\n"                                                          \
    "  - {unit: wagon, team: neutral, name: ada, route: [[5, 10], [35, 10]]}\n"

static void a_neutral_unit_finds_its_way_round(void **state)
{
    assert_ends_at(start_match(CONVOY("false"), NULL), 35, 10, 200, 210);
    assert_ends_at(start_match(CONVOY("true"), NULL), 35, 10, 211, 230);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_building_that_appears_in_the_way_is_walked_round),
        cmocka_unit_test(a_known_building_closes_a_gap),
        cmocka_unit_test(a_hidden_building_counts_only_once_it_is_seen),
        cmocka_unit_test(a_fallen_building_opens_its_gap_to_those_who_see_it_fall),
        cmocka_unit_test(a_building_that_falls_unseen_is_still_avoided),
        cmocka_unit_test(a_goal_that_buildings_cut_off_needs_no_search),
        cmocka_unit_test(a_blind_unit_feels_its_way_round),
        cmocka_unit_test(a_short_range_reaches_the_walls_of_a_large_building),
        cmocka_unit_test(units_step_off_a_new_building_and_a_taken_plot_stays_as_it_is),
        cmocka_unit_test(a_unit_with_no_way_off_is_crushed),
        cmocka_unit_test(a_neutral_unit_finds_its_way_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
