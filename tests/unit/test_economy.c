#include "tests/unit/support.h"

#define ECONOMY(settings)                                                                                    \
    "name: g\nteams: [red, blue]\nfog: true\n" settings                                                      \
    "weapons: {gun: {damage: 500, range: 5, reload: 1}}\nunits:\n"                                           \
    "  mine: {health: 1000, footprint: [2, 2], yields: gold, sight: 0}\n"                                    \
    "  nugget: {health: 25, footprint: [1, 1], yields: gold, sight: 0}\n"                                    \
    "  tree: {health: 50, yields: wood, sight: 0}\n"                                                         \
    "  worker: {health: 40, speed: 4, cost: {gold: 50}, time: 1, supply: 1, builds: [farm, forge],\n"        \
    "           gather: {resources: [gold, wood], load: 10, time: 1}}\n"                                     \
    "  knight: {health: 40, speed: 4, radius: 0.7, cost: {gold: 20, wood: 5}, time: 2, requires: forge}\n"   \
    "  tower: {health: 40, weapon: gun}\n"                                                                   \
    "  hall: {health: 900, footprint: [4, 4], sight: 9, accepts: [gold, wood], trains: [worker, knight], "   \
    "provides: 3}\n"                                                                                         \
    "  farm: {health: 200, footprint: [2, 2], cost: {gold: 60}, time: 4, provides: 4}\n"                     \
    "  forge: {health: 100, footprint: [3, 3], cost: {gold: 10}, time: 1, weapon: gun}\n"                    \
    "levels:\n- name: l\n  size: [64, 64]\n  spawn:\n"                                                       \
    "  - {unit: hall, team: red, at: [10, 10], name: home}\n  - {unit: hall, team: blue, at: [54, 10]}\n"    \
    "  - {unit: worker, team: red, at: [13, 10], name: ada}\n"
#define GOLD(amount) ECONOMY("resources: {gold: " #amount ", wood: 5}\nsupply: {limit: 5}\n")
#define MINE "  - {unit: mine, team: neutral, at: [18, 10], name: mine}\n"
#define EVE "  - {unit: worker, team: red, at: [13, 12], name: eve}\n"

static int32_t gold_of(tt_match *match, int team)
{
    return ttp_scene_stock(scene_of(match, team), team, "gold");
}

static tt_order order_of(tt_match *match, const char *name)
{
    return tt_get(unit(match, name), TT_ORDER);
}

static void advance_with_checks(tt_match *match, int steps)
{
    while (steps-- > 0) {
        advance(match, 1);
        assert_books_balance(match);
        assert_out_of_walls(match);
    }
}

static void a_worker_gathers_until_told_otherwise_and_nothing_is_lost(void **state)
{
    tt_match *match = start_match(GOLD(0) MINE, NULL);
    ACCEPT(match, RED, "ada", .verb = "gather", .target.text = "mine");
    for (int tick = 0; tick < 600; tick++) {
        advance_with_checks(match, 1);
        assert_int_equal(gold_of(match, RED) + tt_get(unit(match, "ada"), TT_LOAD) + health_of(match, "mine"),
                         1000);
    }
    assert_in_range(gold_of(match, RED), 100, 120);
    assert_int_equal(ttp_scene_stock(scene_of(match, BLUE), RED, "gold"), 0);
    end_match(match);
}

static void many_workers_do_not_jam(void **state)
{
    tt_match *match =
        start_match(GOLD(0) MINE "  - {unit: worker, team: red, at: [14.5, 16], count: 19}\n", NULL);
    ACCEPT(match, RED, "all", .verb = "gather", .target.text = "mine");
    advance_with_checks(match, 240);
    assert_in_range(gold_of(match, RED), 20 * 30, 20 * 50);
    end_match(match);
}

static void workers_go_on_to_a_source_nearby_and_then_stop(void **state)
{
    tt_match *match = start_match(GOLD(0) "  - {unit: nugget, team: neutral, at: [16, 10], name: near}\n  - "
                                          "{unit: nugget, team: neutral, at: [20, 14]}\n"
                                          "  - {unit: tree, team: neutral, at: [16, 12], name: oak}\n  - "
                                          "{unit: nugget, team: neutral, at: [40, 40]}\n",
                                  NULL);
    ACCEPT(match, RED, "ada", .verb = "gather", .target.text = "near");
    walk_until_idle(match, 1000);
    assert_int_equal(gold_of(match, RED), 50);
    ACCEPT(match, RED, "ada", .verb = "gather", .target.text = "oak");
    walk_until_idle(match, 1000);
    assert_int_equal(ttp_scene_stock(scene_of(match, RED), RED, "wood"), 55);
    end_match(match);
}

