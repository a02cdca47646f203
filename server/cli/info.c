#include "server/cli/replay.h"
#include "server/match/result.h"
#include "server/util/json_wire.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    int64_t ticks, commands;
} totals;

/* NULL when it has none, or JSON cannot hold them. */
static json_t *parameters_json(const ttp_seat *seat)
{
    return seat->parameters.size > 0 ? tt_unpack_json(seat->parameters) : NULL;
}

static json_t *seat_json(const ttp_seat *seat)
{
    return json_pack("{so so so so so?}", "team", tt_json_text(seat->team), "name", tt_json_text(seat->name),
                     "bot", tt_json_text(seat->bot), "player", tt_json_text(seat->player), "parameters",
                     parameters_json(seat));
}

static void print_seat(const char *label, const ttp_seat *seat)
{
    json_t *parameters = parameters_json(seat);
    char *written = json_dumps(parameters, JSON_SORT_KEYS);
    const char *name = seat->name ? seat->name : "a player";
    tt_say(stdout, "%s: %s, %s%s%s%s%s%s", label, seat->team, seat->bot ? "the bot " : "",
           seat->bot ? seat->bot : name, seat->player ? ", player id " : "", seat->player ? seat->player : "",
           written ? ", parameters " : "", written ? written : "");
    free(written);
    json_decref(parameters);
}

static json_t *seats_json(ttp_seats seats)
{
    json_t *list = json_array();
    for (int i = 0; i < seats.count; i++)
        json_array_append_new(list, seat_json(&seats.items[i]));
    return list;
}

static json_t *fork_json(const ttp_fork *fork)
{
    return json_pack("{so so si si si so so}", "file", tt_json_text(fork->file), "match",
                     tt_json_text(fork->match), "level_run", fork->level_run, "tick", fork->tick, "step",
                     fork->step, "hash", tt_json_text(fork->hash), "seats", seats_json(fork->seats));
}

static void print_fork(const ttp_fork *fork)
{
    tt_say(stdout, "fork: of %s%s%s, after tick %d of level run %d, hash %s", fork->file,
           fork->match ? ", match " : "", fork->match ? fork->match : "", fork->tick, fork->level_run,
           fork->hash);
    for (int i = 0; i < fork->seats.count; i++)
        print_seat("seat before it", &fork->seats.items[i]);
}

static json_t *info_json(const ttp_replay *replay, totals read)
{
    const ttp_replay_header *header = &replay->header;
    json_t *files = json_array();
    for (const ttp_file *file = header->files.items; file < header->files.items + header->files.count; file++)
        json_array_append_new(files, json_pack("{so sI}", "name", tt_json_text(file->name), "bytes",
                                               (json_int_t)file->content.size));
    bool is_complete = replay->status == TTP_REPLAY_ENDED;
    return json_pack("{ss si si so so so sI si so so so sI sI sI so so}", "status",
                     is_complete ? "complete" : "incomplete", "format", header->format, "simulation",
                     header->simulation, "match", tt_json_text(header->match), "game",
                     tt_json_text(header->game.name), "level", tt_json_text(header->level), "seed",
                     (json_int_t)header->seed, "tick_rate", header->game.tick_rate, "seats",
                     seats_json(header->seats), "files", files, "content_hash",
                     tt_json_text(header->content_hash), "bytes", (json_int_t)replay->file.size, "ticks",
                     (json_int_t)read.ticks, "commands", (json_int_t)read.commands, "result",
                     is_complete ? tt_result_json(&replay->result) : json_null(), "fork",
                     header->fork.file ? fork_json(&header->fork) : json_null());
}

static void print_info(const ttp_replay *replay, totals read)
{
    const ttp_replay_header *header = &replay->header;
    int64_t seconds = read.ticks / header->game.tick_rate;
    tt_say(stdout, "game: %s, revision %s", header->game.name, header->content_hash);
    for (int i = 0; i < header->files.count; i++)
        tt_say(stdout, "file: %s, %zu bytes", header->files.items[i].name,
               header->files.items[i].content.size);
    if (header->match)
        tt_say(stdout, "match: %s", header->match);
    tt_say(stdout, "seed: %" PRIu64, header->seed);
    for (int i = 0; i < header->seats.count; i++)
        print_seat("seat", &header->seats.items[i]);
    if (header->fork.file)
        print_fork(&header->fork);
    tt_say(stdout, "length: %" PRId64 " ticks (%" PRId64 ":%02" PRId64 "), %" PRId64 " commands, %zu bytes",
           read.ticks, seconds / 60, seconds % 60, read.commands, replay->file.size);
    tt_say(stdout, "versions: format %d, simulation %d", header->format, header->simulation);
    if (replay->status == TTP_REPLAY_ENDED)
        tt_result_print(&replay->result, stdout);
    else
        tt_say(stdout, "result: none, the file is incomplete");
}

static int describe(tt_call *call, ttp_replay *replay)
{
    totals read = {0};
    while (ttp_replay_next(replay)) {
        read.ticks += replay->is_new_tick && replay->record.tick > 0;
        read.commands += replay->record.commands.count;
    }
    if (replay->status == TTP_REPLAY_DAMAGED)
        return tt_fail_on_replay(call, replay);
    if (call->wants_json)
        tt_print_json(info_json(replay, read));
    else
        print_info(replay, read);
    return TT_EXIT_FINE;
}

static int info(tt_call *call)
{
    return tt_with_replay(call, describe);
}

const tt_subcommand tt_info_subcommand = {
    "replay info",
    "FILE",
    1,
    1,
    "Tell what a replay holds.",
    info,
    {TT_JSON_OPTION},
    .examples = {"truetick replay info game.ttr"},
};
