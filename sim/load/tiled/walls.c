#include "sim/load/tiled/walls.h"

#include "sim/load/tiled/cells.h"
#include "sim/load/tiled/raster.h"

#include <stdlib.h>
#include <string.h>

static const char *const layer_names[] = {"collision", "collisions", "walls"}; /* sorted */
static const char *const property_names[] = {"collides", "solid", "blocked"};

typedef struct {
    const tt_tiled_map *map;
    const tt_game *game;
    bool has_chosen_layers;
    const char **chosen; /* sorted */
    int chosen_count;
    bool may_have_wall_tiles;
    tt_raster raster;
    tt_outline outline;
    tt_wall_source found[TT_WALL_RULES]; /* in the layer at hand */
} mason;

typedef enum { UNSAID, DENIED, AFFIRMED } opinion;

/* What one owner's wall properties say. One yes is enough. */
static opinion own_opinion(const tt_properties *owner)
{
    static const char *const yeses[] = {"true", "1", "yes"};
    tt_properties alone = {owner->items, .count = owner->count};
    opinion said = UNSAID;
    for (int i = 0; i < TT_COUNT_OF(property_names) && said != AFFIRMED; i++) {
        const tt_property *property = tt_property_find(&alone, property_names[i]);
        if (property)
            said = tt_names_find(TT_NAMES(yeses, TT_COUNT_OF(yeses)), property->value) == TT_NOT_FOUND
                       ? DENIED
                       : AFFIRMED;
    }
    return said;
}

/* The three names are one setting, and the nearest owner that has any of them decides. */
static opinion opinion_of(const tt_properties *properties)
{
    opinion said = UNSAID;
    for (; properties && said == UNSAID; properties = properties->inherited)
        said = own_opinion(properties);
    return said;
}

static bool is_named(const tt_layer *layer, tt_names sorted_names)
{
    for (; layer; layer = layer->group)
        if (tt_names_find_sorted(sorted_names, layer->name) != TT_NOT_FOUND)
            return true;
    return false;
}

static tt_wall_rule rule_of_layer(const mason *self, const tt_layer *layer)
{
    if (self->has_chosen_layers)
        return is_named(layer, TT_NAMES(self->chosen, self->chosen_count)) ? TT_WALL_BY_CHOICE : TT_NO_WALL;
    opinion said = opinion_of(&layer->properties);
    if (said != DENIED && is_named(layer, TT_NAMES(layer_names, TT_COUNT_OF(layer_names))))
        return TT_WALL_BY_LAYER_NAME;
    return said == AFFIRMED ? TT_WALL_BY_LAYER_PROPERTY : TT_NO_WALL;
}

/* For a cell, which has no properties of its own, or an object, which may have no tile. */
static tt_wall_rule rule_of_thing(const tt_properties *own, const tt_tile *tile)
{
    opinion said = opinion_of(own);
    if (said != UNSAID || !tile)
        return said == AFFIRMED ? TT_WALL_BY_OBJECT_PROPERTY : TT_NO_WALL;
    said = opinion_of(&tile->properties);
    if (said == AFFIRMED)
        return TT_WALL_BY_TILE_PROPERTY;
    return said == UNSAID && tile->shape_count > 0 ? TT_WALL_BY_TILE_SHAPE : TT_NO_WALL;
}

static bool may_have_wall_tiles(const tt_palette *palette)
{
    for (int i = 0; i < palette->count; i++) {
        const tt_tileset *tileset = palette->items[i];
        if (tileset && (tileset->tile_count > 0 || tileset->plain.properties.count > 0))
            return true;
    }
    return false;
}

/* Such as a tree, whose shapes tell which of the cells under its picture it stands on. */
static bool outgrows_its_cell(const tt_tiled_map *map, tt_stamp stamp)
{
    tt_vec size = stamp.tile->size;
    return !stamp.tileset->is_drawn_to_grid &&
           (size.x > map->tile_size.x || (size.y > map->tile_size.y && !map->is_isometric));
}

/* What a tile id does in a layer. Cells come in runs, so the last answer is kept. */
typedef struct {
    uint32_t gid;
    tt_wall_rule rule;
    tt_stamp shaped; /* has a tile when its shapes block, in place of its cell */
} verdict;

static verdict judge(const mason *self, tt_wall_rule layer_rule, uint32_t gid)
{
    if (layer_rule != TT_NO_WALL)
        return (verdict){gid, .rule = layer_rule};
    tt_stamp stamp = tt_palette_stamp(&self->map->palette, gid);
    tt_wall_rule rule = rule_of_thing(NULL, stamp.tile);
    bool goes_by_shapes = rule != TT_NO_WALL && stamp.tile && stamp.tile->shape_count > 0 &&
                          outgrows_its_cell(self->map, stamp);
    return (verdict){gid, rule, goes_by_shapes ? stamp : (tt_stamp){0}};
}

static void credit(mason *self, tt_wall_rule rule, int32_t walls_before)
{
    self->found[rule].count++;
    self->found[rule].blocked += self->raster.ground->wall_count - walls_before;
}

static void block_cell(mason *self, const tt_layer *layer, tt_vec cell, tt_vec shift, const verdict *what)
{
    const tt_tile *tile = what->shaped.tile;
    int32_t walls_before = self->raster.ground->wall_count;
    if (!tile)
        tt_raster_block_tile(&self->raster, tt_add(cell, shift));
    for (int i = 0;
         tile && i < tile->shape_count &&
         tt_outline_in_cell(self->map, layer, cell, what->shaped, &tile->shapes[i], &self->outline);
         i++)
        tt_raster_block(&self->raster, &self->outline);
    credit(self, what->rule, walls_before);
}

