#include "sim/chain/level.h"

#include "sim/chain/team.h"

#include <stdlib.h>
#include <string.h>

void tt_level_init(tt_level *level, const tt_game *game)
{
    *level = (tt_level){.game = game, .teams = {.level = level, .count = game->team_count + 1}};
    level->mode.level = level;
    for (int index = 0; index < level->teams.count; index++)
        level->teams.items[index] = (tt_team){.list = &level->teams,
                                              .rules = &game->teams[index],
                                              .index = index,
                                              .births = tt_allocate(game->type_count, sizeof(int32_t))};
    level->named = tt_allocate(game->spawn_name_count, sizeof *level->named);
    tt_table_init(&level->entities, TT_ENTITIES);
    tt_table_init(&level->projectiles, TT_PROJECTILES);
    tt_table_init(&level->events, TT_EVENTS);
}

void tt_level_free(tt_level *level)
{
    TT_EACH_TEAM (team, level) {
        free(team->births);
        free(team->tasks.all.items);
        tt_planner_free(&team->planner);
        tt_grid_free(&team->grid);
        for (int i = 0; i < team->lookouts.capacity; i++)
            tt_grid_free(&team->lookouts.items[i]);
        free(team->lookouts.items);
    }
    free(level->named);
    free(level->built.words.items);
    tt_table_free(&level->entities);
    tt_table_free(&level->projectiles);
    tt_table_free(&level->events);
    tt_grid_free(&level->bodies);
    free(level->contacts.items);
    free(level->numbers.items);
    tt_ranking_free(&level->ranking);
}

static void reset_team(tt_team *team, uint64_t seed)
{
    const tt_level *level = tt_team_level(team);
    team->slots = (tt_slot_run){0};
    team->living = team->awaited = team->in_flight = 0;
    memset(team->births, 0, level->game->type_count * sizeof *team->births);
    team->has_surrendered = false;
    team->tasks.all.count = team->tasks.first_free = 0;
    team->tasks.digest = 0;
    team->random.state = tt_digest(tt_digest(seed, level->run), team->rules->digest);
    tt_planner_reset(&team->planner, level->rules->terrain);
}

void tt_level_reset(tt_level *level, const tt_level_rules *rules, uint64_t seed)
{
    level->rules = rules;
    level->run++;
    level->tick = 0;
    level->mode.result = (tt_result){0};
    level->entities.count = level->projectiles.count = level->events.count = 0;
    level->sorted_count = level->next_spawn = 0;
    level->roster_digest = 0;
    level->building_count = 0;
    tt_built_ground_reset(&level->built, &rules->terrain->ground);
    memset(level->named, 0, level->game->spawn_name_count * sizeof *level->named);
    TT_EACH_TEAM (team, level)
        reset_team(team, seed);
    for (int i = 0; i < rules->spawn_count; i++)
        level->teams.items[rules->spawns[i].team].awaited++;
}

void tt_level_announce(tt_level *level, const tt_event *event)
{
    tt_table *events = &level->events;
    int32_t slot = tt_table_append(events);
    events->columns[TT_TEAM][slot] = event->team;
    events->columns[TT_SEEN_BY][slot] = event->seen_by;
    tt_table_set_vec(events, TT_X, slot, event->at);
    events->columns[TT_EVENT_KIND][slot] = event->kind;
    events->columns[TT_EVENT_ENTITY][slot] = event->entity;
    events->columns[TT_EVENT_TARGET][slot] = event->target;
    events->columns[TT_EVENT_WEAPON][slot] = tt_weapon_number(level->game, event->weapon);
    events->columns[TT_EVENT_AMOUNT][slot] = event->amount;
}
