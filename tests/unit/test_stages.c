#include "tests/unit/support.h"

#define APART                                                                                                \
    "  - {unit: soldier, team: red, at: [5, 5], name: ada}\n  - {unit: scout, team: blue, at: [50, 50]}\n"
#define STAGED(settings)                                                                                     \
    FIELD("teams: [{name: red, seats: 2}, blue, green]\n" settings) APART "  victory: [{time_limit: 1}]\n"

static void assert_stage(tt_match *match, const char *stage, int32_t steps_left, int32_t tick)
{
    ttp_progress now = ttp_scene_progress(scene_of(match, BLUE));
    assert_string_equal(now.stage, stage);
    assert_int_equal(now.steps_left, steps_left);
    assert_int_equal(now.tick, tick);
}

static void make_all_ready(tt_match *match)
{
    ACCEPT(match, RED, NULL, .verb = "ready");
    ACCEPT(match, BLUE, NULL, .verb = "ready");
    ACCEPT(match, GREEN, NULL, .verb = "ready");
    assert_false(tt_sim_is_about_to_tick(match->sim) || tt_sim_is_over(match->sim));
    assert_int_equal(try_command(match, RED, 1, NULL, (ttp_command){.verb = "ready"}), TT_ACCEPTED);
}

static void a_level_goes_through_its_stages(void **state)
{
    tt_match *match = start_match(STAGED("stages: {lobby: 60, intro: 3, outro: 2, scores: 9}\n"), NULL);
    assert_stage(match, "lobby", 1200, 0);
    assert_int_equal(ttp_scene_count(scene_of(match, BLUE), TTP_STAGES), 2);
    make_all_ready(match);
    assert_stage(match, "intro", 60, 0);
    assert_int_equal(TRY(match, RED, NULL, .verb = "ready"), TT_REFUSED_WRONG_STAGE);
    assert_int_equal(TRY(match, RED, NULL, .verb = "pause"), TT_REFUSED_WRONG_STAGE);
    ACCEPT(match, RED, "ada", .verb = "move", .to = point(30, 5));
    advance(match, 57);
    assert_stage(match, "play", 0, 0);
    assert_int_equal(tt_get(unit(match, "ada"), TT_X), at(5, 5).x);
    advance(match, 20);
    assert_stage(match, "outro", 40, 20);
    advance(match, 40);
    assert_stage(match, "scores", 180, 20);
    assert_in_range(tt_get(unit(match, "ada"), TT_X), at(7.9, 5).x, at(8.1, 5).x);
    make_all_ready(match);
    assert_stage(match, "over", 0, 20);
    end_match(match);
}

static void a_lobby_does_not_wait_for_ever(void **state)
{
    tt_match *match = start_match(STAGED("stages: {lobby: 2}\n"), NULL);
    advance(match, 41);
    assert_stage(match, "play", 0, 1);
    end_match(match);
}

#define CHASE                                                                                                \
    FIELD("teams: [red, blue]\n")                                                                            \
    "  - {unit: archer, team: red, at: [5, 5]}\n  - {unit: scout, team: blue, at: [12, 5], after: 1}\n  "    \
    "victory: [eliminate, {time_limit: 12}]\n"

static void a_pause_longer_than_the_time_limit_changes_nothing(void **state)
{
    tt_match *paused = start_match(CHASE, NULL), *straight = start_match(CHASE, NULL);
    advance(paused, 29);
    ACCEPT(paused, RED, NULL, .verb = "pause");
    assert_int_equal(paused->sim->level.projectiles.count, 1);
    advance(paused, 1199);
    assert_stage(paused, "pause", 1, 30);
    play_out(paused, 2000);
    play_out(straight, 2000);
    assert_int_equal(paused->sim->step, straight->sim->step + 1200);
    assert_true(ttp_rows_are_equal(&paused->viewpoints[RED]->frame.tables[TT_ENTITIES],
                                   &straight->viewpoints[RED]->frame.tables[TT_ENTITIES]));
    assert_result(paused, TT_DRAW, TT_BY_TIME_LIMIT, 0, 240);
    assert_result(straight, TT_DRAW, TT_BY_TIME_LIMIT, 0, 240);
}

