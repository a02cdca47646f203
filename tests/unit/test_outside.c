#include "server/outside/outside.h"
#include "tests/unit/support.h"

#include <string.h>
#include <uv.h>

enum { THREADS = 4, MATCHES_EACH = 5 };

typedef struct {
    const tt_package *package;
    int surrenders;
} worker;

/* The bot stays until its input ends, which a stray copy of the pipe in another's process would prevent. */
static bool red_surrenders(const tt_package *package, tt_arena *arena)
{
    ttp_seat seat = {"red", .bot = "exec:echo '{\"type\": \"command\", \"do\": \"surrender\"}'; "
                                   "echo '{\"type\": \"next\", \"step\": 9999}'; cat >/dev/null"};
    tt_outside_plan plan;
    tt_error error;
    if (!tt_outside_plan_make(&plan, package, &(ttp_create){.level = "crossings", .seats = {&seat, 1}}, arena,
                              &error))
        return false;
    tt_match *match = tt_match_create(&plan.match);
    tt_outside *outside = tt_outside_start(match, &plan, (tt_outside_settings){600000, 0, stderr}, &error);
    for (; !tt_match_has_run_out(match, 2); tt_match_advance(match))
        tt_outside_consult(outside);
    ttp_result result = tt_match_finish(match, TT_AT_TICK_LIMIT, arena);
    tt_outside_finish(outside, &result);
    tt_outside_free(outside);
    tt_match_free(match);
    return strcmp(result.overall.reason, "surrender") == 0;
}

static void work(void *context)
{
    worker *self = context;
    tt_arena arena = {0};
    for (int i = 0; i < MATCHES_EACH; i++)
        self->surrenders += red_surrenders(self->package, &arena);
    tt_arena_free(&arena);
}

static void threads_run_matches_with_bots_of_their_own(void **state)
{
    ttp_buffer errors = {0};
    tt_package *package = tt_package_open("skirmish", &errors);
    worker workers[THREADS];
    uv_thread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (worker){package, 0};
        assert_int_equal(uv_thread_create(&threads[i], work, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        uv_thread_join(&threads[i]);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(workers[i].surrenders, MATCHES_EACH);
    tt_package_free(package);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_run_matches_with_bots_of_their_own)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