static void two_teams_share_the_last_of_a_source(void **state)
{
    tt_match *match = start_match(
        GOLD(0) "  - {unit: nugget, team: neutral, at: [30.5, 30.5], name: last}\n"
                "  - {unit: worker, team: red, at: [29.5, 30.5], count: 2, columns: 1, spacing: 0.6}\n"
                "  - {unit: worker, team: blue, at: [31.5, 30.5], count: 2, columns: 1, spacing: 0.6}\n",
        NULL);
    order_on(match, RED, "gather", "all", "last");
    order_on(match, BLUE, "gather", "all", "last");
    walk_until_idle(match, 1000);
    assert_int_equal(gold_of(match, RED), 12);
    assert_int_equal(gold_of(match, BLUE), 12);
    end_match(match);
}

static void return_and_queued_orders_bring_the_load_home_first(void **state)
{
    tt_match *match = start_match(GOLD(0) MINE, NULL);
    assert_int_equal(TRY(match, RED, "ada", .verb = "return"), TT_REFUSED_UNABLE);
    ACCEPT(match, RED, "ada", .verb = "gather", .target.text = "mine");
    while (!tt_get(unit(match, "ada"), TT_LOAD))
        advance(match, 1);
    ACCEPT(match, RED, "ada", .verb = "move", .to = point(30, 30));
    walk_until_idle(match, 200);
    ACCEPT(match, RED, "ada", .verb = "return");
    ACCEPT(match, RED, "ada", .verb = "move", .to = point(5, 30), .queue = true);
    walk_until_idle(match, 400);
    assert_int_equal(gold_of(match, RED), 10);
    assert_true(tt_is_same(tt_entity_position(unit(match, "ada")), at(5, 30)));
    end_match(match);
}

static void a_source_that_is_walled_in_is_given_up(void **state)
{
    tt_match *match =
        start_match(GOLD(0) "  - {unit: nugget, team: neutral, at: [0.5, 0.5], name: shut}\n  - {unit: mine, "
                            "team: neutral, at: [2, 1]}\n"
                            "  - {unit: mine, team: neutral, at: [1, 3]}\n  - {unit: nugget, team: neutral, "
                            "at: [0.5, 1.5]}\n  - {unit: worker, team: red, at: [5, 5]}\n",
                    NULL);
    ACCEPT(match, RED, "all", .verb = "gather", .target.text = "shut");
    walk_until_idle(match, 400);
    assert_int_equal(health_of(match, "shut"), 25);
    end_match(match);
}

static void a_neutral_source_cannot_be_attacked(void **state)
{
    tt_match *match = start_match(GOLD(0) MINE "  - {unit: tower, team: red, at: [16, 13]}\n", NULL);
    assert_int_equal(TRY(match, RED, "all", .verb = "attack", .target.text = "mine"), TT_REFUSED_UNABLE);
    end_match(match);
}

static int ticks_to_build_a_farm(const char *yaml)
{
    tt_match *match = start_match(yaml, NULL);
    ACCEPT(match, RED, "all", .verb = "build", .unit = "farm", .to = point(14.2, 11.1));
    advance_with_checks(match, 1);
    tt_entity farm = unit(match, "red/farm/1");
    assert_true(tt_is_same(tt_entity_position(farm), at(14, 11)));
    assert_in_range(tt_get(farm, TT_HEALTH), 20, 25);
    assert_int_equal(ttp_scene_team(scene_of(match, RED), RED).supply_cap, 3);
    int ticks = 0;
    for (; count_events(scene_of(match, RED), "finish") == 0; ticks++)
        advance_with_checks(match, 1);
    assert_int_equal(health_of(match, "red/farm/1"), 200);
    assert_int_equal(gold_of(match, RED), 140);
    assert_int_equal(ttp_scene_team(scene_of(match, RED), RED).supply_cap, 5);
    walk_until_idle(match, 1);
    end_match(match);
    return ticks;
}

