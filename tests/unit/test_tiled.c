#include "sim/base/random.h"
#include "sim/load/path.h"
#include "sim/load/tiled/raster.h"
#include "sim/load/tiled/turn.h"
#include "tests/unit/support.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 70, MOST_CORNERS = 7 };

static void paths_resolve_to_one_name(void **state)
{
    static const char *const cases[][3] = {
        {"game.yaml", "./a.tmx", "a.tmx"},
        {"maps/a.tmx", "..\\art\\b.tsx", "art/b.tsx"},
        {"maps/a.tmx", "x//../../../b.tsx", "../b.tsx"},
        {"../a.tmx", "../b.tsx", "../../b.tsx"},
        {"maps/a.tmx", "/art/x/../b.tsx", "/art/b.tsx"},
        {"/a.tmx", "b.tsx", "/b.tsx"},
    };
    for (int i = 0; i < TT_COUNT_OF(cases); i++) {
        tt_file_name name;
        assert_true(tt_resolve_path(NULL, (tt_place){.file = cases[i][0]}, cases[i][1], &name));
        assert_string_equal(name.text, cases[i][2]);
    }
}

static void turns_agree_with_the_c_library(void **state)
{
    for (tt_decimal degrees = -720 * TT_ONE; degrees <= 720 * TT_ONE; degrees += TT_ONE / 8) {
        tt_turn turn = tt_turn_by(degrees);
        double radians = (double)degrees / TT_ONE * M_PI / 180;
        double tolerance = degrees % (90 * TT_ONE) == 0 ? 1e-12 : 1e-7;
        assert_true(fabs((double)turn.sine / TT_UNIT - sin(radians)) < tolerance);
        assert_true(fabs((double)turn.cosine / TT_UNIT - cos(radians)) < tolerance);
    }
}

static void a_zone_knows_its_points(void **state)
{
    tt_vec corners[] = {at(1, 1), at(5, 1), at(5, 5), at(3, 2), at(1, 5)};
    tt_zone zone = tt_zone_make("notch", TT_ZONE_AREA, at(3.2, 3.2), corners, TT_COUNT_OF(corners));
    assert_true(tt_zone_contains(&zone, at(1, 1)) && tt_zone_contains(&zone, at(4.9, 4)));
    assert_true(tt_zone_contains(&zone, at(2, 2)));
    assert_false(tt_zone_contains(&zone, at(3, 3)) || tt_zone_contains(&zone, at(5, 2)));
    assert_false(tt_zone_contains(&zone, at(0, 2)) || tt_zone_contains(&zone, at(0, 5)));
    zone.kind = TT_ZONE_POINT;
    assert_true(tt_zone_contains(&zone, at(3.9, 3)) && !tt_zone_contains(&zone, at(2.9, 3)));
    zone.kind = TT_ZONE_ROUTE;
    assert_false(tt_zone_contains(&zone, at(2, 2)));
}

static void zones_are_found_by_name(void **state)
{
    tt_zone items[] = {{.name = "a"}, {.name = "exit"}, {.name = "Exit"}, {.name = "exit"}, {.name = "z"}};
    tt_zones zones = {items, TT_COUNT_OF(items)}, exits = tt_zones_named(zones, "EXIT");
    assert_true(exits.items == &items[1] && exits.count == 3);
    assert_int_equal(tt_zones_named(zones, "b").count, 0);
}

static bool are_apart(tt_vec from, tt_vec to, tt_vec a, tt_vec b)
{
    tt_vec way = tt_subtract(to, from);
    int64_t first = tt_cross(way, tt_subtract(a, from)), second = tt_cross(way, tt_subtract(b, from));
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

static bool crosses(const tt_outline *outline, tt_vec a, tt_vec b)
{
    const tt_vec *points = outline->points.items;
    for (int i = 1; i < outline->points.count; i++)
        if (are_apart(a, b, points[i - 1], points[i]) && are_apart(points[i - 1], points[i], a, b))
            return true;
    return false;
}

static void assert_has_no_gap(const tt_ground *ground, const tt_outline *outline)
{
    tt_zone area = {
        .kind = TT_ZONE_AREA, .points = outline->points.items, .point_count = outline->points.count};
    int32_t walls = SIDE * SIDE;
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            if (!tt_ground_is_open(ground, x, y))
                continue;
            tt_vec centre = at(x + 0.5, y + 0.5);
            walls--;
            assert_false(tt_ground_is_open(ground, x + 1, y) &&
                         crosses(outline, centre, at(x + 1.5, y + 0.5)));
            assert_false(tt_ground_is_open(ground, x, y + 1) &&
                         crosses(outline, centre, at(x + 0.5, y + 1.5)));
            assert_false(outline->is_closed && tt_zone_contains(&area, centre));
        }
    }
    assert_int_equal(ground->wall_count, walls);
}

static void no_step_between_open_tiles_crosses_a_random_line(void **state)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        tt_random random = {seed};
        tt_arena arena = {0};
        tt_ground ground = tt_ground_create(&arena, SIDE, SIDE);
        tt_tiled_reader reader = {0};
        tt_raster raster = {.reader = &reader, .ground = &ground};
        tt_outline outline = {0};
        for (int corners = 2 + tt_random_below(&random, MOST_CORNERS); corners > 0; corners--) {
            int32_t x = tt_random_below(&random, 2 * SIDE * TT_TILE),
                    y = tt_random_below(&random, 2 * SIDE * TT_TILE);
            TT_APPEND(outline.points, tt_subtract((tt_vec){x, y}, at(SIDE / 2.0, SIDE / 2.0)));
        }
        outline.is_closed = seed % 2 == 1;
        tt_raster_block(&raster, &outline);
        assert_has_no_gap(&ground, &outline);
        free(outline.points.items);
        tt_raster_free(&raster);
        tt_arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_resolve_to_one_name),
        cmocka_unit_test(turns_agree_with_the_c_library),
        cmocka_unit_test(a_zone_knows_its_points),
        cmocka_unit_test(zones_are_found_by_name),
        cmocka_unit_test(no_step_between_open_tiles_crosses_a_random_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
