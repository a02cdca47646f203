#include "tests/unit/support.h"

#include "proto/snapshot/packed.h"

static int count_within(const tt_team *team, tt_vec centre, double tiles)
{
    int count = 0;
    TT_EACH_ENTITY (entity, team)
        count += tt_entity_is_within(entity, centre, (int32_t)(tiles * TT_TILE));
    return count;
}

static uint64_t digest_of_places(const tt_team *team)
{
    uint64_t digest = 0;
    TT_EACH_ENTITY (entity, team)
        digest = tt_digest(tt_digest(digest, tt_get(entity, TT_X)), tt_get(entity, TT_Y));
    return digest;
}

static void assert_comes_to_rest(tt_match *match, int ticks)
{
    advance(match, ticks);
    uint64_t before = digest_of_places(team_of(match, RED));
    advance(match, 21);
    assert_int_equal(digest_of_places(team_of(match, RED)), before);
    TT_EACH_ENTITY (entity, team_of(match, RED))
        assert_int_equal(count_within(team_of(match, RED), tt_entity_position(entity), 0.5), 1);
}

static void a_scattered_group_settles_round_its_point_and_stops(void **state)
{
    tt_match *match =
        start_match(DUEL "  - {unit: soldier, team: red, at: [32, 2], count: 120, columns: 60}\n"
                         "  - {unit: scout, team: red, at: [6, 40], count: 100}\n"
                         "  - {unit: wagon, team: red, at: [58, 58], count: 4}\n",
                    NULL);
    order_to(match, RED, "move", "all", 32, 36);
    walk_until_idle(match, 500);
    assert_comes_to_rest(match, 200);
    assert_int_equal(count_within(team_of(match, RED), at(32, 36), 9), 224);
    assert_true(count_within(team_of(match, RED), at(32, 36), 3) > 10);
    end_match(match);
}

static bool is_rock(int x, int y, void *context)
{
    return x >= 60 && x < 70 && y >= 10 && y < 50;
}

static void a_group_shares_one_search_and_keeps_its_shape(void **state)
{
    tt_match *match =
        start_on(ON_MAP "  - {unit: soldier, team: red, at: [10, 30], count: 36}\n", 128, 80, is_rock, NULL);
    tt_vec starts[36];
    TT_EACH_ENTITY (entity, team_of(match, RED))
        starts[entity.slot] = tt_entity_position(entity);
    order_to(match, RED, "move", "all", 118, 34);
    advance(match, 100);
    assert_int_equal(team_of(match, RED)->planner.routes.count, 1);
    tt_vec box = tt_subtract(team_of(match, RED)->grid.high, team_of(match, RED)->grid.low);
    assert_in_range(box.x, 4 * TT_TILE, 6 * TT_TILE);
    assert_in_range(box.y, 4 * TT_TILE, 6 * TT_TILE);
    walk_until_idle(match, 900);
    TT_EACH_ENTITY (entity, team_of(match, RED))
        assert_true(tt_entity_is_within(entity, tt_add(starts[entity.slot], at(108, 4)), 5 * TT_TILE / 2));
    end_match(match);
}

/* A wall of the given thickness, with a gap of one tile. */
static bool is_barrier(int x, int y, void *thickness)
{
    return x >= 40 && x < 40 + *(int *)thickness && y != 20;
}

static int count_beyond(const tt_team *team, int32_t tile_x)
{
    int count = 0;
    TT_EACH_ENTITY (entity, team)
        count += tt_tile_of(tt_get(entity, TT_X)) >= tile_x;
    return count;
}

static void a_large_group_gets_through_a_gap_of_one_tile(void **state)
{
    static const double goals[][2] = {{39, 20}, {11, 20}, {9, 35}}; /* from the far side of the wall */
    for (int i = 0; i < 2 * TT_COUNT_OF(goals); i++) {
        int thickness = i % 2 ? 6 : 1;
        tt_match *match = start_on(ON_MAP "  - {unit: soldier, team: red, at: [20, 20], count: 300}\n", 100,
                                   44, is_barrier, &thickness);
        order_to(match, RED, "move", "all", 40 + thickness + goals[i / 2][0], goals[i / 2][1]);
        walk_until_idle(match, 2000);
        assert_int_equal(count_beyond(team_of(match, RED), 40 + thickness), 300);
        assert_comes_to_rest(match, 200);
        end_match(match);
    }
}

