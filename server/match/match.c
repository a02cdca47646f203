#include "server/match/match.h"

#include "sim/chain/entity.h"

#include <assert.h>
#include <stdlib.h>

/* Bounds the time that one step's commands take, and the size of its record. */
enum { MAX_UNITS_ORDERED_IN_STEP = 500000, COMMAND_AS_UNITS = 4 };

static void consult_bots(tt_match *match)
{
    for (int team = 0; team < match->sim->game->team_count; team++) {
        const ttp_command *command =
            match->bots[team] ? tt_bot_think(match->bots[team], &match->viewpoints[team]->scene) : NULL;
        if (command)
            tt_match_submit(match, team, 0, command, TT_BOT_TAG, &(tt_error){0});
    }
}

tt_match *tt_match_create(const tt_match_plan *plan)
{
    const tt_game *game = plan->package->game;
    tt_match *match = tt_allocate(1, sizeof *match);
    match->plan = *plan;
    match->sim = tt_sim_create(game, plan->seed, plan->level);
    for (int team = 0; team < game->team_count; team++) {
        if (plan->bots[team]) {
            match->bots[team] =
                tt_bot_create(plan->bots[team], tt_digest(plan->seed, game->teams[team].digest));
            tt_match_viewpoint(match, team);
        }
    }
    consult_bots(match);
    return match;
}

static void free_batch(tt_batch *batch)
{
    free(batch->commands.items);
    free(batch->tags.items);
    free(batch->units.items);
}

void tt_match_free(tt_match *match)
{
    if (match->recorder)
        tt_recorder_free(match->recorder);
    for (int team = 0; team < TT_MAX_TEAMS; team++) {
        tt_bot_free(match->bots[team]);
        tt_viewpoint_free(match->viewpoints[team]);
    }
    tt_viewpoint_free(match->picture);
    free_batch(&match->waiting);
    free_batch(&match->applied);
    tt_sim_free(match->sim);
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
    int level = match->plan.level;
    ttp_replay_header header = {.format = TTP_REPLAY_FORMAT,
                                .simulation = TT_SIMULATION_VERSION,
                                .match = id,
                                .seed = match->plan.seed,
                                .level = level == TT_ALL_LEVELS ? NULL : package->game->levels[level].name,
                                .seats = seats,
                                .files = package->files,
                                .content_hash = package->content_hash.text,
                                .game = package->briefing,
                                .tables = package->replay_tables};
    match->recorder = tt_recorder_create(sink, &header, tt_match_viewpoint(match, TT_REPLAY_VIEWER));
}

bool tt_command_is_complete(const ttp_command *command, tt_error *error)
{
    int verb = tt_choose(tt_verb_names(), "command", command->verb, error);
    if (verb == TT_NOT_FOUND)
        return false;
    const tt_verb_rules *needs = tt_verb_rules_of(verb);
    if (needs->takes_units && !ttp_selection_is_given(&command->units))
        return tt_error_set(error, "\"%s\" needs \"units\": \"all\", or a list of at least one", needs->name);
    if (needs->takes_point && !command->to.is_given)
        return tt_error_set(error, "\"%s\" needs \"to\": [x, y]", needs->name);
    if (needs->takes_target && !ttp_unit_is_given(&command->target))
        return tt_error_set(error, "\"%s\" needs a \"target\"", needs->name);
    return true;
}

static tt_id resolve(tt_match *match, int team, const ttp_unit *unit)
{
    return unit->text ? tt_level_resolve(&match->sim->level, unit->text)
                      : tt_view_resolve(tt_match_viewpoint(match, team)->view, unit->handle);
}

/* However large a team is, its first command of a step can be to all of it. */
static bool take_from_budget(tt_match *match, const tt_command *command)
{
    int32_t *spent = &match->waiting.ordered_by[command->team];
    int32_t units =
        command->all_units ? match->sim->level.teams.items[command->team].living : command->unit_count;
    bool fits = units + COMMAND_AS_UNITS <= MAX_UNITS_ORDERED_IN_STEP / match->sim->game->team_count - *spent;
    if (!fits && !(command->all_units && *spent == 0))
        return false;
    *spent += units + COMMAND_AS_UNITS;
    return true;
}

bool tt_match_submit(tt_match *match, int team, int seat, const ttp_command *command, int32_t tag,
                     tt_error *error)
{
    if (!tt_command_is_complete(command, error))
        return false;
    const tt_team_rules *sender = &match->sim->game->teams[team];
    if (seat < 0 || seat >= tt_max(sender->seats, 1))
        return tt_error_set(error, "team \"%s\" has no seat %d", sender->name, seat);
    tt_batch *batch = &match->waiting;
    tt_command queued = {team, seat, .verb = tt_names_find(tt_verb_names(), command->verb),
                         .verdict = TT_REFUSED_LEVEL_IS_OVER};
    const tt_verb_rules *verb = tt_verb_rules_of(queued.verb);
    if (verb->takes_units) {
        queued.is_queued = command->queue;
        queued.all_units = command->units.is_all;
        queued.unit_count = command->units.listed.count;
    }
    if (!take_from_budget(match, &queued))
        return tt_error_set(error, "your team has ordered too many units for one tick");
    for (int i = 0; i < queued.unit_count; i++)
        TT_APPEND(batch->units, resolve(match, team, &command->units.listed.items[i]));
    if (verb->takes_point)
        queued.to = (tt_vec){command->to.x, command->to.y};
    if (verb->takes_target)
        queued.target = resolve(match, team, &command->target);
    TT_APPEND(batch->commands, queued);
    TT_APPEND(batch->tags, tag);
    return true;
}

/* The waiting commands become the applied ones, and the old batch's memory serves the next. */
static tt_batch *close_batch(tt_match *match)
{
    tt_batch *batch = &match->applied, spent = *batch;
    *batch = match->waiting;
    match->waiting = (tt_batch){spent.commands, spent.tags, .units = spent.units};
    match->waiting.commands.count = match->waiting.tags.count = match->waiting.units.count = 0;
    for (int i = 0, first = 0; i < batch->commands.count; first += batch->commands.items[i++].unit_count)
        if (batch->commands.items[i].unit_count > 0)
            batch->commands.items[i].units = batch->units.items + first;
    return batch;
}

void tt_match_advance(tt_match *match)
{
    tt_batch *batch = close_batch(match);
    bool was_over = tt_sim_is_over(match->sim);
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

int64_t tt_match_ticks(const tt_match *match)
{
    /* Every step is a tick, but for those that open a level. */
    return match->sim->step - (match->sim->runs.count - 1);
}
