/* Weapons and unit types. */
#include "sim/load/keys.h"

#define HUNDREDTH (TT_ONE / 100)
#define MOST_POINTS (100000000 * TT_ONE)
#define FURTHEST (1024 * TT_ONE)

enum { DEFAULT_RADIUS = TT_TILE * 3 / 10 + 1, DEFAULT_SIGHT = 8 * TT_TILE };

static const tt_key weapon_keys[] = {
    {"damage", TT_KEY_WHOLE, offsetof(tt_weapon, damage), true, 0, MOST_POINTS},
    {"range", TT_KEY_LENGTH, offsetof(tt_weapon, range), true, HUNDREDTH, FURTHEST},
    {"reload", TT_KEY_TIME, offsetof(tt_weapon, reload), true, TT_ONE / 1000, 86400 * TT_ONE},
    {"speed", TT_KEY_SPEED, offsetof(tt_weapon, speed), false, TT_ONE / 10, 1000 * TT_ONE},
    {"blast", TT_KEY_LENGTH, offsetof(tt_weapon, blast), false, 0, FURTHEST},
    {"spread", TT_KEY_WHOLE, offsetof(tt_weapon, spread), false, 0, MOST_POINTS},
};

typedef struct {
    tt_unit_type type;
    const tt_yaml *weapon;
    bool flying;
} unit_entry;

static const tt_key unit_keys[] = {
    {"health", TT_KEY_WHOLE, offsetof(unit_entry, type.health), true, TT_ONE, MOST_POINTS},
    {"speed", TT_KEY_SPEED, offsetof(unit_entry, type.speed), false, 0, 100 * TT_ONE},
    {"radius", TT_KEY_LENGTH, offsetof(unit_entry, type.radius), false, 5 * HUNDREDTH,
     TT_MAX_SPAN *TT_ONE / 2},
    {"sight", TT_KEY_LENGTH, offsetof(unit_entry, type.sight), false, 0, FURTHEST},
    {"flying", TT_KEY_FLAG, .offset = offsetof(unit_entry, flying)},
    {"footprint", TT_KEY_SIZE, offsetof(unit_entry, type.footprint), false, TT_ONE, TT_ONE *TT_MAX_FOOTPRINT},
    {"weapon", TT_KEY_TEXT, .offset = offsetof(unit_entry, weapon)},
};

/* The entries of a map of definitions, sorted by name. Returns how many there are. */
static int list_definitions(tt_loader *loader, const tt_yaml *map, const char *what, tt_definition **list)
{
    static const tt_key name_key = {"name", .kind = TT_KEY_NAME};
    if (map->count > TT_MAX_DEFINITIONS) {
        tt_problem_at(loader->problems, map->place, "a game can define at most %d %ss, not %d",
                      TT_MAX_DEFINITIONS, what, map->count);
        return 0;
    }
    int count = 0;
    *list = tt_arena_allocate(&loader->scratch, map->count, sizeof **list);
    for (const tt_yaml_item *item = map->items; item < map->items + map->count; item++) {
        tt_definition definition = {.place = item->key->place, .value = item->value};
        if (tt_read_value(loader, item->key, tt_subject_named(what, item->key->text).text, &name_key,
                          &definition.name))
            (*list)[count++] = definition;
    }
    tt_sort_definitions(loader, what, *list, count);
    return count;
}

void tt_load_weapons(tt_loader *loader, const tt_yaml *weapons)
{
    tt_definition *definitions = NULL;
    int count = list_definitions(loader, weapons, "weapon", &definitions);
    tt_weapon *loaded = tt_arena_allocate(&loader->game->arena, count, sizeof *loaded);
    for (int i = 0; i < count; i++) {
        loaded[i].name = definitions[i].name;
        tt_read_keys(loader, definitions[i].value, tt_subject_named("weapon", loaded[i].name).text,
                     TT_KEYS(weapon_keys), &loaded[i]);
    }
    loader->game->weapons = loaded;
    loader->game->weapon_count = count;
}

static tt_unit_type load_unit(tt_loader *loader, const tt_definition *definition)
{
    const tt_game *game = loader->game;
    tt_subject subject = tt_subject_named("unit", definition->name);
    unit_entry entry = {.type = {.name = definition->name,
                                 .digest = tt_name_digest(definition->name),
                                 .radius = DEFAULT_RADIUS,
                                 .sight = DEFAULT_SIGHT}};
    tt_read_keys(loader, definition->value, subject.text, TT_KEYS(unit_keys), &entry);
    if (entry.weapon) {
        int weapon = tt_read_reference(loader, entry.weapon, subject.text, "weapon",
                                       TT_NAMES(game->weapons, game->weapon_count));
        entry.type.weapon = weapon == TT_NOT_FOUND ? NULL : &game->weapons[weapon];
    }
    bool is_building = entry.type.footprint.y > 0;
    if (is_building && (entry.flying || entry.type.speed > 0))
        tt_problem_at(loader->problems, definition->place, "%s has a \"footprint\", so it cannot move or fly",
                      subject.text);
    entry.type.body = is_building ? TT_BUILDING : entry.flying ? TT_IN_AIR : TT_ON_GROUND;
    return entry.type;
}

void tt_load_units(tt_loader *loader, const tt_yaml *units)
{
    tt_definition *definitions = NULL;
    int count = list_definitions(loader, units, "unit", &definitions);
    tt_unit_type *loaded = tt_arena_allocate(&loader->game->arena, count, sizeof *loaded);
    for (int i = 0; i < count; i++)
        loaded[i] = load_unit(loader, &definitions[i]);
    loader->game->types = loaded;
    loader->game->type_count = count;
}
