#include "server/cli/local_match.h"

#include "server/match/result.h"
#include "server/match/talk.h"
#include "server/util/files.h"

#include <assert.h>
#include <stdlib.h>

enum { BOT_STEP_MS = 1000, BOT_RESERVE_MS = 10000, LONGEST_BOT_TIME_MS = 24 * 3600 * 1000 };

typedef struct {
    tt_local_match *local;
    tt_match *match;
    const tt_command_file *file;
    bool *is_given; /* to the match, by line */
    int next_line;
} session;

bool tt_local_terms_read(tt_local_terms *terms, const tt_call *call, const tt_game *game)
{
    *terms = (tt_local_terms){tt_ticks_in_an_hour(game), BOT_STEP_MS, BOT_RESERVE_MS,
                              .file_path = tt_option_text(call, "--commands", NULL),
                              .logs_refusals = !call->wants_json};
    if (!tt_option_number(call, "--ticks", 0, TT_MAX_TICKS, &terms->tick_limit) ||
        !tt_option_number(call, "--bot-step-ms", 1, LONGEST_BOT_TIME_MS, &terms->bot_step_ms) ||
        !tt_option_number(call, "--bot-reserve-ms", 0, LONGEST_BOT_TIME_MS, &terms->bot_reserve_ms))
        return false;
    ttp_buffer errors = {0};
    if (!terms->file_path || tt_command_file_load(&terms->file, terms->file_path, game, &errors))
        return true;
    tt_fail_with(call, &errors);
    return false;
}

void tt_local_terms_free(tt_local_terms *terms)
{
    tt_command_file_free(&terms->file);
}

bool tt_local_record(tt_replay_file *file, tt_match *match, const char *path)
{
    *file = (tt_replay_file){.zstd = ttp_or_abort(ZSTD_createCCtx())};
    tt_make_folders_above(path);
    if (!tt_replay_file_open(file, path))
        return false;
    ttp_seats seats = tt_match_plan_seats(&match->plan);
    tt_match_record(match, (tt_chunk_sink){tt_replay_file_append, file}, NULL, seats);
    free(seats.items);
    return true;
}

bool tt_local_record_close(tt_replay_file *file)
{
    ZSTD_freeCCtx(file->zstd);
    return tt_replay_file_close(file);
}

static void note_refusal(session *self, int index, const char *reason)
{
    const tt_local_match *local = self->local;
    assert(index >= 0 && index < self->file->lines.count);
    const tt_timed_command *line = &self->file->lines.items[index];
    json_array_append_new(local->refused,
                          json_pack("{si si si ss ss ss}", "line", line->line, "level_run", line->level_run,
                                    "tick", line->tick, "team", line->command.team, "do", line->command.verb,
                                    "reason", reason));
    if (local->terms->logs_refusals)
        tt_say(local->log, "%s:%d: \"%s\" at tick %d was refused: %s", local->terms->file_path, line->line,
               line->command.verb, line->tick, reason);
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
    return tt_sim_is_about_to_tick(sim) ? -1 : line->delay - self->local->steps_since_tick - 1;
}

static void submit(session *self, int index)
{
    const tt_timed_command *line = &self->file->lines.items[index];
    tt_error error;
    self->is_given[index] = true;
    if (!tt_match_submit(self->match, line->team, line->command.seat, &line->command, index, &error))
        note_refusal(self, index, error.text);
}

static void submit_due_lines(session *self)
{
    for (; self->next_line < self->file->lines.count; self->next_line++) {
        const tt_timed_command *line = &self->file->lines.items[self->next_line];
        bool is_in_this_level = line->level_run == self->match->sim->level.run;
        int64_t wait = self->is_given[self->next_line] ? 0 : time_until(self, line);
        if (wait > 0)
            break;
        if (wait < 0)
            note_refusal(self, self->next_line,
                         is_in_this_level ? "play went on before it"
                                          : tt_verdict_text(TT_REFUSED_LEVEL_IS_OVER));
        else if (!self->is_given[self->next_line])
            submit(self, self->next_line);
    }
}

