/* The field tables. Storage, hashing, snapshots, dumps and mismatch reports all read these, so a new
 * field is one new line. Every value is an int32_t. */
#ifndef TT_CHAIN_FIELDS_H
#define TT_CHAIN_FIELDS_H

#include "sim/chain/game.h"

typedef enum {
    TT_KIND_NUMBER,
    TT_KIND_COUNTER,  /* a number that tends to keep counting */
    TT_KIND_POSITION, /* a coordinate */
    TT_KIND_ENTITY,   /* 1 + a slot, or 0. It follows the entity when slots change. */
    TT_KIND_TEAM_SET,
    /* The rest are indexes into the lists of tt_kind_names(). */
    TT_KIND_TEAM,
    TT_KIND_TYPE,
    TT_KIND_LEVEL,
    TT_KIND_ORDER,
    TT_KIND_EVENT,
    TT_KIND_STAGE,
    TT_KIND_STANDING,
    TT_KIND_OUTCOME,
    TT_KIND_RULE_STATE,
    /* These count from 1, and 0 is none. */
    TT_KIND_SPAWN_NAME,
    TT_KIND_WEAPON,
    TT_KIND_REASON,
    TT_KIND_RESOURCE,
    TT_KIND_CHOICE, /* of a game's own field, which has the names */
} tt_field_kind;

typedef struct {
    const char *name;
    tt_field_kind kind;
    tt_audience audience;
    /* Not hashed are scratch values, copies of earlier positions, what a digest covers,
     * and indexes that an unused definition would shift.
     */
    bool is_hashed;
    uint32_t trait;         /* it is shown only in a game that has this, or with 0 in all */
    const tt_variable *own; /* NULL unless the game declares it */
} tt_field;

/* clang-format off */

/* Entities, projectiles and events all start with these, so that one piece of code can apply the fog.
 * A field named _Y follows its _X, and the two make a tt_vec. */
#define TT_PLACED_FIELDS(FIELD)                                               \
    FIELD(TEAM,          "team",          TEAM,       ALL,    true)           \
    FIELD(X,             "x",             POSITION,   ALL,    true)           \
    FIELD(Y,             "y",             POSITION,   ALL,    true)           \
    FIELD(SEEN_BY,       "seen_by",       TEAM_SET,   REPLAY, true)