static void pauses_are_limited_for_each_seat_and_denied_to_the_defeated(void **state)
{
    tt_match *match = start_match(STAGED("pause: {count: 1, length: 0.5}\n"), NULL);
    assert_int_equal(TRY(match, GREEN, NULL, .verb = "pause"), TT_REFUSED_TEAM_IS_OUT);
    assert_int_equal(TRY(match, RED, NULL, .verb = "resume"), TT_REFUSED_WRONG_STAGE);
    ACCEPT(match, RED, NULL, .verb = "pause");
    assert_int_equal(TRY(match, BLUE, NULL, .verb = "resume"), TT_REFUSED_NOT_YOUR_PAUSE);
    assert_int_equal(TRY(match, BLUE, NULL, .verb = "pause"), TT_REFUSED_WRONG_STAGE);
    assert_stage(match, "pause", 8, 3);
    ACCEPT(match, RED, NULL, .verb = "resume");
    assert_int_equal(TRY(match, RED, NULL, .verb = "pause"), TT_REFUSED_NO_PAUSE_LEFT);
    assert_int_equal(try_command(match, RED, 1, NULL, (ttp_command){.verb = "pause"}), TT_ACCEPTED);
    advance(match, 10);
    assert_stage(match, "play", 0, 5);
    assert_int_equal(ttp_scene_seat(scene_of(match, BLUE), 1).pauses_left, 0);
    assert_int_equal(ttp_scene_seat(scene_of(match, BLUE), 2).pauses_left, 1);
    end_match(match);
}

static void the_game_says_what_becomes_of_orders_in_a_pause(void **state)
{
    tt_match *refusing = start_match(STAGED("pause: {orders: refuse}\n"), NULL),
             *match = start_match(STAGED(""), NULL);
    ACCEPT(refusing, BLUE, NULL, .verb = "pause");
    assert_int_equal(TRY(refusing, RED, "ada", .verb = "move", .to = point(30, 5)), TT_REFUSED_PAUSED);
    end_match(refusing);

    ACCEPT(match, BLUE, NULL, .verb = "pause");
    ACCEPT(match, RED, "ada", .verb = "move", .to = point(30, 5));
    ACCEPT(match, BLUE, NULL, .verb = "resume");
    assert_int_equal(tt_get(unit(match, "ada"), TT_X), at(5, 5).x);
    advance(match, 1);
    assert_true(tt_get(unit(match, "ada"), TT_X) > at(5, 5).x);
    end_match(match);
}

static void a_team_that_surrenders_in_its_pause_ends_it(void **state)
{
    tt_match *match = start_match(STAGED(""), NULL);
    ACCEPT(match, BLUE, NULL, .verb = "pause");
    ACCEPT(match, BLUE, NULL, .verb = "surrender");
    assert_stage(match, "play", 0, 1);
    assert_result(match, TT_WIN, TT_BY_SURRENDER, 1 << RED, 2);
}

/* The hero scores 7 on tick 1, and wins at tick 10 if it has been sent to the goal. Else it loses. */
#define LEVEL(name)                                                                                          \
    "- {name: " name                                                                                         \
    ", size: [9, 9], zones: {goal: {at: [5.5, 1.5]}}, victory: [{reach: goal}, {not: {survive: 1}}],\n"      \
    "   spawn: [{unit: hero, team: red, at: [1.5, 1.5]}, {unit: rat, team: blue, at: [2.5, 3.5]}, {unit: "   \
    "rat, team: blue, at: [8, 8]}]}\n"
#define SEQUENCE(settings)                                                                                   \
    "name: g\nteams: [red, {name: blue, seats: 0}]\nweapons: {gun: {damage: 9, range: 3, reload: 9}}\n"      \
    "units: {hero: {health: 1, speed: 9, weapon: gun}, rat: {health: 1, score: 7}}\n" settings               \
    "levels:\n" LEVEL("a") LEVEL("b")

/* `wins` has a w or an l for each run. Returns the levels that were played, and then the total. */
static const char *play_sequence(const char *yaml, const char *wins, int32_t *shown_score, int32_t *total)
{
    static char played[16];
    tt_match *match = start_match(yaml, NULL);
    int runs = 0;
    for (; wins[runs] && !tt_sim_is_over(match->sim); runs++) {
        played[runs] = match->sim->level.rules->name[0];
        advance(match, 1);
        *shown_score = ttp_scene_team(scene_of(match, RED), RED).score;
        if (wins[runs] == 'w')
            order_to(match, RED, "move", "all", 5.5, 1.5);
        while (match->sim->level.run == runs + 1 && !tt_sim_is_over(match->sim))
            advance(match, 1);
    }
    played[runs] = tt_sim_is_over(match->sim) ? '.' : '\0';
    played[runs + 1] = '\0';
    tt_arena arena = {0};
    *total = tt_match_finish(match, TT_AT_TICK_LIMIT, &arena).overall.scores.items[0].amount;
    tt_arena_free(&arena);
    end_match(match);
    return played;
}

