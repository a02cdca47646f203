/* A level's spawns: its map's units, and its own list. */
#include "sim/base/ranking.h"
#include "sim/load/keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SPAWNS_IN_GAME = 10 * TT_MAX_ENTITIES };

typedef struct {
    const tt_yaml *unit, *team, *where;
    const char *name;
    int32_t after, count, columns, spacing;

    tt_vec at;
    bool is_name_optional; /* an object's name, which it keeps only if no other spawn has it */
    tt_place place, at_place, name_place;
    tt_spawn spawn;
} spawn_entry;

typedef struct {
    tt_loader *loader;
    tt_level_rules *level;
    TT_LIST(spawn_entry) entries;
    int32_t total;
    int32_t at_start[TT_MAX_TEAMS + 1];
    tt_arena arena;
    tt_ground unbuilt; /* has a wall wherever a building stands at tick 0; made on first use */
} muster;

/* An object's class and centre stand for the first two. Its properties may give the rest. */
enum { FIRST_SETTING = 2 };

static const tt_key spawn_keys[] = {
    {"unit", TT_KEY_TEXT, offsetof(spawn_entry, unit), .is_required = true},
    {"at", TT_KEY_ANY, offsetof(spawn_entry, where), .is_required = true},
    {"team", TT_KEY_TEXT, offsetof(spawn_entry, team), .is_required = true},
    {"name", TT_KEY_NAME, .offset = offsetof(spawn_entry, name)},
    {"after", TT_KEY_TIME, offsetof(spawn_entry, after), false, 0, 86400 * TT_ONE},
    {"count", TT_KEY_WHOLE, offsetof(spawn_entry, count), false, TT_ONE, TT_MAX_ENTITIES *TT_ONE},
    {"columns", TT_KEY_WHOLE, offsetof(spawn_entry, columns), false, TT_ONE, TT_MAX_ENTITIES *TT_ONE},
    {"spacing", TT_KEY_LENGTH, offsetof(spawn_entry, spacing), false, TT_ONE / 10, 64 * TT_ONE},
};

/* Once the entry's type is known. */
static bool complete(tt_loader *loader, const char *subject, spawn_entry *entry)
{
    const tt_game *game = loader->game;
    tt_spawn *spawn = &entry->spawn;
    spawn->tick = entry->after;
    spawn->team = tt_read_reference(loader, entry->team, subject, "team", tt_game_team_names(game));
    if (entry->name && entry->count > 1)
        tt_problem_at(loader->problems, entry->place,
                      "a spawn with a \"name\" is one unit, and has no \"count\"");
    if (spawn->type == TT_NOT_FOUND || spawn->team == TT_NOT_FOUND)
        return false;
    if (entry->columns == 0)
        entry->columns = (int32_t)tt_root(entry->count - 1) + 1;
    entry->columns = tt_min(entry->columns, entry->count);
    const tt_unit_type *type = &game->types[spawn->type];
    if (entry->spacing == 0)
        entry->spacing = tt_max(tt_span_of(type->radius), tt_extent(type->footprint)) * TT_TILE;
    return true;
}

static bool read_zone(tt_loader *loader, tt_zones zones, const tt_yaml *name, tt_vec *at)
{
    tt_zones named = tt_zones_named(zones, name->text);
    if (named.count == 1)
        *at = named.items[0].at;
    else if (named.count > 1)
        tt_problem_at(loader->problems, name->place,
                      "the map has %d zones named \"%.80s\"; rename all but one", named.count, name->text);
    else
        tt_read_reference(loader, name, "a spawn", "zone", TT_NAMES(zones.items, zones.count));
    return named.count == 1;
}

static bool read_where(const muster *self, const tt_yaml *where, tt_vec *at)
{
    static const tt_key point_key = {"at", TT_KEY_POINT, .most = TT_MAX_MAP_TILES * TT_ONE};
    const tt_terrain *terrain = self->level->terrain;
    if (where->kind != TT_YAML_SCALAR || (terrain && !terrain->findings->is_tiled))
        return tt_read_value(self->loader, where, "a spawn", &point_key, at);
    return terrain && read_zone(self->loader, terrain->zones, where, at);
}

