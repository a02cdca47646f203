/* Runs a replay's commands up to a tick, into a new replay, and plays on from there. */
#include "server/cli/fork_file.h"
#include "server/cli/fork_plan.h"
#include "server/cli/local_match.h"
#include "server/cli/replay.h"
#include "server/host/sole.h"
#include "server/match/result.h"
#include "server/util/files.h"
#include "server/verify/verify.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    tt_call *call;
    ttp_replay *source;
    bool is_live;
    tt_server_settings settings; /* if it is live */
    tt_local_terms terms;
    tt_outside_plan plan;
    tt_match *match;
    const char *path;
    tt_replay_file file;
    ttp_buffer replaced; /* what the file held, to put back if a live fork cannot start */
} forking;

static bool is_live(const tt_call *call)
{
    return tt_option_text(call, "--live", NULL) || tt_option_text(call, "--listen", NULL);
}

static const char *source_path(const forking *self)
{
    return self->call->operands.items[0];
}

static int fail_to_record(const forking *self, int error)
{
    return tt_fail(self->call, "cannot record to %s: %s", self->path, strerror(error));
}

/* The new header says where the fork is, so a reader of its own goes ahead to find that. */
static int find_fork(tt_call *call, ttp_bytes file, ttp_fork *fork)
{
    int64_t tick = 0, level_run = 1;
    if (!tt_option_number(call, "--tick", 0, INT32_MAX, &tick) ||
        !tt_option_number(call, "--level-run", 1, INT32_MAX, &level_run))
        return TT_EXIT_BAD_INPUT;
    ttp_replay scout;
    int status = TT_EXIT_FINE;
    ttp_replay_open(&scout, file);
    while (ttp_replay_next(&scout) && (scout.record.level_run != level_run || scout.record.tick != tick))
        continue;
    tt_warn_if_cut(call, &scout);
    if (scout.status == TTP_REPLAY_READING)
        *fork = (ttp_fork){.step = scout.record.step,
                           scout.record.level_run,
                           scout.record.tick,
                           tt_arena_string(&call->arena, ttp_hash_format(scout.record.hash).text)};
    else if (scout.status == TTP_REPLAY_DAMAGED)
        status = tt_fail_on_replay(call, &scout);
    else
        status = tt_fail_on_tick(call, (int32_t)level_run, (int32_t)tick);
    ttp_replay_close(&scout);
    return status;
}

static int fail_on_divergence(const forking *self, const char *cause)
{
    const ttp_replay *source = self->source;
    ttp_buffer lines = {0};
    tt_text_add_line(
        &lines, "truetick: %s cannot be forked there: its re-run differs at tick %d of level run %d (%s)",
        source_path(self), source->record.tick, source->record.level_run, cause);
    if (source->header.simulation != TT_SIMULATION_VERSION)
        tt_text_add_line(&lines, "  it was recorded with simulation %d, and this is %d",
                         source->header.simulation, TT_SIMULATION_VERSION);
    tt_text_add_line(&lines, "  see how: truetick verify");
    tt_text_add_path(&lines, source_path(self));
    tt_fail_with(self->call, &lines);
    return TT_EXIT_CHECK_FAILED;
}

static int check_rest_of_match(const forking *self)
{
    const tt_sim *sim = self->match->sim;
    if (tt_sim_is_decided(sim))
        return tt_fail(self->call,
                       "the match is decided by tick %d, so nothing is left to play; fork it earlier",
                       sim->level.tick);
    if (self->terms.tick_limit < sim->ticks + self->is_live)
        return tt_fail(self->call, "--ticks counts from the start of the match, which has had %d by the fork",
                       sim->ticks);
    return TT_EXIT_FINE;
}

static int reach_fork(forking *self)
{
    tt_error error;
    while (ttp_replay_next(self->source)) {
        if (!tt_match_retrace(self->match, &self->source->record, &error))
            return fail_on_divergence(self, error.text);
        if (self->source->record.step == self->plan.match.fork.step)
            break;
    }
    if (!tt_option_text(self->call, "--ticks", NULL))
        self->terms.tick_limit += self->match->sim->ticks;
    return check_rest_of_match(self);
}