static void builders_pay_once_and_add_their_work(void **state)
{
    assert_int_equal(ticks_to_build_a_farm(GOLD(200)), 80);
    assert_int_equal(ticks_to_build_a_farm(GOLD(200) EVE), 40);
}

static void an_order_that_cannot_be_met_is_refused_with_the_cause(void **state)
{
    tt_match *match = start_match(GOLD(159), NULL);
    assert_int_equal(TRY(match, RED, "all", .verb = "build", .unit = "hall", .to = point(30, 30)),
                     TT_REFUSED_UNABLE);
    assert_int_equal(TRY(match, RED, "all", .verb = "build", .unit = "farm", .to = point(12, 12)),
                     TT_REFUSED_NO_ROOM);
    assert_int_equal(TRY(match, RED, "all", .verb = "build", .unit = "farm", .to = point(0, 0)),
                     TT_REFUSED_NO_ROOM);
    assert_int_equal(TRY(match, RED, "all", .verb = "train", .unit = "knight"), TT_REFUSED_NO_PREREQUISITE);
    ACCEPT(match, RED, "all", .verb = "train", .unit = "worker");
    ACCEPT(match, RED, "all", .verb = "train", .unit = "worker");
    assert_int_equal(TRY(match, RED, "all", .verb = "train", .unit = "worker"), TT_REFUSED_NO_SUPPLY);
    assert_int_equal(TRY(match, RED, "all", .verb = "build", .unit = "farm", .to = point(30, 30)),
                     TT_REFUSED_TOO_DEAR);
    assert_int_equal(gold_of(match, RED), 59);
    end_match(match);
}

static void a_plot_under_the_fog_is_accepted_and_then_given_up(void **state)
{
    tt_match *match = start_match(GOLD(200), NULL);
    ACCEPT(match, RED, "ada", .verb = "build", .unit = "farm", .to = point(52, 10));
    walk_until_idle(match, 400);
    assert_int_equal(gold_of(match, RED), 200);
    end_match(match);
}

static void a_builder_waits_for_an_opponent_to_leave_the_plot(void **state)
{
    tt_match *match =
        start_match(GOLD(200) "  - {unit: worker, team: blue, at: [16, 10], name: bob}\n", NULL);
    ACCEPT(match, RED, "ada", .verb = "build", .unit = "farm", .to = point(16, 10));
    advance(match, 100);
    assert_int_equal(gold_of(match, RED), 200);
    order_to(match, BLUE, "move", "bob", 30, 10);
    walk_until_idle(match, 120);
    assert_int_equal(health_of(match, "red/farm/1"), 200);
    end_match(match);
}

static void a_foundation_does_nothing_until_it_is_taken_up_again_or_cancelled(void **state)
{
    tt_match *match =
        start_match(GOLD(200) "  - {unit: worker, team: blue, at: [19, 10], name: bob}\n", NULL);
    ACCEPT(match, RED, "ada", .verb = "build", .unit = "forge", .to = point(15, 10));
    advance(match, 10);
    ACCEPT(match, RED, "ada", .verb = "build", .unit = "farm", .to = point(13, 13));
    advance(match, 30);
    assert_int_equal(health_of(match, "bob"), 40);
    assert_int_equal(TRY(match, RED, "all", .verb = "train", .unit = "knight"), TT_REFUSED_NO_PREREQUISITE);
    order_on(match, RED, "cancel", "red/farm/1", NULL);
    assert_int_equal(TRY(match, RED, "red/farm/1", .verb = "cancel"), TT_REFUSED_UNABLE);
    assert_int_equal(gold_of(match, RED), 190);
    assert_true(
        tt_ground_has_room(tt_level_ground(&match->sim->level), tt_plot_at(at(13, 13), (tt_vec){2, 2})));
    ACCEPT(match, RED, "ada", .verb = "assist", .target.text = "red/forge/1");
    advance_with_checks(match, 40);
    assert_int_equal(health_of(match, "bob"), 0);
    ACCEPT(match, RED, "all", .verb = "train", .unit = "knight");
    end_match(match);
}