#define TT_ENTITY_FIELDS(FIELD)                                               \
    FIELD(HEALTH,        "health",        NUMBER,     ALL,    true)           \
    FIELD(ORDER,         "order",         ORDER,      ALLIES, true)           \
    FIELD(TARGET,        "target",        ENTITY,     REPLAY, true)           \
    FIELD(TYPE,          "type",          TYPE,       ALL,    false)          \
    FIELD(BIRTH,         "birth",         NUMBER,     ALLIES, false)          \
    FIELD(NAME,          "name",          SPAWN_NAME, ALL,    false)          \
    FIELD(LOADED_AT,     "loaded_at",     NUMBER,     NOBODY, true)           \
    /* 1 + the index of its first queued task. Tasks have a digest. */        \
    FIELD(TASKS,         "tasks",         NUMBER,     NOBODY, false)          \
    /* From its task: the group's goal, its place beside that, their size. */ \
    FIELD(GOAL_X,        "goal_x",        POSITION,   NOBODY, false)          \
    FIELD(GOAL_Y,        "goal_y",        POSITION,   NOBODY, false)          \
    FIELD(PLACE_X,       "place_x",       NUMBER,     NOBODY, false)          \
    FIELD(PLACE_Y,       "place_y",       NUMBER,     NOBODY, false)          \
    FIELD(CROWD_RADIUS,  "crowd_radius",  NUMBER,     NOBODY, false)          \
    /* The present trip: to the goal, or after a target. */                   \
    FIELD(GAIT,          "gait",          NUMBER,     NOBODY, true)           \
    FIELD(CHASING,       "chasing",       NUMBER,     NOBODY, true)           \
    FIELD(QUARRY_X,      "quarry_x",      POSITION,   NOBODY, false)          \
    FIELD(QUARRY_Y,      "quarry_y",      POSITION,   NOBODY, false)          \
    FIELD(END_X,         "end_x",         POSITION,   NOBODY, false)          \
    FIELD(END_Y,         "end_y",         POSITION,   NOBODY, false)          \
    FIELD(ROUTE,         "route",         NUMBER,     NOBODY, false)          \
    FIELD(ROUTE_AIM,     "route_aim",     NUMBER,     NOBODY, false)          \
    FIELD(WAYPOINT_X,    "waypoint_x",    POSITION,   NOBODY, false)          \
    FIELD(WAYPOINT_Y,    "waypoint_y",    POSITION,   NOBODY, false)          \
    /* The step that repeats for `stride` ticks, and its rounding error. */   \
    FIELD(STEP_X,        "step_x",        NUMBER,     NOBODY, true)           \
    FIELD(STEP_Y,        "step_y",        NUMBER,     NOBODY, true)           \
    FIELD(STRIDE,        "stride",        NUMBER,     NOBODY, true)           \
    FIELD(DRIFT_X,       "drift_x",       NUMBER,     NOBODY, true)           \
    FIELD(DRIFT_Y,       "drift_y",       NUMBER,     NOBODY, true)           \
    /* What it moves besides, in each tick, to make room for teammates. */    \
    FIELD(SWAY_X,        "sway_x",        NUMBER,     NOBODY, true)           \
    FIELD(SWAY_Y,        "sway_y",        NUMBER,     NOBODY, true)           \
    /* Ticks spent against walls and bodies. */                               \
    FIELD(HINDERED,      "hindered",      NUMBER,     NOBODY, true)           \
    FIELD(STALLED,       "stalled",       NUMBER,     NOBODY, true)           \
    /* How far it has tried to walk without getting away from its mark. */    \
    FIELD(STRUGGLE,      "struggle",      NUMBER,     NOBODY, true)           \
    FIELD(MARK_X,        "mark_x",        POSITION,   NOBODY, false)          \
    FIELD(MARK_Y,        "mark_y",        POSITION,   NOBODY, false)          \
    /* The last tick in which a fight held it up, or the queue before it. */  \
    FIELD(HELD_UP_AT,    "held_up_at",    NUMBER,     NOBODY, true)           \
    /* The last stranger that was found to see it, and so likely does. */     \
    FIELD(WATCHER,       "watcher",       ENTITY,     NOBODY, false)          \
    /* Damage that waits for the end of the tick. */                          \
    FIELD(HARM,          "harm",          NUMBER,     NOBODY, false)

