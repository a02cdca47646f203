#include "tests/unit/support.h"

#define LEVEL(name)                                                                                          \
    "- {name: " name ", size: [64, 64], victory: [eliminate, {time_limit: 1}], spawn: [\n"                   \
    "   {unit: scout, team: red, at: [5, 5]}, {unit: scout, team: blue, at: [50, 50]},\n"                    \
    "   {unit: scout, team: green, at: [5, 50]}]}\n"
#define GAME(teams, settings) ARMOURY "teams: " teams "\n" settings "levels:\n" LEVEL("a") LEVEL("b")
#define TWO(settings) GAME("[red, blue, {name: green, seats: 0, max_seats: 1}]", settings)
#define THREE(settings) GAME("[red, blue, green]", settings)

static void assert_stage(const tt_match *match, const char *stage)
{
    assert_string_equal(ttp_scene_progress(scene_of(match, BLUE)).stage, stage);
}

static void assert_standing(const tt_match *match, int team, const char *standing)
{
    assert_string_equal(ttp_scene_team(scene_of(match, BLUE), team).standing, standing);
}

static void assert_red_forfeits_in_run(tt_match *match, int run, int tick)
{
    play_out(match, 200);
    assert_int_equal(match->sim->level.run, run);
    assert_result(match, TT_WIN, TT_BY_FORFEIT, 1 << BLUE, tick);
}

static void a_forfeit_in_play_ends_the_match(void **state)
{
    const char *games[] = {TWO("loop: true\n"), TWO("sequence: campaign\nretries: 3\n")};
    for (int i = 0; i < TT_COUNT_OF(games); i++) {
        tt_match *match = start_match(games[i], NULL);
        advance(match, 4);
        ACCEPT(match, RED, NULL, .verb = "forfeit");
        assert_int_equal(team_of(match, RED)->living, 0);
        assert_int_equal(TRY(match, RED, NULL, .verb = "forfeit"), TT_REFUSED_TEAM_IS_OUT);
        assert_red_forfeits_in_run(match, 1, 5);
    }
}

static void nobody_waits_for_a_team_that_has_forfeited(void **state)
{
    tt_match *match = start_match(TWO("stages: {lobby: 60, outro: 0, scores: 60}\n"), NULL);
    ACCEPT(match, BLUE, NULL, .verb = "ready");
    assert_stage(match, "lobby");
    ACCEPT(match, RED, NULL, .verb = "forfeit");
    advance(match, 1);
    assert_stage(match, "scores");
    ACCEPT(match, BLUE, NULL, .verb = "ready");
    assert_stage(match, "over");
    assert_red_forfeits_in_run(match, 1, 1);
}

static void a_forfeit_in_the_intro_or_a_pause_counts_on_the_next_tick(void **state)
{
    tt_match *early = start_match(TWO("stages: {intro: 1}\n"), NULL), *paused = start_match(TWO(""), NULL);
    ACCEPT(early, RED, NULL, .verb = "forfeit");
    assert_red_forfeits_in_run(early, 1, 1);
    ACCEPT(paused, RED, NULL, .verb = "pause");
    ACCEPT(paused, RED, NULL, .verb = "forfeit");
    assert_stage(paused, "play");
    assert_red_forfeits_in_run(paused, 1, 2);
}

/* The first level takes 20 steps, its outro 2, and the change of level one more. */
static void a_forfeit_between_levels_decides_the_next(void **state)
{
    for (int step = 20; step <= 22; step++) {
        tt_match *match = start_match(TWO("loop: true\nstages: {outro: 0.1}\n"), NULL);
        advance(match, step);
        assert_int_equal(match->sim->level.run, 1);
        ACCEPT(match, RED, NULL, .verb = "forfeit");
        play_out(match, 30);
        assert_int_equal(match->past_runs.items[0].result.reason, TT_BY_TIME_LIMIT);
        assert_red_forfeits_in_run(match, 2, 1);
    }
}

