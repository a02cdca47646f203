/* Waves, scrolling, direct control and respawns. */
#include "tests/unit/support.h"

#define SHOOTER(level)                                                                                       \
    "name: g\nteams: [{name: red, max_seats: 2}, {name: blue, seats: 0}]\nweapons:\n"                        \
    "  gun: {damage: 10, range: 12, reload: 0.5, speed: 20, bullet: 0.1}\n  ray: {damage: 25, range: 30, "   \
    "reload: 1}\n"                                                                                           \
    "  zap: {damage: 100, range: 2, reload: 0.05}\nunits:\n"                                                 \
    "  ship: {health: 30, speed: 5, flying: true, weapon: gun}\n  walker: {health: 100, speed: 5}\n  "       \
    "sheep: {health: 5, speed: 2, wander: 3}\n"                                                              \
    "  raider: {health: 100, speed: 5, weapon: ray, sight: 30}\n  post: {health: 100}\n  trap: {health: "    \
    "900, weapon: zap}\n"                                                                                    \
    "  dam: {health: 1, footprint: [16, 1]}\n"                                                               \
    "  gift: {health: 1, pickup: {weapon: ray, duration: 1.5, lives: 2, shield: 1}}\n"                       \
    "levels:\n- name: l\n" level "  spawn:\n"
#define OPEN SHOOTER("  size: [64, 64]\n")
#define SCROLLING SHOOTER("  size: [16, 60]\n  scroll: {speed: 5, view: 20}\n")
#define SHIP(keys) "  - {unit: ship, team: red, seat: 0, name: ada, " keys "}\n"

static void assert_at(tt_match *match, const char *name, double x, double y)
{
    tt_vec position = tt_entity_position(unit(match, name));
    assert_in_range(position.x, at(x, y).x - 8, at(x, y).x + 8);
    assert_in_range(position.y, at(x, y).y - 8, at(x, y).y + 8);
}

static void a_wave_comes_one_by_one_and_follows_its_route(void **state)
{
    tt_match *match = start_match(
        OPEN "  - {unit: walker, team: blue, after: 1, count: 3, every: 0.5, route: [[5, 5], [15, 5], [15, "
             "10]], then: leave}\n"
             "  - {unit: walker, team: blue, name: round, route: [[30, 5], [35, 5]], then: loop}\n"
             "  - {unit: walker, team: blue, name: stayer, at: [30, 30], route: [[35, 30]]}\n",
        NULL);
    advance(match, 69);
    assert_at(match, "blue/walker/3", 15, 7.5);
    assert_at(match, "blue/walker/5", 12.5, 5);
    assert_at(match, "round", 32.75, 5);
    assert_at(match, "stayer", 35, 30);
    advance(match, 31);
    assert_int_equal(team_of(match, BLUE)->living, 2);
    ACCEPT(match, BLUE, "round", .verb = "move", .to = point(30, 9));
    walk_until_idle(match, 50);
    advance(match, 20);
    assert_at(match, "round", 30, 9);
    end_match(match);
}

static bool has_gap_in_wall(int x, int y, void *context)
{
    return x == 32 && y != 20;
}

static void a_large_wave_gets_round_corners_and_through_a_gap(void **state)
{
    tt_match *match = start_on(
        SHOOTER("  map: field.map\n") "  - {unit: walker, team: blue, count: 100, route: [[10, 10], [10, "
                                      "50], [50, 50], [60, 5]], then: leave}\n"
                                      "  - {unit: walker, team: blue, count: 100, every: 0.1, route: [[20, "
                                      "5], [20, 20], [45, 20], [60, 5]], then: leave}\n",
        64, 64, has_gap_in_wall, NULL);
    while (team_of(match, BLUE)->gone < 200) {
        assert_in_range(match->sim->step, 0, 2000);
        advance(match, 1);
    }
    end_match(match);
}

static void a_wave_that_is_walled_off_from_its_exit_stays(void **state)
{
    tt_match *match = start_match(
        SHOOTER("  size: [16, 60]\n") "  - {unit: dam, team: neutral, at: [8, 30]}\n  - {unit: walker, team: "
                                      "blue, name: bob, route: [[8, 25], [8, 50]], then: leave}\n",
        NULL);
    advance(match, 200);
    assert_int_equal(health_of(match, "bob"), 100);
    end_match(match);
}

#define DAMMED(fog, wave)                                                                                    \
    "fog: " fog "\n" SHOOTER("  size: [16, 60]\n") "  - {unit: dam, team: blue, at: [8, 30.5], name: dam}\n" \
                                                   "  - {unit: post, team: blue, at: [1, 59]}\n  - {unit: "  \
                                                   "walker, name: bob, " wave "}\n"

