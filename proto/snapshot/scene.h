/* A frame read as a game reads it: entities, projectiles and events with named members.
 * Fields that are not here can be read from `frame` by the schema. */
#ifndef TTP_SNAPSHOT_SCENE_H
#define TTP_SNAPSHOT_SCENE_H

#include "proto/message/briefing.h"
#include "proto/snapshot/frame.h"

typedef struct {
    int32_t step, tick, level_run;
    const char *level, *stage, *outcome;
} ttp_progress;

/* Positions are in 1/scale tile. A team is an index into the briefing's teams. */
typedef struct {
    int32_t handle, team, x, y, health;
    int32_t birth; /* 0 unless it is an ally */
    const ttp_unit_type *type;
    const char *order; /* "idle" unless it is an ally */
    const char *name;  /* NULL for most */
} ttp_entity;

typedef struct {
    int32_t handle, team, x, y;
    const char *weapon;
} ttp_projectile;

typedef struct {
    const char *kind; /* shot, blast, hit, death or victory */
    int32_t team, x, y;
    int32_t entity, target; /* handles, or 0 */
    int32_t amount;
    const char *weapon;
} ttp_event;

typedef enum { TTP_PROGRESS, TTP_ENTITIES, TTP_PROJECTILES, TTP_EVENTS, TTP_SCENE_PARTS } ttp_scene_part;

enum { TTP_SCENE_FIELDS = 8 };

/* It borrows all that it points to. */
typedef struct {
    const ttp_briefing *game;
    const ttp_schema *schema;
    const ttp_frame *frame;
    const ttp_level *level;
    int32_t team; /* the viewer's, or TTP_NOT_FOUND */
    int tables[TTP_SCENE_PARTS], fields[TTP_SCENE_PARTS][TTP_SCENE_FIELDS];
} ttp_scene;

/* Finds its tables and fields in `scene->schema`. Returns false when one is missing. */
bool ttp_scene_bind(ttp_scene *scene);

/* Whether the frame has its one row of progress, and every team, type and name in it exists.
 * A frame from outside must pass this before it is read. */
bool ttp_scene_is_sound(const ttp_scene *scene);

static inline int ttp_scene_count(const ttp_scene *scene, ttp_scene_part part)
{
    return scene->frame->tables[scene->tables[part]].count;
}

ttp_progress ttp_scene_progress(const ttp_scene *scene);
ttp_entity ttp_scene_entity(const ttp_scene *scene, int index);
ttp_projectile ttp_scene_projectile(const ttp_scene *scene, int index);
ttp_event ttp_scene_event(const ttp_scene *scene, int index);

/* The index of the entity with that handle, or TTP_NOT_FOUND. */
int ttp_scene_find(const ttp_scene *scene, int32_t handle);

static inline bool ttp_scene_is_enemy(const ttp_scene *scene, const ttp_entity *entity)
{
    return scene->game->teams.items[scene->team].opponents >> entity->team & 1;
}

#endif