/* So a replay's own commands can be dumped, edited, and given whole. */
static void pass_over_earlier_commands(forking *self)
{
    const ttp_fork *fork = &self->plan.match.fork;
    int count = tt_command_file_drop_until(&self->terms.file, fork->level_run, fork->tick);
    if (count > 0)
        tt_say(stderr, "%s: passed over %d command%s from before the fork", self->terms.file_path, count,
               count == 1 ? "" : "s");
}

static void hand_over_seats(const forking *self, int team)
{
    const tt_match_plan *plan = &self->plan.match;
    const char *name = plan->package->game->teams[team].name;
    bool is_played = self->terms.file_path;
    for (int seat = 0; seat < plan->setup.seats[team]; seat++) {
        is_played |= plan->bots[team][seat] || self->plan.commands[team][seat];
        if (self->plan.commands[team][seat])
            tt_match_let_go_of_keys(self->match, team, seat);
    }
    if (plan->setup.seats[team] > 0 && !is_played)
        tt_say(stderr, "nobody plays %s, whose last orders stand; give --bot, --commands or --live", name);
}

static int play_here(forking *self)
{
    pass_over_earlier_commands(self);
    for (int team = 0; team < self->match->sim->game->team_count; team++)
        hand_over_seats(self, team);
    tt_local_match local = {self->match, &self->plan, &self->terms, .log = stderr, .record_path = self->path};
    tt_error error;
    int status;
    if (!tt_local_match_play(&local, &error))
        status = tt_fail(self->call, "cannot start a bot: %s", error.text);
    else if (!tt_replay_file_flush(&self->file))
        status = fail_to_record(self, self->file.error);
    else
        status = tt_local_match_tell(&local, self->call);
    tt_local_match_free(&local);
    return status;
}

static int tell_live_result(tt_call *call, ttp_replay *fork)
{
    if (ttp_replay_peek_index(fork).count == 0)
        return tt_fail(call, "the fork's replay is incomplete; the log above says why");
    tt_result_print(&fork->result, stdout);
    return fork->result.error.message ? TT_EXIT_CHECK_FAILED : TT_EXIT_FINE;
}

/* The server takes it up from the file, as it would after a restart. */
static int play_live(forking *self)
{
    tt_error error;
    tt_recorder_flush(self->match->recorder);
    if (!tt_replay_file_flush(&self->file))
        return fail_to_record(self, self->file.error);
    self->settings.tick_limit = self->terms.tick_limit;
    if (tt_serve_sole_match(&self->settings, &self->plan.match, self->path, &error))
        return tt_with_replay_at(self->call, self->path, tell_live_result);
    if (self->replaced.size == 0 || !tt_replace_file(self->path, ttp_buffer_bytes(&self->replaced)))
        remove(self->path);
    return tt_fail(self->call, "%s", error.text);
}

static int play_on(forking *self)
{
    const ttp_fork *fork = &self->plan.match.fork;
    if (!tt_fork_file_claim(self->call, self->path))
        return fail_to_record(self, errno);
    if (self->is_live && !tt_read_file(self->path, TT_MAX_REPLAY_BYTES, &self->replaced, &(tt_error){0}))
        self->replaced.size = 0;
    if (!tt_replay_file_open(&self->file, self->path))
        return fail_to_record(self, self->file.error);
    tt_say(stderr, "forked after tick %d of level run %d; recording to %s", fork->tick, fork->level_run,
           self->path);
    return self->is_live ? play_live(self) : play_here(self);
}

