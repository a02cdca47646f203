#include "sim/chain/level.h"

#include "sim/chain/team.h"

#include <stdlib.h>
#include <string.h>

/* A sway is a whole number for each tick, so over a longer beat it could not make a little room. */
enum { BEAT_MS = 250, LONGEST_BEAT = 8 };

static void init_team(tt_level *level, int index, int32_t seats)
{
    const tt_game *game = level->game;
    level->players |= seats > 0 ? tt_team_bit(index) : 0;
    level->teams.items[index] = (tt_team){.list = &level->teams,
                                          .rules = &game->teams[index],
                                          .index = index,
                                          .births = tt_allocate(game->type_count, sizeof(int32_t)),
                                          .players = tt_allocate(seats, sizeof(tt_player)),
                                          .player_count = seats,
                                          .objectives = tt_allocate(game->most_rules, sizeof(tt_objective)),
                                          .economy.finished = tt_allocate(game->type_count, sizeof(int32_t))};
}

void tt_level_init(tt_level *level, const tt_game *game, const int32_t *seats)
{
    *level = (tt_level){.game = game, .teams = {.level = level, .count = game->team_count + 1}};
    level->mode.level = level;
    level->beat = tt_min(tt_level_ticks_in(level, BEAT_MS), LONGEST_BEAT);
    for (int index = 0; index < level->teams.count; index++)
        init_team(level, index, index < game->team_count ? seats[index] : 0);
    level->named = tt_allocate(game->spawn_name_count, sizeof *level->named);
    tt_table_init(&level->entities, &game->layouts[TT_ENTITIES]);
    tt_table_init(&level->projectiles, &game->layouts[TT_PROJECTILES]);
    tt_table_init(&level->events, &game->layouts[TT_EVENTS]);
}

void tt_level_free(tt_level *level)
{
    TT_EACH_TEAM (team, level) {
        free(team->births);
        free(team->players);
        free(team->objectives);
        free(team->economy.finished);
        free(team->economy.jobs.items);
        free(team->tasks.all.items);
        tt_planner_free(&team->planner);
        tt_grid_free(&team->grid);
        tt_grids_free(&team->lookouts);
        tt_grids_free(&team->tiers);
    }
    free(level->type_runs.items);
    free(level->arrivals.items);
    free(level->named);
    free(level->printed.items);
    tt_arena_free(&level->fault.arena);
    free(level->built.words.items);
    tt_table_free(&level->entities);
    tt_table_free(&level->projectiles);
    tt_table_free(&level->events);
    tt_grid_free(&level->bodies);
    free(level->stances.items);
    free(level->cell_stances.items);
    free(level->contacts.items);
    free(level->touched.items);
    free(level->numbers.items);
    free(level->sifted.items);
    tt_ranking_free(&level->ranking);
}

static tt_amounts first_stock(const tt_team *team)
{
    const tt_level_rules *rules = tt_team_level(team)->rules;
    tt_amounts stock = rules->resources;
    for (int i = 0; i < rules->bonus_count; i++) {
        if (!tt_team_has_seat_that_meets(team, &rules->bonuses[i].when))
            continue;
        for (int resource = 0; resource < TT_MAX_RESOURCES; resource++)
            stock.of[resource] = tt_add_capped(stock.of[resource], rules->bonuses[i].resources.of[resource]);
    }
    return stock;
}

static void reset_economy(tt_economy *economy, const tt_level *level)
{
    economy->gathered = economy->supply_used = economy->supply_provided = economy->jobs.count = 0;
    memset(economy->finished, 0, level->game->type_count * sizeof *economy->finished);
}

static tt_standing first_fate(const tt_team *team)
{
    if (team->has_forfeited)
        return TT_FORFEITED;
    return team->rules->max_seats > 0 && team->player_count == 0 ? TT_ABSENT : TT_PLAYING;
}

static void reset_own_fields(const tt_level *level, tt_holder holder, int32_t *values)
{
    tt_variables fields = level->game->fields[holder];
    for (int i = 0; i < fields.count; i++)
        if (level->run == 1 || !fields.items[i].is_lasting)
            values[i] = fields.items[i].initial;
}

static void reset_team(tt_team *team)
{
    const tt_level *level = tt_team_level(team);
    team->slots = (tt_slot_run){0};
    team->living = team->awaited = team->gone = team->vital = team->in_flight = team->score = 0;
    memset(team->births, 0, level->game->type_count * sizeof *team->births);
    team->fate = first_fate(team);
    team->recent_verbs = 0;
    team->endures = false;
    reset_own_fields(level, TT_OF_TEAMS, team->own);
    for (int seat = 0; seat < team->player_count; seat++)
        team->players[seat].avatar = (struct tt_avatar){0};
    memset(team->objectives, 0, level->game->most_rules * sizeof *team->objectives);
    reset_economy(&team->economy, level);
    team->economy.stock = first_stock(team);
    team->tasks.all.count = team->tasks.first_free = 0;
    team->tasks.digest = 0;
    team->random.state = tt_digest(level->luck, team->rules->digest);
    tt_planner_reset(&team->planner, level->rules->terrain);
}

void tt_level_reset(tt_level *level, const tt_level_rules *rules, uint64_t seed)
{
    level->rules = rules;
    level->run++;
    level->tick = 0;
    level->luck = tt_digest(seed, level->run);
    level->mode = (tt_mode){.level = level};
    level->entities.rare_in_use = 0;
    level->entities.count = level->projectiles.count = level->events.count = 0;
    level->sorted_count = level->type_runs.count = level->next_spawn = level->arrivals.count = 0;
    level->roster_digest = level->draws = 0;
    reset_own_fields(level, TT_OF_THE_LEVEL, level->own);
    level->building_count = 0;
    tt_built_ground_reset(&level->built, &rules->terrain->ground);
    memset(level->named, 0, level->game->spawn_name_count * sizeof *level->named);
    TT_EACH_TEAM (team, level)
        reset_team(team);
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