/* A command that lets play go on would wait in vain for its tick. */
static void submit_early_lines(session *self)
{
    const tt_level *level = &self->match->sim->level;
    for (int i = self->next_line; i < self->file->lines.count; i++) {
        const tt_timed_command *line = &self->file->lines.items[i];
        if (line->level_run != level->run || line->tick != level->tick + 1 || line->delay > 0)
            break;
        if (!self->is_given[i] && line->may_come_early)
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
                !self->local->plan->commands[team][seat])
                tt_match_submit(match, team, seat, &(ttp_command){.verb = "ready"}, TT_UNANSWERED,
                                &(tt_error){0});
}

static void show_printed(const session *self)
{
    const tt_level *level = &self->match->sim->level;
    TT_EACH_PRINTED (line, level)
        tt_say(self->local->log, "tick %d: %s", level->tick, line);
}

static void step(session *self)
{
    tt_match *match = self->match;
    bool stands_still = !tt_sim_is_about_to_tick(match->sim);
    int32_t level_run = match->sim->level.run;
    submit_due_lines(self);
    if (stands_still && !tt_level_is_decided(&match->sim->level))
        submit_early_lines(self);
    if (stands_still && !self->file->has_ready)
        make_players_ready(self);
    tt_outside_consult(self->local->outside);
    tt_match_advance(match);
    if (self->local->journal)
        tt_journal_note(self->local->journal, match);
    show_printed(self);
    self->local->steps_since_tick =
        stands_still && level_run == match->sim->level.run ? self->local->steps_since_tick + 1 : 0;
    const tt_batch *batch = &match->applied;
    for (int i = 0; i < batch->commands.count; i++)
        if (batch->commands.items[i].verdict != TT_ACCEPTED && batch->tags.items[i] != TT_UNANSWERED &&
            !tt_talk_awaits_answer(batch->tags.items[i]))
            note_refusal(self, (int)batch->tags.items[i], tt_refusal_of(&batch->commands.items[i]));
}

static void refuse_late_lines(session *self)
{
    for (int i = self->next_line; i < self->file->lines.count; i++)
        if (!self->is_given[i])
            note_refusal(self, i,
                         tt_sim_is_over(self->match->sim) ? tt_verdict_text(TT_REFUSED_LEVEL_IS_OVER)
                                                          : "the run stopped before it");
}

static void play(tt_local_match *local)
{
    const tt_command_file *file = &local->terms->file;
    session self = {local, local->match, file, .is_given = tt_allocate(file->lines.count, sizeof(bool))};
    show_printed(&self);
    while (!tt_match_has_run_out(local->match, local->terms->tick_limit))
        step(&self);
    refuse_late_lines(&self);
    free(self.is_given);
}

bool tt_local_match_play(tt_local_match *local, tt_error *error)
{
    tt_outside_settings settings = {local->terms->bot_step_ms, local->terms->bot_reserve_ms, local->log};
    local->outside = tt_outside_start(local->match, local->plan, settings, error);
    if (!local->outside)
        return false;
    local->refused = json_array();
    play(local);
    local->result = tt_match_finish(local->match, TT_AT_TICK_LIMIT, &local->arena);
    tt_outside_finish(local->outside, &local->result);
    return true;
}

void tt_local_match_free(tt_local_match *local)
{
    if (local->outside)
        tt_outside_free(local->outside);
    json_decref(local->refused);
    tt_arena_free(&local->arena);
}

int tt_local_match_tell(const tt_local_match *local, const tt_call *call)
{
    if (call->wants_json) {
        json_t *told = tt_result_json(&local->result);
        json_object_set(told, "refused", local->refused);
        if (local->record_path)
            json_object_set_new(told, "replay", tt_json_text(local->record_path));
        tt_outside_add_json(local->outside, told);
        tt_print_json(told);
    } else {
        tt_outside_print(local->outside, stderr);
        tt_result_print(&local->result, stdout);
    }
    return local->result.error.message ? TT_EXIT_CHECK_FAILED : TT_EXIT_FINE;
}
