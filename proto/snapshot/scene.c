#include "proto/snapshot/scene.h"

enum { STEP, TICK, LEVEL_RUN, LEVEL, STAGE, OUTCOME };
enum { TEAM, X, Y };
enum { HEALTH = Y + 1, BIRTH, TYPE, ORDER, NAME };
enum { WEAPON = Y + 1, KIND, ENTITY, TARGET, AMOUNT };

static const struct {
    const char *table, *fields[TTP_SCENE_FIELDS];
} parts[TTP_SCENE_PARTS] = {
    [TTP_PROGRESS] = {"match", {"step", "tick", "level_run", "level", "stage", "outcome"}},
    [TTP_ENTITIES] = {"entities", {"team", "x", "y", "health", "birth", "type", "order", "name"}},
    [TTP_PROJECTILES] = {"projectiles", {"team", "x", "y", "weapon"}},
    [TTP_EVENTS] = {"events", {"team", "x", "y", "weapon", "kind", "entity", "target", "amount"}},
};

bool ttp_scene_bind(ttp_scene *scene)
{
    for (int part = 0; part < TTP_SCENE_PARTS; part++) {
        int table = scene->tables[part] = ttp_find_table(scene->schema, parts[part].table);
        if (table == TTP_NOT_FOUND)
            return false;
        for (int i = 0; i < TTP_SCENE_FIELDS && parts[part].fields[i]; i++) {
            scene->fields[part][i] = ttp_find_field(&scene->schema->items[table], parts[part].fields[i]);
            if (scene->fields[part][i] == TTP_NOT_FOUND)
                return false;
        }
    }
    return true;
}

typedef struct {
    const int32_t *cells;
    const int *fields;
    const ttp_table *table;
} row;

static row row_of(const ttp_scene *scene, ttp_scene_part part, int index)
{
    int table = scene->tables[part];
    return (row){ttp_row(&scene->frame->tables[table], index), scene->fields[part],
                 &scene->schema->items[table]};
}

static int32_t number(row of, int field)
{
    return of.cells[1 + of.fields[field]];
}

static const char *name(row of, int field)
{
    return ttp_value_name(&of.table->fields.items[of.fields[field]], number(of, field));
}

static bool are_all_below(const ttp_scene *scene, ttp_scene_part part, int field, int bound)
{
    const ttp_rows *rows = &scene->frame->tables[scene->tables[part]];
    const int32_t *cell = rows->cells + 1 + scene->fields[part][field];
    for (ptrdiff_t at = 0, end = (ptrdiff_t)rows->count * rows->width; at < end; at += rows->width)
        if ((uint32_t)cell[at] >= (uint32_t)bound)
            return false;
    return true;
}

static bool are_all_named(const ttp_scene *scene, ttp_scene_part part, int field)
{
    for (int i = 0; i < ttp_scene_count(scene, part); i++)
        if (!name(row_of(scene, part, i), field))
            return false;
    return true;
}

bool ttp_scene_is_sound(const ttp_scene *scene)
{
    int teams = scene->game->teams.count;
    return ttp_scene_count(scene, TTP_PROGRESS) == 1 && are_all_named(scene, TTP_PROGRESS, LEVEL) &&
           are_all_named(scene, TTP_PROGRESS, STAGE) && are_all_named(scene, TTP_PROGRESS, OUTCOME) &&
           are_all_below(scene, TTP_ENTITIES, TEAM, teams) &&
           are_all_below(scene, TTP_ENTITIES, TYPE, scene->game->units.count) &&
           are_all_named(scene, TTP_ENTITIES, ORDER) && are_all_below(scene, TTP_PROJECTILES, TEAM, teams) &&
           are_all_below(scene, TTP_EVENTS, TEAM, teams) && are_all_named(scene, TTP_EVENTS, KIND);
}

ttp_progress ttp_scene_progress(const ttp_scene *scene)
{
    row of = row_of(scene, TTP_PROGRESS, 0);
    return (ttp_progress){number(of, STEP), number(of, TICK), number(of, LEVEL_RUN),
                          name(of, LEVEL),  name(of, STAGE),  name(of, OUTCOME)};
}

ttp_entity ttp_scene_entity(const ttp_scene *scene, int index)
{
    row of = row_of(scene, TTP_ENTITIES, index);
    return (ttp_entity){.handle = of.cells[0],
                        .team = number(of, TEAM),
                        .x = number(of, X),
                        .y = number(of, Y),
                        .health = number(of, HEALTH),
                        .birth = number(of, BIRTH),
                        .type = &scene->game->units.items[number(of, TYPE)],
                        .order = name(of, ORDER),
                        .name = name(of, NAME)};
}

ttp_projectile ttp_scene_projectile(const ttp_scene *scene, int index)
{
    row of = row_of(scene, TTP_PROJECTILES, index);
    return (ttp_projectile){of.cells[0], number(of, TEAM), number(of, X), number(of, Y), name(of, WEAPON)};
}

ttp_event ttp_scene_event(const ttp_scene *scene, int index)
{
    row of = row_of(scene, TTP_EVENTS, index);
    return (ttp_event){.kind = name(of, KIND),
                       .team = number(of, TEAM),
                       .x = number(of, X),
                       .y = number(of, Y),
                       .entity = number(of, ENTITY),
                       .target = number(of, TARGET),
                       .amount = number(of, AMOUNT),
                       .weapon = name(of, WEAPON)};
}

int ttp_scene_find(const ttp_scene *scene, int32_t handle)
{
    const ttp_rows *rows = &scene->frame->tables[scene->tables[TTP_ENTITIES]];
    const int32_t *found = ttp_rows_find(rows, handle);
    return found ? (int)((found - rows->cells) / rows->width) : TTP_NOT_FOUND;
}
