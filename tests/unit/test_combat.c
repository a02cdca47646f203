#include "tests/unit/support.h"

static void the_chain_leads_up_and_down(void **state)
{
    tt_match *match = start_match(DUEL "  - {unit: soldier, team: red, at: [10, 10], name: ada}\n"
                                       "  - {unit: scout, team: red, at: [12, 10], name: bo}\n"
                                       "  - {unit: scout, team: blue, at: [50, 10], name: cy}\n",
                                  NULL);
    tt_entity ada = unit(match, "ada");
    const tt_team *red = tt_entity_team(ada), *blue = tt_entity_team(unit(match, "cy"));
    tt_level *level = tt_team_level(red);
    assert_ptr_equal(level->mode.level, &match->sim->level);
    assert_true(tt_entity_is_teammate(ada, unit(match, "bo")));
    assert_true(tt_team_opposes(red, blue));
    assert_int_equal(red->living, 2);

    const tt_team *neutral = &level->teams.items[2];
    assert_true(tt_team_is_neutral(neutral) && tt_team_is_all_dead(neutral));
    assert_false(tt_team_opposes(red, neutral) || tt_team_opposes(neutral, red));
    assert_int_equal(tt_entity_id(ada), tt_id_parse(level->game, "red/soldier/1"));
    assert_string_equal(tt_stage_controller(tt_stage_of(TT_STAGE_PLAY), "victory")->kind, "victory");
    assert_null(tt_stage_controller(tt_stage_of(TT_STAGE_PLAY), "weather"));
    end_match(match);
}

static void an_idle_unit_fires_at_once_and_then_at_each_reload(void **state)
{
    tt_match *match = start_match(DUEL "  - {unit: soldier, team: red, at: [10, 10]}\n"
                                       "  - {unit: scout, team: blue, at: [15, 10], name: near}\n"
                                       "  - {unit: scout, team: blue, at: [10, 15.01], name: far}\n",
                                  NULL);
    advance(match, 1);
    assert_int_equal(health_of(match, "near"), 30);
    advance(match, 19);
    assert_int_equal(health_of(match, "near"), 30);
    advance(match, 1);
    assert_int_equal(health_of(match, "near"), 20);
    advance(match, 200);
    assert_int_equal(health_of(match, "near"), 0);
    assert_int_equal(health_of(match, "far"), 40);
    end_match(match);
}

static void a_moving_unit_holds_its_fire_and_a_marching_one_does_not(void **state)
{
    tt_match *match = start_match(DUEL "  - {unit: soldier, team: red, at: [10, 10], name: ada}\n"
                                       "  - {unit: scout, team: blue, at: [12, 12], name: cy}\n",
                                  NULL);
    order_to(match, RED, "move", "ada", 40, 10);
    advance(match, 5);
    assert_int_equal(health_of(match, "cy"), 40);
    order_to(match, RED, "attack_move", "ada", 40, 10);
    advance(match, 1);
    assert_int_equal(health_of(match, "cy"), 30);
    advance(match, 300);
    assert_int_equal(health_of(match, "cy"), 0);
    assert_true(tt_is_same(tt_entity_position(unit(match, "ada")), at(40, 10)));
    end_match(match);
}

static void a_shell_flies_and_its_blast_spares_its_own_side(void **state)
{
    tt_match *match = start_match(DUEL "  - {unit: gunner, team: red, at: [10, 10]}\n"
                                       "  - {unit: scout, team: red, at: [17, 11], name: friend}\n"
                                       "  - {unit: wagon, team: blue, at: [16, 10], name: hit}\n"
                                       "  - {unit: wagon, team: neutral, at: [16, 8], name: edge}\n"
                                       "  - {unit: scout, team: blue, at: [18.01, 10], name: clear}\n",
                                  NULL);
    advance(match, 10);
    assert_int_equal(ttp_scene_count(&match->viewpoints[RED]->scene, TTP_PROJECTILES), 1);
    assert_int_equal(health_of(match, "hit"), 100);
    advance(match, 1); /* fired in tick 1, over 6 tiles at 0.6 a tick */
    assert_int_equal(count_events(&match->viewpoints[BLUE]->scene, "blast"), 1);
    assert_int_equal(ttp_scene_count(&match->viewpoints[RED]->scene, TTP_PROJECTILES), 0);
    assert_int_equal(health_of(match, "hit"), 40);
    assert_int_equal(health_of(match, "edge"), 40);
    assert_int_equal(health_of(match, "clear"), 40);
    assert_int_equal(health_of(match, "friend"), 40);
    end_match(match);
}

static void a_runner_escapes_a_blast_but_not_an_arrow(void **state)
{
    tt_match *match = start_match(DUEL "  - {unit: gunner, team: red, at: [10, 10]}\n"
                                       "  - {unit: archer, team: red, at: [10, 11]}\n"
                                       "  - {unit: scout, team: blue, at: [18, 10], name: cy}\n",
                                  NULL);
    order_to(match, BLUE, "move", "cy", 60, 10);
    advance(match, 50);
    assert_int_equal(health_of(match, "cy"), 30);
    end_match(match);
}

