#include "server/cli/replay.h"
#include "server/host/server.h"

enum { NOT_FOUND = -1 };

/* The first step with that tick. It reads on to the end, so that any damage shows now. */
static int32_t find_step(ttp_replay *replay, int64_t level_run, int64_t tick)
{
    int32_t step = NOT_FOUND;
    while (ttp_replay_next(replay))
        if (step == NOT_FOUND && replay->record.level_run == level_run && replay->record.tick == tick)
            step = replay->record.step;
    return step;
}

static int show(tt_call *call, ttp_replay *replay)
{
    const char *path = call->operands.items[0];
    tt_server_settings settings = {.replay = replay->file, .limits = tt_default_limits()};
    int64_t tick = 0, level_run = 1;
    if (!tt_option_number(call, "--tick", 0, INT32_MAX, &tick) ||
        !tt_option_number(call, "--level-run", 1, INT32_MAX, &level_run) ||
        !tt_option_address(call, "--listen", &settings.host, &settings.port))
        return TT_EXIT_BAD_INPUT;
    if (!tt_option_text(call, "--listen", NULL))
        settings.port = "0";

    settings.replay_step = find_step(replay, level_run, tick);
    if (replay->status == TTP_REPLAY_DAMAGED)
        return tt_fail_on_replay(call, replay);
    if (replay->next_step == 0)
        return tt_fail(call, "%s: it is incomplete, and ends before its first step", path);
    tt_warn_if_cut(call, replay);
    if (settings.replay_step == NOT_FOUND)
        return tt_fail_on_tick(call, (int32_t)level_run, (int32_t)tick);
    tt_error error;
    return tt_serve(&settings, &error) ? TT_EXIT_FINE : tt_fail(call, "%s", error.text);
}

static int view(tt_call *call)
{
    return tt_with_replay(call, show);
}

const tt_subcommand tt_view_subcommand = {
    "view",
    "FILE",
    1,
    1,
    "Show a replay in a browser.",
    view,
    {
        {"--tick", "N", "open it at this tick"},
        {"--level-run", "N", "the level run of that tick (default: 1)"},
        {"--listen", "HOST:PORT", "where to listen (default: a free port of 127.0.0.1)"},
    },
    .examples = {"truetick view game.ttr --tick 200"},
};