static void a_forfeit_after_the_last_level_changes_only_the_hash(void **state)
{
    tt_match *left = start_match(TWO(""), NULL), *stayed = start_match(TWO(""), NULL);
    advance(left, 65);
    advance(stayed, 66);
    ACCEPT(left, RED, NULL, .verb = "forfeit");
    assert_true(tt_sim_hash(left->sim) != tt_sim_hash(stayed->sim));
    assert_result(left, TT_DRAW, TT_BY_TIME_LIMIT, 0, 20);
    end_match(stayed);
}

static void the_others_play_on_and_the_team_stays_out(void **state)
{
    tt_match *match = start_match(THREE(""), NULL);
    ACCEPT(match, RED, NULL, .verb = "forfeit");
    advance(match, 45);
    assert_int_equal(match->sim->level.run, 2);
    assert_true(team_of(match, RED)->has_forfeited);
    assert_standing(match, RED, "forfeited");
    assert_int_equal(match->sim->level.entities.count, 2);
    ACCEPT(match, GREEN, NULL, .verb = "surrender");
    assert_result(match, TT_WIN, TT_BY_SURRENDER, 1 << BLUE, 6);
}

static void a_team_that_is_out_keeps_its_standing_until_the_next_level(void **state)
{
    tt_match *match = start_match(THREE(""), NULL);
    ACCEPT(match, RED, NULL, .verb = "surrender");
    ACCEPT(match, RED, NULL, .verb = "forfeit");
    assert_standing(match, RED, "surrendered");
    advance(match, 45);
    assert_standing(match, RED, "forfeited");
    end_match(match);
}

static void nothing_is_fought_out_once_all_players_have_left(void **state)
{
    tt_match *match = start_match(GAME("[red, {name: blue, seats: 0}, {name: green, seats: 0}]", ""), NULL);
    assert_int_equal(TRY(match, BLUE, NULL, .verb = "forfeit"), TT_REFUSED_NO_SEAT);
    ACCEPT(match, RED, NULL, .verb = "forfeit");
    assert_result(match, TT_LOSS, TT_BY_FORFEIT, 0, 2);
}

static void a_cause_becomes_the_reason_and_ends_the_match_too(void **state)
{
    tt_match *match = start_match(TWO("loop: true\n"), NULL);
    ttp_command forged = {.verb = "forfeit", .cause = "eliminate"};
    assert_false(tt_match_submit(match, RED, 0, &forged, TT_UNANSWERED, &(tt_error){0}));
    ACCEPT(match, RED, NULL, .verb = "forfeit", .cause = "bot_timeout");
    play_out(match, 200);
    assert_int_equal(match->sim->level.run, 1);
    assert_result(match, TT_WIN, TT_BY_BOT_TIMEOUT, 1 << BLUE, 1);
}

static void the_reason_is_the_cause_of_the_forfeit_that_decides(void **state)
{
    tt_match *match = start_match(THREE(""), NULL);
    ACCEPT(match, GREEN, NULL, .verb = "forfeit", .cause = "bot_crash");
    ACCEPT(match, RED, NULL, .verb = "forfeit");
    assert_red_forfeits_in_run(match, 1, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forfeit_in_play_ends_the_match),
        cmocka_unit_test(nobody_waits_for_a_team_that_has_forfeited),
        cmocka_unit_test(a_forfeit_in_the_intro_or_a_pause_counts_on_the_next_tick),
        cmocka_unit_test(a_forfeit_between_levels_decides_the_next),
        cmocka_unit_test(a_forfeit_after_the_last_level_changes_only_the_hash),
        cmocka_unit_test(the_others_play_on_and_the_team_stays_out),
        cmocka_unit_test(a_team_that_is_out_keeps_its_standing_until_the_next_level),
        cmocka_unit_test(nothing_is_fought_out_once_all_players_have_left),
        cmocka_unit_test(a_cause_becomes_the_reason_and_ends_the_match_too),
        cmocka_unit_test(the_reason_is_the_cause_of_the_forfeit_that_decides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
