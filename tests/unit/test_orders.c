#include "tests/unit/support.h"

#include "sim/control/tasks.h"

#define ADA "  - {unit: soldier, team: red, at: [10, 10], name: ada}\n"

/* Fails unless the unit comes to each point in turn. */
static void assert_visits(tt_match *match, const char *name, const double (*points)[2], int count)
{
    for (int i = 0; i < count; i++) {
        tt_vec from = tt_entity_position(unit(match, name)), point = at(points[i][0], points[i][1]);
        int limit = match->sim->level.tick + tt_length(tt_subtract(point, from)) / 38 + 3;
        while (!tt_is_same(tt_entity_position(unit(match, name)), point)) {
            assert_true(match->sim->level.tick < limit);
            advance(match, 1);
        }
    }
}

static void queued_orders_are_carried_out_in_turn(void **state)
{
    tt_match *match =
        start_match(DUEL ADA "  - {unit: hut, team: neutral, at: [16.5, 12.5], name: hut}\n", NULL);
    order_to(match, RED, "move", "ada", 20, 10);
    order_to(match, RED, "attack_move", "ada", 20, 15);
    queue_last(match);
    order_on(match, RED, "attack", "ada", "hut");
    queue_last(match);
    order_on(match, RED, "hold", "ada", NULL);
    queue_last(match);
    assert_visits(match, "ada", (const double[][2]){{20, 10}, {20, 15}}, 2);
    assert_int_equal(health_of(match, "hut"), 10); /* the first shot leaves as it arrives */
    advance(match, 30);
    assert_int_equal(health_of(match, "hut"), 0);
    assert_int_equal(tt_get(unit(match, "ada"), TT_ORDER), TT_ORDER_HOLD);
    end_match(match);
}

static void a_plain_order_clears_the_queue_and_a_full_queue_refuses(void **state)
{
    tt_match *match = start_match(DUEL ADA, NULL);
    for (int i = 0; i < TT_MAX_QUEUED_TASKS + 2; i++) {
        order_to(match, RED, "move", "ada", 20 + i, 30);
        queue_last(match);
    }
    advance(match, 1);
    assert_int_equal(verdict_of(match, TT_MAX_QUEUED_TASKS), TT_ACCEPTED);
    assert_int_equal(verdict_of(match, TT_MAX_QUEUED_TASKS + 1), TT_REFUSED_QUEUE_IS_FULL);
    assert_int_equal(TRY(match, RED, "ada", .verb = "stop", .queue = true), TT_REFUSED_QUEUE_IS_FULL);
    order_to(match, RED, "move", "ada", 12, 10);
    walk_until_idle(match, 20);
    assert_true(tt_is_same(tt_entity_position(unit(match, "ada")), at(12, 10)));
    end_match(match);
}

static void a_queued_attack_on_something_that_is_gone_is_passed_over(void **state)
{
    tt_match *match = start_match(DUEL ADA "  - {unit: scout, team: blue, at: [17, 10], name: cy}\n", NULL);
    order_to(match, RED, "move", "ada", 5, 10);
    order_on(match, RED, "attack", "ada", "cy");
    queue_last(match);
    order_to(match, RED, "move", "ada", 5, 15);
    queue_last(match);
    assert_visits(match, "ada", (const double[][2]){{5, 10}, {5, 15}}, 2);
    end_match(match);
}

static void a_patrol_goes_round_its_points_and_back_to_its_start(void **state)
{
    tt_match *match = start_match(DUEL ADA, NULL);
    order_to(match, RED, "patrol", "ada", 20, 10);
    advance(match, 5);
    order_to(match, RED, "patrol", "ada", 20, 20);
    queue_last(match);
    for (int round = 0; round < 3; round++)
        assert_visits(match, "ada", (const double[][2]){{20, 10}, {20, 20}, {10, 10}}, 3);
    assert_in_range(match->sim->level.teams.items[RED].tasks.all.count, 1, 3);

    order_to(match, RED, "move", "ada", 5, 5);
    queue_last(match);
    walk_until_idle(match, 60);
    end_match(match);
}

