#include "sim/load/cast.h"

#include "sim/load/tiled/outline.h"
#include "sim/load/tiled/walls.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SPELLING_CHECKS = 200, LONGEST_LABEL = 256 };

/* An object by its name or its class. The index keeps the sort stable. */
typedef struct {
    const char *text;
    int index;
    const tt_tiled_object *object;
} label;

typedef TT_LIST(label) labels;

typedef struct {
    const tt_tiled_map *map;
    tt_game *game;
    TT_LIST(tt_map_unit) units;
    labels names, classes;
    int spelling_checks; /* each compares a class with every unit type */
    tt_outline outline;
} casting;

const tt_property *tt_unit_setting(const tt_tiled_object *object, const char *name)
{
    const tt_property *own = tt_object_property(object, name);
    /* A layer's name cannot be that of each unit on it. */
    return own || tt_name_is(name, "name") ? own : tt_property_find(&object->layer->properties, name);
}

/* Maps hold many classes that mean nothing here. One with a team that is nearly a unit type is a slip. */
static void check_spelling(casting *self, const tt_tiled_object *object)
{
    if (!tt_unit_setting(object, "team") || self->spelling_checks++ >= MOST_SPELLING_CHECKS)
        return;
    const char *meant = tt_names_suggest(tt_game_type_names(self->game), tt_object_class(object));
    if (meant)
        tt_problem_at(
            self->map->reader->problems, object->place,
            "this object has a team, but its class \"%.80s\" is not a unit type; did you mean \"%s\"?",
            tt_object_class(object), meant);
}

static void add_label(labels *list, const char *text, const tt_tiled_object *object)
{
    label added = {text, list->count, object};
    TT_APPEND(*list, added);
}

static tt_zone zone_of(tt_arena *arena, const char *name, const tt_outline *outline)
{
    int count = outline->points.count;
    tt_zone_kind kind = count == 1 ? TT_ZONE_POINT : outline->is_closed ? TT_ZONE_AREA : TT_ZONE_ROUTE;
    return tt_zone_make(tt_arena_text(arena, name, strlen(name)), kind,
                        kind == TT_ZONE_ROUTE ? outline->points.items[0] : outline->centre,
                        tt_arena_copy(arena, outline->points.items, count, sizeof(tt_vec)), count);
}

static void add_unit(casting *self, const tt_tiled_object *object, int type)
{
    tt_map_unit unit = {object, type, .at = self->outline.centre};
    if ((object->shape == TT_POLYLINE || object->shape == TT_POLYGON) && self->game->types[type].speed > 0)
        unit.line = zone_of(&self->game->arena, "", &self->outline);
    TT_APPEND(self->units, unit);
}

static void assign(casting *self, const tt_tiled_object *object)
{
    const char *class = tt_object_class(object);
    int type = tt_object_unit_type(self->game, object);
    if (strnlen(object->name, LONGEST_LABEL + 1) > LONGEST_LABEL ||
        strnlen(class, LONGEST_LABEL + 1) > LONGEST_LABEL) {
        tt_problem_at(self->map->reader->problems, object->place,
                      "an object's name and class can have at most %d bytes", LONGEST_LABEL);
    } else if (type != TT_NOT_FOUND) {
        if (tt_outline_of_object(self->map, object, &self->outline))
            add_unit(self, object, type);
    } else {
        if (*object->name)
            add_label(&self->names, object->name, object);
        if (*class) {
            add_label(&self->classes, class, object);
            check_spelling(self, object);
        }
    }
}

static int compare_labels(const void *first, const void *second)
{
    const label *a = first, *b = second;
    int order = tt_name_compare(a->text, b->text);
    return order != 0 ? order : a->index - b->index;
}

static void sort_labels(labels *list)
{
    if (list->count > 1)
        qsort(list->items, list->count, sizeof *list->items, compare_labels);
}

static void keep_zones(casting *self, tt_cast *cast)
{
    tt_zone *zones = tt_arena_allocate(&self->game->arena, self->names.count, sizeof *zones);
    sort_labels(&self->names);
    for (int i = 0; i < self->names.count; i++) {
        const label *name = &self->names.items[i];
        if (tt_outline_of_object(self->map, name->object, &self->outline))
            zones[cast->zones.count++] = zone_of(&self->game->arena, name->text, &self->outline);
    }
    cast->zones.items = zones;
}

static void keep_props(casting *self, tt_cast *cast)
{
    tt_arena *arena = &self->game->arena;
    tt_prop *props = tt_arena_allocate(arena, self->classes.count, sizeof *props);
    sort_labels(&self->classes);
    for (int i = 0; i < self->classes.count; i++) {
        const label *class = &self->classes.items[i];
        if (tt_outline_of_object(self->map, class->object, &self->outline))
            props[cast->prop_count++] =
                (tt_prop){tt_arena_text(arena, class->text, strlen(class->text)), self->outline.centre};
    }
    cast->props = props;
}

tt_cast tt_cast_of(const tt_tiled_map *map, tt_game *game)
{
    casting self = {map, .game = game};
    for (const tt_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++)
        for (int i = 0; i < layer->object_count; i++)
            assign(&self, &layer->objects[i]);
    tt_cast cast = {
        tt_arena_copy(map->reader->arena, self.units.items, self.units.count, sizeof(tt_map_unit)),
        .unit_count = self.units.count};
    keep_zones(&self, &cast);
    keep_props(&self, &cast);
    free(self.units.items);
    free(self.names.items);
    free(self.classes.items);
    free(self.outline.points.items);
    return cast;
}
