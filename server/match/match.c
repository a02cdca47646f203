#include "server/match/match.h"

#include "server/match/parameters.h"
#include "server/match/translate.h"
#include "server/util/clock.h"
#include "sim/chain/entity.h"

#include <assert.h>
#include <stdlib.h>

/* Bounds the time that one step's commands take, and the size of its record. */
enum { MAX_UNITS_ORDERED_IN_STEP = 500000, COMMAND_AS_UNITS = 4 };

static void consult_bots(tt_match *match)
{
    for (int i = 0; i < match->bots.count; i++) {
        const tt_seated_bot *seated = &match->bots.items[i];
        tt_bot_commands commands = tt_bot_think(seated->bot, &match->viewpoints[seated->team]->scene);
        for (int command = 0; command < commands.count; command++)
            tt_match_submit(match, seated->team, seated->seat, &commands.items[command], TT_UNANSWERED,
                            &(tt_error){0});
    }
}

static void seat_bots(tt_match *match, int team)
{
    const tt_match_plan *plan = &match->plan;
    for (int seat = 0; seat < TT_MAX_SEATS; seat++) {
        if (!plan->bots[team][seat])
            continue;
        uint64_t seed = tt_digest(plan->setup.seed, plan->package->game->teams[team].digest + seat);
        TT_APPEND(match->bots,
                  (tt_seated_bot){team, seat, tt_bot_create(plan->bots[team][seat], seat, seed)});
        tt_match_viewpoint(match, team);
    }
}

tt_match *tt_match_create(const tt_match_plan *plan)
{
    const tt_game *game = plan->package->game;
    tt_match *match = tt_allocate(1, sizeof *match);
    match->plan = *plan;
    tt_setup *setup = &match->plan.setup;
    setup->cpu_ms = tt_thread_cpu_ms;
    for (int team = 0; team < game->team_count; team++)
        for (int seat = 0; seat < setup->seats[team]; seat++)
            setup->parameters[team][seat] =
                tt_unpack_parameters(plan->parameters[team][seat], &match->parameters);
    match->sim = tt_sim_create(game, setup);
    for (int team = 0; team < game->team_count; team++)
        seat_bots(match, team);
    consult_bots(match);
    return match;
}

static void free_batch(tt_batch *batch)
{
    free(batch->commands.items);
    free(batch->tags.items);
    free(batch->units.items);
    free(batch->arguments.items);
}

void tt_match_free(tt_match *match)
{
    if (match->recorder)
        tt_recorder_free(match->recorder);
    for (int i = 0; i < match->bots.count; i++)
        tt_bot_free(match->bots.items[i].bot);
    free(match->bots.items);
    free(match->past_runs.items);
    for (int team = 0; team < TT_MAX_TEAMS; team++)
        tt_viewpoint_free(match->viewpoints[team]);
    tt_viewpoint_free(match->picture);
    free_batch(&match->waiting);
    free_batch(&match->applied);
    tt_sim_free(match->sim);
    tt_arena_free(&match->parameters);
    free(match);
}

tt_viewpoint *tt_match_viewpoint(tt_match *match, int viewer)
{
    tt_viewpoint **viewpoint = viewer == TT_REPLAY_VIEWER ? &match->picture : &match->viewpoints[viewer];
    if (!*viewpoint) {
        assert(match->sim->step == 0);
        *viewpoint = tt_viewpoint_create(match->plan.package, match->sim, viewer);
    }
    return *viewpoint;
}

void tt_match_record(tt_match *match, tt_chunk_sink sink, const char *id, ttp_seats seats)
{
    const tt_package *package = match->plan.package;
    int level = match->plan.setup.level;
    ttp_replay_header header = {.format = TTP_REPLAY_FORMAT,
                                .simulation = TT_SIMULATION_VERSION,
                                .match = id,
                                .seed = match->plan.setup.seed,
                                .level = level == TT_ALL_LEVELS ? NULL : package->game->levels[level].name,
                                .once = match->plan.setup.is_played_once,
                                .seats = seats,
                                .files = package->files,
                                .content_hash = package->content_hash.text,
                                .game = package->briefing,
                                .tables = package->replay_tables};
    match->recorder = tt_recorder_create(sink, &header, tt_match_viewpoint(match, TT_REPLAY_VIEWER));
}

static tt_id resolve(tt_match *match, int team, const ttp_unit *unit)
{
    return unit->text ? tt_level_resolve(&match->sim->level, unit->text)
                      : tt_view_resolve(tt_match_viewpoint(match, team)->view, unit->handle);
}

/* The spare orders are for 256 units, and for the 64 commands that a client may send in a step. */
static int32_t budget_of_a_seat(const tt_match *match, const tt_team *team)
{
    enum { ORDERS_FOR_EACH_UNIT = 8, SPARE_ORDERS = 256 + 64 * COMMAND_AS_UNITS };
    int32_t share = MAX_UNITS_ORDERED_IN_STEP / match->sim->game->team_count /
                    tt_match_plan_voices(&match->plan, team->index);
    return tt_min(ORDERS_FOR_EACH_UNIT * team->living + SPARE_ORDERS, share);
}

