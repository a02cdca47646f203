#include "sim/stage/sim.h"

#include "sim/chain/hash.h"

#include <stdlib.h>

static void open_next_level(tt_sim *sim)
{
    const tt_level_rules *rules = &sim->game->levels[sim->next_level++];
    tt_level_reset(&sim->level, rules, sim->seed);
    tt_stages_push(&sim->stages, tt_play_stage(), &sim->level);
    TT_APPEND(sim->runs, (tt_level_run){.rules = rules, .hash = tt_level_hash(&sim->level)});
}

tt_sim *tt_sim_create(const tt_game *game, uint64_t seed, int level)
{
    tt_sim *sim = tt_allocate(1, sizeof *sim);
    sim->game = game;
    sim->seed = seed;
    sim->next_level = level == TT_ALL_LEVELS ? 0 : level;
    sim->end_level = level == TT_ALL_LEVELS ? game->level_count : level + 1;
    tt_level_init(&sim->level, game);
    open_next_level(sim);
    return sim;
}

void tt_sim_free(tt_sim *sim)
{
    tt_level_free(&sim->level);
    free(sim->runs.items);
    free(sim);
}

static void run_stage(tt_sim *sim, tt_command *commands, int command_count)
{
    tt_level *level = &sim->level;
    level->events.count = 0;
    level->entities.was_rearranged = level->projectiles.was_rearranged = false;
    level->commands = commands;
    level->command_count = command_count;
    tt_stages_run(&sim->stages, level);
    level->commands = NULL;
    level->command_count = 0;

    tt_level_run *run = tt_sim_run(sim);
    run->unit_ticks += (int64_t)level->entities.count * (level->tick - run->ticks);
    run->ticks = level->tick;
    run->result = level->mode.result;
    run->hash = tt_level_hash(level);
    if (tt_level_is_decided(level) && sim->next_level == sim->end_level)
        tt_stages_pop(&sim->stages);
}

void tt_sim_step(tt_sim *sim, tt_command *commands, int command_count)
{
    for (int i = 0; i < command_count; i++)
        commands[i].verdict = TT_REFUSED_LEVEL_IS_OVER;
    if (tt_sim_is_over(sim))
        return;
    sim->step++;
    if (tt_level_is_decided(&sim->level)) {
        tt_stages_pop(&sim->stages);
        open_next_level(sim);
    } else {
        run_stage(sim, commands, command_count);
    }
}