#define ALLIES_ON_MAP                                                                                        \
    ARMOURY                                                                                                  \
    "teams: [red, blue]\nalliances: [[red, blue]]\nlevels:\n- name: field\n  map: field.map\n  spawn:\n"

static void oncoming_groups_get_past_each_other(void **state)
{
    for (int thickness = 0; thickness <= 8; thickness += 4) {
        tt_match *match =
            start_on(ALLIES_ON_MAP "  - {unit: soldier, team: red, at: [25, 20.5], count: 64}\n"
                                   "  - {unit: soldier, team: blue, at: [63, 20.5], count: 64}\n",
                     100, 44, is_barrier, &thickness);
        order_to(match, RED, "move", "all", 63, 20.5);
        order_to(match, BLUE, "attack_move", "all", 25, 20.5);
        walk_until_idle(match, thickness ? 1200 : 340);
        assert_int_equal(count_within(team_of(match, RED), at(63, 20.5), 9), 64);
        assert_int_equal(count_within(team_of(match, BLUE), at(25, 20.5), 9), 64);
        end_match(match);
    }
}

static void a_unit_gets_past_idle_friends_and_leaves_them_near_their_places(void **state)
{
    tt_match *match =
        start_on(ALLIES_ON_MAP "  - {unit: soldier, team: red, at: [5.5, 20.5], name: ada}\n"
                               "  - {unit: soldier, team: blue, at: [20.5, 20.5], count: 81, spacing: 0.6}\n"
                               "  - {unit: soldier, team: blue, at: [44.5, 20.5], name: plug}\n",
                 100, 44, is_barrier, &(int){30});
    order_to(match, RED, "move", "ada", 80.5, 20.5);
    walk_until_idle(match, 600);
    assert_true(tt_is_same(tt_entity_position(unit(match, "ada")), at(80.5, 20.5)));
    assert_int_equal(count_within(team_of(match, BLUE), at(20.5, 20.5), 5), 81);
    assert_true(tt_entity_is_within(unit(match, "plug"), at(44.5, 20.5), 3 * TT_TILE));
    end_match(match);
}

static bool is_rock_round_a_room(int x, int y, void *context)
{
    return x > 7 && x < 20 ? y != 3 : x >= 20 && (x > 26 || y > 6);
}

static void a_group_too_large_for_its_room_still_stops(void **state)
{
    tt_match *match = start_on(ON_MAP "  - {unit: soldier, team: red, at: [4, 20], count: 240, columns: 7}\n",
                               30, 40, is_rock_round_a_room, NULL);
    order_to(match, RED, "move", "all", 23.5, 3.5);
    walk_until_idle(match, 2000);
    advance(match, 400);
    uint64_t before = digest_of_places(team_of(match, RED));
    advance(match, 21);
    assert_int_equal(digest_of_places(team_of(match, RED)), before);
    end_match(match);
}

static void two_units_sent_to_one_point_do_not_circle_it(void **state)
{
    tt_random random = {1};
    tt_match *match = start_match(DUEL "  - {unit: soldier, team: red, at: [10, 10], name: ada}\n"
                                       "  - {unit: soldier, team: red, at: [30, 10], name: bo}\n",
                                  NULL);
    for (int round = 0; round < 30; round++) {
        double across = tt_random_below(&random, 17) - 8, down = tt_random_below(&random, 9);
        order_to(match, RED, "move", "ada", 20 + across, 20 + down);
        order_to(match, RED, "move", "bo", 20 - across, 20 - down);
        walk_until_idle(match, 200);
        order_to(match, RED, "move", "ada", 20, 20);
        order_to(match, RED, "move", "bo", 20, 20);
        walk_until_idle(match, 150);
        assert_int_equal(count_within(team_of(match, RED), at(20, 20), 1.5), 2);
    }
    end_match(match);
}