static void assert_goes_on(const char *yaml, int falls_at, double end_y)
{
    tt_match *match = start_match(yaml, NULL);
    advance(match, falls_at);
    assert_true(tt_get(unit(match, "bob"), TT_Y) < at(0, 30).y);
    tt_set(unit(match, "dam"), TT_HARM, 1);
    advance(match, 200);
    assert_at(match, "bob", 8, end_y);
    end_match(match);
}

static void a_wave_that_was_walled_off_goes_on_when_the_wall_falls(void **state)
{
    for (int tick = 10; tick < 30; tick++) {
        assert_goes_on(DAMMED("false", "team: blue, route: [[8, 25], [8, 50]]"), tick, 50);
        assert_goes_on(DAMMED("true", "team: red, route: [[8, 25], [8, 40], [8, 50]], fights: true"), tick,
                       50);
        assert_goes_on(DAMMED("true", "team: neutral, route: [[8, 25], [8, 31.5]]"), tick, 31.5);
    }
}

static void a_wave_waits_at_a_wall_in_peace_until_its_team_takes_it_over(void **state)
{
    tt_match *match = start_match(DAMMED("false", "team: red, route: [[8, 25], [8, 50]]"), NULL);
    advance(match, 30);
    for (int tick = 0; tick < 50; tick++)
        walk_until_idle(match, 1);
    ACCEPT(match, RED, "bob", .verb = "stop");
    tt_set(unit(match, "dam"), TT_HARM, 1);
    advance(match, 50);
    assert_at(match, "bob", 8, 29.7);
    end_match(match);
}

static void a_wave_fires_as_it_passes_unless_it_stops_to_fight(void **state)
{
    tt_match *match = start_match(
        OPEN "  - {unit: post, team: red, at: [20, 20], name: ada, count: 1}\n"
             "  - {unit: raider, team: blue, name: passer, route: [[5, 5], [60, 5]]}\n"
             "  - {unit: raider, team: blue, name: fighter, route: [[5, 8], [60, 8]], fights: true}\n",
        NULL);
    advance(match, 20);
    assert_int_equal(health_of(match, "ada"), 50);
    assert_at(match, "passer", 10, 5);
    assert_at(match, "fighter", 5.25, 8);
    end_match(match);
}

static void wanderers_stroll_near_home(void **state)
{
    tt_match *match = start_match(OPEN "  - {unit: sheep, team: neutral, at: [30, 30], name: dolly}\n", NULL);
    int walked = 0;
    for (int tick = 0; tick < 2000; tick++) {
        advance(match, 1);
        walked += tt_get(unit(match, "dolly"), TT_ORDER) == TT_ORDER_TRAVEL;
        assert_true(tt_entity_is_within(unit(match, "dolly"), at(30, 30), 3 * TT_TILE + 8));
    }
    assert_in_range(walked, 200, 1200);
    end_match(match);
}

static void the_field_brings_spawns_in_carries_the_ship_and_leaves_the_rest_behind(void **state)
{
    tt_match *match = start_match(
        SCROLLING SHIP("at: [8, 55]") "  - {unit: post, team: blue, at: [2, 27.7], name: ahead}\n"
                                      "  - {unit: post, team: blue, at: [2, 5], name: far, distance: 5}\n",
        NULL);
    advance(match, 19);
    assert_int_equal(health_of(match, "far"), 0);
    advance(match, 20);
    assert_true(health_of(match, "far") && !health_of(match, "ahead"));
    advance(match, 1);
    assert_int_equal(health_of(match, "ahead"), 100);
    assert_at(match, "ada", 8, 45);
    assert_int_equal(ttp_scene_progress(scene_of(match, RED)).window_y, at(0, 30).y);
    ACCEPT(match, RED, NULL, .verb = "steer", .direction = point(0, 50));
    advance(match, 200);
    assert_int_equal(ttp_scene_progress(scene_of(match, RED)).window_y, 0);
    assert_at(match, "ada", 8, 19.7);
    assert_true(health_of(match, "far") && !health_of(match, "ahead"));
    end_match(match);
}

static void a_walker_that_a_wall_holds_is_crushed_and_comes_back_in_the_window(void **state)
{
    tt_match *match =
        start_match(SCROLLING "  - {unit: walker, team: red, seat: 0, name: ada, at: [8, 55], lives: 2, "
                              "respawn: 1}\n  - {unit: dam, team: neutral, at: [8, 50]}\n",
                    NULL);
    advance(match, 45);
    assert_int_equal(health_of(match, "ada"), 0);
    advance(match, 55);
    assert_at(match, "red/walker/2", 8, 30);
    end_match(match);
}