static bool read_listed(const muster *self, const tt_yaml *node, spawn_entry *entry)
{
    tt_loader *loader = self->loader;
    *entry = (spawn_entry){.count = 1, .place = node->place};
    bool is_sound = tt_read_keys(loader, node, "a spawn", TT_KEYS(spawn_keys), entry);
    bool is_placed = entry->where && read_where(self, entry->where, &entry->at);
    if (!is_sound || !entry->where)
        return false;
    entry->at_place = entry->where->place;
    entry->name_place = entry->name ? tt_yaml_get(node, "name")->place : node->place;
    entry->spawn.type =
        tt_read_reference(loader, entry->unit, "a spawn", "unit", tt_game_type_names(loader->game));
    return complete(loader, "a spawn", entry) && is_placed;
}

/* An object's properties, as the map that a listed spawn would have. */
typedef struct {
    tt_yaml map, keys[TT_COUNT_OF(spawn_keys)], values[TT_COUNT_OF(spawn_keys)];
    tt_yaml_item items[TT_COUNT_OF(spawn_keys)];
} settings;

/* Templates leave a property at Tiled's default, which is empty for text and 0 for a number. */
static bool is_unset(const tt_property *property, const tt_key *key)
{
    bool has_default =
        key->offset == offsetof(spawn_entry, columns) || key->offset == offsetof(spawn_entry, spacing);
    return !property || !*property->value || (has_default && tt_name_is(property->value, "0"));
}

/* Other properties are the client's business. */
static void gather(const tt_tiled_object *object, tt_keys keys, settings *out)
{
    out->map = (tt_yaml){TT_YAML_MAP, object->place, "", .items = out->items};
    for (int i = 0; i < keys.count; i++) {
        const tt_property *property = tt_unit_setting(object, keys.items[i].name);
        if (is_unset(property, &keys.items[i]))
            continue;
        out->keys[i] = (tt_yaml){TT_YAML_SCALAR, property->place, .text = property->name};
        out->values[i] = (tt_yaml){TT_YAML_SCALAR, property->place, .text = property->value};
        out->items[out->map.count++] = (tt_yaml_item){&out->keys[i], &out->values[i]};
    }
}

static bool read_drawn(tt_loader *loader, const tt_map_unit *unit, spawn_entry *entry)
{
    const tt_tiled_object *object = unit->object;
    tt_keys keys = {spawn_keys + FIRST_SETTING, TT_COUNT_OF(spawn_keys) - FIRST_SETTING};
    tt_subject subject = tt_subject_named("an object of class", tt_object_class(object));
    settings given;
    gather(object, keys, &given);
    *entry = (spawn_entry){.count = 1, .at = unit->at, .spawn.type = unit->type};
    entry->place = entry->at_place = entry->name_place = object->place;
    bool is_sound =
        tt_read_keys(loader, &given.map, subject.text, keys, entry) && complete(loader, subject.text, entry);
    entry->team = NULL; /* it ends with `given` */
    entry->is_name_optional = !entry->name && entry->count == 1 && tt_is_name(object->name);
    if (entry->is_name_optional)
        entry->name = tt_arena_text(&loader->game->arena, object->name, strlen(object->name));
    return is_sound;
}

