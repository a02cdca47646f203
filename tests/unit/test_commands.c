#include "server/verify/verify.h"
#include "tests/unit/support.h"

static void foreign_missing_and_hidden_units_get_one_answer(void **state)
{
    tt_match *match = start_match(DUEL "  - {unit: soldier, team: red, at: [10, 10], name: ada}\n"
                                       "  - {unit: scout, team: blue, at: [17, 10], name: seen}\n"
                                       "  - {unit: scout, team: blue, at: [50, 10], name: hidden}\n",
                                  NULL);
    order_to(match, RED, "move", "seen", 1, 1);
    order_to(match, RED, "move", "hidden", 1, 1);
    order_to(match, RED, "move", "red/soldier/2", 1, 1);
    order_to(match, RED, "move", "nobody", 1, 1);
    order_on(match, RED, "attack", "ada", "hidden");
    order_on(match, RED, "attack", "ada", "blue/scout/3");
    advance(match, 1);
    for (int i = 0; i < 6; i++)
        assert_int_equal(verdict_of(match, i), TT_REFUSED_NO_SUCH_UNIT);
    assert_true(is_everyone_idle(match));

    order_on(match, RED, "attack", "ada", "seen");
    advance(match, 1);
    assert_int_equal(verdict_of(match, 0), TT_ACCEPTED);
    end_match(match);
}

static void senseless_orders_are_refused_with_their_reason(void **state)
{
    tt_match *match = start_match(DUEL "  - {unit: scout, team: red, at: [10, 10], name: bo}\n"
                                       "  - {unit: tower, team: red, at: [12, 10], name: keep}\n"
                                       "  - {unit: scout, team: blue, at: [19, 10], name: cy}\n",
                                  NULL);
    order_to(match, RED, "move", "bo", 64.01, 1);
    order_on(match, RED, "attack", "keep", "bo");
    order_to(match, RED, "move", "keep", 1, 1);
    order_on(match, RED, "attack", "bo", "cy");
    order_to(match, RED, "move", "all", 64, 0);
    advance(match, 1);
    assert_int_equal(verdict_of(match, 0), TT_REFUSED_OUTSIDE_MAP);
    assert_int_equal(verdict_of(match, 1), TT_REFUSED_FRIENDLY_TARGET);
    assert_int_equal(verdict_of(match, 2), TT_REFUSED_UNABLE);
    assert_int_equal(verdict_of(match, 3), TT_REFUSED_UNABLE);
    assert_int_equal(verdict_of(match, 4), TT_ACCEPTED);
    end_match(match);
}

static void commands_apply_by_seat_and_then_by_arrival(void **state)
{
    tt_match *match = start_match(
        FIELD("teams: [{name: red, seats: 2}]\n") "  - {unit: scout, team: red, at: [10, 10], name: bo}\n",
        NULL);
    static const int seats[] = {1, 1, 0};
    for (int i = 0; i < TT_COUNT_OF(seats); i++) {
        ttp_command move = {
            .verb = "move", .units.is_all = true, .to = {(20 + i) * TT_TILE, 10 * TT_TILE, true}};
        assert_true(tt_match_submit(match, RED, seats[i], &move, 0, &(tt_error){0}));
    }
    advance(match, 100);
    assert_true(tt_is_same(tt_entity_position(unit(match, "bo")), at(21, 10)));
    end_match(match);
}

