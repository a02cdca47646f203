/* A level's spawn list. */
#include "sim/base/ranking.h"
#include "sim/load/keys.h"

enum { MAX_SPAWNS_IN_GAME = 10 * TT_MAX_ENTITIES };

typedef struct {
    const tt_yaml *unit, *team;
    const char *name;
    tt_vec at;
    int32_t after, count, columns, spacing;

    const tt_yaml *node;
    tt_spawn spawn;
} spawn_entry;

static const tt_key spawn_keys[] = {
    {"unit", TT_KEY_TEXT, offsetof(spawn_entry, unit), .is_required = true},
    {"team", TT_KEY_TEXT, offsetof(spawn_entry, team), .is_required = true},
    {"at", TT_KEY_POINT, offsetof(spawn_entry, at), true, 0, TT_MAX_MAP_TILES *TT_ONE},
    {"name", TT_KEY_NAME, .offset = offsetof(spawn_entry, name)},
    {"after", TT_KEY_TIME, offsetof(spawn_entry, after), false, 0, 86400 * TT_ONE},
    {"count", TT_KEY_WHOLE, offsetof(spawn_entry, count), false, TT_ONE, TT_MAX_ENTITIES *TT_ONE},
    {"columns", TT_KEY_WHOLE, offsetof(spawn_entry, columns), false, TT_ONE, TT_MAX_ENTITIES *TT_ONE},
    {"spacing", TT_KEY_LENGTH, offsetof(spawn_entry, spacing), false, TT_ONE / 10, 64 * TT_ONE},
};

static bool read_entry(tt_loader *loader, const tt_yaml *node, spawn_entry *entry)
{
    const tt_game *game = loader->game;
    *entry = (spawn_entry){.count = 1, .node = node};
    if (!tt_read_keys(loader, node, "a spawn", TT_KEYS(spawn_keys), entry))
        return false;
    tt_spawn *spawn = &entry->spawn;
    spawn->tick = entry->after;
    spawn->type = tt_read_reference(loader, entry->unit, "a spawn", "unit", tt_game_type_names(game));
    spawn->team = tt_read_reference(loader, entry->team, "a spawn", "team", tt_game_team_names(game));
    if (entry->name && entry->count > 1)
        tt_problem_at(loader->problems, node->place,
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

/* Where a member stands in a block of rows that is centred on `at`. */
static tt_vec place_in_block(const spawn_entry *entry, int32_t member)
{
    int32_t rows = (entry->count + entry->columns - 1) / entry->columns, row = member / entry->columns;
    int32_t in_row = tt_min(entry->columns, entry->count - row * entry->columns);
    tt_vec half_steps = {2 * (member % entry->columns) - (in_row - 1), 2 * row - (rows - 1)};
    return tt_add(entry->at, tt_scale(half_steps, entry->spacing, 2));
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
    int span = tt_span_of(radius);
    tt_vec inside = tt_ground_confine(ground, *at, radius);
    if (type->body == TT_IN_AIR) {
        *at = inside;
        return true;
    }
    tt_vec square = tt_square_at(inside, span);
    if (!tt_ground_fits(ground, tt_square_centre(square, span), radius))
        return false;
    *at = tt_ground_approach(ground, square, inside, radius);
    return true;
}

static bool place(tt_loader *loader, const spawn_entry *entry, const tt_ground *ground, tt_vec *at)
{
    const tt_unit_type *type = &loader->game->types[entry->spawn.type];
    bool is_on_map = tt_ground_contains(ground, *at);
    if (is_on_map && make_room(ground, at, type))
        return true;
    tt_decimal_text x = tt_decimal_format(tt_divide_rounded(at->x * INT64_C(100), TT_TILE) * (TT_ONE / 100));
    tt_decimal_text y = tt_decimal_format(tt_divide_rounded(at->y * INT64_C(100), TT_TILE) * (TT_ONE / 100));
    tt_place where = tt_yaml_get(entry->node, "at")->place;
    if (is_on_map)
        tt_problem_at(loader->problems, where, "a \"%s\" at [%s, %s] would stand in a wall", type->name,
                      x.text, y.text);
    else
        tt_problem_at(loader->problems, where,
                      "a \"%s\" at [%s, %s] would be outside the map of %d by %d tiles", type->name, x.text,
                      y.text, ground->width, ground->height);
    return false;
}

static void write_out(tt_loader *loader, const spawn_entry *entry, tt_level_rules *level, tt_spawn *spawns)
{
    if (entry->name)
        TT_APPEND(loader->spawn_names, (tt_definition){.name = entry->name,
                                                       .place = tt_yaml_get(entry->node, "name")->place,
                                                       .level = (int)(level - loader->game->levels),
                                                       .number = &spawns[level->spawn_count].name});
    for (int32_t member = 0; member < entry->count; member++) {
        tt_spawn *spawn = &spawns[level->spawn_count++];
        *spawn = entry->spawn;
        spawn->at = place_in_block(entry, member);
        if (level->terrain && !place(loader, entry, &level->terrain->ground, &spawn->at))
            return;
    }
}

typedef struct {
    int32_t total;
    int32_t at_start[TT_MAX_TEAMS + 1];
} tally;

static bool count_in(tt_loader *loader, const spawn_entry *entry, tally *counted)
{
    const tt_game *game = loader->game;
    int32_t *at_start = &counted->at_start[entry->spawn.team];
    *at_start += entry->after == 0 ? entry->count : 0;
    counted->total += entry->count;
    loader->spawn_count += entry->count;
    if (counted->total > TT_MAX_ENTITIES || loader->spawn_count > MAX_SPAWNS_IN_GAME)
        tt_problem_at(loader->problems, entry->node->place,
                      "a level can spawn at most %d entities, and a game %d", TT_MAX_ENTITIES,
                      MAX_SPAWNS_IN_GAME);
    else if (*at_start > game->entity_limit)
        tt_problem_at(loader->problems, entry->node->place,
                      "team \"%s\" starts with more entities than the \"entity_limit\" of %d",
                      game->teams[entry->spawn.team].name, game->entity_limit);
    else
        return true;
    return false;
}

void tt_load_spawns(tt_loader *loader, const tt_yaml *spawns, tt_level_rules *level)
{
    spawn_entry *entries = tt_arena_allocate(&loader->scratch, spawns->count, sizeof *entries);
    tt_ranking by_tick = {0};
    tally counted = {0};
    bool is_within_limits = true;
    for (int i = 0; i < spawns->count && is_within_limits; i++) {
        if (read_entry(loader, spawns->items[i].value, &entries[i])) {
            is_within_limits = count_in(loader, &entries[i], &counted);
            tt_ranking_add(&by_tick, entries[i].after, i);
        }
    }
    if (is_within_limits) {
        tt_spawn *loaded = tt_arena_allocate(&loader->game->arena, counted.total, sizeof *loaded);
        level->spawns = loaded;
        tt_ranking_sort(&by_tick);
        for (int i = 0; i < by_tick.ranks.count; i++)
            write_out(loader, &entries[by_tick.ranks.items[i].item], level, loaded);
    }
    tt_ranking_free(&by_tick);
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
