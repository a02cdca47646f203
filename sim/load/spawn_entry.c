#include "sim/load/spawn_entry.h"

#include <string.h>

enum { DEFAULT_RESPAWN_S = 2, ARRIVAL_MARGIN = 2 * TT_TILE };
enum { MOST_OFF_MAP = 256 * TT_TILE };

#define AT(member) offsetof(tt_spawn_entry, member)

static const char *const route_ends[] = {
    [TT_THEN_STAY] = "stay", [TT_THEN_LEAVE] = "leave", [TT_THEN_LOOP] = "loop"};
static const tt_key place_forms[] = {
    {"point", "[x, y] in tiles.", TT_KEY_POINT, TT_ON_A_MAP},
    {"zone_name", "The name of a zone or a route.", .kind = TT_KEY_TEXT},
};
static const tt_key route_forms[] = {
    {"points", "Points, in order.", TT_KEY_LIST, TT_OF(tt_point_form)},
    {"route_name", "The name of a route.", .kind = TT_KEY_TEXT},
};

/* An object's class and centre stand for the first two. Its properties may give the rest. */
enum { FIRST_SETTING = 2 };

static const tt_key spawn_keys[] = {
    {"unit", "A unit type.", TT_KEY_TEXT, AT(unit), .is_required = true},
    {"at", "Where it appears.", TT_KEY_ONE_OF, AT(where), TT_HAVING(place_forms)},
    {"team", "A team, or neutral.", TT_KEY_TEXT, AT(team), .is_required = true},
    {"name", "For commands, dumps and victory rules.", TT_KEY_NAME, .offset = AT(name)},
    {"after", "The time at which it arrives.", TT_KEY_TIME, AT(after), TT_ANY_TIME},
    {"distance", "How far the field has scrolled when it arrives.", TT_KEY_LENGTH, AT(distance), TT_ON_A_MAP},
    {"count", "That many, in a block.", TT_KEY_WHOLE, AT(count), TT_WITHIN(1, TT_MAX_ENTITIES)},
    {"columns", "The width of the block.", TT_KEY_WHOLE, AT(columns), TT_WITHIN(1, TT_MAX_ENTITIES)},
    {"spacing", "The distance between its members.", TT_KEY_LENGTH, AT(spacing), TT_FROM_MILLI(100, 64)},
    {"every", "The time between its members, who then start at one point.", TT_KEY_TIME, AT(every),
     TT_ANY_TIME},
    {"route", "The way that it goes.", TT_KEY_ONE_OF, AT(route), TT_HAVING(route_forms)},
    {"then", "What it does at the route's end.", TT_KEY_CHOICE, AT(role.then), TT_AMONG(route_ends)},
    {"fights", "Whether it stops on its route to fight.", TT_KEY_FLAG, .offset = AT(role.fights)},
    {"seat", "The seat of its team that steers it, from 0.", TT_KEY_WHOLE, AT(seat),
     TT_WITHIN(0, TT_MAX_SEATS - 1)},
    {"lives", "How many it has, the first included.", TT_KEY_WHOLE, AT(role.lives), TT_WITHIN(1, 1000)},
    {"respawn", "The time after which it comes back.", TT_KEY_TIME, AT(role.respawn), TT_SOME_TIME},
    {"shield", "A time without damage, each time that it appears.", TT_KEY_TIME, AT(role.shield),
     TT_ANY_TIME},
    {"when", "It comes only if its seat, or else any of its team, has these parameters.", TT_KEY_ONE_OF,
     AT(when), TT_OF(tt_when_form)},
};

const tt_key tt_spawn_form = {"spawn", "One unit, or a wave of them.", TT_KEY_GROUP, TT_HAVING(spawn_keys)};

/* In a block of rows that is centred on `at`. */
tt_vec tt_spawn_place(const tt_spawn_entry *entry, int32_t member)
{
    if (entry->every > 0)
        return entry->at;
    int32_t rows = (entry->count + entry->columns - 1) / entry->columns, row = member / entry->columns;
    int32_t in_row = tt_min(entry->columns, entry->count - row * entry->columns);
    tt_vec half_steps = {2 * (member % entry->columns) - (in_row - 1), 2 * row - (rows - 1)};
    return tt_add(entry->at, tt_scale(half_steps, entry->spacing, 2));
}

static void shape_block(tt_spawn_entry *entry, const tt_unit_type *type)
{
    if (entry->columns == 0)
        entry->columns = (int32_t)tt_root(entry->count - 1) + 1;
    entry->columns = tt_min(entry->columns, entry->count);
    if (entry->spacing == 0)
        entry->spacing = tt_max(tt_span_of(type->radius), tt_extent(type->footprint)) * TT_TILE;
}