static void each_seat_steers_its_own_unit_and_an_empty_one_has_none(void **state)
{
    static const char yaml[] =
        OPEN SHIP("at: [10, 10]") "  - {unit: ship, team: red, seat: 1, name: eve, at: [10, 20]}\n";
    tt_match *alone = start_match(yaml, NULL),
             *match = start_seated(yaml, (ttp_seats){(ttp_seat[]){{.team = "red"}, {.team = "red"}}, 2});
    assert_int_equal(team_of(alone, RED)->living + team_of(alone, RED)->awaited, 1);
    assert_int_equal(TRY(alone, BLUE, NULL, .verb = "steer", .direction = point(1, 0)), TT_REFUSED_NO_SEAT);
    end_match(alone);

    assert_int_equal(TRY(match, RED, "eve", .verb = "move", .to = point(1, 1)), TT_REFUSED_UNABLE);
    ACCEPT(match, RED, NULL, .verb = "steer", .direction = point(0.5, 0));
    assert_int_equal(try_command(match, RED, 1, NULL,
                                 (ttp_command){.verb = "steer", .direction = {INT32_MAX, INT32_MAX, true}}),
                     TT_ACCEPTED);
    advance(match, 19);
    assert_at(match, "ada", 12.625, 10);
    assert_at(match, "eve", 13.52, 23.52);
    end_match(match);
}

static void a_seats_unit_fires_only_on_command(void **state)
{
    tt_match *match =
        start_match(OPEN SHIP("at: [10, 10]") "  - {unit: post, team: blue, at: [15, 10], name: near}\n  - "
                                              "{unit: post, team: blue, at: [10, 18], name: aimed}\n",
                    NULL);
    advance(match, 30);
    ACCEPT(match, RED, NULL, .verb = "fire", .direction = point(0, 1));
    advance(match, 24);
    ACCEPT(match, RED, NULL, .verb = "fire", .direction = point(0, 0));
    advance(match, 50);
    assert_int_equal(health_of(match, "near"), 100);
    assert_int_equal(health_of(match, "aimed"), 70);
    end_match(match);
}

static void a_pickup_gives_a_weapon_for_a_time_and_lives(void **state)
{
    tt_match *match =
        start_match(OPEN SHIP("at: [10, 10], lives: 1") "  - {unit: gift, team: neutral, at: [10, 10]}\n  - "
                                                        "{unit: post, team: blue, at: [30, 10], name: bob}\n",
                    NULL);
    advance(match, 1);
    ttp_seat_state seat = ttp_scene_seat(scene_of(match, RED), 0);
    assert_string_equal(seat.weapon, "ray");
    assert_int_equal(seat.lives, 3);
    ACCEPT(match, RED, NULL, .verb = "fire", .direction = point(-1, 0));
    advance(match, 100);
    assert_int_equal(health_of(match, "bob"), 50);
    assert_null(ttp_scene_seat(scene_of(match, RED), 0).weapon);
    end_match(match);
}

static void a_unit_comes_back_shielded_until_its_lives_are_spent(void **state)
{
    tt_match *match = start_match(
        OPEN SHIP("at: [10, 10], lives: 3, respawn: 1, shield: 0.5") "  - {unit: trap, team: blue, at: [11, "
                                                                     "10]}\n  victory: [{protect: ada}]\n",
        NULL);
    advance(match, 9);
    assert_int_equal(health_of(match, "ada"), 30);
    advance(match, 1);
    ttp_seat_state seat = ttp_scene_seat(scene_of(match, RED), 0);
    assert_true(seat.lives == 2 && seat.respawns_at == 30 && health_of(match, "ada") == 0);
    assert_string_equal(ttp_scene_team(scene_of(match, RED), RED).standing, "playing");
    advance(match, 20);
    assert_int_equal(tt_get(unit(match, "ada"), TT_BIRTH), 2);
    assert_result(match, TT_LOSS, TT_BY_PROTECTING, 1 << BLUE, 70);
}

