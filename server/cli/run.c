#include "server/cli/cli.h"
#include "server/cli/command_file.h"
#include "server/match/match.h"
#include "server/match/result.h"
#include "server/match/talk.h"
#include "server/outside/outside.h"
#include "server/store/replay_file.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { BOT_STEP_MS = 1000, BOT_RESERVE_MS = 10000, LONGEST_BOT_TIME_MS = 24 * 3600 * 1000 };

typedef struct {
    tt_call *call;
    tt_match *match;
    const tt_outside_plan *plan;
    tt_outside *outside;
    tt_command_file file;
    int next_line;
    int32_t steps_since_tick;
    json_t *refused;
} session;

static void note_refusal(session *self, int index, const char *reason)
{
    assert(index >= 0 && index < self->file.lines.count);
    const tt_timed_command *line = &self->file.lines.items[index];
    json_array_append_new(self->refused,
                          json_pack("{si si si ss ss ss}", "line", line->line, "level_run", line->level_run,
                                    "tick", line->tick, "team", line->command.team, "do", line->command.verb,
                                    "reason", reason));
    if (!self->call->wants_json)
        tt_say(stderr, "%s:%d: \"%s\" at tick %d was refused: %s",
               tt_option_text(self->call, "--commands", ""), line->line, line->command.verb, line->tick,
               reason);
}

/* Negative when its step has passed, 0 when that is the next one, and else positive. */
static int64_t time_until(const session *self, const tt_timed_command *line)
{
    const tt_sim *sim = self->match->sim;
    const tt_level *level = &sim->level;
    if (line->level_run != level->run)
        return line->level_run - level->run;
    if (line->delay == 0)
        return line->tick - level->tick - tt_sim_is_about_to_tick(sim);
    if (line->tick != level->tick)
        return line->tick - level->tick;
    return tt_sim_is_about_to_tick(sim) ? -1 : line->delay - self->steps_since_tick - 1;
}

static void submit(session *self, int index)
{
    tt_timed_command *line = &self->file.lines.items[index];
    tt_error error;
    line->is_given = true;
    if (!tt_match_submit(self->match, line->team, line->command.seat, &line->command, index, &error))
        note_refusal(self, index, error.text);
}

static void submit_due_lines(session *self)
{
    for (; self->next_line < self->file.lines.count; self->next_line++) {
        const tt_timed_command *line = &self->file.lines.items[self->next_line];
        bool is_in_this_level = line->level_run == self->match->sim->level.run;
        int64_t wait = line->is_given ? 0 : time_until(self, line);
        if (wait > 0)
            break;
        if (wait < 0)
            note_refusal(self, self->next_line,
                         is_in_this_level ? "play went on before it"
                                          : tt_verdict_text(TT_REFUSED_LEVEL_IS_OVER));
        else if (!line->is_given)
            submit(self, self->next_line);
    }
}

/* A command that lets play go on would wait in vain for its tick. */
static void submit_early_lines(session *self)
{
    const tt_level *level = &self->match->sim->level;
    for (int i = self->next_line; i < self->file.lines.count; i++) {
        const tt_timed_command *line = &self->file.lines.items[i];
        if (line->level_run != level->run || line->tick != level->tick + 1 || line->delay > 0)
            break;
        if (!line->is_given && (line->verb == TT_DO_RESUME || line->verb == TT_DO_READY))
            submit(self, i);
    }
}

static void make_players_ready(const session *self)
{
    tt_match *match = self->match;
    tt_stage_kind stage = tt_mode_stage(&match->sim->level.mode);
    for (int team = 0; team < match->sim->game->team_count; team++)
        for (int seat = 0; seat < match->plan.setup.seats[team]; seat++)
            if ((stage == TT_STAGE_LOBBY || stage == TT_STAGE_SCORES) && !match->plan.bots[team][seat] &&
                !self->plan->commands[team][seat])
                tt_match_submit(match, team, seat, &(ttp_command){.verb = "ready"}, TT_UNANSWERED,
                                &(tt_error){0});
}

static void show_printed(const tt_level *level)
{
    TT_EACH_PRINTED (line, level)
        tt_say(stderr, "tick %d: %s", level->tick, line);
}

static void step(session *self)
{
    tt_match *match = self->match;
    bool stands_still = !tt_sim_is_about_to_tick(match->sim);
    int32_t level_run = match->sim->level.run;
    submit_due_lines(self);
    if (stands_still && !tt_level_is_decided(&match->sim->level))
        submit_early_lines(self);
    if (stands_still && !self->file.has_ready)
        make_players_ready(self);
    tt_outside_consult(self->outside);
    tt_match_advance(match);
    show_printed(&match->sim->level);
    self->steps_since_tick =
        stands_still && level_run == match->sim->level.run ? self->steps_since_tick + 1 : 0;
    const tt_batch *batch = &match->applied;
    for (int i = 0; i < batch->commands.count; i++)
        if (batch->commands.items[i].verdict != TT_ACCEPTED && batch->tags.items[i] != TT_UNANSWERED &&
            !tt_talk_awaits_answer(batch->tags.items[i]))
            note_refusal(self, (int)batch->tags.items[i], tt_refusal_of(&batch->commands.items[i]));
}