/* How far the field scrolls until the nearest of the entry's units is about to come into its window. */
static int32_t distance_to_view(const tt_scroll *scroll, const tt_spawn_entry *entry,
                                const tt_unit_type *type)
{
    const int32_t outermost[] = {0, entry->columns - 1, entry->count - 1}; /* the last row may be short */
    int32_t lead = INT32_MAX;
    for (int i = 0; i < TT_COUNT_OF(outermost); i++)
        lead = tt_min(lead, tt_scroll_lead(scroll, 0, tt_spawn_place(entry, outermost[i])));
    return tt_clamp(lead - tt_extent(tt_type_half_size(type)) - ARRIVAL_MARGIN, 0, scroll->length);
}

static int32_t tick_of(const tt_scroll *scroll, const tt_spawn_entry *entry, const tt_unit_type *type)
{
    if (entry->after != TT_UNSET || scroll->speed == 0)
        return tt_max(entry->after, 0);
    return tt_scroll_tick_at(scroll, entry->distance != TT_UNSET ? entry->distance
                                                                 : distance_to_view(scroll, entry, type));
}

/* The search for the nearest open place to a point costs the square of its distance. */
static bool is_near_map(const tt_ground *ground, tt_box box)
{
    tt_box near = {{-MOST_OFF_MAP, -MOST_OFF_MAP},
                   {ground->width * TT_TILE + MOST_OFF_MAP, ground->height * TT_TILE + MOST_OFF_MAP}};
    return tt_box_contains(near, box.low) && tt_box_contains(near, box.high);
}

static const char *fault_of(const tt_game *game, const tt_level_rules *level, const tt_spawn_entry *entry)
{
    const tt_unit_type *type = &game->types[entry->spawn.type];
    if (entry->name && entry->count > 1)
        return "with a \"name\" is one unit, and has no \"count\"";
    if (entry->seat != TT_UNSET && entry->count > 1)
        return "with a \"seat\" is one unit, and has no \"count\"";
    if (entry->seat >= game->teams[entry->spawn.team].max_seats)
        return "has a \"seat\" that its team cannot have; they count from 0, and \"max_seats\" adds more";
    if (entry->when && game->teams[entry->spawn.team].max_seats == 0)
        return "has a \"when\", but its team has no seats, and so no parameters";
    if (entry->after != TT_UNSET && entry->distance != TT_UNSET)
        return "has both \"after\" and \"distance\"; keep one";
    if (entry->distance > level->scroll.length && level->terrain)
        return level->scroll.speed ? "has a \"distance\" that is further than the field scrolls"
                                   : "has a \"distance\", which needs a level with \"scroll\"";
    if ((int64_t)entry->every * (entry->count - 1) > (int64_t)TT_DAY_S * game->tick_rate)
        return "would take more than a day to arrive; lower \"every\" or \"count\"";
    if (entry->role.route && type->speed == 0)
        return "has a route, but its unit has no \"speed\"";
    if (level->terrain && !is_near_map(&level->terrain->ground, entry->route_bounds))
        return "has a route that leads more than 256 tiles off the map";
    if ((type->traits & TT_IS_PICKUP) && entry->spawn.team != game->team_count)
        return "of a pickup must have the team \"neutral\"";
    return NULL;
}

static const tt_role *role_of(tt_game *game, tt_spawn_entry *entry, const tt_unit_type *type)
{
    tt_role *role = &entry->role;
    role->seat = 1 + entry->seat;
    role->centre = entry->at;
    role->crowd_radius = 3 * type->radius * (int32_t)tt_root(entry->every > 0 ? 1 : entry->count);
    if (role->lives > 0 && role->respawn == 0)
        role->respawn = DEFAULT_RESPAWN_S * game->tick_rate;
    game->traits |= (role->seat ? TT_IS_STEERED : 0) | (role->shield ? TT_IS_SHIELDED : 0);
    bool has_one = role->seat || role->respawn || role->shield || role->route;
    return has_one ? tt_arena_copy(&game->arena, role, 1, sizeof *role) : NULL;
}

/* Once the entry's type, place and route are known. */
static bool complete(tt_loader *loader, const tt_level_rules *level, const char *subject,
                     tt_spawn_entry *entry)
{
    tt_game *game = loader->game;
    tt_spawn *spawn = &entry->spawn;
    spawn->team = tt_read_reference(loader, entry->team, subject, "team", tt_game_team_names(game));
    if (spawn->type == TT_NOT_FOUND || spawn->team == TT_NOT_FOUND)
        return false;
    const char *fault = fault_of(game, level, entry);
    if (fault) {
        tt_problem_at(loader->problems, entry->place, "a spawn %s", fault);
        return false;
    }
    const tt_unit_type *type = &game->types[spawn->type];
    shape_block(entry, type);
    spawn->tick = tick_of(&level->scroll, entry, type);
    spawn->role = role_of(game, entry, type);
    entry->needs = entry->when ? tt_read_when(loader, entry->when) : 0;
    return !entry->when || entry->needs;
}