/* The record waits in memory until the fork is reached, so a failure before that touches no file. */
static int record_fork(forking *self)
{
    const tt_match_plan *plan = &self->plan.match;
    ttp_seats seats = tt_match_plan_seats(plan);
    self->file = (tt_replay_file){-1, .zstd = ttp_or_abort(ZSTD_createCCtx())};
    self->match = tt_match_create(plan);
    for (int team = 0; team < plan->package->game->team_count; team++)
        for (int seat = 0; seat < plan->setup.seats[team]; seat++)
            if (self->plan.commands[team][seat])
                tt_match_viewpoint(self->match, team);
    tt_match_record(self->match, (tt_chunk_sink){tt_replay_file_append, &self->file}, NULL, seats);
    int status = reach_fork(self);
    if (status == TT_EXIT_FINE)
        status = play_on(self);
    if (!tt_local_record_close(&self->file) && status == TT_EXIT_FINE)
        status = fail_to_record(self, self->file.error);
    tt_match_free(self->match);
    free(seats.items);
    return status;
}

static bool read_live_options(forking *self, ttp_seats choices)
{
    for (int i = 0; i < choices.count; i++) {
        if (choices.items[i].bot && tt_is_outside_bot(choices.items[i].bot)) {
            tt_fail(self->call,
                    "a live fork starts no \"exec:\" bot; give --seat, and let it join as a client");
            return false;
        }
    }
    bool is_read = tt_option_address(self->call, "--listen", &self->settings.host, &self->settings.port);
    if (!tt_option_text(self->call, "--listen", NULL))
        self->settings.port = "0";
    return is_read;
}

static int fork_game(forking *self, const tt_package *package, ttp_fork place)
{
    tt_call *call = self->call;
    ttp_create asked = {0};
    tt_error error;
    if (!tt_local_terms_read(&self->terms, call, package->game) || !tt_option_match(call, &asked) ||
        (self->is_live && !read_live_options(self, asked.seats)))
        return TT_EXIT_BAD_INPUT;
    const ttp_replay_header *header = &self->source->header;
    if (!tt_fork_plan_make(&self->plan, package, header,
                           tt_fork_of(header, source_path(self), place, &call->arena), asked.seats,
                           &call->arena, &error))
        return tt_fail(call, "%s", error.text);
    return record_fork(self);
}

static int fork_replay(tt_call *call, ttp_replay *source)
{
    forking self = {call, source, is_live(call), .path = tt_fork_file_choose(call)};
    ttp_fork place = {0};
    if (!self.path || find_fork(call, source->file, &place) != TT_EXIT_FINE)
        return TT_EXIT_BAD_INPUT;
    ttp_buffer errors = {0};
    tt_package *package = tt_package_from_files(source->header.files, &errors);
    if (!package)
        return tt_fail_with(call, &errors);
    int status = fork_game(&self, package, place);
    ttp_buffer_free(&self.replaced);
    tt_local_terms_free(&self.terms);
    tt_package_free(package);
    return status;
}

static int run(tt_call *call)
{
    if (!tt_option_text(call, "--tick", NULL))
        return tt_fail(call, "replay fork needs --tick N: the last tick to keep");
    if (is_live(call) && (call->wants_json || tt_option_text(call, "--commands", NULL)))
        return tt_fail(call, "a live fork takes neither --commands nor --json");
    return tt_with_replay(call, fork_replay);
}

const tt_subcommand tt_fork_subcommand = {
    "replay fork",
    "FILE",
    1,
    1,
    "Play on from a tick of a replay, into a new one.",
    run,
    {
        {"--tick", "N", "the last tick to keep"},
        {"--level-run", "N", "the level run of that tick (default: 1)"},
        {"--seat", "TEAM", "give the team's next seat to a player; may be repeated"},
        {"--bot", "TEAM=BOT", "give it to rush, turtle or 'exec:COMMAND' (default: built-in bots play on)"},
        TT_LOCAL_OPTIONS,
        {"--live", NULL, "play on in real time, in a browser or any client"},
        {"--listen", "HOST:PORT", "the same, and where to listen (default: a free port of 127.0.0.1)"},
        {"--record", "FILE", "the new replay (default: NAME-fork.ttr, here)"},
        {"--force", NULL, "replace that file if it exists"},
        TT_JSON_OPTION,
    },
    .examples = {"truetick replay fork game.ttr --tick 200 --bot red=turtle",
                 "truetick replay fork game.ttr --tick 200 --seat red --live"},
};