static void a_queue_makes_one_unit_at_a_time_and_refunds_what_is_cancelled(void **state)
{
    tt_match *match = start_match(ECONOMY("resources: {gold: 1000, wood: 0}\n"), NULL);
    for (int i = 0; i < 16; i++)
        ACCEPT(match, RED, "home", .verb = "train", .unit = "worker");
    assert_int_equal(TRY(match, RED, "home", .verb = "train", .unit = "worker"), TT_REFUSED_TOO_MANY_JOBS);
    ACCEPT(match, RED, "home", .verb = "cancel");
    assert_int_equal(gold_of(match, RED), 250);
    const ttp_scene *scene = scene_of(match, RED);
    assert_int_equal(ttp_scene_count(scene, TTP_JOBS), 15);
    assert_true(ttp_scene_job(scene, 0).ticks_left == 3 && ttp_scene_job(scene, 1).ticks_left == 20);
    assert_int_equal(ttp_scene_count(scene_of(match, BLUE), TTP_JOBS), 0);
    advance_with_checks(match, 42);
    assert_int_equal(team_of(match, RED)->living, 2 + 2);
    advance_with_checks(match, 1);
    assert_int_equal(team_of(match, RED)->living, 2 + 3);
    end_match(match);
}

static void a_producer_that_dies_refunds_its_queue(void **state)
{
    tt_match *match =
        start_match(GOLD(100) "  - {unit: tower, team: blue, at: [5, 10], count: 2, after: 0.5}\n", NULL);
    ACCEPT(match, RED, "home", .verb = "train", .unit = "worker");
    ACCEPT(match, RED, "home", .verb = "train", .unit = "worker");
    advance_with_checks(match, 30);
    assert_int_equal(health_of(match, "home"), 0);
    assert_int_equal(gold_of(match, RED), 100);
    end_match(match);
}

static void a_finished_job_waits_for_room_under_the_entity_limit(void **state)
{
    tt_match *match = start_match(
        ECONOMY("resources: {gold: 50, wood: 0}\nentity_limit: 2\n") "  - {unit: tower, team: blue, at: "
                                                                     "[17.5, 10], after: 3}\n",
        NULL);
    ACCEPT(match, RED, "home", .verb = "train", .unit = "worker");
    advance_with_checks(match, 58);
    assert_int_equal(health_of(match, "red/worker/2"), 0);
    advance_with_checks(match, 2);
    assert_int_equal(health_of(match, "red/worker/2"), 40);
    end_match(match);
}

static void new_units_go_to_the_rally_point_and_gather_there(void **state)
{
    tt_match *match = start_match(GOLD(100) MINE, NULL);
    ACCEPT(match, RED, "all", .verb = "rally", .to = point(3, 20));
    ACCEPT(match, RED, "all", .verb = "train", .unit = "worker");
    advance(match, 20);
    assert_true(tt_entity_is_within(unit(match, "red/worker/2"), at(7.5, 12.5), TT_TILE / 2));
    ACCEPT(match, RED, "all", .verb = "rally", .to = point(17.5, 10.5));
    ACCEPT(match, RED, "all", .verb = "train", .unit = "worker");
    advance_with_checks(match, 120);
    assert_true(tt_is_same(tt_entity_position(unit(match, "red/worker/2")), at(3, 20)));
    assert_int_equal(order_of(match, "red/worker/3"), TT_ORDER_GATHER);
    assert_true(gold_of(match, RED) > 0);
    end_match(match);
}

static void a_finish_is_seen_by_those_who_see_the_unit(void **state)
{
    tt_match *match = start_match(GOLD(100) "  - {unit: worker, team: blue, at: [15, 15]}\n", NULL);
    ACCEPT(match, RED, "home", .verb = "train", .unit = "worker");
    advance(match, 20);
    assert_int_equal(count_events(scene_of(match, BLUE), "finish"), 1);
    end_match(match);

    /* The watcher is at the edge of sight, and steps back in the tick of the finish. */
    match = start_match(GOLD(100) "  - {unit: worker, team: blue, at: [23, 11]}\n", NULL);
    ACCEPT(match, RED, "ada", .verb = "build", .unit = "farm", .to = point(14, 11));
    advance(match, 80);
    ACCEPT(match, BLUE, "all", .verb = "move", .to = point(40, 11));
    assert_int_equal(count_events(scene_of(match, RED), "finish"), 1);
    assert_int_equal(count_events(scene_of(match, BLUE), "finish"), 0);
    end_match(match);
}

