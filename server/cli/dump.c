#include "server/dump/dump.h"
#include "server/cli/replay.h"

static bool is_given(const tt_call *call, const char *option)
{
    return tt_option_text(call, option, NULL);
}

/* The replay does not say where its game came from, but for a bundled one the name will do. */
static const char *game_operand(tt_call *call, const ttp_replay_header *header)
{
    ttp_texts bundled = tt_bundled_games(&call->arena);
    bool is_bundled =
        tt_names_find(TT_NAMES(bundled.items, bundled.count), header->game.name) != TT_NOT_FOUND;
    return is_bundled ? header->game.name : header->files.items[0].name;
}

static void dump_commands(tt_call *call, tt_dump *dump)
{
    const ttp_replay_header *header = &dump->replay->header;
    ttp_buffer options = {0}, game = {0};
    tt_dump_commands(dump, &options);
    tt_text_add_path(&game, game_operand(call, header));
    if (options.size > 0 && fflush(stdout) == 0) {
        tt_say(stderr,
               "to play these again, with revision %s of \"%s\" and simulation %d:", header->content_hash,
               header->game.name, header->simulation);
        tt_say(stderr, "  truetick run%s%s --commands FILE", tt_text(&game), tt_text(&options));
    }
    ttp_buffer_free(&options);
    ttp_buffer_free(&game);
}

static void dump_as_asked(tt_call *call, tt_dump *dump)
{
    if (is_given(call, "--commands"))
        dump_commands(call, dump);
    else if (is_given(call, "--events"))
        tt_dump_events(dump);
    else if (is_given(call, "--stats"))
        tt_dump_statistics(dump);
    else
        tt_dump_entities(dump);
    tt_dump_flush(dump);
    ttp_buffer_free(&dump->text);
}

static int dump_replay(tt_call *call, ttp_replay *replay)
{
    int64_t tick = TT_ANY, level_run = is_given(call, "--tick") ? 1 : TT_ANY, every = 1;
    if (!tt_option_number(call, "--tick", 0, INT32_MAX, &tick) ||
        !tt_option_number(call, "--level-run", 1, INT32_MAX, &level_run) ||
        !tt_option_number(call, "--every", 1, INT32_MAX, &every))
        return TT_EXIT_BAD_INPUT;
    tt_dump dump = {replay, stdout, &call->arena, (int32_t)level_run, (int32_t)tick, .every = (int32_t)every};
    dump_as_asked(call, &dump);
    if (replay->status == TTP_REPLAY_DAMAGED)
        return tt_fail_on_replay(call, replay);
    tt_warn_if_cut(call, replay);
    if (!dump.has_found && level_run != TT_ANY)
        return tt_fail_on_tick(call, dump.level_run, tt_max(dump.tick, 0));
    return TT_EXIT_FINE;
}

static int dump(tt_call *call)
{
    int sparse_forms = is_given(call, "--commands") + is_given(call, "--events");
    if (sparse_forms + is_given(call, "--stats") > 1)
        return tt_fail(call, "give just one of --commands, --events and --stats");
    if (is_given(call, "--every") && (sparse_forms > 0 || is_given(call, "--tick")))
        return tt_fail(
            call,
            "--every thins out entities or --stats, so it goes with none of --commands, --events and --tick");
    return tt_with_replay(call, dump_replay);
}

const tt_subcommand tt_dump_subcommand = {
    "replay dump",
    "FILE",
    1,
    1,
    "Print each tick's entities as JSON lines, or commands, events or statistics.",
    dump,
    {
        {"--commands", NULL, "print the commands, as a file for run --commands"},
        {"--events", NULL, "print the events, as CSV"},
        {"--stats", NULL, "print each team's figures at each tick, as CSV"},
        {"--tick", "N", "print this tick alone"},
        {"--level-run", "N", "print this level run alone (default with --tick: 1)"},
        {"--every", "N", "print only each Nth tick, and the last of each level run"},
    },
    .examples = {"truetick replay dump game.ttr --tick 200", "truetick replay dump game.ttr --commands",
                 "truetick replay dump game.ttr --stats --every 20"},
};
