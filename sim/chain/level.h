/* The chain: level -> team list -> team -> entity, and level -> game mode. Every link also leads up.
 * It holds all the changing state of a match, and no logic. */
#ifndef TT_CHAIN_LEVEL_H
#define TT_CHAIN_LEVEL_H

#include "sim/base/random.h"
#include "sim/base/ranking.h"
#include "sim/chain/command.h"
#include "sim/chain/economy.h"
#include "sim/chain/embedder.h"
#include "sim/chain/fault.h"
#include "sim/chain/grid.h"
#include "sim/chain/mode.h"
#include "sim/chain/parameter.h"
#include "sim/path/planner.h"

#include <string.h>

typedef struct tt_team_list tt_team_list;
typedef struct tt_script tt_script;

/* The processor time that the calling thread has used. It serves only to stop a script that stalls. */
typedef int64_t tt_cpu_clock(void);

/* An order that a unit is to carry out. */
typedef struct {
    tt_order order;
    tt_vec goal, place;
    int32_t crowd_radius;
    tt_id target;
    int32_t blueprint; /* 1 + the type to build, or 0 */
    bool closes_round; /* the leg of a patrol that leads back to where it began */
    int32_t next;      /* in a queue: 1 + an index, or 0 */
} tt_task;

/* The queues of all of a team's units, as linked lists. */
typedef struct {
    TT_LIST(tt_task) all;
    int32_t first_free;
    uint64_t digest;
} tt_task_pool;

/* Whoever sits in a seat. */
typedef struct {
    const tt_parameter *parameters; /* or NULL */
    tt_condition_set conditions;    /* that those meet */
    bool is_ready;
    int32_t pauses_used;
    tt_vec heading, aim; /* as last commanded; zero for none */

    /* What belongs to one level run. */
    struct tt_avatar {
        tt_id id;
        int32_t lives, respawns_at;
        const tt_weapon *weapon; /* from a pickup */
        int32_t weapon_ends_at;  /* or 0 */
    } avatar;
} tt_player;

/* How a team stands with a victory rule. */
typedef struct {
    bool is_asked;
    tt_rule_state state;
    int32_t progress, goal;
    int32_t held;       /* ticks, for a zone */
    int32_t settled_at; /* the tick from which it counts as met or failed, or 0 */
} tt_objective;

typedef struct {
    tt_team_list *list;
    const tt_team_rules *rules;
    int32_t index;

    tt_slot_run slots; /* its entities, those that died in this tick among them */
    int32_t living;
    int32_t awaited; /* spawns still to come */
    int32_t gone;
    int32_t vital;         /* of the living and the awaited, those that keep it in the game */
    bool endures;          /* it is in the game without them, and `vital` counts that as one more */
    int32_t *births;       /* by type */
    tt_standing fate;      /* TT_PLAYING, unless it is absent, has given up or is defeated */
    bool has_forfeited;    /* for the rest of the match */
    tt_reason cause;       /* of that forfeit, if it has one */
    uint32_t recent_verbs; /* a bit for each that was accepted since the last tick ended */

    tt_player *players;
    int player_count;
    int32_t score, earlier_score; /* in this level run, and carried over to it */
    tt_objective *objectives;     /* by rule */
    tt_economy economy;
    int32_t own[TT_MAX_OWN_FIELDS];
    uint64_t digest; /* covers its players, score, objectives and economy */

    tt_random random;
    tt_task_pool tasks;
    tt_planner planner;
    tt_grid grid;      /* its entities with their sight, once they have moved in this tick */
    tt_grids lookouts; /* again, those that see far */
    tt_grids tiers;    /* all again, if some are wide and some not */
    int32_t in_flight; /* its projectiles */
} tt_team;

struct tt_team_list {
    tt_level *level;
    tt_team items[TT_MAX_TEAMS + 1];
    int count; /* the last is the neutral team */
};

typedef enum { TT_AWAITED, TT_ON_THE_FIELD, TT_DIED, TT_LEFT, TT_NEVER_CAME } tt_whereabouts;

/* The unit that bears a spawn name. */
typedef struct {
    tt_id id;
    tt_whereabouts whereabouts;
} tt_namesake;

/* A unit that play has brought about: a drop, or one that comes back. */
typedef struct {
    tt_spawn spawn;
    int32_t origin, lives; /* as its fields will have them */
} tt_arrival;