/* These are 0 throughout most levels, and cost nothing until one is first set. */
#define TT_RARE_FIELDS(FIELD)                                                                 \
    FIELD(SEAT,           "seat",           NUMBER,   ALL,    true,  TT_IS_STEERED)           \
    FIELD(SHIELDED_UNTIL, "shielded_until", NUMBER,   ALL,    true,  TT_IS_SHIELDED)          \
    FIELD(WORK_LEFT,      "work_left",      NUMBER,   ALL,    true,  TT_BUILDS)               \
    FIELD(LOAD,           "load",           NUMBER,   ALL,    true,  TT_GATHERS)              \
    FIELD(CARGO,          "cargo",          RESOURCE, ALL,    false, TT_GATHERS)              \
    FIELD(QUEUED,         "queued",         NUMBER,   ALLIES, true,  TT_TRAINS)               \
    FIELD(RALLY_X,        "rally_x",        NUMBER,   ALLIES, true,  TT_TRAINS)               \
    FIELD(RALLY_Y,        "rally_y",        NUMBER,   ALLIES, true,  TT_TRAINS)               \
    FIELD(LEADER,         "leader",         ENTITY,   NOBODY, true,  0)                       \
    /* The teams that have charted a building. Charts have a digest. */                       \
    FIELD(CHARTED_BY,     "charted_by",     TEAM_SET, NOBODY, false, 0)                       \
    FIELD(TRAINED_AT,     "trained_at",     NUMBER,   NOBODY, false, 0)                       \
    /* 1 + the index of its spawn, if that has a role, and of its route's next point. */      \
    FIELD(ORIGIN,         "origin",         NUMBER,   NOBODY, false, 0)                       \
    FIELD(LEG,            "leg",            NUMBER,   NOBODY, true,  0)                       \
    FIELD(LIVES,          "lives",          NUMBER,   NOBODY, true,  0)                       \
    FIELD(LEAVES_AT,      "leaves_at",      NUMBER,   NOBODY, true,  0)                       \
    /* Where it gathers or wanders, and 1 + the resource that it is after. */                 \
    FIELD(HAUNT_X,        "haunt_x",        POSITION, NOBODY, true,  0)                       \
    FIELD(HAUNT_Y,        "haunt_y",        POSITION, NOBODY, true,  0)                       \
    FIELD(SOUGHT,         "sought",         RESOURCE, NOBODY, false, 0)                       \
    FIELD(HARVEST_AT,     "harvest_at",     NUMBER,   NOBODY, true,  0)                       \
    /* 1 + the type of the building that it has yet to found. */                              \
    FIELD(BLUEPRINT,      "blueprint",      NUMBER,   NOBODY, false, 0)                       \
    /* How often it has set out on its present errand. */                                     \
    FIELD(TRIES,          "tries",          NUMBER,   NOBODY, true,  0)                       \
    FIELD(TOUCHES_AT,     "touches_at",     NUMBER,   NOBODY, true,  0)                       \
    /* Like harm, these wait for the end of the tick. */                                      \
    FIELD(HARMED_BY,      "harmed_by",      TEAM_SET, NOBODY, false, 0)                       \
    FIELD(MEND,           "mend",           NUMBER,   NOBODY, false, 0)                       \
    /* For scripts: whether they have yet to hear of it, and the watched zones it is in. */   \
    FIELD(IS_NEW,         "is_new",         NUMBER,   NOBODY, false, 0)                       \
    FIELD(ZONES,          "zones",          NUMBER,   NOBODY, false, 0)

#define TT_PROJECTILE_FIELDS(FIELD)                                           \
    FIELD(SHELL_FLIGHT,  "flight",        NUMBER,     NOBODY, true)           \
    FIELD(SHELL_WEAPON,  "weapon",        WEAPON,     ALL,    false)          \
    FIELD(SHELL_DAMAGE,  "damage",        NUMBER,     NOBODY, true)           \
    FIELD(SHELL_TARGET,  "target",        ENTITY,     NOBODY, true)           \
    FIELD(SHELL_STEP_X,  "step_x",        NUMBER,     NOBODY, true)           \
    FIELD(SHELL_STEP_Y,  "step_y",        NUMBER,     NOBODY, true)           \
    FIELD(SHELL_AIRTIME, "airtime",       NUMBER,     NOBODY, true)           \
    FIELD(SHELL_START_X, "start_x",       POSITION,   NOBODY, true)           \
    FIELD(SHELL_START_Y, "start_y",       POSITION,   NOBODY, true)           \
    FIELD(SHELL_END_X,   "end_x",         POSITION,   NOBODY, true)           \
    FIELD(SHELL_END_Y,   "end_y",         POSITION,   NOBODY, true)

#define TT_EVENT_FIELDS(FIELD)                                                \
    FIELD(EVENT_KIND,    "kind",          EVENT,      ALL,    false)          \
    FIELD(EVENT_ENTITY,  "entity",        ENTITY,     ALL,    false)          \
    FIELD(EVENT_TARGET,  "target",        ENTITY,     ALL,    false)          \
    FIELD(EVENT_WEAPON,  "weapon",        WEAPON,     ALL,    false)          \
    FIELD(EVENT_AMOUNT,  "amount",        NUMBER,     ALL,    false)

