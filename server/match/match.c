#include "server/match/match.h"

#include "server/match/parameters.h"
#include "server/match/translate.h"
#include "server/util/clock.h"
#include "sim/chain/entity.h"

#include <assert.h>
#include <stdlib.h>

static void consult_bots(tt_match *match)
{
    for (int i = 0; i < match->bots.count; i++) {
        const tt_seated_bot *seated = &match->bots.items[i];
        if (match->sim->step < seated->first_step)
            continue;
        if (match->sim->step == seated->first_step && seated->first_step > 0)
            tt_match_let_go_of_keys(match, seated->team, seated->seat);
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
        const tt_team_rules *rules = &plan->package->game->teams[team];
        uint64_t seed = tt_digest(plan->setup.seed, rules->digest + seat);
        TT_APPEND(match->bots, (tt_seated_bot){team, seat, tt_bot_create(plan->bots[team][seat], seat, seed),
                                               tt_handover_step(&plan->fork, rules->name, seat)});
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
    tt_batch_free(&match->waiting);
    tt_batch_free(&match->applied);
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
                                .tables = package->replay_tables,
                                .fork = match->plan.fork};
    match->recorder = tt_recorder_create(sink, &header, tt_match_viewpoint(match, TT_REPLAY_VIEWER));
}

static tt_id resolve(tt_match *match, int team, const ttp_unit *unit)
{
    return unit->text ? tt_level_resolve(&match->sim->level, unit->text)
                      : tt_view_resolve(tt_match_viewpoint(match, team)->view, unit->handle);
}

static void resolve_all(tt_match *match, const ttp_command *sent, tt_translation *translation)
{
    tt_command *command = &translation->draft.command;
    for (int i = 0; i < command->unit_count; i++)
        TT_APPEND(match->waiting.units, resolve(match, command->team, &sent->units.listed.items[i]));
    if (tt_rules_of(command).takes_target)
        command->target = resolve(match, command->team, &sent->target);
    for (int i = 0; command->own && i < command->own->arguments.count; i++)
        if (ttp_unit_is_given(&translation->entities[i]))
            translation->draft.arguments[i].id = resolve(match, command->team, &translation->entities[i]);
}

bool tt_match_submit(tt_match *match, int team, int seat, const ttp_command *command, int64_t tag,
                     tt_error *error)
{
    tt_translation queued;
    if (!tt_command_translate(match->sim->game, command, &queued, error))
        return false;
    queued.draft.command.team = team;
    queued.draft.command.seat = seat;
    if (!tt_batch_admit(&match->waiting, &match->sim->level, &queued.draft.command, error))
        return false;
    resolve_all(match, command, &queued);
    tt_batch_add(&match->waiting, &queued.draft, tag);
    return true;
}

void tt_match_let_go_of_keys(tt_match *match, int team, int seat)
{
    static const char *const verbs[] = {"steer", "fire"};
    for (int i = 0; (match->sim->game->traits & TT_IS_STEERED) && i < TT_COUNT_OF(verbs); i++)
        tt_match_submit(match, team, seat, &(ttp_command){.verb = verbs[i], .direction.is_given = true},
                        TT_UNANSWERED, &(tt_error){0});
}

void tt_match_drop_waiting(tt_match *match)
{
    tt_batch_clear(&match->waiting);
}

void tt_match_advance(tt_match *match)
{
    tt_batch *batch = &match->applied;
    tt_batch_close(&match->waiting, batch);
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

bool tt_match_retrace(tt_match *match, const ttp_step_record *record, tt_error *error)
{
    if (record->step > 0 && tt_match_rerun(match, record, error))
        return false;
    return tt_sim_hash(match->sim) == record->hash || tt_error_set(error, "the hash is another");
}

bool tt_match_has_run_out(const tt_match *match, int64_t tick_limit)
{
    const tt_sim *sim = match->sim;
    return tt_sim_is_over(sim) || (sim->ticks >= tick_limit && !tt_sim_is_decided(sim));
}
