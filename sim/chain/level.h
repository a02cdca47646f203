/* The chain: level -> team list -> team -> entity, and level -> game mode. Every link also leads up.
 * It holds all the changing state of a match, and no logic. */
#ifndef TT_CHAIN_LEVEL_H
#define TT_CHAIN_LEVEL_H

#include "sim/base/random.h"
#include "sim/base/ranking.h"
#include "sim/chain/command.h"
#include "sim/chain/grid.h"
#include "sim/path/planner.h"

typedef struct tt_level tt_level;
typedef struct tt_team_list tt_team_list;

/* An order that a unit is to carry out. */
typedef struct {
    tt_order order;
    tt_vec goal, place;
    int32_t crowd_radius;
    tt_id target;
    bool closes_round; /* the leg of a patrol that leads back to where it began */
    int32_t next;      /* in a queue: 1 + an index, or 0 */
} tt_task;

/* The queues of all of a team's units, as linked lists. */
typedef struct {
    TT_LIST(tt_task) all;
    int32_t first_free;
    uint64_t digest;
} tt_task_pool;

typedef struct {
    tt_team_list *list;
    const tt_team_rules *rules;
    int32_t index;

    tt_slot_run slots; /* its entities, those that died in this tick among them */
    int32_t living;
    int32_t awaited; /* spawns still to come */
    int32_t *births; /* by type */
    bool has_surrendered;

    tt_random random;
    tt_task_pool tasks;
    tt_planner planner;
    tt_grid grid;              /* its entities with their sight, once they have moved in this tick */
    TT_LIST(tt_grid) lookouts; /* again, those that see far */
    int32_t in_flight;         /* its projectiles */
} tt_team;

struct tt_team_list {
    tt_level *level;
    tt_team items[TT_MAX_TEAMS + 1];
    int count; /* the last is the neutral team */
};

typedef struct {
    tt_outcome outcome;
    tt_reason reason;
    tt_team_set winners;
} tt_result;

typedef struct {
    tt_level *level;
    tt_result result;
} tt_mode;

/* How a body is pushed in this tick. Between ticks it is zero. */
typedef struct {
    tt_vec push;
    int32_t obstacle_radius; /* of the widest body that stands in its way, or 0 */
    int32_t fight_ahead_at;  /* the last tick in which one of those, or one before it, was fighting */
    bool meets_settled_groupmate, meets_loiterer, meets_stranger;
    bool is_touched, is_squeezing, meets_walker;
} tt_contact;

struct tt_level {
    const tt_game *game;
    const tt_level_rules *rules;
    int32_t run; /* from 1 */
    int32_t tick;

    tt_team_list teams;
    tt_mode mode;

    /* Entities are sorted by id, so slots follow from the state and not from its history. The dead keep
     * their slots until the next tick, and newborns wait at the end until they are sorted in. */
    tt_table entities;
    int sorted_count;
    uint64_t roster_digest; /* covers the ids of all births */
    bool has_newborns;      /* in this tick */
    int next_spawn;
    tt_id *named; /* by spawn name */

    tt_built_ground built;
    int building_count;

    tt_table projectiles;
    tt_table events; /* of this step */

    tt_command *commands; /* of this step */
    int command_count;

    /* Scratch space that controllers keep between ticks only to spare the allocator. */
    tt_grid bodies;
    TT_LIST(tt_contact) contacts;
    TT_LIST(int32_t) numbers;
    tt_ranking ranking;
};

/* The level must stay at its address, since links lead up to it. */
void tt_level_init(tt_level *level, const tt_game *game);
void tt_level_free(tt_level *level);

/* Starts the next level run, with the pools emptied and kept. */
void tt_level_reset(tt_level *level, const tt_level_rules *rules, uint64_t seed);

typedef struct {
    tt_event_kind kind;
    int32_t team;
    tt_team_set seen_by;
    tt_vec at;
    int32_t entity, target; /* 1 + a slot, or 0 */
    const tt_weapon *weapon;
    int32_t amount;
} tt_event;

void tt_level_announce(tt_level *level, const tt_event *event);

/* With all buildings on it, seen or not. */
static inline const tt_ground *tt_level_ground(const tt_level *level)
{
    return &level->built.ground;
}

static inline bool tt_level_is_decided(const tt_level *level)
{
    return level->mode.result.outcome != TT_UNFINISHED;
}

/* The teams that had a command with this verb accepted in this step. */
static inline tt_team_set tt_level_teams_that_did(const tt_level *level, tt_verb verb)
{
    tt_team_set teams = 0;
    for (int i = 0; i < level->command_count; i++)
        if (level->commands[i].verb == verb && level->commands[i].verdict == TT_ACCEPTED)
            teams |= tt_team_bit(level->commands[i].team);
    return teams;
}

/* The ticks nearest to a time, and at least one. */
static inline int32_t tt_level_ticks_in(const tt_level *level, int32_t time_ms)
{
    return tt_max(1, (time_ms * level->game->tick_rate + 500) / 1000);
}

#endif