#define RIVALS(teams)                                                                                        \
    "name: g\nteams: " teams "\nunits:\n  hut: {health: 1, footprint: [1, 1]}\n"                             \
    "  yard: {health: 1, footprint: [1, 1], trains: hut}\n  coin: {health: 1, pickup: {score: 1}}\n"         \
    "  seed: {health: 1, speed: 1, contact: {damage: 1}, drops: {unit: hut}}\n  man: {health: 1, speed: "    \
    "1}\n"                                                                                                   \
    "  ghost: {health: 1, speed: 1, solid: false}\nlevels:\n- name: l\n  size: [33, 33]\n  spawn:\n"         \
    "  - {unit: yard, team: red, at: [15.5, 16.5]}\n  - {unit: yard, team: blue, at: [17.5, 16.5]}\n"        \
    "  - {unit: seed, team: red, at: [5.2, 5.5]}\n  - {unit: seed, team: blue, at: [5.8, 5.5]}\n"            \
    "  - {unit: man, team: red, at: [25, 5]}\n  - {unit: man, team: blue, at: [25, 5]}\n"                    \
    "  - {unit: ghost, team: red, at: [5, 25]}\n  - {unit: ghost, team: blue, at: [5, 25]}\n"                \
    "  - {unit: coin, team: neutral, at: [5, 25]}\n"

static tt_match *after_rivalry(const char *yaml)
{
    tt_match *match = start_match(yaml, NULL);
    for (int team = 0; team < 2; team++)
        ACCEPT(match, team, "all", .verb = "rally", .to = point(16.5, 16.5));
    for (int team = 0; team < 2; team++)
        assert_true(tt_match_submit(match, team, 0,
                                    &(ttp_command){.verb = "train", .unit = "hut", .units.is_all = true}, 0,
                                    &(tt_error){0}));
    advance(match, 25);
    return match;
}

static void the_order_of_teams_settles_no_rivalry_for_a_place(void **state)
{
    static const char *const rivals[] = {"red/hut/1", "red/hut/2", "red/man/1"};
    tt_match *one = after_rivalry(RIVALS("[red, blue]")), *other = after_rivalry(RIVALS("[blue, red]"));
    for (int i = 0; i < TT_COUNT_OF(rivals); i++)
        assert_true(
            tt_is_same(tt_entity_position(unit(one, rivals[i])), tt_entity_position(unit(other, rivals[i]))));
    assert_int_equal(team_of(one, 0)->score, team_of(other, 1)->score);
    end_match(one);
    end_match(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_worker_gathers_until_told_otherwise_and_nothing_is_lost),
        cmocka_unit_test(many_workers_do_not_jam),
        cmocka_unit_test(workers_go_on_to_a_source_nearby_and_then_stop),
        cmocka_unit_test(two_teams_share_the_last_of_a_source),
        cmocka_unit_test(return_and_queued_orders_bring_the_load_home_first),
        cmocka_unit_test(a_source_that_is_walled_in_is_given_up),
        cmocka_unit_test(a_neutral_source_cannot_be_attacked),
        cmocka_unit_test(builders_pay_once_and_add_their_work),
        cmocka_unit_test(an_order_that_cannot_be_met_is_refused_with_the_cause),
        cmocka_unit_test(a_plot_under_the_fog_is_accepted_and_then_given_up),
        cmocka_unit_test(a_builder_waits_for_an_opponent_to_leave_the_plot),
        cmocka_unit_test(a_foundation_does_nothing_until_it_is_taken_up_again_or_cancelled),
        cmocka_unit_test(a_queue_makes_one_unit_at_a_time_and_refunds_what_is_cancelled),
        cmocka_unit_test(a_producer_that_dies_refunds_its_queue),
        cmocka_unit_test(a_finished_job_waits_for_room_under_the_entity_limit),
        cmocka_unit_test(new_units_go_to_the_rally_point_and_gather_there),
        cmocka_unit_test(a_finish_is_seen_by_those_who_see_the_unit),
        cmocka_unit_test(the_order_of_teams_settles_no_rivalry_for_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