/* Copying an object in Tiled copies its name, so a shared name is no mistake. It just names nobody. */
static void drop_shared_names(muster *self)
{
    struct {
        const char *name;
        spawn_entry *entry;
    } *named = tt_arena_allocate(&self->arena, self->entries.count, sizeof *named);
    int count = 0;
    for (int i = 0; i < self->entries.count; i++) {
        named[count].entry = &self->entries.items[i];
        named[count].name = self->entries.items[i].name;
        count += named[count].name != NULL;
    }
    qsort(named, count, sizeof *named, tt_name_compare_items);
    for (int i = 0; i < count; i++) {
        bool is_shared = (i > 0 && tt_name_is(named[i].name, named[i - 1].name)) ||
                         (i + 1 < count && tt_name_is(named[i].name, named[i + 1].name));
        if (is_shared && named[i].entry->is_name_optional)
            named[i].entry->name = NULL;
    }
}

/* Where a member stands in a block of rows that is centred on `at`. */
static tt_vec place_in_block(const spawn_entry *entry, int32_t member)
{
    int32_t rows = (entry->count + entry->columns - 1) / entry->columns, row = member / entry->columns;
    int32_t in_row = tt_min(entry->columns, entry->count - row * entry->columns);
    tt_vec half_steps = {2 * (member % entry->columns) - (in_row - 1), 2 * row - (rows - 1)};
    return tt_add(entry->at, tt_scale(half_steps, entry->spacing, 2));
}

/* Finds the nearest place within any open square of the body's span that has the point's tile in it. */
static bool step_clear(const tt_ground *ground, tt_vec point, int32_t radius, tt_vec *place)
{
    int span = tt_span_of(radius);
    int64_t least = INT64_MAX;
    for (int i = 0; i < span * span && least > 0; i++) {
        tt_vec square = {tt_tile_of(point.x) - i % span, tt_tile_of(point.y) - i / span};
        if (!tt_ground_fits(ground, tt_square_centre(square, span), radius))
            continue;
        tt_vec found = tt_ground_approach(ground, square, point, radius);
        if (tt_distance_squared(found, point) < least) {
            least = tt_distance_squared(found, point);
            *place = found;
        }
    }
    return least < INT64_MAX;
}

/* A building snaps to the tiles. A body that only overlaps a wall or the edge moves just clear of it. */
static bool make_room(const tt_ground *ground, tt_vec *at, const tt_unit_type *type)
{
    if (type->body == TT_BUILDING) {
        tt_plot plot = tt_plot_at(*at, type->footprint);
        *at = tt_plot_centre(plot);
        return tt_ground_has_room(ground, plot);
    }
    int32_t radius = type->radius;
    tt_vec inside = tt_ground_confine(ground, *at, radius);
    if (type->body == TT_IN_AIR) {
        *at = inside;
        return true;
    }
    return step_clear(ground, inside, radius, at);
}

/* Returns false when another building has some of the plot. */
static bool claim(muster *self, tt_plot plot)
{
    const tt_ground *ground = &self->level->terrain->ground;
    if (!self->unbuilt.open)
        self->unbuilt = tt_ground_create(&self->arena, ground->width, ground->height);
    if (!tt_ground_has_room(&self->unbuilt, plot))
        return false;
    for (int32_t y = 0; y < plot.size.y; y++)
        for (int32_t x = 0; x < plot.size.x; x++)
            tt_ground_block(&self->unbuilt, plot.corner.x + x, plot.corner.y + y);
    return true;
}

static bool place(muster *self, const spawn_entry *entry, tt_vec *at)
{
    const tt_ground *ground = &self->level->terrain->ground;
    const tt_unit_type *type = &self->loader->game->types[entry->spawn.type];
    char fault[64];
    if (!tt_ground_contains(ground, *at))
        snprintf(fault, sizeof fault, "be outside the map of %d by %d tiles", ground->width, ground->height);
    else if (!make_room(ground, at, type))
        snprintf(fault, sizeof fault, "stand in a wall");
    else if (type->body == TT_BUILDING && entry->after == 0 && !claim(self, tt_plot_at(*at, type->footprint)))
        snprintf(fault, sizeof fault, "overlap another building");
    else
        return true;
    tt_problem_at(self->loader->problems, entry->at_place, "a \"%s\" at [%s, %s] would %s", type->name,
                  tt_length_format(at->x).text, tt_length_format(at->y).text, fault);
    return false;
}