static bool is_ledge(int x, int y, void *context)
{
    return x >= 15 && x < 25 && y < 20;
}

static void a_unit_steps_round_a_stranger_who_stands_by_a_wall(void **state)
{
    tt_match *match = start_on(ON_MAP "  - {unit: scout, team: red, at: [5, 20.3], name: ada}\n"
                                      "  - {unit: scout, team: neutral, at: [20, 20.4]}\n",
                               40, 40, is_ledge, NULL);
    order_to(match, RED, "move", "ada", 35, 20.3);
    walk_until_idle(match, 200);
    assert_true(tt_is_same(tt_entity_position(unit(match, "ada")), at(35, 20.3)));
    end_match(match);
}

static bool is_fence(int x, int y, void *context)
{
    return x == 30 && y != 30;
}

static void nobody_slips_through_a_solid_row(void **state)
{
    tt_random random = {11};
    for (int round = 0; round < 40; round++) {
        char game[600];
        snprintf(game, sizeof game,
                 "name: row\nteams: [red, blue]\nunits:\n"
                 "  runner: {health: 1, speed: %d, radius: 0.3}\n"
                 "  post: {health: 1, speed: %d, radius: 0.5}\n"
                 "levels:\n- name: one\n  size: [24, 16]\n  spawn:\n"
                 "  - {unit: post, team: blue, at: [10, 8], count: 16, columns: 1, spacing: 1}\n"
                 "  - {unit: runner, team: red, at: [6.%02d, 7.%02d], count: %d}\n",
                 1 + tt_random_below(&random, 8), round % 2, tt_random_below(&random, 100),
                 tt_random_below(&random, 100), round % 4 < 2 ? 1 : 12);
        tt_match *match = start_match(game, NULL);
        order_to(match, RED, "move", "all", 16, 8);
        TT_EACH_ENTITY (post, team_of(match, BLUE))
            tt_set(post, TT_ORDER, TT_ORDER_HOLD);
        advance(match, 200);
        TT_EACH_ENTITY (runner, team_of(match, RED))
            assert_in_range(tt_get(runner, TT_X), 0, 10 * TT_TILE);
        end_match(match);
    }
}

/* `runner` has its speed and radius. */
static tt_match *start_at_rate(int tick_rate, const char *runner, const char *spawns)
{
    char game[800];
    snprintf(game, sizeof game,
             "name: rates\ntick_rate: %d\nteams: [red, blue]\n"
             "weapons: {fist: {damage: 1, range: 0.95, reload: 1}}\nunits:\n"
             "  runner: {health: 1, %s}\n  post: {health: 999, radius: 0.5}\n"
             "levels:\n- name: one\n  size: [30, 16]\n  spawn:\n%s",
             tick_rate, runner, spawns);
    return start_match(game, NULL);
}

static const int tick_rates[] = {20, 60, 240};

static void a_heap_spreads_out_at_any_tick_rate(void **state)
{
    for (int i = 0; i < TT_COUNT_OF(tick_rates); i++) {
        tt_match *match = start_at_rate(tick_rates[i], "speed: 3",
                                        "  - {unit: post, team: blue, at: [1, 1]}\n"
                                        "  - {unit: runner, team: red, at: [15, 8], count: 40}\n");
        TT_EACH_ENTITY (runner, team_of(match, RED))
            tt_set_vec(runner, TT_X, at(15, 8));
        assert_comes_to_rest(match, 4 * tick_rates[i]);
        end_match(match);
    }
}

static void a_melee_closes_round_its_target_at_any_tick_rate(void **state)
{
    for (int i = 0; i < TT_COUNT_OF(tick_rates); i++) {
        tt_match *match = start_at_rate(tick_rates[i], "speed: 3, weapon: fist",
                                        "  - {unit: post, team: blue, at: [25, 8], name: cy}\n"
                                        "  - {unit: runner, team: red, at: [15, 8], count: 25}\n");
        order_on(match, RED, "attack", "all", "cy");
        advance(match, 25 * tick_rates[i]);
        assert_in_range(999 - health_of(match, "cy"), 8 * 22, 999); /* eight fists for 22 seconds */
        end_match(match);
    }
}

