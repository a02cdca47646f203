#include "server/cli/series.h"
#include "server/util/files.h"

#include <string.h>

static int play_and_tell(const tt_call *call, tt_local_match *local)
{
    const char *path = tt_option_text(call, "--record", NULL);
    tt_replay_file file;
    tt_error error = {0};
    bool is_played =
        (!path || tt_local_record(&file, local->match, path)) && tt_local_match_play(local, &error);
    if (path && !tt_local_record_close(&file))
        return tt_fail(call, "cannot record to %s: %s", path, strerror(file.error));
    return is_played ? tt_local_match_tell(local, call) : tt_fail(call, "cannot start a bot: %s", error.text);
}

static bool is_an_input(const char *path, const tt_package *package, const tt_local_terms *terms,
                        tt_arena *arena)
{
    for (int i = 0; !package->is_bundled && i < package->files.count; i++)
        if (tt_is_same_file(path, tt_path_join(arena, package->beside, package->files.items[i].name)))
            return true;
    return terms->file_path && tt_is_same_file(path, terms->file_path);
}

static int run_one(tt_call *call, const tt_package *package, const ttp_create *request,
                   const tt_local_terms *terms)
{
    const char *path = tt_option_text(call, "--record", NULL);
    if (path && is_an_input(path, package, terms, &call->arena))
        return tt_fail(call, "cannot record to %s: this run reads that file", path);
    tt_outside_plan plan;
    tt_error error;
    if (!tt_outside_plan_make(&plan, package, request, &call->arena, &error))
        return tt_fail(call, "%s", error.text);
    plan.match.setup.is_played_once = !terms->file.loops;
    tt_local_match local = {tt_match_create(&plan.match), &plan, terms, .log = stderr};
    int status = play_and_tell(call, &local);
    tt_local_match_free(&local);
    tt_match_free(local.match);
    return status;
}

static int run_as_asked(tt_call *call, const tt_package *package, const ttp_create *request,
                        const tt_local_terms *terms)
{
    static const char *const for_series[] = {"--no-swap", "--expect",    "--keep",
                                             "--keep-in", "--keep-most", "--jobs"};
    if (tt_option_text(call, "--games", NULL))
        return tt_option_text(call, "--record", NULL)
                   ? tt_fail(call, "--record is for one game; with --games, use --keep all --keep-in DIR")
                   : tt_run_series(call, package, request, terms);
    for (int i = 0; i < TT_COUNT_OF(for_series); i++)
        if (tt_option_text(call, for_series[i], NULL))
            return tt_fail(call, "%s needs --games N", for_series[i]);
    return run_one(call, package, request, terms);
}

static int run(tt_call *call)
{
    tt_package *package = tt_open_game(call, call->operands.items[0]);
    if (!package)
        return TT_EXIT_BAD_INPUT;
    ttp_create request = {.seed.value = 1};
    tt_local_terms terms;
    int status = tt_local_terms_read(&terms, call, package->game) && tt_option_match(call, &request)
                     ? run_as_asked(call, package, &request, &terms)
                     : TT_EXIT_BAD_INPUT;
    tt_local_terms_free(&terms);
    tt_package_free(package);
    return status;
}

const tt_subcommand tt_run_subcommand = {
    "run",
    "GAME",
    1,
    1,
    "Play a game here, at full speed.",
    run,
    {
        TT_LEVEL_OPTION,
        {"--seed", "N", "the seed (default: 1)"},
        TT_SEAT_OPTION,
        {"--bot", "TEAM=BOT", "seat rush, turtle or 'exec:COMMAND' likewise; may be repeated"},
        TT_LOCAL_OPTIONS,
        {"--record", "FILE", "write a replay"},
        {"--games", "N", "play this many, from --seed on, with sides swapped, and print win rates"},
        {"--no-swap", NULL, "leave everyone on the team that is given"},
        {"--expect", "NAME=A..B", "fail unless a bot or a team wins A to B percent; may be repeated"},
        {"--keep", "WHICH",
         "keep replays: all, NAME=won, NAME=lost, draw, unfinished, aborted; may be repeated"},
        {"--keep-in", "DIR", "their folder (default: kept)"},
        {"--keep-most", "N", "keep only the first N"},
        {"--jobs", "N", "how many games to play at once (default: one a core)"},
        TT_JSON_OPTION,
    },
    .examples = {"truetick run skirmish --bot red=rush --bot blue=turtle --record game.ttr",
                 "truetick run skirmish --bot red='exec:python3 bot.py' --bot blue=turtle --json",
                 "truetick run skirmish --games 400 --bot red=rush --bot blue=turtle --expect red=43..57"},
};