static void a_key_that_is_let_go_between_levels_stays_so(void **state)
{
    tt_match *match = start_match(
        OPEN SHIP("at: [10, 10]") "  victory: {time_limit: 1}\n- {name: m, size: [30, 30], spawn: [{unit: "
                                  "ship, team: red, seat: 0, name: ada, at: [5, 5]}]}\n",
        NULL);
    ACCEPT(match, RED, NULL, .verb = "steer", .direction = point(1, 0));
    advance(match, 39);
    ACCEPT(match, RED, NULL, .verb = "steer", .direction = point(0, 1));
    assert_int_equal(match->sim->level.run, 2);
    advance(match, 20);
    assert_at(match, "ada", 5, 10);
    end_match(match);
}

static void a_route_may_lead_off_the_map(void **state)
{
    tt_match *match =
        start_match(OPEN "  - {unit: walker, team: blue, route: [[60, 5], [90, 5]], then: leave}\n"
                         "  - {unit: ship, team: blue, route: [[60, 60], [90, 90]], then: leave}\n",
                    NULL);
    advance(match, 30);
    assert_int_equal(team_of(match, BLUE)->gone, 2);
    end_match(match);
}

static void a_block_with_a_short_last_row_arrives_before_the_window(void **state)
{
    tt_match *match = start_match(SHOOTER("  size: [80, 16]\n  scroll: {speed: 5, view: 20, direction: "
                                          "left}\n") "  - {unit: post, team: blue, at: [30, 8], count: 12, "
                                                     "columns: 11}\n",
                                  NULL);
    advance(match, 95);
    assert_int_equal(team_of(match, BLUE)->living, 12);
    end_match(match);
}

static void steering_keeps_its_speed_at_any_tick_rate(void **state)
{
    tt_match *match = start_match("tick_rate: 240\n" OPEN SHIP("at: [10, 10]"), NULL);
    ACCEPT(match, RED, NULL, .verb = "steer", .direction = point(-0.0625, 0.5));
    advance(match, 479);
    assert_at(match, "ada", 9.375, 15);
    end_match(match);
}

static void a_unit_that_comes_back_waits_for_room(void **state)
{
    tt_match *match =
        start_match("entity_limit: 1\n" OPEN SHIP(
                        "at: [10, 10], lives: 2, respawn: 1") "  - {unit: trap, team: blue, at: [11, 10]}\n"
                                                              "  - {unit: walker, team: red, after: 0.5, "
                                                              "route: [[30, 30], [35, 30]], then: leave}\n"
                                                              "  victory: {protect: ada}\n",
                    NULL);
    advance(match, 25);
    assert_int_equal(ttp_scene_seat(scene_of(match, RED), 0).respawns_at, 41);
    assert_result(match, TT_LOSS, TT_BY_PROTECTING, 1 << BLUE, 41);
}

static void an_order_takes_no_seats_unit_out_of_the_window(void **state)
{
    tt_match *match = start_match(SCROLLING SHIP("at: [8, 45]"), NULL);
    ACCEPT(match, RED, "ada", .verb = "move", .to = point(8, 1));
    advance(match, 39);
    assert_at(match, "ada", 8, 30.3);
    end_match(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wave_comes_one_by_one_and_follows_its_route),
        cmocka_unit_test(a_large_wave_gets_round_corners_and_through_a_gap),
        cmocka_unit_test(a_wave_that_is_walled_off_from_its_exit_stays),
        cmocka_unit_test(a_wave_that_was_walled_off_goes_on_when_the_wall_falls),
        cmocka_unit_test(a_wave_waits_at_a_wall_in_peace_until_its_team_takes_it_over),
        cmocka_unit_test(a_wave_fires_as_it_passes_unless_it_stops_to_fight),
        cmocka_unit_test(wanderers_stroll_near_home),
        cmocka_unit_test(the_field_brings_spawns_in_carries_the_ship_and_leaves_the_rest_behind),
        cmocka_unit_test(a_walker_that_a_wall_holds_is_crushed_and_comes_back_in_the_window),
        cmocka_unit_test(each_seat_steers_its_own_unit_and_an_empty_one_has_none),
        cmocka_unit_test(a_seats_unit_fires_only_on_command),
        cmocka_unit_test(a_pickup_gives_a_weapon_for_a_time_and_lives),
        cmocka_unit_test(a_unit_comes_back_shielded_until_its_lives_are_spent),
        cmocka_unit_test(a_key_that_is_let_go_between_levels_stays_so),
        cmocka_unit_test(a_route_may_lead_off_the_map),
        cmocka_unit_test(a_block_with_a_short_last_row_arrives_before_the_window),
        cmocka_unit_test(steering_keeps_its_speed_at_any_tick_rate),
        cmocka_unit_test(a_unit_that_comes_back_waits_for_room),
        cmocka_unit_test(an_order_takes_no_seats_unit_out_of_the_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
