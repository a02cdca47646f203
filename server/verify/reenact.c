#include "server/verify/reenact.h"

#include <stdlib.h>
#include <string.h>

tt_reenactment tt_reenactment_begin(tt_match *match)
{
    match->sim->level.forgives_missing_units = true;
    return (tt_reenactment){match, tt_ticks_in_an_hour(match->sim->game), .level_run = 1};
}

static void advance(tt_reenactment *self)
{
    tt_match_advance(self->match);
    for (int i = 0; i < self->unit_counts.count; i++) {
        const tt_command *command = &self->match->applied.commands.items[i];
        if (tt_was_heard(command))
            self->dropped_units += self->unit_counts.items[i] - command->unit_count;
        else
            self->skipped_commands++;
    }
    self->unit_counts.count = 0;
}

/* Orders for a level that has ended would only crowd out what outlasts it, such as a forfeit. */
static void submit_all(tt_reenactment *self, const ttp_step_record *record)
{
    tt_match *match = self->match;
    tt_error error;
    for (int i = 0; i < record->commands.count; i++) {
        const ttp_command *command = &record->commands.items[i];
        bool is_too_late = tt_level_is_decided(&match->sim->level) && ttp_selection_is_given(&command->units);
        int team = is_too_late ? TT_NOT_FOUND : tt_choose_team(match->sim->game, command->team, &error);
        if (team != TT_NOT_FOUND &&
            tt_match_submit(match, team, command->seat, command, TT_UNANSWERED, &error))
            TT_APPEND(self->unit_counts, command->units.listed.count);
        else
            self->skipped_commands++;
    }
}

static bool is_level_done(const tt_sim *sim)
{
    return tt_stages_are_done(&sim->level);
}

/* Without commands. Returns false when the overtime is used up. */
static bool play_until(tt_reenactment *self, bool (*is_there)(const tt_sim *sim))
{
    const tt_sim *sim = self->match->sim;
    while (!is_there(sim) && (self->overtime > 0 || !tt_sim_is_about_to_tick(sim))) {
        self->overtime -= tt_sim_is_about_to_tick(sim);
        advance(self);
    }
    return is_there(sim);
}

static bool waits_for_no_stage(const tt_sim *sim)
{
    return tt_sim_is_about_to_tick(sim) || tt_level_is_decided(&sim->level);
}

/* Brings the match to where it can take the record's step, and returns whether it has such a step. */
static bool line_up(tt_reenactment *self, const ttp_replay *replay)
{
    const tt_sim *sim = self->match->sim;
    if (replay->record.level_run != self->level_run)
        return play_until(self, is_level_done);
    if (replay->is_new_tick)
        return play_until(self, waits_for_no_stage) && tt_sim_is_about_to_tick(sim);
    return !tt_sim_is_about_to_tick(sim) && !is_level_done(sim);
}

void tt_reenact(tt_reenactment *self, const ttp_replay *replay)
{
    const ttp_step_record *record = &replay->record;
    if (record->step == 0)
        return;
    bool is_left_behind = self->match->sim->level.run != self->level_run;
    bool takes_step = !is_left_behind && line_up(self, replay);
    self->level_run = record->level_run;
    if (is_left_behind)
        self->skipped_commands += record->commands.count;
    else
        submit_all(self, record);
    if (takes_step)
        advance(self);
}

static bool was_decided(const ttp_replay *replay)
{
    const char *outcome = replay->result.overall.outcome;
    return strcmp(outcome, "unfinished") != 0 && strcmp(outcome, "aborted") != 0;
}

ttp_result tt_reenactment_finish(tt_reenactment *self, const ttp_replay *replay, tt_arena *arena)
{
    bool has_result = replay->status == TTP_REPLAY_ENDED;
    if (has_result && (was_decided(replay) || tt_sim_is_decided(self->match->sim)))
        play_until(self, tt_sim_is_over);
    self->skipped_commands += self->unit_counts.count;
    free(self->unit_counts.items);
    return tt_match_finish(self->match,
                           has_result ? tt_interruption_claimed_by(&replay->result, arena) : TT_AT_TICK_LIMIT,
                           arena);
}
