/* A frame read as a game reads it: the rows of its tables, with named members.
 * Fields that are not here, such as a game's own, are read by their names. */
#ifndef TTP_SNAPSHOT_SCENE_H
#define TTP_SNAPSHOT_SCENE_H

#include "proto/message/briefing.h"
#include "proto/message/level.h"
#include "proto/snapshot/frame.h"

typedef struct {
    int32_t step, tick, level_run;
    const char *level, *stage, *outcome;
    int32_t steps_left;         /* of the top stage, unless that is play */
    int32_t window_x, window_y; /* the top left of a scrolling field's window */
} ttp_progress;

/* Positions are in 1/scale tile. A team is an index into the briefing's teams. */
typedef struct {
    int32_t handle, team, x, y, health;
    int32_t birth; /* 0 unless it is an ally */
    const ttp_unit_type *type;
    const char *order; /* "idle" unless it is an ally */
    const char *name;  /* NULL for most */
    int32_t seat;      /* 1 + the seat that it belongs to, or 0 */
    int32_t shielded_until;
    int32_t work_left; /* above 0 while it is being built */
    int32_t load;
    const char *cargo;                /* the resource of its load, or NULL */
    int32_t queued, rally_x, rally_y; /* 0 unless it is an ally */
} ttp_entity;

/* In these three, what only allies may know reads 0 for others. */
typedef struct {
    const char *standing;
    int32_t score, supply, supply_cap;
} ttp_team_state;

typedef struct {
    int32_t team, seat;
    bool is_ready;
    int32_t pauses_left, lives, respawns_at;
    const char *weapon; /* from a pickup, or NULL */
} ttp_seat_state;

typedef struct {
    int32_t team, entity; /* the producer's handle */
    const ttp_unit_type *unit;
    int32_t ticks_left;
} ttp_job;

typedef struct {
    int32_t team;
    const ttp_objective *objective;
    const char *state; /* open, kept, met or failed */
    int32_t progress, goal;
} ttp_objective_state;

typedef struct {
    int32_t handle, team, x, y;
    const char *weapon;
} ttp_projectile;

typedef struct {
    const char *kind; /* docs/protocol.md lists them */
    int32_t team, x, y;
    int32_t entity, target; /* handles, or 0 */
    int32_t amount;
    const char *weapon;
} ttp_event;

typedef enum {
    TTP_PROGRESS,
    TTP_STAGES,
    TTP_TEAMS,
    TTP_SEATS,
    TTP_OBJECTIVES,
    TTP_JOBS,
    TTP_ENTITIES,
    TTP_PROJECTILES,
    TTP_EVENTS,
    TTP_SCENE_PARTS
} ttp_scene_part;

enum { TTP_SCENE_FIELDS = 16 };

/* It borrows all that it points to. */
typedef struct {
    const ttp_briefing *game;
    const ttp_schema *schema;
    const ttp_frame *frame;
    const ttp_level *level;
    int32_t team; /* the viewer's, or TTP_NOT_FOUND */
    int tables[TTP_SCENE_PARTS], fields[TTP_SCENE_PARTS][TTP_SCENE_FIELDS];
} ttp_scene;

/* Finds its tables and fields in `scene->schema`. Returns false when one is missing that every game has had
 * in every version. Any other table then has no rows, and any other field reads as 0 or NULL. */
bool ttp_scene_bind(ttp_scene *scene);

/* Whether the frame has its one row of progress, and every team, type and name in it exists.
 * A frame from outside must pass this before it is read. */
bool ttp_scene_is_sound(const ttp_scene *scene);

static inline int ttp_scene_count(const ttp_scene *scene, ttp_scene_part part)
{
    return scene->tables[part] == TTP_NOT_FOUND ? 0 : scene->frame->tables[scene->tables[part]].count;
}

int32_t ttp_scene_step(const ttp_scene *scene);
ttp_progress ttp_scene_progress(const ttp_scene *scene);
ttp_team_state ttp_scene_team(const ttp_scene *scene, int team);
int32_t ttp_scene_stock(const ttp_scene *scene, int team, const char *resource);
ttp_seat_state ttp_scene_seat(const ttp_scene *scene, int index);
ttp_objective_state ttp_scene_objective(const ttp_scene *scene, int index);
ttp_job ttp_scene_job(const ttp_scene *scene, int index);
ttp_entity ttp_scene_entity(const ttp_scene *scene, int index);
ttp_projectile ttp_scene_projectile(const ttp_scene *scene, int index);
ttp_event ttp_scene_event(const ttp_scene *scene, int index);

/* Any field of a row. A table that lacks it gives 0, or NULL. The second is for the kind TTP_NAME. */
int32_t ttp_scene_number(const ttp_scene *scene, ttp_scene_part part, int index, const char *field);
const char *ttp_scene_name(const ttp_scene *scene, ttp_scene_part part, int index, const char *field);

/* The index of the entity with that handle, or TTP_NOT_FOUND. */
int ttp_scene_find(const ttp_scene *scene, int32_t handle);

/* A spectator has none. */
static inline bool ttp_scene_is_enemy(const ttp_scene *scene, const ttp_entity *entity)
{
    return scene->team != TTP_NOT_FOUND &&
           scene->game->teams.items[scene->team].opponents >> entity->team & 1;
}

#endif