static void small_steps_do_not_zigzag_through_a_solid_row(void **state)
{
    for (int tick_rate = 60; tick_rate <= 240; tick_rate *= 2) {
        tt_match *match =
            start_at_rate(tick_rate, "speed: 3, radius: 0.1",
                          "  - {unit: post, team: blue, at: [10, 8], count: 16, columns: 1, spacing: 1}\n"
                          "  - {unit: runner, team: red, at: [5.1, 7.3], count: 16}\n");
        order_to(match, RED, "move", "all", 16, 8);
        advance(match, 8 * tick_rate);
        assert_int_equal(count_beyond(team_of(match, RED), 10), 0);
        end_match(match);
    }
}

static void units_find_their_way_round_a_short_row_from_a_wall(void **state)
{
    static const char *const runners[] = {"speed: 1, radius: 0.1", "speed: 1, radius: 0.15", "speed: 1"};
    for (int i = 0; i < 10 * TT_COUNT_OF(runners); i++) {
        char spawns[200];
        snprintf(spawns, sizeof spawns,
                 "  - {unit: post, team: blue, at: [10, 1.6], count: 3, columns: 1, spacing: 1.0%d}\n"
                 "  - {unit: runner, team: red, at: [6, 1.5]}\n",
                 i % 10);
        tt_match *match = start_at_rate(5, runners[i / 10], spawns);
        order_to(match, RED, "move", "all", 14, 1.5);
        walk_until_idle(match, 500);
        assert_int_equal(count_beyond(team_of(match, RED), 13), 1);
        end_match(match);
    }
}

/* A unit that shakes sends its place in each tick. */
static void a_firing_line_costs_under_a_byte_for_each_unit_and_tick(void **state)
{
    tt_package *package = tt_package_open("bench/battle", &(ttp_buffer){0});
    tt_match_plan plan;
    assert_true(tt_match_plan_make(&plan, package, &(ttp_create){.seed.value = 1, .level = "100v100"},
                                   &(tt_error){0}));
    tt_match *match = tt_match_create(&plan);
    const ttp_scene *scene = &tt_match_viewpoint(match, RED)->scene;
    order_to(match, RED, "attack_move", "all", 48, 32);
    order_to(match, BLUE, "attack_move", "all", 16, 32);
    ttp_packed packed;
    ttp_buffer stream = {0};
    size_t shown = 0;
    for (ttp_packed_init(&packed, scene->schema); !tt_level_is_decided(&match->sim->level);) {
        advance(match, 1);
        ttp_packed_encode(&packed, scene->frame, &stream);
        shown += ttp_scene_count(scene, TTP_ENTITIES);
    }
    assert_in_range(match->sim->level.entities.count, 0, 100);
    assert_in_range(stream.size, 1, shown - 1);
    ttp_buffer_free(&stream);
    ttp_packed_free(&packed);
    end_match(match);
}

static void attackers_rest_before_a_target_out_of_reach_until_a_way_opens(void **state)
{
    tt_match *match = start_on(ON_MAP "  - {unit: soldier, team: red, at: [15, 10], count: 50}\n"
                                      "  - {unit: bird, team: red, at: [45, 12], name: eye}\n"
                                      "  - {unit: hut, team: red, at: [30.5, 30.5], name: gate}\n"
                                      "  - {unit: wagon, team: blue, at: [45, 10], name: cy}\n",
                               60, 40, is_fence, NULL);
    order_on(match, RED, "attack", "all", "cy");
    assert_comes_to_rest(match, 400);
    assert_int_equal(count_within(team_of(match, RED), at(30, 10), 9), 50);
    tt_set(unit(match, "gate"), TT_HARM, 20);
    walk_until_idle(match, 500);
    assert_int_equal(health_of(match, "cy"), 0);
    end_match(match);
}

