/* The quick ways to ask about walls and neighbours, held against the slow and obvious ones. */
#include "tests/unit/support.h"

static tt_ground random_ground(tt_arena *arena, tt_random *random)
{
    tt_ground ground = tt_ground_create(arena, 130, 20);
    for (int i = 0; i < 60; i++) {
        int32_t x = tt_random_below(random, 130);
        tt_ground_block(&ground, x, tt_random_below(random, 20));
    }
    return ground;
}

static tt_vec random_offset(tt_random *random, int32_t reach)
{
    int32_t x = tt_random_below(random, 2 * reach + 1) - reach;
    return (tt_vec){x, tt_random_below(random, 2 * reach + 1) - reach};
}

static bool fits_tile_by_tile(const tt_ground *ground, tt_vec centre, int32_t radius)
{
    for (int32_t y = tt_tile_of(centre.y - radius); y <= tt_tile_of(centre.y + radius - 1); y++)
        for (int32_t x = tt_tile_of(centre.x - radius); x <= tt_tile_of(centre.x + radius - 1); x++)
            if (!tt_ground_is_open(ground, x, y))
                return false;
    return true;
}

static tt_vec random_stand(const tt_ground *ground, tt_random *random, int32_t radius)
{
    for (;;) {
        int32_t x = tt_random_below(random, ground->width * TT_TILE);
        tt_vec point = {x, tt_random_below(random, ground->height * TT_TILE)};
        assert_int_equal(tt_ground_fits(ground, point, radius), fits_tile_by_tile(ground, point, radius));
        if (fits_tile_by_tile(ground, point, radius))
            return point;
    }
}

static bool is_clear_step_by_step(const tt_ground *ground, tt_vec from, tt_vec way, int32_t radius)
{
    for (int32_t done = 0, steps = tt_extent(way) + 1; done <= steps; done++)
        if (!fits_tile_by_tile(ground, tt_add(from, tt_scale(way, done, steps)), radius))
            return false;
    return true;
}

static void a_line_is_clear_when_every_point_of_it_is(void **state)
{
    tt_arena arena = {0};
    tt_random random = {1};
    tt_ground ground = random_ground(&arena, &random);
    int clear = 0;
    for (int i = 0; i < 1000; i++) {
        int32_t radius = 13 + tt_random_below(&random, TT_TILE);
        tt_vec from = random_stand(&ground, &random, radius), way = random_offset(&random, 6 * TT_TILE);
        bool is_clear = tt_ground_is_clear(&ground, from, tt_add(from, way), radius);
        /* Rounding may differ by a unit of length. */
        assert_int_equal(is_clear_step_by_step(&ground, from, way, radius + (is_clear ? -2 : 2)), is_clear);
        clear += is_clear;
    }
    assert_in_range(clear, 300, 900);
    tt_arena_free(&arena);
}

static void a_sliding_body_never_enters_a_wall(void **state)
{
    tt_arena arena = {0};
    tt_random random = {2};
    tt_ground ground = random_ground(&arena, &random);
    for (int i = 0; i < 20000; i++) {
        int32_t radius = 13 + tt_random_below(&random, 2 * TT_TILE);
        tt_vec from = random_stand(&ground, &random, radius), step = random_offset(&random, i % 2 ? 60 : 900);
        tt_vec to = tt_ground_slide(&ground, from, step, radius);
        assert_true(fits_tile_by_tile(&ground, to, radius));
        if (tt_step_stays_on_tiles(from, step, radius))
            assert_true(tt_is_same(to, tt_add(from, step)));
        int span = tt_span_of(radius);
        tt_vec square = tt_square_at(from, span);
        assert_true(tt_ground_squares(&ground, square.x, square.y, span) & 1);
    }
    tt_arena_free(&arena);
}

static void check_sweep(const tt_grid *grid, const tt_table *table, tt_vec centre, int32_t reach)
{
    int visits[300] = {0}, near_visits[300] = {0};
    TT_EACH_SPOT (spot, grid, centre, reach)
        visits[spot->slot]++;
    TT_EACH_NEAR (spot, grid, centre, reach, tt_square(reach))
        near_visits[spot->slot]++;
    for (int32_t slot = 0; slot < table->count; slot++) {
        bool is_near = tt_is_within(tt_table_vec(table, TT_X, slot), centre, reach);
        assert_in_range(visits[slot], is_near, 1);
        assert_in_range(near_visits[slot], is_near, 1);
    }
}

static void a_sweep_meets_each_neighbour_once(void **state)
{
    tt_random random = {3};
    tt_table table;
    tt_grid grid = {0};
    tt_table_init(&table, tt_built_in_layout(TT_ENTITIES));
    for (int round = 0; round < 200; round++) {
        int32_t spread = TT_TILE << tt_random_below(&random, 12);
        table.count = 0;
        for (int count = tt_random_below(&random, 300); count > 0; count--)
            tt_table_set_vec(&table, TT_X, tt_table_append(&table),
                             tt_add((tt_vec){spread, spread}, random_offset(&random, spread)));
        tt_grid_build(&grid, &table, (tt_slot_run){0, table.count}, table.columns[TT_HEALTH], TT_TILE_BITS);
        for (int i = 0; i < 20; i++) {
            tt_vec centre = tt_add((tt_vec){spread, spread}, random_offset(&random, 2 * spread));
            check_sweep(&grid, &table, centre, tt_random_below(&random, spread));
        }
    }
    tt_grid_free(&grid);
    tt_table_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_clear_when_every_point_of_it_is),
        cmocka_unit_test(a_sliding_body_never_enters_a_wall),
        cmocka_unit_test(a_sweep_meets_each_neighbour_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