static void assert_sequence(const char *yaml, const char *wins, const char *levels, int32_t last_shown,
                            int32_t total)
{
    int32_t shown = 0, summed = 0;
    assert_string_equal(play_sequence(yaml, wins, &shown, &summed), levels);
    assert_int_equal(shown, last_shown);
    assert_int_equal(summed, total);
}

static void a_campaign_advances_on_a_win_and_carries_the_score(void **state)
{
    assert_sequence(SEQUENCE("sequence: campaign\n"), "www", "ab.", 14, 14);
    assert_sequence(SEQUENCE("sequence: campaign\n"), "lww", "a.", 7, 7);
    assert_sequence(SEQUENCE("sequence: campaign\nretries: 1\n"), "lwlww", "aabb.", 14, 14);
    assert_sequence(SEQUENCE("sequence: campaign\nretries: 1\n"), "wlll", "abb.", 14, 14);
    assert_sequence(SEQUENCE("sequence: campaign\nloop: true\n"), "wwwlw", "abab.", 28, 28);
}

static void a_rotation_goes_on_whatever_the_outcome(void **state)
{
    assert_sequence(SEQUENCE(""), "lww", "ab.", 7, 14);
    assert_sequence(SEQUENCE("loop: true\n"), "lwllw", "ababa", 7, 35);
}

static void a_surrender_is_not_retried(void **state)
{
    tt_match *match = start_match(SEQUENCE("sequence: campaign\nretries: 5\n"), NULL);
    ACCEPT(match, RED, NULL, .verb = "surrender");
    assert_result(match, TT_LOSS, TT_BY_SURRENDER, 1 << BLUE, 1);
}

static void a_loop_of_levels_that_are_decided_at_once_takes_a_step_for_each_move_and_ends(void **state)
{
    tt_match *match = start_match(
        FIELD("teams: [red, blue]\nloop: true\nstages: {outro: 0}\n") "  victory: eliminate\n", NULL);
    advance(match, 10);
    assert_int_equal(match->sim->level.run, 6);
    play_out(match, 2 * TT_MAX_LEVEL_RUNS);
    assert_int_equal(match->sim->level.run, TT_MAX_LEVEL_RUNS);
    end_match(match);
}

static void a_team_that_nobody_sits_in_is_absent(void **state)
{
    static const char yaml[] = FIELD("teams: [red, blue, {name: green, seats: 0, max_seats: 1}]\n") APART
        "  - {unit: scout, team: green, at: [30, 30]}\n  victory: eliminate\n";
    tt_match *two = start_match(yaml, NULL),
             *three = start_seated(yaml, (ttp_seats){&(ttp_seat){.team = "green"}, 1});
    assert_string_equal(ttp_scene_team(scene_of(two, RED), GREEN).standing, "absent");
    assert_int_equal(two->sim->level.entities.count, 2);
    ACCEPT(two, BLUE, NULL, .verb = "surrender");
    assert_result(two, TT_WIN, TT_BY_SURRENDER, 1 << RED, 1);
    ACCEPT(three, BLUE, NULL, .verb = "surrender");
    ACCEPT(three, RED, NULL, .verb = "surrender");
    assert_result(three, TT_WIN, TT_BY_SURRENDER, 1 << GREEN, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_goes_through_its_stages),
        cmocka_unit_test(a_lobby_does_not_wait_for_ever),
        cmocka_unit_test(a_pause_longer_than_the_time_limit_changes_nothing),
        cmocka_unit_test(pauses_are_limited_for_each_seat_and_denied_to_the_defeated),
        cmocka_unit_test(the_game_says_what_becomes_of_orders_in_a_pause),
        cmocka_unit_test(a_team_that_surrenders_in_its_pause_ends_it),
        cmocka_unit_test(a_campaign_advances_on_a_win_and_carries_the_score),
        cmocka_unit_test(a_rotation_goes_on_whatever_the_outcome),
        cmocka_unit_test(a_surrender_is_not_retried),
        cmocka_unit_test(a_loop_of_levels_that_are_decided_at_once_takes_a_step_for_each_move_and_ends),
        cmocka_unit_test(a_team_that_nobody_sits_in_is_absent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