static void a_refilled_slot_is_a_new_entity(void **state)
{
    /* The first scout dies in tick 1. Tick 2 frees its slot and gives it to the second. */
    tt_match *match = start_match(
        FIELD("teams: [red, blue]\nentity_limit: 1\n") "  - {unit: tower, team: red, at: [10, 10]}\n"
                                                       "  - {unit: scout, team: blue, at: [14, 10], name: "
                                                       "first}\n"
                                                       "  - {unit: scout, team: blue, at: [40, 10], name: "
                                                       "second, after: 0.1}\n",
        NULL);
    const ttp_scene *scene = &match->viewpoints[BLUE]->scene;
    int32_t slot = unit(match, "first").slot;
    ttp_unit old = {.handle = ttp_scene_entity(scene, 1).handle};
    advance(match, 1);
    assert_int_equal(count_events(scene, "death"), 1);
    assert_int_equal(ttp_scene_count(scene, TTP_ENTITIES), 1);

    order_to(match, BLUE, "move", "blue/scout/1", 1, 1);
    advance(match, 1);
    assert_int_equal(verdict_of(match, 0), TT_REFUSED_NO_SUCH_UNIT);
    assert_int_equal(unit(match, "blue/scout/2").slot, slot);
    assert_int_equal(count_events(scene, "death"), 0);
    assert_int_equal(ttp_scene_count(scene, TTP_ENTITIES), 2);
    assert_int_equal(ttp_scene_entity(scene, 1).handle, old.handle + 1);

    assert_true(tt_match_submit(match, BLUE, 0, &(ttp_command){.verb = "stop", .units.listed = {&old, 1}}, 0,
                                &(tt_error){0}));
    advance(match, 1);
    assert_int_equal(verdict_of(match, 0), TT_REFUSED_NO_SUCH_UNIT);
    end_match(match);
}

static void a_death_and_a_birth_in_one_tick_are_both_seen(void **state)
{
    tt_match *match =
        start_match(DUEL "  - {unit: tower, team: red, at: [10, 10]}\n"
                         "  - {unit: scout, team: blue, at: [14, 10], name: first}\n"
                         "  - {unit: scout, team: blue, at: [17, 10], name: second, after: 0.05}\n",
                    NULL);
    const ttp_scene *scene = &match->viewpoints[RED]->scene;
    advance(match, 1);
    assert_int_equal(count_events(scene, "death"), 1);
    assert_int_equal(ttp_scene_find(scene, 2), TTP_NOT_FOUND);
    assert_string_equal(ttp_scene_entity(scene, ttp_scene_find(scene, 3)).name, "second");
    end_match(match);
}

static void a_name_works_in_the_tick_of_its_spawn(void **state)
{
    tt_match *match =
        start_match(DUEL "  - {unit: scout, team: red, at: [10, 10], name: bo, after: 0.1}\n", NULL);
    for (int tick = 1; tick <= 2; tick++) {
        order_to(match, RED, "move", "bo", 12, 10);
        advance(match, 1);
        assert_int_equal(verdict_of(match, 0), tick == 2 ? TT_ACCEPTED : TT_REFUSED_NO_SUCH_UNIT);
    }
    end_match(match);
}

static void orders_to_all_count_against_the_budget_of_a_step(void **state)
{
    tt_match *match =
        start_match("{name: g, teams: [a, b, c, d, e, f, g, h], units: {u: {health: 1}}, levels: [{name: l, "
                    "size: [300, 300], spawn: [{unit: u, team: a, at: [150, 150], count: 70000}]}]}",
                    NULL);
    ttp_command stop = {.verb = "stop", .units.is_all = true};
    tt_error error;
    assert_true(tt_match_submit(match, 0, 0, &stop, 0, &error));
    assert_false(tt_match_submit(match, 0, 0, &stop, 0, &error));
    assert_string_equal(error.text, "you have ordered too many units for one tick");
    assert_true(tt_match_submit(match, 1, 0, &stop, 0, &error));
    advance(match, 1);
    assert_true(tt_match_submit(match, 0, 0, &stop, 0, &error));
    end_match(match);
}

static int submit_until_refused(tt_match *match, int seat, const ttp_command *command)
{
    int count = 0;
    while (count < 1000 && tt_match_submit(match, RED, seat, command, 0, &(tt_error){0}))
        count++;
    return count;
}

#define TWO_SEATS                                                                                            \
    FIELD("teams: [{name: red, seats: 2}, blue]\n")                                                          \
    "  - {unit: scout, team: red, at: [20, 20], count: "                                                     \
    "96}\n"