static void block_chunk(mason *self, const tt_layer *layer, tt_wall_rule layer_rule,
                        const tt_chunk_of_cells *chunk)
{
    /* Each level that chooses its own layers decodes them anew. */
    int64_t cost = self->has_chosen_layers ? (int64_t)chunk->plot.size.x * chunk->plot.size.y : 0;
    if (!tt_tiled_spend(self->map->reader, TT_BUDGET_CELLS, cost, chunk->data->place))
        return;
    uint32_t *cells = tt_cells_decode(self->map->reader->problems, layer, chunk);
    const uint32_t *gid = cells;
    tt_vec shift = tt_layer_shift(self->map, layer);
    verdict last = {0};
    for (int32_t y = 0; y < chunk->plot.size.y; y++) {
        for (int32_t x = 0; x < chunk->plot.size.x; x++, gid++) {
            if (!(*gid & ~TT_GID_FLAGS))
                continue;
            if (*gid != last.gid)
                last = judge(self, layer_rule, *gid);
            if (last.rule != TT_NO_WALL)
                block_cell(self, layer, tt_add(chunk->plot.corner, (tt_vec){x, y}), shift, &last);
        }
    }
    free(cells);
}

static void block_object(mason *self, const tt_tiled_object *object, tt_wall_rule rule)
{
    const tt_tile *tile = object->stamp.tile;
    int32_t walls_before = self->raster.ground->wall_count, shape_count = tile ? tile->shape_count : 0;
    if (shape_count == 0 && tt_outline_of_object(self->map, object, &self->outline))
        tt_raster_block(&self->raster, &self->outline);
    for (int i = 0;
         i < shape_count && tt_outline_in_object(self->map, object, &tile->shapes[i], &self->outline); i++)
        tt_raster_block(&self->raster, &self->outline);
    credit(self, rule, walls_before);
}

static void block_layer(mason *self, const tt_layer *layer)
{
    tt_wall_rule layer_rule = rule_of_layer(self, layer);
    if (layer_rule == TT_NO_WALL && self->has_chosen_layers)
        return;
    for (int i = 0; i < layer->chunk_count; i++)
        if (!layer->chunks[i].is_broken && (layer_rule != TT_NO_WALL || self->may_have_wall_tiles))
            block_chunk(self, layer, layer_rule, &layer->chunks[i]);
    for (int i = 0; i < layer->object_count; i++) {
        const tt_tiled_object *object = &layer->objects[i];
        tt_wall_rule rule =
            layer_rule != TT_NO_WALL ? layer_rule : rule_of_thing(&object->properties, object->stamp.tile);
        bool is_let_off = !self->has_chosen_layers && opinion_of(&object->properties) == DENIED;
        if (rule != TT_NO_WALL && !is_let_off && object->shape != TT_CAPTION &&
            tt_object_unit_type(self->game, object) == TT_NOT_FOUND)
            block_object(self, object, rule);
    }
}

static void choose_layers(mason *self, const tt_yaml *list)
{
    const tt_tiled_map *map = self->map;
    tt_problems *problems = map->reader->problems;
    const char **names = tt_allocate(map->layer_count, sizeof *names);
    for (int i = 0; i < map->layer_count; i++)
        names[i] = map->layers[i].name;
    qsort(names, map->layer_count, sizeof *names, tt_name_compare_items);
    tt_names layers = TT_NAMES(names, map->layer_count);
    self->chosen = tt_arena_allocate(map->reader->arena, list->count, sizeof *self->chosen);
    for (int i = 0; i < list->count && problems->count < TT_MAX_PROBLEMS; i++) {
        const tt_yaml *name = list->items[i].value;
        if (name->kind == TT_YAML_SCALAR && tt_names_find_sorted(layers, name->text) != TT_NOT_FOUND)
            self->chosen[self->chosen_count++] = name->text;
        else
            tt_problem_at(problems, name->place, "map \"%.200s\" has no layer \"%.80s\"; %s", map->place.file,
                          name->text, tt_hint_for(layers, name->text).text);
    }
    qsort(self->chosen, self->chosen_count, sizeof *self->chosen, tt_name_compare_items);
    free(names);
}

typedef TT_LIST(tt_wall_source) source_list;

static void note_sources(mason *self, const tt_layer *layer, tt_arena *arena, source_list *sources)
{
    for (int rule = 0; rule < TT_WALL_RULES; rule++) {
        tt_wall_source found = self->found[rule];
        if (found.count > 0)
            TT_APPEND(*sources, (tt_wall_source){tt_arena_text(arena, layer->name, strlen(layer->name)), rule,
                                                 found.count, found.blocked});
        self->found[rule] = (tt_wall_source){0};
    }
}

void tt_tiled_walls(const tt_tiled_map *map, const tt_yaml *chosen, tt_game *game, tt_ground *ground,
                    tt_findings *findings)
{
    mason self = {map, game, .has_chosen_layers = chosen,
                  .may_have_wall_tiles = may_have_wall_tiles(&map->palette),
                  .raster = {.reader = map->reader, .ground = ground}};
    source_list sources = {0};
    if (chosen)
        choose_layers(&self, chosen);
    for (int i = 0; i < map->layer_count; i++) {
        block_layer(&self, &map->layers[i]);
        note_sources(&self, &map->layers[i], &game->arena, &sources);
    }
    findings->sources = tt_arena_copy(&game->arena, sources.items, sources.count, sizeof *sources.items);
    findings->source_count = sources.count;
    free(sources.items);
    free(self.outline.points.items);
    tt_raster_free(&self.raster);
}