static void write_out(muster *self, const spawn_entry *entry, tt_spawn *spawns)
{
    tt_level_rules *level = self->level;
    if (entry->name)
        TT_APPEND(self->loader->spawn_names,
                  (tt_definition){.name = entry->name,
                                  .place = entry->name_place,
                                  .level = (int)(level - self->loader->game->levels),
                                  .number = &spawns[level->spawn_count].name});
    for (int32_t member = 0; member < entry->count; member++) {
        tt_spawn *spawn = &spawns[level->spawn_count++];
        *spawn = entry->spawn;
        spawn->at = place_in_block(entry, member);
        if (level->terrain && !place(self, entry, &spawn->at))
            return;
    }
}

static bool count_in(muster *self, const spawn_entry *entry)
{
    tt_loader *loader = self->loader;
    const tt_game *game = loader->game;
    int32_t *at_start = &self->at_start[entry->spawn.team];
    *at_start += entry->after == 0 ? entry->count : 0;
    self->total += entry->count;
    loader->spawn_count += entry->count;
    TT_APPEND(self->entries, *entry);
    if (self->total > TT_MAX_ENTITIES || loader->spawn_count > MAX_SPAWNS_IN_GAME)
        tt_problem_at(loader->problems, entry->place, "a level can spawn at most %d entities, and a game %d",
                      TT_MAX_ENTITIES, MAX_SPAWNS_IN_GAME);
    else if (*at_start > game->entity_limit)
        tt_problem_at(loader->problems, entry->place,
                      "team \"%s\" starts with more entities than the \"entity_limit\" of %d",
                      game->teams[entry->spawn.team].name, game->entity_limit);
    else
        return true;
    return false;
}

/* Returns false when they pass a limit. */
static bool read_entries(muster *self, const tt_cast *cast, const tt_yaml *list)
{
    spawn_entry entry;
    for (int i = 0; i < cast->unit_count && tt_loader_is_listening(self->loader); i++)
        if (read_drawn(self->loader, &cast->units[i], &entry) && !count_in(self, &entry))
            return false;
    for (int i = 0; list && i < list->count; i++)
        if (read_listed(self, list->items[i].value, &entry) && !count_in(self, &entry))
            return false;
    return true;
}

static void write_by_tick(muster *self)
{
    tt_spawn *spawns = tt_arena_allocate(&self->loader->game->arena, self->total, sizeof *spawns);
    tt_ranking by_tick = {0};
    for (int i = 0; i < self->entries.count; i++)
        tt_ranking_add(&by_tick, self->entries.items[i].after, i);
    tt_ranking_sort(&by_tick);
    for (int i = 0; i < self->entries.count; i++)
        write_out(self, &self->entries.items[by_tick.ranks.items[i].item], spawns);
    self->level->spawns = spawns;
    tt_ranking_free(&by_tick);
}

void tt_load_spawns(tt_loader *loader, const tt_cast *cast, const tt_yaml *list, tt_level_rules *level)
{
    muster self = {loader, .level = level};
    if (read_entries(&self, cast, list)) {
        drop_shared_names(&self);
        write_by_tick(&self);
    }
    free(self.entries.items);
    tt_arena_free(&self.arena);
}

void tt_number_spawn_names(tt_loader *loader)
{
    tt_game *game = loader->game;
    tt_definition *names = loader->spawn_names.items;
    tt_sort_definitions(loader, "the spawn name", names, loader->spawn_names.count);
    game->spawn_names = tt_arena_allocate(&game->arena, loader->spawn_names.count, sizeof *game->spawn_names);
    for (int i = 0; i < loader->spawn_names.count; i++) {
        if (i == 0 || !tt_name_is(names[i - 1].name, names[i].name))
            game->spawn_names[game->spawn_name_count++] = names[i].name;
        *names[i].number = game->spawn_name_count;
    }
}