static void a_patrol_fights_and_then_goes_on(void **state)
{
    tt_match *match = start_match(DUEL ADA "  - {unit: scout, team: blue, at: [25, 17], name: cy}\n", NULL);
    order_to(match, RED, "patrol", "ada", 30, 10);
    while (health_of(match, "cy") > 0 && match->sim->step < 300)
        advance(match, 1);
    assert_visits(match, "ada", (const double[][2]){{30, 10}, {10, 10}, {30, 10}}, 3);
    end_match(match);
}

static void a_holding_unit_fires_and_is_not_pushed(void **state)
{
    tt_match *match = start_match(DUEL "  - {unit: soldier, team: red, at: [20, 10], name: ada}\n"
                                       "  - {unit: scout, team: red, at: [10, 10], count: 25}\n"
                                       "  - {unit: scout, team: blue, at: [20, 14.5], name: cy}\n",
                                  NULL);
    order_to(match, RED, "move", "all", 30, 10);
    order_on(match, RED, "hold", "ada", NULL);
    advance(match, 150);
    assert_true(tt_is_same(tt_entity_position(unit(match, "ada")), at(20, 10)));
    assert_int_equal(health_of(match, "cy"), 0);
    assert_int_equal(tt_get(unit(match, "red/scout/13"), TT_ORDER), TT_ORDER_IDLE);
    end_match(match);
}

static bool is_screen(int x, int y, void *context)
{
    return x == 20 && y < 30;
}

static void followers_keep_up_round_walls_until_their_leader_dies(void **state)
{
    tt_match *match = start_on(ON_MAP "  - {unit: wagon, team: red, at: [12, 10], name: boss}\n"
                                      "  - {unit: scout, team: red, at: [5, 10], count: 6}\n"
                                      "  - {unit: tower, team: blue, at: [50, 10]}\n",
                               64, 40, is_screen, NULL);
    order_on(match, RED, "follow", "all", "boss");
    order_to(match, RED, "move", "boss", 30, 10);
    advance(match, 340);
    TT_EACH_ENTITY (entity, &match->sim->level.teams.items[RED])
        assert_true(tt_entity_is_within(entity, at(30, 10), 5 * TT_TILE) && tt_is_standing(entity));
    assert_true(tt_is_same(tt_entity_position(unit(match, "boss")), at(30, 10)));

    order_on(match, RED, "follow", "boss", "boss");
    order_to(match, RED, "move", "boss", 50, 10);
    advance(match, 1);
    assert_int_equal(verdict_of(match, 0), TT_REFUSED_UNABLE);
    walk_until_idle(match, 120);
    assert_int_equal(health_of(match, "boss"), 0);
    end_match(match);
}

static void a_flyer_crosses_walls_and_bodies_but_not_the_edge(void **state)
{
    tt_match *match = start_on(ON_MAP "  - {unit: bird, team: red, at: [20.5, 10], name: bird}\n"
                                      "  - {unit: wagon, team: red, at: [30, 10], name: cart}\n",
                               64, 40, is_screen, NULL);
    order_to(match, RED, "move", "bird", 64, 10);
    assert_int_equal(walk_until_idle(match, 200), 144);
    assert_true(
        tt_is_same(tt_entity_position(unit(match, "bird")), (tt_vec){64 * TT_TILE - 77, 10 * TT_TILE}));
    assert_true(tt_is_same(tt_entity_position(unit(match, "cart")), at(30, 10)));
    end_match(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queued_orders_are_carried_out_in_turn),
        cmocka_unit_test(a_plain_order_clears_the_queue_and_a_full_queue_refuses),
        cmocka_unit_test(a_queued_attack_on_something_that_is_gone_is_passed_over),
        cmocka_unit_test(a_patrol_goes_round_its_points_and_back_to_its_start),
        cmocka_unit_test(a_patrol_fights_and_then_goes_on),
        cmocka_unit_test(a_holding_unit_fires_and_is_not_pushed),
        cmocka_unit_test(followers_keep_up_round_walls_until_their_leader_dies),
        cmocka_unit_test(a_flyer_crosses_walls_and_bodies_but_not_the_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
