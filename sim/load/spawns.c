/* A level's spawns: its map's units, and its own list. */
#include "sim/base/ranking.h"
#include "sim/load/spawn_entry.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_SPAWNS_IN_GAME = 10 * TT_MAX_ENTITIES, MAX_CHOICES_OF_SEAT = 64 };

typedef struct {
    tt_loader *loader;
    tt_level_rules *level;
    TT_LIST(tt_spawn_entry) entries;
    int32_t total;
    int32_t at_start[TT_MAX_TEAMS + 1];
    const tt_when *last_choices[TT_MAX_TEAMS][TT_MAX_SEATS]; /* of each seat's unit */
    tt_arena arena;
    tt_ground unbuilt; /* has a wall wherever a building is sure to stand at tick 0; made on first use */
} muster;

/* Copying an object in Tiled copies its name, so a shared name is no mistake. It just names nobody. */
static void drop_shared_names(muster *self)
{
    struct {
        const char *name;
        tt_spawn_entry *entry;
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

static bool place(muster *self, const tt_spawn_entry *entry, tt_spawn *spawn)
{
    tt_vec *at = &spawn->at;
    const tt_ground *ground = &self->level->terrain->ground;
    const tt_unit_type *type = &self->loader->game->types[entry->spawn.type];
    char fault[64];
    if (!tt_ground_contains(ground, *at))
        snprintf(fault, sizeof fault, "be outside the map of %d by %d tiles", ground->width, ground->height);
    else if (!make_room(ground, at, type))
        snprintf(fault, sizeof fault, "stand in a wall");
    else if (type->body == TT_BUILDING && spawn->tick == 0 && !entry->needs &&
             !claim(self, tt_plot_at(*at, type->footprint)))
        snprintf(fault, sizeof fault, "overlap another building");
    else
        return true;
    tt_problem_at(self->loader->problems, entry->at_place, "a \"%s\" at [%s, %s] would %s", type->name,
                  tt_length_format(at->x).text, tt_length_format(at->y).text, fault);
    return false;
}

/* Returns false when the member has no place. */
static bool write_member(muster *self, const tt_spawn_entry *entry, int32_t member, tt_spawn *spawn)
{
    const tt_level_rules *level = self->level;
    *spawn = entry->spawn;
    spawn->tick += member * entry->every;
    spawn->at = tt_spawn_place(entry, member);
    if (entry->name)
        TT_APPEND(self->loader->spawn_names,
                  (tt_definition){.name = entry->name,
                                  .place = entry->name_place,
                                  .level = (int)(level - self->loader->game->levels),
                                  .number = &spawn->name});
    return !level->terrain || place(self, entry, spawn);
}

static const char *fault_of_choice(const tt_when *choice)
{
    int count = 1;
    for (const tt_when *earlier = choice->yields_to; earlier; earlier = earlier->yields_to, count++)
        if (tt_conditions_include(choice->needs, earlier->needs))
            return choice->needs
                       ? "has a unit in this level already whenever this \"when\" holds; list this one first"
                       : "has a unit in this level already";
    return count > MAX_CHOICES_OF_SEAT ? "has too many units to choose from in this level" : NULL;
}

/* A seat gets the first of its units whose `when` it meets. */
static const tt_when *add_choice(muster *self, const tt_spawn_entry *entry)
{
    tt_game *game = self->loader->game;
    const tt_when **last = &self->last_choices[entry->spawn.team][entry->seat];
    tt_when choice = {entry->needs, *last};
    const char *fault = fault_of_choice(&choice);
    if (fault)
        tt_problem_at(self->loader->problems, entry->place, "seat %d of team \"%s\" %s", entry->seat,
                      game->teams[entry->spawn.team].name, fault);
    else
        *last = tt_arena_copy(&game->arena, &choice, 1, sizeof choice);
    return *last;
}

static const tt_when *when_of(muster *self, const tt_spawn_entry *entry)
{
    if (entry->seat != TT_UNSET)
        return add_choice(self, entry);
    tt_when when = {.needs = entry->needs};
    return when.needs ? tt_arena_copy(&self->loader->game->arena, &when, 1, sizeof when) : NULL;
}

static bool count_in(muster *self, tt_spawn_entry *entry)
{
    tt_loader *loader = self->loader;
    const tt_game *game = loader->game;
    int32_t *at_start = &self->at_start[entry->spawn.team];
    *at_start += entry->spawn.tick > 0 || entry->needs ? 0 : entry->every > 0 ? 1 : entry->count;
    entry->spawn.when = when_of(self, entry);
    self->total += entry->count;
    loader->spawn_count += entry->count;
    TT_APPEND(self->entries, *entry);
    if (self->total > TT_MAX_ENTITIES || loader->spawn_count > MAX_SPAWNS_IN_GAME)
        tt_problem_at(loader->problems, entry->place, "a level can spawn at most %d entities, and a game %d",
                      TT_MAX_ENTITIES, MAX_SPAWNS_IN_GAME);
    else if (*at_start > tt_game_entity_limit(game, entry->spawn.team))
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
    tt_spawn_entry entry;
    for (int i = 0; i < cast->unit_count && tt_loader_is_listening(self->loader); i++)
        if (tt_read_drawn_spawn(self->loader, self->level, &cast->units[i], &entry) &&
            !count_in(self, &entry))
            return false;
    for (int i = 0; list && i < list->count; i++)
        if (tt_read_listed_spawn(self->loader, self->level, list->items[i].value, &entry) &&
            !count_in(self, &entry))
            return false;
    return true;
}

/* An entry's members keep their order. After one that has no place, the rest are not tried. */
static void write_by_tick(muster *self)
{
    tt_spawn *spawns = tt_arena_allocate(&self->loader->game->arena, self->total, sizeof *spawns);
    int32_t *written = tt_arena_allocate(&self->arena, self->entries.count, sizeof *written);
    tt_ranking by_tick = {0};
    for (int i = 0; i < self->entries.count; i++) {
        const tt_spawn_entry *entry = &self->entries.items[i];
        for (int32_t member = 0; member < entry->count; member++)
            tt_ranking_add(&by_tick, entry->spawn.tick + member * entry->every, i);
    }
    tt_ranking_sort(&by_tick);
    for (int i = 0; i < by_tick.ranks.count; i++) {
        int32_t index = by_tick.ranks.items[i].item;
        const tt_spawn_entry *entry = &self->entries.items[index];
        if (written[index] < entry->count &&
            !write_member(self, entry, written[index]++, &spawns[self->level->spawn_count++]))
            written[index] = entry->count;
    }
    self->level->spawns = spawns;
    tt_ranking_free(&by_tick);
}

void tt_load_spawns(tt_loader *loader, const tt_cast *cast, const tt_yaml *list, tt_level_rules *level)
{
    muster self = {loader, .level = level};
    level->spawns = tt_arena_allocate(&loader->game->arena, 0, sizeof *level->spawns); /* never NULL */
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