/* However large a team is, a seat's first command of a step can be to all of it. The budget follows from the
 * state between steps, and a replay holds only some of what was submitted, so all that it holds fits again.
 */
static bool take_from_budget(tt_match *match, const tt_command *command)
{
    const tt_team *team = &match->sim->level.teams.items[command->team];
    int32_t *spent = &match->waiting.ordered_by[command->team][command->seat];
    int32_t units = command->all_units ? team->living : command->unit_count;
    bool fits = units + COMMAND_AS_UNITS <= budget_of_a_seat(match, team) - *spent;
    if (!fits && !(command->all_units && *spent == 0))
        return false;
    *spent += units + COMMAND_AS_UNITS;
    return true;
}

static int argument_count(const tt_command *command)
{
    return command->own ? command->own->arguments.count : 0;
}

static void enqueue(tt_match *match, const ttp_command *sent, tt_translation *translation)
{
    tt_batch *batch = &match->waiting;
    tt_command *command = &translation->command;
    for (int i = 0; i < command->unit_count; i++)
        TT_APPEND(batch->units, resolve(match, command->team, &sent->units.listed.items[i]));
    if (tt_rules_of(command).takes_target)
        command->target = resolve(match, command->team, &sent->target);
    for (int i = 0; i < argument_count(command); i++) {
        if (ttp_unit_is_given(&translation->entities[i]))
            translation->arguments[i].id = resolve(match, command->team, &translation->entities[i]);
        TT_APPEND(batch->arguments, translation->arguments[i]);
    }
    TT_APPEND(batch->commands, *command);
}

bool tt_match_submit(tt_match *match, int team, int seat, const ttp_command *command, int64_t tag,
                     tt_error *error)
{
    const tt_game *game = match->sim->game;
    tt_translation queued;
    if (!tt_command_translate(game, command, &queued, error))
        return false;
    if (seat < 0 || seat >= tt_match_plan_voices(&match->plan, team))
        return tt_error_set(error, "team \"%s\" has no seat %d in this match", game->teams[team].name, seat);
    queued.command.team = team;
    queued.command.seat = seat;
    if (!take_from_budget(match, &queued.command))
        return tt_error_set(error, "you have ordered too many units for one tick");
    enqueue(match, command, &queued);
    TT_APPEND(match->waiting.tags, tag);
    return true;
}

void tt_match_drop_waiting(tt_match *match)
{
    tt_batch *batch = &match->waiting;
    *batch = (tt_batch){batch->commands, batch->tags, batch->units, .arguments = batch->arguments};
    batch->commands.count = batch->tags.count = batch->units.count = batch->arguments.count = 0;
}

/* The waiting commands become the applied ones, and the old batch's memory serves the next. */
static tt_batch *close_batch(tt_match *match)
{
    tt_batch *batch = &match->applied, spent = *batch;
    *batch = match->waiting;
    match->waiting = spent;
    tt_match_drop_waiting(match);
    for (int i = 0, units = 0, arguments = 0; i < batch->commands.count; i++) {
        tt_command *command = &batch->commands.items[i];
        command->units = command->unit_count > 0 ? batch->units.items + units : NULL;
        command->arguments = argument_count(command) > 0 ? batch->arguments.items + arguments : NULL;
        units += command->unit_count;
        arguments += argument_count(command);
    }
    return batch;
}

void tt_match_advance(tt_match *match)
{
    tt_batch *batch = close_batch(match);
    bool was_over = tt_sim_is_over(match->sim);
    if (!was_over && tt_stages_are_done(&match->sim->level))
        TT_APPEND(match->past_runs, match->sim->run);
    tt_sim_step(match->sim, batch->commands.items, batch->commands.count);
    if (was_over)
        return;
    for (int team = 0; team < match->sim->game->team_count; team++)
        if (match->viewpoints[team])
            tt_viewpoint_update(match->viewpoints[team]);
    if (match->picture)
        tt_viewpoint_update(match->picture);
    if (match->recorder)
        tt_recorder_add_step(match->recorder, batch->commands.items, batch->commands.count);
    consult_bots(match);
}

const ttp_command *tt_match_rerun(tt_match *match, const ttp_step_record *record, tt_error *error)
{
    const ttp_command *commands = record->commands.items;
    tt_match_drop_waiting(match);
    for (int i = 0; i < record->commands.count; i++) {
        int team = tt_choose_team(match->sim->game, commands[i].team, error);
        if (team == TT_NOT_FOUND ||
            !tt_match_submit(match, team, commands[i].seat, &commands[i], TT_UNANSWERED, error))
            return &commands[i];
    }
    tt_match_advance(match);
    for (int i = 0; i < record->commands.count; i++) {
        if (!tt_was_heard(&match->applied.commands.items[i])) {
            tt_error_set(error, "%s", tt_refusal_of(&match->applied.commands.items[i]));
            return &commands[i];
        }
    }
    return NULL;
}

bool tt_match_has_run_out(const tt_match *match, int64_t tick_limit)
{
    const tt_sim *sim = match->sim;
    return tt_sim_is_over(sim) || (sim->ticks >= tick_limit && !tt_sim_is_decided(sim));
}
