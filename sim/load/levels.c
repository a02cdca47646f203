/* Levels and their victory rules. */
#include "sim/load/keys.h"

typedef struct {
    const char *name;
    tt_vec size;
    const tt_yaml *map, *walls, *spawn, *victory;
} level_entry;

static const tt_key level_keys[] = {
    {"name", TT_KEY_NAME, offsetof(level_entry, name), .is_required = true},
    {"size", TT_KEY_SIZE, offsetof(level_entry, size), false, TT_ONE, TT_MAX_MAP_TILES *TT_ONE},
    {"map", TT_KEY_TEXT, .offset = offsetof(level_entry, map)},
    {"walls", TT_KEY_LIST, .offset = offsetof(level_entry, walls)},
    {"spawn", TT_KEY_LIST, .offset = offsetof(level_entry, spawn)},
    {"victory", TT_KEY_ANY, .offset = offsetof(level_entry, victory)},
};

/* In the order of tt_rule_kind. A rule of kind TT_KEY_ANY takes no value. */
static const tt_key rule_keys[] = {
    {"eliminate", .kind = TT_KEY_ANY},
    {"time_limit", TT_KEY_TIME, .least = TT_ONE / 1000, .most = 86400 * TT_ONE},
};

/* A rule is its name alone, or a map from its name to its value. */
static void load_rule(tt_loader *loader, const tt_yaml *node, const char *subject, tt_victory_rule *rule)
{
    bool has_value = node->kind == TT_YAML_MAP && node->count == 1;
    if (!has_value && node->kind != TT_YAML_SCALAR) {
        tt_problem_at(loader->problems, node->place,
                      "give each victory rule of %s its own item, as in [eliminate, {time_limit: 60}]",
                      subject);
        return;
    }
    int kind = tt_read_reference(loader, has_value ? node->items[0].key : node, subject, "victory rule",
                                 TT_NAMES(rule_keys, TT_COUNT_OF(rule_keys)));
    if (kind == TT_NOT_FOUND)
        return;
    const tt_key *key = &rule_keys[kind];
    rule->kind = kind;
    if (has_value != (key->kind != TT_KEY_ANY))
        tt_problem_at(loader->problems, node->place,
                      has_value ? "\"%s\" takes no value; write just %s"
                                : "\"%s\" needs a value, as in {%s: 60}",
                      key->name, key->name);
    else if (has_value)
        tt_read_value(loader, node->items[0].value, subject, key, &rule->ticks);
}

static void load_victory(tt_loader *loader, const tt_yaml *node, const char *subject, tt_level_rules *level)
{
    bool is_list = node->kind == TT_YAML_LIST;
    level->victory_count = is_list ? node->count : 1;
    tt_victory_rule *rules = tt_arena_allocate(&loader->game->arena, level->victory_count, sizeof *rules);
    for (int i = 0; i < level->victory_count; i++)
        load_rule(loader, is_list ? node->items[i].value : node, subject, &rules[i]);
    level->victory = rules;
}

static void load_level(tt_loader *loader, const tt_yaml *node, tt_level_rules *level)
{
    const tt_yaml *name = tt_yaml_get(node, "name"), *size = tt_yaml_get(node, "size");
    tt_subject subject = name ? tt_subject_named("level", name->text) : (tt_subject){"a level"};
    level_entry entry = {.name = ""};
    bool is_sound = tt_read_keys(loader, node, subject.text, TT_KEYS(level_keys), &entry);
    level->name = entry.name;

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
    tt_load_spawns(loader, &site.cast, entry.spawn, level);
    if (entry.victory)
        load_victory(loader, entry.victory, subject.text, level);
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
}
