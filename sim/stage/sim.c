#include "sim/stage/sim.h"

#include "sim/chain/hash.h"
#include "sim/chain/team.h"
#include "sim/control/controllers.h"
#include "sim/script/script.h"

#include <stdlib.h>

bool tt_refuse_seat(const tt_team_rules *team, tt_error *error)
{
    return tt_error_set(error, "team \"%s\" has room for %d seat%s, and is given more", team->name,
                        team->max_seats, team->max_seats == 1 ? "" : "s");
}

static void open_next_level(tt_sim *sim)
{
    tt_level *level = &sim->level;
    TT_EACH_TEAM_IN (team, level, sim->game->sequence == TT_CAMPAIGN && !sim->run.is_retried ? ~0 : 0)
        team->earlier_score = tt_add_capped(team->earlier_score, team->score);
    sim->run = (tt_level_run){.rules = &sim->game->levels[sim->sequence.next]};
    tt_level_reset(level, sim->run.rules, sim->seed);
    tt_script_open(level);
    tt_stages_open(level);
}

tt_sim *tt_sim_create(const tt_game *game, const tt_setup *setup)
{
    tt_sim *sim = tt_allocate(1, sizeof *sim);
    sim->game = game;
    sim->seed = setup->seed;
    sim->sequence = tt_sequence_begin(game, setup->level, setup->is_played_once);
    tt_level_init(&sim->level, game, setup->seats);
    sim->level.cpu_ms = setup->cpu_ms;
    sim->level.embedder = setup->embedder;
    TT_EACH_TEAM (team, &sim->level) {
        for (int seat = 0; seat < team->player_count; seat++) {
            const tt_parameter *parameters = setup->parameters[team->index][seat];
            team->players[seat] = (tt_player){parameters, .conditions = tt_conditions_met(game, parameters)};
        }
    }
    open_next_level(sim);
    sim->run.hash = tt_level_hash(&sim->level);
    return sim;
}

void tt_sim_free(tt_sim *sim)
{
    tt_script_close(&sim->level);
    tt_level_free(&sim->level);
    free(sim);
}

static void count_tick(tt_sim *sim)
{
    const tt_level *level = &sim->level;
    tt_level_run *run = &sim->run;
    sim->ticks++;
    run->ticks = level->tick;
    run->unit_ticks += level->entities.count;
    run->result = level->mode.result;
    for (int team = 0; team < sim->game->team_count; team++)
        run->scores[team] = level->teams.items[team].score;
    if (tt_level_is_decided(level)) {
        tt_sequence_advance(&sim->sequence, sim->game, level->run, &run->result);
        run->is_retried = sim->sequence.tries > 0;
    }
}

static void advance(tt_sim *sim)
{
    tt_level *level = &sim->level;
    if (tt_stages_are_done(level)) {
        tt_control_commands(level); /* a key that is let go between levels must not stay held */
        open_next_level(sim);
        return;
    }
    tt_stages_run(level);
    if (level->tick > sim->run.ticks)
        count_tick(sim);
    if (tt_stages_are_done(level) && tt_sim_is_decided(sim))
        level->mode.depth = 0;
}

void tt_sim_step(tt_sim *sim, tt_command *commands, int command_count)
{
    for (int i = 0; i < command_count; i++)
        commands[i].verdict = TT_REFUSED_LEVEL_IS_OVER;
    if (tt_sim_is_over(sim))
        return;
    tt_level *level = &sim->level;
    sim->step++;
    level->events.count = level->printed.count = 0;
    level->entities.was_rearranged = level->projectiles.was_rearranged = false;
    level->commands = commands;
    level->command_count = command_count;
    advance(sim);
    level->commands = NULL;
    level->command_count = 0;
    sim->run.hash = tt_level_hash(level);
}