static ttp_result play(session *self, int64_t tick_limit)
{
    tt_match *match = self->match;
    show_printed(&match->sim->level);
    while (!tt_match_has_run_out(match, tick_limit))
        step(self);
    for (; self->next_line < self->file.lines.count; self->next_line++)
        if (!self->file.lines.items[self->next_line].is_given)
            note_refusal(self, self->next_line,
                         tt_sim_is_over(match->sim) ? tt_verdict_text(TT_REFUSED_LEVEL_IS_OVER)
                                                    : "the run stopped before it");
    return tt_match_finish(match, TT_AT_TICK_LIMIT, &self->call->arena);
}

/* Returns an errno, or 0. */
static int play_and_record(session *self, int64_t tick_limit, const char *path, ttp_result *result)
{
    tt_replay_file file = {.zstd = ttp_or_abort(ZSTD_createCCtx())};
    if (tt_replay_file_open(&file, path)) {
        ttp_seats seats = tt_match_plan_seats(&self->match->plan);
        tt_match_record(self->match, (tt_chunk_sink){tt_replay_file_append, &file}, NULL, seats);
        free(seats.items);
        *result = play(self, tick_limit);
    }
    tt_replay_file_close(&file);
    ZSTD_freeCCtx(file.zstd);
    return file.error;
}

static int play_and_tell(session *self, int64_t tick_limit)
{
    const char *path = tt_option_text(self->call, "--record", NULL);
    ttp_result result = {0};
    int error = path ? play_and_record(self, tick_limit, path, &result) : 0;
    if (error)
        return tt_fail(self->call, "cannot record to %s: %s", path, strerror(error));
    if (!path)
        result = play(self, tick_limit);
    tt_outside_finish(self->outside, &result);
    if (self->call->wants_json) {
        json_t *told = tt_result_json(&result);
        json_object_set(told, "refused", self->refused);
        tt_outside_add_json(self->outside, told);
        tt_print_json(told);
    } else {
        tt_outside_print(self->outside, stderr);
        tt_result_print(&result, stdout);
    }
    return result.error.message ? TT_EXIT_CHECK_FAILED : TT_EXIT_FINE;
}

static int play_with_bots(session *self, int64_t tick_limit, tt_outside_settings settings)
{
    tt_error error;
    self->outside = tt_outside_start(self->match, self->plan, settings, &error);
    if (!self->outside)
        return tt_fail(self->call, "cannot start a bot: %s", error.text);
    int status = play_and_tell(self, tick_limit);
    tt_outside_free(self->outside);
    return status;
}

static int run_game(tt_call *call, const tt_package *package)
{
    ttp_create request = {.seed.value = 1};
    int64_t tick_limit = tt_ticks_in_an_hour(package->game);
    tt_outside_settings settings = {BOT_STEP_MS, BOT_RESERVE_MS, stderr};
    tt_outside_plan plan;
    tt_error error;
    if (!tt_option_match(call, &request) ||
        !tt_option_number(call, "--ticks", 0, TT_MAX_TICKS, &tick_limit) ||
        !tt_option_number(call, "--bot-step-ms", 1, LONGEST_BOT_TIME_MS, &settings.step_ms) ||
        !tt_option_number(call, "--bot-reserve-ms", 0, LONGEST_BOT_TIME_MS, &settings.reserve_ms))
        return TT_EXIT_BAD_INPUT;
    if (!tt_outside_plan_make(&plan, package, &request, &call->arena, &error))
        return tt_fail(call, "%s", error.text);
    plan.match.setup.is_played_once = true;

    session self = {call, tt_match_create(&plan.match), &plan, .refused = json_array()};
    const char *commands = tt_option_text(call, "--commands", NULL);
    ttp_buffer errors = {0};
    int status = commands && !tt_command_file_load(&self.file, commands, package->game, &errors)
                     ? tt_fail_with(call, &errors)
                     : play_with_bots(&self, tick_limit, settings);
    json_decref(self.refused);
    tt_command_file_free(&self.file);
    tt_match_free(self.match);
    return status;
}

static int run(tt_call *call)
{
    tt_package *package = tt_open_game(call, call->operands.items[0]);
    if (!package)
        return TT_EXIT_BAD_INPUT;
    int status = run_game(call, package);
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
        {"--ticks", "N", "stop after this many ticks (default: one game hour)"},
        {"--commands", "FILE", "give the commands in this file of JSON lines"},
        TT_SEAT_OPTION,
        {"--bot", "TEAM=BOT", "seat rush, turtle or 'exec:COMMAND' likewise; may be repeated"},
        {"--bot-step-ms", "N", "an exec: bot's time for each step (default: 1000)"},
        {"--bot-reserve-ms", "N", "what it may overrun that by in all, and start with (default: 10000)"},
        {"--record", "FILE", "write a replay"},
        TT_JSON_OPTION,
    }};