static void a_slow_shell_keeps_to_its_line(void **state)
{
    tt_match *match =
        start_match("name: g\nteams: [red, blue]\ntick_rate: 240\n"
                    "weapons: {lob: {damage: 1, range: 20, reload: 99, speed: 1.8}}\n"
                    "units: {a: {health: 1, weapon: lob}, b: {health: 9}}\n"
                    "levels: [{name: l, size: [16, 9], spawn: [{unit: a, team: red, at: [2, 2]},\n"
                    "  {unit: b, team: blue, at: [12, 7]}]}]\n",
                    NULL);
    advance(match, 1 + 1491 * 4 / 5);
    ttp_projectile shell = ttp_scene_projectile(&match->viewpoints[RED]->scene, 0);
    assert_true(tt_is_within((tt_vec){shell.x, shell.y}, at(10, 6), TT_TILE / 16));
    end_match(match);
}

static void a_unit_that_was_firing_goes_after_a_target_that_slips_into_the_fog(void **state)
{
    tt_match *match = start_match(DUEL "  - {unit: gunner, team: red, at: [10, 10], name: ada}\n"
                                       "  - {unit: scout, team: blue, at: [13, 10], name: cy}\n",
                                  NULL);
    order_on(match, RED, "attack", "ada", "cy");
    order_to(match, BLUE, "move", "cy", 60, 10);
    walk_until_idle(match, 300);
    assert_true(tt_is_same(tt_entity_position(unit(match, "ada")), at(14, 10)));
    end_match(match);
}

static void nothing_fires_into_the_fog(void **state)
{
    tt_match *match = start_match(DUEL "  - {unit: gunner, team: red, at: [10, 10]}\n"
                                       "  - {unit: scout, team: red, at: [17, 30], name: spotter}\n"
                                       "  - {unit: wagon, team: blue, at: [17, 10], name: cy}\n",
                                  NULL);
    advance(match, 100);
    assert_int_equal(health_of(match, "cy"), 100);
    order_to(match, RED, "move", "spotter", 17, 20);
    advance(match, 60);
    assert_int_equal(health_of(match, "cy"), 40);
    end_match(match);
}

static void neutrals_are_attacked_only_on_order(void **state)
{
    tt_match *match = start_match(DUEL "  - {unit: soldier, team: red, at: [10, 10], name: ada}\n"
                                       "  - {unit: tower, team: neutral, at: [13, 10], name: ruin}\n",
                                  NULL);
    advance(match, 50);
    assert_int_equal(health_of(match, "ruin"), 100);
    order_on(match, RED, "attack", "ada", "ruin");
    advance(match, 200);
    assert_int_equal(health_of(match, "ruin"), 0);
    assert_int_equal(health_of(match, "ada"), 100);
    assert_true(is_everyone_idle(match));
    end_match(match);
}

static void a_chase_ends_where_the_target_was_last_seen(void **state)
{
    tt_match *match = start_match(DUEL "  - {unit: soldier, team: red, at: [10, 10], name: ada}\n"
                                       "  - {unit: scout, team: blue, at: [17, 10], name: cy}\n",
                                  NULL);
    order_on(match, RED, "attack", "ada", "cy");
    order_to(match, BLUE, "move", "cy", 60, 10);
    advance(match, 400);
    assert_true(is_everyone_idle(match));
    assert_in_range(tt_get(unit(match, "ada"), TT_X), 17 * TT_TILE, 20 * TT_TILE);
    end_match(match);
}

static void spread_follows_the_seed_and_keeps_its_bounds(void **state)
{
    tt_package *package =
        open_game("name: dice\nteams: [red, blue]\n"
                  "weapons: {gun: {damage: 10, spread: 2, range: 5, reload: 1}}\n"
                  "units: {a: {health: 1, weapon: gun}, b: {health: 100}}\n"
                  "levels: [{name: l, size: [9, 9], spawn: [{unit: a, team: red, at: [1, 1]},\n"
                  "  {unit: b, team: blue, at: [3, 1], name: cy}]}]\n",
                  NULL);
    int seen = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        tt_match_plan plan = tt_match_plan_usual(package, seed, 0);
        tt_match *match = tt_match_create(&plan);
        advance(match, 1);
        seen |= 1 << (100 - health_of(match, "cy"));
        tt_match_free(match);
    }
    assert_int_equal(seen, 0x1f << 8);
    tt_package_free(package);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chain_leads_up_and_down),
        cmocka_unit_test(an_idle_unit_fires_at_once_and_then_at_each_reload),
        cmocka_unit_test(a_moving_unit_holds_its_fire_and_a_marching_one_does_not),
        cmocka_unit_test(a_shell_flies_and_its_blast_spares_its_own_side),
        cmocka_unit_test(a_runner_escapes_a_blast_but_not_an_arrow),
        cmocka_unit_test(a_slow_shell_keeps_to_its_line),
        cmocka_unit_test(a_unit_that_was_firing_goes_after_a_target_that_slips_into_the_fog),
        cmocka_unit_test(nothing_fires_into_the_fog),
        cmocka_unit_test(neutrals_are_attacked_only_on_order),
        cmocka_unit_test(a_chase_ends_where_the_target_was_last_seen),
        cmocka_unit_test(spread_follows_the_seed_and_keeps_its_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