static void each_seat_has_a_budget_that_grows_with_its_team(void **state)
{
    tt_match *match = start_match(TWO_SEATS, NULL);
    ttp_command stop = {.verb = "stop", .units.is_all = true};
    assert_int_equal(submit_until_refused(match, 0, &stop), (512 + 8 * 96) / (96 + 4));
    assert_int_equal(submit_until_refused(match, 0, &(ttp_command){.verb = "resume"}), 80 / 4);
    assert_int_equal(submit_until_refused(match, 1, &stop), 12);
    end_match(match);
}

static void seats_share_the_bound_of_a_step(void **state)
{
    tt_match *match =
        start_match("{name: g, teams: [{name: a, seats: 16}, b], units: {u: {health: 1}}, levels: [{name: l, "
                    "size: [99, 99], spawn: [{unit: u, team: a, at: [50, 50], count: 5000}]}]}",
                    NULL);
    for (int seat = 0; seat < 16; seat++)
        assert_int_equal(
            submit_until_refused(match, seat, &(ttp_command){.verb = "stop", .units.is_all = true}),
            500000 / 2 / 16 / (5000 + 4));
    end_match(match);
}

static void a_step_in_which_budgets_ran_out_verifies(void **state)
{
    tt_match *match = start_match(TWO_SEATS, NULL);
    tape recording;
    tape_start(&recording, match);
    for (int seat = 0; seat < 2; seat++) {
        submit_until_refused(match, seat, &(ttp_command){.verb = "stop", .units.is_all = true});
        submit_until_refused(match, seat, &(ttp_command){.verb = "resume"});
    }
    advance(match, 2);
    tape_finish(&recording, match);
    json_t *report = tt_verify(ttp_buffer_bytes(&recording.file), NULL);
    assert_string_equal(json_string_value(json_object_get(report, "status")), "ok");
    json_decref(report);
    ttp_buffer_free(&recording.file);
    end_match(match);
}

static void spawns_past_a_teams_limit_are_lost(void **state)
{
    tt_match *match = start_match(
        FIELD(
            "teams: [red, blue]\nentity_limit: 5\n") "  - {unit: scout, team: red, at: [10, 10], count: 3}\n"
                                                     "  - {unit: scout, team: red, at: [20, 10], count: 4, "
                                                     "after: 1}\n"
                                                     "  - {unit: scout, team: red, at: [30, 10], name: late, "
                                                     "after: 2}\n"
                                                     "  - {unit: scout, team: blue, at: [40, 10], count: 2, "
                                                     "after: 2}\n",
        NULL);
    advance(match, 60);
    assert_int_equal(match->sim->level.teams.items[RED].living, 5);
    assert_int_equal(match->sim->level.teams.items[BLUE].living, 2);
    assert_int_equal(ttp_scene_count(&match->viewpoints[RED]->scene, TTP_ENTITIES), 7);
    assert_false(tt_entity_exists(unit(match, "late")));
    end_match(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(foreign_missing_and_hidden_units_get_one_answer),
        cmocka_unit_test(senseless_orders_are_refused_with_their_reason),
        cmocka_unit_test(commands_apply_by_seat_and_then_by_arrival),
        cmocka_unit_test(a_refilled_slot_is_a_new_entity),
        cmocka_unit_test(a_death_and_a_birth_in_one_tick_are_both_seen),
        cmocka_unit_test(a_name_works_in_the_tick_of_its_spawn),
        cmocka_unit_test(orders_to_all_count_against_the_budget_of_a_step),
        cmocka_unit_test(each_seat_has_a_budget_that_grows_with_its_team),
        cmocka_unit_test(seats_share_the_bound_of_a_step),
        cmocka_unit_test(a_step_in_which_budgets_ran_out_verifies),
        cmocka_unit_test(spawns_past_a_teams_limit_are_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
