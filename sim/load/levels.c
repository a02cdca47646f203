#include "sim/load/keys.h"

enum { MAX_BONUSES = 64 };

typedef struct {
    const tt_yaml *when;
    tt_amounts resources;
} bonus_entry;

static const tt_key bonus_keys[] = {
    {"when", "The parameters that a seat of the team must have.", TT_KEY_ONE_OF, offsetof(bonus_entry, when),
     .is_required = true, TT_OF(tt_when_form)},
    {"resources", "What the team gets.", TT_KEY_AMOUNTS, offsetof(bonus_entry, resources),
     .is_required = true, TT_ANY_POINTS},
};

static const tt_key bonus_form = {"bonus", "More resources to start with.", TT_KEY_GROUP,
                                  TT_HAVING(bonus_keys)};

typedef struct {
    const char *name;
    tt_vec size;
    tt_amounts resources;
    const tt_yaml *map, *walls, *zones, *scroll, *bonuses, *spawn, *victory, *scripts, *look;
} level_entry;

#define AT(member) offsetof(level_entry, member)

static const tt_key layer_key = {"layer", "A layer's name.", .kind = TT_KEY_TEXT};
static const tt_key victory_forms[] = {
    {"rules", "The first that holds decides.", TT_KEY_LIST, TT_OF(tt_rule_form)},
    {"one_rule", "A single rule.", TT_KEY_ONE_OF, TT_OF(tt_rule_form)},
};

static const tt_key level_keys[] = {
    {"name", "What it is called.", TT_KEY_NAME, AT(name), .is_required = true},
    {"size", "Of an open field.", TT_KEY_SIZE, AT(size), TT_WITHIN(1, TT_MAX_MAP_TILES)},
    {"map", "A Tiled or Moving AI map, relative to this file.", TT_KEY_TEXT, .offset = AT(map)},
    {"walls", "The Tiled layers that are walls.", TT_KEY_LIST, AT(walls), TT_OF(layer_key)},
    {"zones", "Places, by name.", TT_KEY_MAP, AT(zones), TT_OF(tt_zone_form)},
    {"scroll", "A window that moves along the level.", TT_KEY_ONE_OF, AT(scroll), TT_OF(tt_scroll_form)},
    {"resources", "What teams start with here.", TT_KEY_AMOUNTS, AT(resources), TT_ANY_POINTS},
    {"bonuses", "What some teams start with on top of that.", TT_KEY_LIST, AT(bonuses), TT_OF(bonus_form)},
    {"spawn", "Units, on top of the map's own.", TT_KEY_LIST, AT(spawn), TT_OF(tt_spawn_form)},
    {"victory", "Without rules, the level plays until it is stopped.", TT_KEY_ONE_OF, AT(victory),
     TT_HAVING(victory_forms)},
    {"scripts", "Lua files with rules for this level, on top of the game's.", TT_KEY_NAMES,
     .offset = AT(scripts)},
    {"look", "How clients draw it.", TT_KEY_ONE_OF, AT(look), TT_OF(tt_level_look_form)},
};

const tt_key tt_level_form = {"level", "A level.", TT_KEY_GROUP, TT_HAVING(level_keys)};

static void load_bonuses(tt_loader *loader, const tt_yaml *list, tt_level_rules *level)
{
    if (list->count > MAX_BONUSES) {
        tt_problem_at(loader->problems, list->place, "a level has at most %d bonuses, not %d", MAX_BONUSES,
                      list->count);
        return;
    }
    tt_bonus *bonuses = tt_arena_allocate(&loader->game->arena, list->count, sizeof *bonuses);
    for (int i = 0; i < list->count; i++) {
        bonus_entry entry = {0};
        if (tt_read_keys(loader, list->items[i].value, "a bonus", bonus_form.inner, &entry))
            bonuses[level->bonus_count++] =
                (tt_bonus){{.needs = tt_read_when(loader, entry.when)}, entry.resources};
    }
    level->bonuses = bonuses;
}

static void load_level(tt_loader *loader, const tt_yaml *node, tt_level_rules *level)
{
    const tt_yaml *name = tt_yaml_get(node, "name"), *size = tt_yaml_get(node, "size");
    tt_subject subject = name ? tt_subject_named("level", name->text) : (tt_subject){"a level"};
    level_entry entry = {.name = "", .resources = loader->stock};
    bool is_sound = tt_read_keys(loader, node, subject.text, TT_KEYS(level_keys), &entry);
    level->name = entry.name;
    level->resources = entry.resources;
    level->scripts = tt_read_scripts(loader, entry.scripts);
    level->look = tt_load_level_look(loader, entry.look, subject.text);
    if (entry.bonuses)
        load_bonuses(loader, entry.bonuses, level);

    tt_site site = {0};
    if (entry.map && size)
        tt_problem_at(loader->problems, size->place, "%s has both \"size\" and \"map\"; keep one",
                      subject.text);
    else if (entry.map)
        site = tt_site_from_map(loader, entry.map, entry.walls);
    else if (size && entry.size.y > 0)
        site = tt_site_of_size(loader, entry.size, size->place);
    else if (is_sound)
        tt_problem_at(loader->problems, node->place, "%s needs \"size\" or \"map\"", subject.text);
    if (entry.walls && site.terrain && !site.terrain->findings->is_tiled)
        tt_problem_at(loader->problems, entry.walls->place, "%s has \"walls\", which needs a Tiled map",
                      subject.text);

    level->terrain = site.terrain;
    level->zones = tt_load_zones(loader, entry.zones);
    if (site.terrain)
        level->scroll = tt_load_scroll(loader, entry.scroll, subject.text, &site.terrain->ground);
    tt_load_spawns(loader, &site.cast, entry.spawn, level);
}

void tt_load_levels(tt_loader *loader, const tt_yaml *levels)
{
    if (levels->count < 1 || levels->count > TT_MAX_DEFINITIONS) {
        tt_problem_at(loader->problems, levels->place, "a game has 1 to %d levels, not %d",
                      TT_MAX_DEFINITIONS, levels->count);
        return;
    }
    tt_level_rules *loaded = tt_arena_allocate(&loader->game->arena, levels->count, sizeof *loaded);
    tt_definition *names = tt_arena_allocate(&loader->scratch, levels->count, sizeof *names);
    int name_count = 0;
    loader->game->levels = loaded;
    loader->game->level_count = levels->count;
    for (int i = 0; i < levels->count; i++) {
        load_level(loader, levels->items[i].value, &loaded[i]);
        if (*loaded[i].name)
            names[name_count++] =
                (tt_definition){.name = loaded[i].name, .place = levels->items[i].value->place};
    }
    tt_sort_definitions(loader, "level", names, name_count);
    tt_number_spawn_names(loader);
    for (int i = 0; i < levels->count; i++)
        tt_load_victory(loader, tt_yaml_get(levels->items[i].value, "victory"), &loaded[i]);
}