#define TT_MATCH_FIELDS(FIELD)                                                \
    FIELD(MATCH_STEP,    "step",          COUNTER,    ALL,    false)          \
    FIELD(MATCH_TICK,    "tick",          COUNTER,    ALL,    false)          \
    FIELD(MATCH_RUN,     "level_run",     NUMBER,     ALL,    false)          \
    FIELD(MATCH_LEVEL,   "level",         LEVEL,      ALL,    false)          \
    FIELD(MATCH_STAGE,   "stage",         STAGE,      ALL,    false)          \
    FIELD(MATCH_OUTCOME, "outcome",       OUTCOME,    ALL,    false)          \
    FIELD(MATCH_REASON,  "reason",        REASON,     ALL,    false)          \
    FIELD(MATCH_WINDOW_X, "window_x",     POSITION,   ALL,    false)          \
    FIELD(MATCH_WINDOW_Y, "window_y",     POSITION,   ALL,    false)

#define TT_STAGE_FIELDS(FIELD)                                                \
    FIELD(OPEN_STAGE,    "stage",         STAGE,      ALL,    false)          \
    FIELD(STEPS_LEFT,    "steps_left",    COUNTER,    ALL,    false)          \
    FIELD(PAUSED_BY,     "paused_by",     TEAM_SET,   ALL,    false)

/* The rest begin with their team. A team also has a field for each resource of its game. */
#define TT_TEAM_FIELDS(FIELD)                                                 \
    FIELD(TEAM_NAME,     "team",          TEAM,       ALL,    false)          \
    FIELD(TEAM_STANDING, "standing",      STANDING,   ALL,    false)          \
    FIELD(TEAM_SCORE,    "score",         NUMBER,     ALL,    false)          \
    FIELD(TEAM_SUPPLY,   "supply",        NUMBER,     ALLIES, false)          \
    FIELD(TEAM_CAP,      "supply_cap",    NUMBER,     ALLIES, false)

#define TT_SEAT_FIELDS(FIELD)                                                 \
    FIELD(SEAT_TEAM,     "team",          TEAM,       ALL,    false)          \
    FIELD(SEAT_NUMBER,   "seat",          NUMBER,     ALL,    false)          \
    FIELD(SEAT_READY,    "ready",         NUMBER,     ALL,    false)          \
    FIELD(SEAT_PAUSES,   "pauses_left",   NUMBER,     ALL,    false)          \
    FIELD(SEAT_LIVES,    "lives",         NUMBER,     ALLIES, false)          \
    FIELD(SEAT_RESPAWN,  "respawns_at",   NUMBER,     ALLIES, false)          \
    FIELD(SEAT_WEAPON,   "weapon",        WEAPON,     ALLIES, false)

#define TT_OBJECTIVE_FIELDS(FIELD)                                            \
    FIELD(RULE_TEAM,     "team",          TEAM,       ALL,    false)          \
    FIELD(RULE_NUMBER,   "objective",     NUMBER,     ALL,    false)          \
    FIELD(RULE_STATE,    "state",         RULE_STATE, ALL,    false)          \
    FIELD(RULE_PROGRESS, "progress",      NUMBER,     ALL,    false)          \
    FIELD(RULE_GOAL,     "goal",          NUMBER,     ALL,    false)

#define TT_JOB_FIELDS(FIELD)                                                  \
    FIELD(JOB_TEAM,      "team",          TEAM,       ALL,    false)          \
    FIELD(JOB_PRODUCER,  "entity",        ENTITY,     ALL,    false)          \
    FIELD(JOB_UNIT,      "unit",          TYPE,       ALL,    false)          \
    FIELD(JOB_TICKS,     "ticks_left",    COUNTER,    ALL,    false)

