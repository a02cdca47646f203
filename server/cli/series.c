#include "server/cli/series.h"

#include "server/util/files.h"
#include "server/util/parallel.h"

#include <inttypes.h>

enum { MOST_GAMES = 100 * 1000 * 1000 };

/* A command file is written for its teams, so nobody moves when there is one. */
static bool read_roster(tt_series *series, const tt_package *package, const ttp_create *request)
{
    tt_call *call = series->call;
    tt_error error;
    bool swaps = !tt_option_text(call, "--no-swap", NULL) && !series->terms->file_path;
    if (!tt_roster_make(&series->roster, package, request, swaps, &call->arena, &error)) {
        tt_fail(call, "%s", error.text);
        return false;
    }
    int level = tt_roster_level(&series->roster);
    series->level = level == TT_ALL_LEVELS ? NULL : package->game->levels[level].name;
    return true;
}

static bool read_seeds(tt_series *series)
{
    int64_t games = 0;
    if (!tt_option_number(series->call, "--games", 1, MOST_GAMES, &games))
        return false;
    series->seed_count = (games + series->roster.seating_count - 1) / series->roster.seating_count;
    if (series->first_seed + series->seed_count - 1 <= TT_MAX_SEED)
        return true;
    tt_fail(series->call, "--seed leaves no room for %" PRId64 " seeds: the last is %" PRId64,
            series->seed_count, TT_MAX_SEED);
    return false;
}

static bool read_expectations(tt_series *series)
{
    tt_call *call = series->call;
    ttp_texts texts = tt_option_values(call, "--expect");
    tt_error error;
    series->expectations.items = tt_arena_allocate(&call->arena, texts.count, sizeof(tt_expectation));
    series->expectations.count = texts.count;
    for (int i = 0; i < texts.count; i++) {
        if (!tt_expectation_read(&series->expectations.items[i], texts.items[i], &series->roster,
                                 &call->arena, &error)) {
            tt_fail(call, "--expect %s: %s", texts.items[i], error.text);
            return false;
        }
    }
    return true;
}

static bool read_wanted(tt_series *series)
{
    tt_call *call = series->call;
    ttp_texts texts = tt_option_values(call, "--keep");
    tt_error error;
    if (texts.count == 0 &&
        (tt_option_text(call, "--keep-in", NULL) || tt_option_text(call, "--keep-most", NULL))) {
        tt_fail(call, "--keep-in and --keep-most need --keep WHICH, such as --keep all");
        return false;
    }
    series->wanted.items = tt_arena_allocate(&call->arena, texts.count, sizeof(tt_criterion));
    for (int i = 0; i < texts.count; i++) {
        tt_criterion *criterion = &series->wanted.items[series->wanted.count];
        if (!tt_criterion_read(criterion, texts.items[i], &series->roster, &call->arena, &error)) {
            tt_fail(call, "--keep %s: %s", texts.items[i], error.text);
            return false;
        }
        series->wants_all |=
            criterion->test == TT_IF_PLAYED && criterion->table == tt_whole_table(series->roster.game);
        series->wanted.count += criterion->test != TT_IF_NEVER;
    }
    return true;
}

/* Now, so that a long series does not fail for it at the end. */
static bool make_folder(const tt_series *series)
{
    if (series->wanted.count == 0)
        return true;
    tt_make_folders_above(tt_path_join(&series->call->arena, series->folder, "replay"));
    if (tt_is_folder(series->folder))
        return true;
    tt_fail(series->call, "--keep-in: cannot make the folder %s", series->folder);
    return false;
}

static int play_and_report(tt_series *series)
{
    series->tally = tt_tally_begin(&series->roster, &series->call->arena);
    int status = !tt_series_play(series)    ? tt_fail(series->call, "%s", series->error.text)
                 : tt_series_report(series) ? TT_EXIT_FINE
                                            : TT_EXIT_CHECK_FAILED;
    for (int i = 0; i < TT_TROUBLE_COUNT; i++)
        json_decref(series->troubles[i].first);
    return status;
}

int tt_run_series(tt_call *call, const tt_package *package, const ttp_create *request,
                  const tt_local_terms *terms)
{
    tt_series series = {call, terms, .first_seed = (int64_t)request->seed.value,
                        .folder = tt_option_text(call, "--keep-in", "kept"), .most_kept = INT64_MAX};
    bool is_read = read_roster(&series, package, request) && read_seeds(&series) &&
                   read_expectations(&series) && read_wanted(&series) &&
                   tt_option_number(call, "--keep-most", 0, MOST_GAMES, &series.most_kept) &&
                   tt_option_number(call, "--jobs", 1, TT_MOST_THREADS, &series.thread_count);
    return is_read && make_folder(&series) ? play_and_report(&series) : TT_EXIT_BAD_INPUT;
}