static void followers_ordered_one_by_one_rest_and_leave_their_leader_be(void **state)
{
    tt_match *match = start_match(DUEL "  - {unit: scout, team: red, at: [10, 20], count: 60}\n"
                                       "  - {unit: soldier, team: red, at: [40, 20], name: boss}\n",
                                  NULL);
    for (int birth = 1; birth <= 60; birth++) {
        char id[32];
        snprintf(id, sizeof id, "red/scout/%d", birth);
        order_on(match, RED, "follow", id, "boss");
    }
    assert_comes_to_rest(match, 400);
    assert_true(tt_entity_is_within(unit(match, "boss"), at(40, 20), TT_TILE / 2));
    end_match(match);
}

static bool is_pen(int x, int y, void *context)
{
    return (x == 40 && y <= 40) || (y == 40 && x <= 40);
}

static void walled_in_units_go_as_near_as_they_can_without_a_search(void **state)
{
    tt_match *match =
        start_on(ON_MAP "  - {unit: soldier, team: red, at: [15, 15], count: 400}\n", 400, 400, is_pen, NULL);
    order_to(match, RED, "move", "all", 390, 20);
    walk_until_idle(match, 600);
    assert_int_equal(team_of(match, RED)->planner.search.number, 0);
    assert_int_equal(count_within(team_of(match, RED), at(40, 20), 18), 400);
    assert_true(count_within(team_of(match, RED), at(40, 20), 1.5) > 0);
    assert_comes_to_rest(match, 300);
    end_match(match);
}

/* One corridor that winds over the whole map. */
static bool is_serpentine(int x, int y, void *context)
{
    return y % 2 == 1 && x != (y % 4 == 1 ? 1023 : 0);
}

static void a_search_too_long_for_one_tick_goes_on_in_the_next(void **state)
{
    tt_match *match = start_on(ON_MAP "  - {unit: soldier, team: red, at: [0.5, 0.5], name: ada}\n"
                                      "  - {unit: soldier, team: blue, at: [900.5, 500.5], name: cy}\n",
                               1024, 1024, is_serpentine, NULL);
    order_to(match, RED, "move", "ada", 5.5, 1022.5);
    order_to(match, BLUE, "move", "cy", 900.5, 502.5);
    advance(match, 1);
    assert_true(team_of(match, RED)->planner.is_searching);
    assert_in_range(-team_of(match, RED)->planner.work_left, 0, TT_WORK_NODE);
    assert_true(tt_get(unit(match, "cy"), TT_X) > at(900.5, 0).x);
    advance(match, 5);
    assert_true(tt_get(unit(match, "ada"), TT_X) > at(0.5, 0).x);
    end_match(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scattered_group_settles_round_its_point_and_stops),
        cmocka_unit_test(a_group_shares_one_search_and_keeps_its_shape),
        cmocka_unit_test(a_large_group_gets_through_a_gap_of_one_tile),
        cmocka_unit_test(oncoming_groups_get_past_each_other),
        cmocka_unit_test(a_unit_gets_past_idle_friends_and_leaves_them_near_their_places),
        cmocka_unit_test(a_group_too_large_for_its_room_still_stops),
        cmocka_unit_test(two_units_sent_to_one_point_do_not_circle_it),
        cmocka_unit_test(a_unit_steps_round_a_stranger_who_stands_by_a_wall),
        cmocka_unit_test(nobody_slips_through_a_solid_row),
        cmocka_unit_test(a_heap_spreads_out_at_any_tick_rate),
        cmocka_unit_test(a_melee_closes_round_its_target_at_any_tick_rate),
        cmocka_unit_test(small_steps_do_not_zigzag_through_a_solid_row),
        cmocka_unit_test(units_find_their_way_round_a_short_row_from_a_wall),
        cmocka_unit_test(a_firing_line_costs_under_a_byte_for_each_unit_and_tick),
        cmocka_unit_test(attackers_rest_before_a_target_out_of_reach_until_a_way_opens),
        cmocka_unit_test(followers_ordered_one_by_one_rest_and_leave_their_leader_be),
        cmocka_unit_test(walled_in_units_go_as_near_as_they_can_without_a_search),
        cmocka_unit_test(a_search_too_long_for_one_tick_goes_on_in_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
