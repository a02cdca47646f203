#include "proto/clients/c/smoothing.h"
#include "tests/unit/support.h"

enum { STEP_MS = 50, FRAME_MS = 16, STRIDE = TT_TILE / 4 };

/* A scout that walks east by a stride a step, and a soldier who comes after a second. */
static tt_match *start_walk(ttp_smoother *smoother)
{
    tt_match *match = start_match(DUEL "  - {unit: scout, team: red, at: [2, 8], name: ada}\n"
                                       "  - {unit: soldier, team: red, at: [30, 30], after: 1}\n",
                                  NULL);
    order_to(match, RED, "move", "ada", 62, 8);
    *smoother = (ttp_smoother){0};
    ttp_smoother_follow(smoother, scene_of(match, RED));
    return match;
}

static void step(tt_match *match, ttp_smoother *smoother)
{
    advance(match, 1);
    ttp_smoother_follow(smoother, scene_of(match, RED));
}

static double distance_behind(tt_match *match, const ttp_smoother *smoother, int index)
{
    return ttp_scene_entity(scene_of(match, RED), index).x -
           ttp_smoother_place(smoother, TTP_ENTITIES, index).x;
}

static void motion_is_even_though_snapshots_are_not(void **state)
{
    ttp_smoother smoother;
    tt_match *match = start_walk(&smoother);
    tt_random random = {1};
    double last_x = 0;
    for (int now_ms = 0, steps = 0, due_ms = STEP_MS; now_ms < 10000; now_ms += FRAME_MS) {
        for (; due_ms <= now_ms; due_ms = (++steps + 1) * STEP_MS + tt_random_below(&random, 40))
            step(match, &smoother);
        ttp_smoother_advance(&smoother, now_ms, 1000.0 / STEP_MS);
        double x = ttp_smoother_place(&smoother, TTP_ENTITIES, 0).x;
        if (now_ms > 4 * STEP_MS)
            assert_in_range((x - last_x) * STEP_MS / FRAME_MS * 100 / STRIDE, 85, 115);
        assert_in_range(distance_behind(match, &smoother, 0), 0, 2.25 * STRIDE);
        last_x = x;
    }
    ttp_smoother_free(&smoother);
    end_match(match);
}

/* Sends hold `burst` steps up to step 60, and then one. Returns the frames that were uneven after 1.5 s. */
static int watch_bursts(int burst)
{
    ttp_smoother smoother;
    tt_match *match = start_walk(&smoother);
    int uneven = 0, narrow = smoother.trails[TTP_ENTITIES].width;
    double last_x = 0;
    for (int now_ms = 0, steps = 0; now_ms < 11500; now_ms += FRAME_MS) {
        for (int due = now_ms / STEP_MS; steps < (due < 60 ? due - due % burst : due); steps++)
            step(match, &smoother);
        ttp_smoother_advance(&smoother, now_ms, 1000.0 / STEP_MS);
        double x = ttp_smoother_place(&smoother, TTP_ENTITIES, 0).x;
        double pace = (x - last_x) * STEP_MS / FRAME_MS / STRIDE;
        uneven += now_ms > 1500 && (pace < 0.85 || pace > 1.15);
        last_x = x;
    }
    assert_in_range(distance_behind(match, &smoother, 0), 0, 2 * STRIDE);
    assert_int_equal(smoother.trails[TTP_ENTITIES].width, narrow);
    ttp_smoother_free(&smoother);
    end_match(match);
    return uneven;
}

static void motion_is_even_in_bursts_and_the_delay_goes_with_them(void **state)
{
    for (int burst = 5; burst > 1; burst--)
        assert_int_equal(watch_bursts(burst), 0);
}

static void a_newcomer_starts_at_its_place_and_a_gap_makes_all_jump(void **state)
{
    ttp_smoother smoother;
    tt_match *match = start_walk(&smoother);
    while (ttp_scene_count(scene_of(match, RED), TTP_ENTITIES) < 2)
        step(match, &smoother);
    assert_true(distance_behind(match, &smoother, 0) > STRIDE && distance_behind(match, &smoother, 1) == 0);
    advance(match, 1);
    step(match, &smoother);
    assert_true(distance_behind(match, &smoother, 0) == 0);
    ttp_smoother_free(&smoother);
    end_match(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(motion_is_even_though_snapshots_are_not),
        cmocka_unit_test(motion_is_even_in_bursts_and_the_delay_goes_with_them),
        cmocka_unit_test(a_newcomer_starts_at_its_place_and_a_gap_makes_all_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