static void follow(tt_spawn_entry *entry, const tt_zone *route)
{
    entry->role.route = route->points;
    entry->role.route_length = route->point_count;
    entry->route_bounds = route->bounds;
}

static bool read_route(tt_loader *loader, const tt_level_rules *level, const char *subject,
                       tt_spawn_entry *entry)
{
    tt_zone listed = {0};
    const tt_zone *route = &listed;
    if (entry->route->kind == TT_YAML_SCALAR)
        route = tt_read_zone(loader, level, entry->route, subject);
    else if (!tt_read_route(loader, entry->route, subject, &listed))
        return false;
    if (route)
        follow(entry, route);
    return route && route->point_count > 0;
}

static bool read_where(tt_loader *loader, const tt_level_rules *level, tt_spawn_entry *entry)
{
    const tt_terrain *terrain = level->terrain;
    bool has_zones = level->zones.count > 0 || !terrain || terrain->findings->is_tiled;
    entry->at_place = entry->where->place;
    if (entry->where->kind != TT_YAML_SCALAR || !has_zones)
        return tt_read_value(loader, entry->where, "a spawn", &tt_point_form, &entry->at);
    const tt_zone *zone = tt_read_zone(loader, level, entry->where, "a spawn");
    if (zone)
        entry->at = zone->at;
    return zone;
}

static tt_spawn_entry blank_entry(tt_place place)
{
    return (tt_spawn_entry){.count = 1,
                            .after = TT_UNSET,
                            .distance = TT_UNSET,
                            .seat = TT_UNSET,
                            .place = place,
                            .at_place = place,
                            .name_place = place};
}

bool tt_read_listed_spawn(tt_loader *loader, const tt_level_rules *level, const tt_yaml *node,
                          tt_spawn_entry *entry)
{
    *entry = blank_entry(node->place);
    bool is_sound = tt_read_keys(loader, node, "a spawn", tt_spawn_form.inner, entry);
    bool is_placed = entry->route ? read_route(loader, level, "a spawn", entry) : entry->where != NULL;
    if (is_placed && entry->route)
        entry->at = entry->role.route[0];
    if (entry->where)
        is_placed &= read_where(loader, level, entry);
    if (!is_sound)
        return false;
    if (!entry->where && !entry->route)
        tt_problem_at(loader->problems, node->place, "a spawn needs \"at\"");
    entry->name_place = entry->name ? tt_yaml_get(node, "name")->place : node->place;
    entry->spawn.type =
        tt_read_reference(loader, entry->unit, "a spawn", "unit", tt_game_type_names(loader->game));
    return complete(loader, level, "a spawn", entry) && is_placed;
}

/* An object's properties, as the map that a listed spawn would have. */
typedef struct {
    tt_yaml map, keys[TT_COUNT_OF(spawn_keys)], values[TT_COUNT_OF(spawn_keys)];
    tt_yaml_item items[TT_COUNT_OF(spawn_keys)];
} settings;

/* Templates leave a property at Tiled's default, which is empty for text and 0 for a number. */
static bool is_unset(const tt_property *property, const tt_key *key)
{
    bool has_default = key->least > 0 && key->offset != AT(count);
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

bool tt_read_drawn_spawn(tt_loader *loader, const tt_level_rules *level, const tt_map_unit *unit,
                         tt_spawn_entry *entry)
{
    const tt_tiled_object *object = unit->object;
    tt_keys keys = {spawn_keys + FIRST_SETTING, TT_COUNT_OF(spawn_keys) - FIRST_SETTING};
    tt_subject subject = tt_subject_named("an object of class", tt_object_class(object));
    settings given;
    gather(object, keys, &given);
    *entry = blank_entry(object->place);
    entry->spawn.type = unit->type;
    entry->at = unit->at;
    if (unit->line.point_count > 0) {
        follow(entry, &unit->line);
        entry->at = unit->line.points[0];
        entry->role.then = unit->line.kind == TT_ZONE_AREA ? TT_THEN_LOOP : TT_THEN_STAY;
    }
    bool is_sound = tt_read_keys(loader, &given.map, subject.text, keys, entry) &&
                    (!entry->route || read_route(loader, level, subject.text, entry)) &&
                    complete(loader, level, subject.text, entry);
    entry->team = entry->route = entry->when = NULL; /* they end with `given` */
    entry->is_name_optional = !entry->name && entry->count == 1 && tt_is_name(object->name);
    if (entry->is_name_optional)
        entry->name = tt_arena_text(&loader->game->arena, object->name, strlen(object->name));
    return is_sound;
}