/* How a body is pushed in this tick. Between ticks it is zero. */
typedef struct {
    tt_vec push, room;       /* to give way by at once, and by the next beat */
    tt_vec rebound;          /* straight off the strangers who do not yield to it */
    int32_t turn;            /* the way that it slides round one of those */
    int32_t bars;            /* how many it touches that it may not slip between */
    int32_t obstacle_radius; /* of the widest body that stands in its way, or 0 */
    int32_t fight_ahead_at;  /* the last tick in which one of those, or one before it, was fighting */
    bool meets_settled_groupmate, meets_loiterer, meets_stranger;
    bool has_stepped_in; /* towards a body that stands, even if it has got past the middle */
    bool is_squeezing, meets_walker;
} tt_contact;

struct tt_level {
    const tt_game *game;
    const tt_level_rules *rules;
    int32_t run; /* from 1 */
    int32_t tick;
    int32_t beat; /* the ticks from one beat to the next, on which teammates make room for each other */
    bool is_on_beat;
    uint64_t luck; /* seeds what is left to chance and belongs to no team */

    tt_team_set players; /* the teams in which someone sits */
    tt_team_list teams;
    tt_mode mode;
    int32_t own[TT_MAX_OWN_FIELDS];

    /* Entities are sorted by id, so slots follow from the state and not from its history. The dead keep
     * their slots until the next tick, and newborns wait at the end, doing nothing, until a roster sorts them
     * in. */
    tt_table entities;
    int sorted_count;
    TT_LIST(tt_slot_run) type_runs; /* of the sorted ones: each has one team and one type */
    uint64_t roster_digest;         /* covers the ids of all births */
    bool has_newborns;              /* in this tick */
    int next_spawn;
    TT_LIST(tt_arrival) arrivals;
    tt_namesake *named; /* by spawn name */

    tt_built_ground built;
    int building_count;

    tt_table projectiles;
    tt_table events; /* of this step */

    tt_command *commands; /* of this step */
    int command_count;
    bool forgives_missing_units; /* they drop out of a command, which would else be refused */

    tt_script *script; /* NULL on a level without scripts */
    uint64_t draws;    /* of random numbers, by scripts */
    tt_fault fault;
    TT_LIST(char) printed; /* by scripts in this step: lines that each end with a zero */
    tt_cpu_clock *cpu_ms;  /* or NULL */
    tt_embedder *embedder; /* or NULL */

    /* Scratch space that controllers keep between ticks only to spare the allocator. */
    tt_grid bodies;
    TT_LIST(uint32_t) stances, cell_stances;
    TT_LIST(tt_contact) contacts;
    TT_LIST(int32_t) touched, numbers, sifted;
    tt_ranking ranking;
};

/* The level must stay at its address, since links lead up to it. `seats` is by team. */
void tt_level_init(tt_level *level, const tt_game *game, const int32_t *seats);
void tt_level_free(tt_level *level);

/* Starts the next level run, with the pools emptied and kept. */
void tt_level_reset(tt_level *level, const tt_level_rules *rules, uint64_t seed);

#define TT_EACH_PRINTED(line, level)                                                                         \
    for (const char *line = (level)->printed.items;                                                          \
         line && line < (level)->printed.items + (level)->printed.count; line += strlen(line) + 1)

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

static inline tt_slot_run tt_level_elders(const tt_level *level)
{
    return (tt_slot_run){0, level->sorted_count};
}

static inline tt_slot_run tt_level_newborns(const tt_level *level)
{
    return (tt_slot_run){level->sorted_count, level->entities.count - level->sorted_count};
}

/* With all buildings on it, seen or not. */
static inline const tt_ground *tt_level_ground(const tt_level *level)
{
    return &level->built.ground;
}

static inline bool tt_level_is_decided(const tt_level *level)
{
    return level->mode.result.outcome != TT_UNFINISHED;
}

static inline tt_box tt_level_window(const tt_level *level)
{
    return tt_scroll_window(&level->rules->scroll, level->tick);
}

static inline tt_vec tt_level_middle(const tt_level *level)
{
    return (tt_vec){level->built.ground.width * TT_TILE / 2, level->built.ground.height * TT_TILE / 2};
}

/* Random bits for a place in this tick. No generator is spent, so what happens under the fog changes none. */
static inline tt_random tt_level_luck_at(const tt_level *level, tt_vec point)
{
    return (tt_random){tt_digest(level->luck + (uint64_t)level->tick, tt_vec_bits(point))};
}

/* The ticks nearest to a time, and at least one. */
static inline int32_t tt_level_ticks_in(const tt_level *level, int32_t time_ms)
{
    return tt_max(1, (time_ms * level->game->tick_rate + 500) / 1000);
}

#endif