#define TT_FIELD_ID(id, ...) TT_##id,
enum { TT_PLACED_FIELDS(TT_FIELD_ID) TT_ENTITY_FIELDS(TT_FIELD_ID) TT_FIRST_RARE_FIELD };
enum { TT_BEFORE_RARE = TT_FIRST_RARE_FIELD - 1, TT_RARE_FIELDS(TT_FIELD_ID) TT_ENTITY_FIELD_COUNT };
enum { TT_BEFORE_SHELL = TT_SEEN_BY, TT_PROJECTILE_FIELDS(TT_FIELD_ID) };
enum { TT_BEFORE_EVENT = TT_SEEN_BY, TT_EVENT_FIELDS(TT_FIELD_ID) };
enum { TT_MATCH_FIELDS(TT_FIELD_ID) TT_MATCH_FIELD_COUNT };
enum { TT_TEAM_FIELDS(TT_FIELD_ID) TT_TEAM_FIELD_COUNT };
enum { TT_STAGE_FIELDS(TT_FIELD_ID) };
enum { TT_SEAT_FIELDS(TT_FIELD_ID) };
enum { TT_OBJECTIVE_FIELDS(TT_FIELD_ID) };
enum { TT_JOB_FIELDS(TT_FIELD_ID) };

/* clang-format on */

enum {
    TT_MAX_FIELDS = TT_ENTITY_FIELD_COUNT + TT_MAX_OWN_FIELDS,
    TT_LIFE = TT_HEALTH, /* an entity or a projectile exists while this field is above 0 */
};
_Static_assert((int)TT_LIFE == (int)TT_SHELL_FLIGHT, "both tables keep their life in one column");

typedef enum {
    TT_MATCH,
    TT_STAGES,
    TT_TEAMS,
    TT_SEATS,
    TT_OBJECTIVES,
    TT_JOBS,
    TT_ENTITIES,
    TT_PROJECTILES,
    TT_EVENTS,
    TT_TABLE_COUNT
} tt_table_kind;

typedef struct tt_layout {
    const char *name;
    const tt_field *fields;
    int field_count;
} tt_layout;

/* A game's layouts add to these. */
const tt_layout *tt_built_in_layout(tt_table_kind table);

static inline tt_table_kind tt_table_of(tt_holder holder)
{
    return holder == TT_OF_ENTITIES ? TT_ENTITIES : holder == TT_OF_TEAMS ? TT_TEAMS : TT_MATCH;
}

static inline int tt_own_entity_field(const tt_game *game, const tt_variable *field)
{
    return TT_ENTITY_FIELD_COUNT + (int)(field - game->fields[TT_OF_ENTITIES].items);
}

typedef enum {
    TT_ORDER_IDLE,
    TT_ORDER_MOVE,
    TT_ORDER_ATTACK_MOVE,
    TT_ORDER_ATTACK,
    TT_ORDER_PATROL,
    TT_ORDER_HOLD,
    TT_ORDER_FOLLOW,
    TT_ORDER_TRAVEL, /* along a route or on a stroll: it fires without stopping */
    TT_ORDER_GATHER,
    TT_ORDER_BUILD,
} tt_order;

typedef enum {
    TT_EVENT_SHOT,
    TT_EVENT_BLAST,
    TT_EVENT_HIT,
    TT_EVENT_DEATH,
    TT_EVENT_PICKUP,
    TT_EVENT_HEAL,
    TT_EVENT_DELIVERY,
    TT_EVENT_FINISH,
    TT_EVENT_LEAVE,
    TT_EVENT_VICTORY,
    TT_FIRST_OWN_EVENT,
} tt_event_kind;

tt_names tt_built_in_event_names(void);

typedef enum {
    TT_PLAYING,
    TT_ELIMINATED,
    TT_SURRENDERED,
    TT_DEFEATED,
    TT_VICTORIOUS,
    TT_ABSENT,
    TT_FORFEITED
} tt_standing;
typedef enum { TT_UNFINISHED, TT_WIN, TT_LOSS, TT_DRAW, TT_ABORTED } tt_outcome;
typedef enum { TT_OPEN, TT_KEPT, TT_MET, TT_FAILED } tt_rule_state;

static inline bool tt_kind_is_named(tt_field_kind kind)
{
    return kind >= TT_KIND_TEAM;
}

static inline int32_t tt_kind_first_value(tt_field_kind kind)
{
    return kind >= TT_KIND_SPAWN_NAME;
}

/* What the values of a named kind stand for. */
tt_names tt_kind_names(const tt_game *game, tt_field_kind kind);

/* NULL for none. */
const char *tt_value_name(const tt_game *game, tt_field_kind kind, int32_t value);

#endif
