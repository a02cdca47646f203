#include "tests/unit/support.h"

static void a_unit_walks_straight_at_its_speed(void **state)
{
    tt_match *match = start_match(DUEL "  - {unit: soldier, team: red, at: [2, 2], name: ada}\n", NULL);
    order_to(match, RED, "move", "ada", 50, 38); /* 60 tiles at 3 a second */
    for (int tick = 1; tick <= 400; tick++) {
        advance(match, 1);
        assert_true(
            tt_entity_is_within(unit(match, "ada"), at(2 + 0.12 * tick, 2 + 0.09 * tick), TT_TILE / 10));
    }
    assert_in_range(walk_until_idle(match, 1), 1, 1);
    assert_true(tt_is_same(tt_entity_position(unit(match, "ada")), at(50, 38)));
    end_match(match);
}

/* A gap of one tile at y = 10, and one of two at y = 30. */
static bool is_wall_with_two_gaps(int x, int y, void *context)
{
    return x == 20 && y != 10 && y != 30 && y != 31;
}

static void a_wide_unit_takes_the_gap_that_it_fits(void **state)
{
    tt_match *match = start_on(ON_MAP "  - {unit: soldier, team: red, at: [5.5, 10.5], name: ada}\n"
                                      "  - {unit: wagon, team: red, at: [5.5, 14.5], name: cart}\n",
                               40, 40, is_wall_with_two_gaps, NULL);
    order_to(match, RED, "move", "ada", 35.5, 14.5);
    assert_in_range(walk_until_idle(match, 300), 202, 212);
    order_to(match, RED, "move", "cart", 35.5, 10.5);
    assert_in_range(walk_until_idle(match, 400), 305, 335);
    assert_true(tt_is_same(tt_entity_position(unit(match, "cart")), at(35.5, 10.5)));
    end_match(match);
}

enum { SIDE = 48 };

typedef struct {
    bool walls[SIDE][SIDE], reached[SIDE][SIDE];
    int span;
} rubble;

static bool is_rubble(int x, int y, void *context)
{
    return ((const rubble *)context)->walls[y][x];
}

static bool has_room(const rubble *field, int x, int y)
{
    for (int i = 0; i < field->span * field->span; i++) {
        int tile_x = x + i % field->span, tile_y = y + i / field->span;
        if (tile_x < 0 || tile_y < 0 || tile_x >= SIDE || tile_y >= SIDE || field->walls[tile_y][tile_x])
            return false;
    }
    return true;
}

static void flood(rubble *field, int x, int y)
{
    if (!has_room(field, x, y) || field->reached[y][x])
        return;
    field->reached[y][x] = true;
    for (int i = -1; i <= 1; i += 2) {
        flood(field, x + i, y);
        flood(field, x, y + i);
    }
}

static int64_t distance_to_reached(const rubble *field, tt_vec square)
{
    int64_t least = INT64_MAX;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int64_t distance = tt_distance_squared((tt_vec){i % SIDE, i / SIDE}, square);
        least = field->reached[i / SIDE][i % SIDE] && distance < least ? distance : least;
    }
    return least;
}

static void cross_rubble(uint64_t seed)
{
    static const char *const radii[] = {"0.05", "0.3", "0.5", "0.6", "1", "1.4"};
    static const int spans[] = {1, 1, 1, 2, 2, 3}, walls_in_100[] = {0, 33, 9, 3}, speeds[] = {2, 5, 30, 100};
    tt_random random = {seed};
    rubble field = {.span = spans[seed % 6]};
    for (int i = 0; i < SIDE * SIDE; i++)
        field.walls[i / SIDE][i % SIDE] =
            tt_random_below(&random, 100) < walls_in_100[field.span] && (i % SIDE > 7 || i / SIDE > 7);
    flood(&field, 2, 2);

    ttp_buffer yaml = {0};
    tt_text_add(&yaml,
                "{name: g, teams: [red], units: {u: {health: 1, speed: %d, radius: %s}}, levels: "
                "[{name: l, map: field.map, spawn: [{unit: u, team: red, at: [3.5, 3.5], name: ada}]}]}",
                speeds[seed / 6 % 4], radii[seed % 6]);
    tt_match *match = start_on(tt_text(&yaml), SIDE, SIDE, is_rubble, &field);
    for (int trip = 0; trip < 8; trip++) {
        int32_t x = tt_random_below(&random, SIDE * TT_TILE);
        tt_vec goal = {x, tt_random_below(&random, SIDE * TT_TILE)}, wanted = tt_square_at(goal, field.span);
        order_to(match, RED, "move", "ada", (double)goal.x / TT_TILE, (double)goal.y / TT_TILE);
        walk_until_idle(match, 3000);
        tt_entity ada = unit(match, "ada");
        int64_t miss = distance_to_reached(&field, wanted);
        assert_int_equal(tt_distance_squared(tt_square_at(tt_entity_position(ada), field.span), wanted),
                         miss);
        if (miss == 0 && tt_ground_fits(tt_level_ground(ada.level), goal, tt_entity_type(ada)->radius))
            assert_true(tt_is_same(tt_entity_position(ada), goal));
    }
    end_match(match);
    ttp_buffer_free(&yaml);
}

static void any_unit_gets_as_near_to_any_point_as_the_walls_allow(void **state)
{
    for (uint64_t seed = 0; seed < 120; seed++)
        cross_rubble(seed);
}

static void overlapping_units_part_and_come_to_rest(void **state)
{
    tt_match *match =
        start_match(DUEL "  - &twin {unit: scout, team: red, at: [10, 10]}\n  - *twin\n  - *twin\n  - *twin\n"
                         "  - {unit: wagon, team: red, at: [10, 10]}\n"
                         "  - {unit: tower, team: red, at: [10.2, 10], name: keep}\n",
                    NULL);
    advance(match, 60);
    const tt_team *red = &match->sim->level.teams.items[RED];
    TT_EACH_ENTITY (a, red)
        TT_EACH_ENTITY (b, red)
            assert_true(
                a.slot == b.slot ||
                !tt_entity_is_within(a, tt_entity_position(b),
                                     (tt_entity_type(a)->radius + tt_entity_type(b)->radius) * 9 / 10));
    assert_true(tt_is_same(tt_entity_position(unit(match, "keep")), at(10.2, 10)));
    end_match(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_walks_straight_at_its_speed),
        cmocka_unit_test(a_wide_unit_takes_the_gap_that_it_fits),
        cmocka_unit_test(any_unit_gets_as_near_to_any_point_as_the_walls_allow),
        cmocka_unit_test(overlapping_units_part_and_come_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
