/* A map's header, its layers, and the field that they span. */
#include "sim/load/tiled/map.h"

#include "sim/load/tiled/cells.h"
#include "sim/load/tiled/files.h"
#include "sim/load/tiled/outline.h"

#include <stdlib.h>
#include <string.h>

static const tt_range sides = {1, TT_MAX_MAP_TILES}, tile_sides = {1, 65536}, corners = {-1000000, 1000000};

/* The first and last tiles that hold something. It is empty while `low` is past `high`. */
typedef struct {
    tt_vec low, high;
} extent;

/* Both children must be there. */
static bool read_pair(tt_problems *problems, const tt_element *element, const char *x, const char *y,
                      tt_range range, tt_vec *pair)
{
    int problems_before = problems->total;
    if (tt_child_is_there(problems, element, x))
        pair->x = (int32_t)tt_child_whole(problems, element, x, range, 0);
    if (tt_child_is_there(problems, element, y))
        pair->y = (int32_t)tt_child_whole(problems, element, y, range, 0);
    return problems->total == problems_before;
}

static bool read_header(tt_tiled_map *map, const tt_element *root)
{
    tt_problems *problems = map->reader->problems;
    const char *orientation = tt_child_text(root, "orientation", NULL);
    if (!orientation) {
        tt_problem_at(problems, root->place, "this is not a Tiled map, as it has no \"orientation\"");
        return false;
    }
    map->is_isometric = tt_name_is(orientation, "isometric");
    map->is_infinite = tt_child_flag(root, "infinite");
    bool is_sound = map->is_isometric || tt_name_is(orientation, "orthogonal");
    if (!is_sound)
        tt_problem_at(problems, tt_child(root, "orientation")->place,
                      "this map is %.80s, and only orthogonal and isometric maps can be played on",
                      orientation);
    is_sound &= read_pair(problems, root, "width", "height",
                          map->is_infinite ? (tt_range){0, INT32_MAX} : sides, &map->declared_size);
    is_sound &= read_pair(problems, root, "tilewidth", "tileheight", tile_sides, &map->tile_size);
    return is_sound;
}

static void add_chunk(tt_tiled_map *map, tt_layer *layer, const tt_element *element, tt_vec corner)
{
    tt_tiled_reader *reader = map->reader;
    tt_chunk_of_cells chunk = {{corner, map->declared_size}, .data = tt_child(element, "data")};
    bool has_size = map->is_infinite || tt_child(element, "width");
    if ((!has_size || read_pair(reader->problems, element, "width", "height", sides, &chunk.plot.size)) &&
        tt_child_is_there(reader->problems, element, "data") &&
        tt_tiled_spend(reader, TT_BUDGET_CELLS, (int64_t)chunk.plot.size.x * chunk.plot.size.y,
                       element->place))
        layer->chunks[layer->chunk_count++] = chunk;
}

static void read_chunks(tt_tiled_map *map, tt_layer *layer, const tt_element *element)
{
    tt_problems *problems = map->reader->problems;
    int count = tt_child_count(element, "chunk");
    if (!tt_packing_of(problems, element, &layer->packing))
        return;
    layer->chunks = tt_arena_allocate(map->reader->arena, tt_max(count, 1), sizeof *layer->chunks);
    TT_EACH_CHILD (chunk, element, "chunk") {
        tt_vec corner = {0};
        if (read_pair(problems, chunk, "x", "y", corners, &corner))
            add_chunk(map, layer, chunk, corner);
    }
    /* An infinite map's empty layer has no chunk. */
    const char *data = tt_child_text(element, "data", "");
    if (count == 0 && (!map->is_infinite || data[strspn(data, " \t\r\n")]))
        add_chunk(map, layer, element, (tt_vec){0});
}

static bool is_layer(const tt_element *element)
{
    static const char *const kinds[] = {"layer", "objectgroup", "group"};
    return tt_names_find(TT_NAMES(kinds, TT_COUNT_OF(kinds)), element->name) != TT_NOT_FOUND;
}

static int count_layers(const tt_element *parent)
{
    int count = 0;
    for (const tt_element *element = parent->first; element; element = element->next)
        count += is_layer(element) ? 1 + count_layers(element) : 0;
    return count;
}

static void read_layer(tt_tiled_map *map, const tt_element *element, const tt_layer *group, tt_layer *layer)
{
    tt_tiled_reader *reader = map->reader;
    layer->name = tt_child_text(element, "name", "");
    layer->group = group;
    layer->offset = tt_child_pixels(reader->problems, element, "offsetx", "offsety");
    if (group)
        layer->offset = (tt_pixels){layer->offset.x + group->offset.x, layer->offset.y + group->offset.y};
    layer->properties = tt_properties_of(reader->arena, element, group ? &group->properties : NULL);
    layer->objects = tt_objects_of(reader, element, &map->palette, layer, &layer->object_count);
    map->object_count += layer->object_count;
    if (tt_name_is(element->name, "layer")) {
        map->tile_layer_count++;
        read_chunks(map, layer, element);
    }
}

static void read_layers(tt_tiled_map *map, const tt_element *parent, const tt_layer *group)
{
    for (const tt_element *element = parent->first; element; element = element->next) {
        if (is_layer(element)) {
            tt_layer *layer = &map->layers[map->layer_count++];
            read_layer(map, element, group, layer);
            read_layers(map, element, layer);
        }
    }
}

static void stretch(extent *box, tt_vec low, tt_vec high)
{
    box->low = (tt_vec){tt_min(box->low.x, low.x), tt_min(box->low.y, low.y)};
    box->high = (tt_vec){tt_max(box->high.x, high.x), tt_max(box->high.y, high.y)};
}

static void measure_chunk(tt_tiled_map *map, const tt_layer *layer, tt_chunk_of_cells *chunk, extent *box)
{
    uint32_t *cells = tt_cells_decode(map->reader->problems, layer, chunk);
    tt_vec corner = tt_add(chunk->plot.corner, tt_layer_shift(map, layer)), size = chunk->plot.size;
    chunk->is_broken = !cells;
    for (int32_t y = 0; cells && y < size.y; y++) {
        int32_t count = 0, first = size.x, last = 0;
        for (int32_t x = 0; x < size.x; x++) {
            bool is_filled = cells[y * size.x + x] & ~TT_GID_FLAGS;
            count += is_filled;
            first = tt_min(first, is_filled ? x : size.x);
            last = tt_max(last, is_filled ? x : 0);
        }
        map->cell_count += count;
        if (count > 0)
            stretch(box, tt_add(corner, (tt_vec){first, y}), tt_add(corner, (tt_vec){last, y}));
    }
    free(cells);
}

/* An area that ends on the edge of a tile does not reach into it. */
static void measure_objects(const tt_tiled_map *map, const tt_layer *layer, extent *box)
{
    tt_outline outline = {0};
    for (int i = 0; i < layer->object_count && tt_outline_of_object(map, &layer->objects[i], &outline); i++) {
        tt_vec middle = {tt_tile_of(outline.centre.x), tt_tile_of(outline.centre.y)};
        stretch(box, middle, middle);
        for (const tt_vec *point = outline.points.items; point < outline.points.items + outline.points.count;
             point++)
            stretch(box, (tt_vec){tt_tile_of(point->x), tt_tile_of(point->y)},
                    (tt_vec){tt_tile_of(point->x - 1), tt_tile_of(point->y - 1)});
    }
    free(outline.points.items);
}

/* An infinite map's field is the box round all that it holds, however that was cut into chunks. */
static bool measure(tt_tiled_map *map)
{
    extent box = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (const tt_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        for (int i = 0; i < layer->chunk_count; i++)
            measure_chunk(map, layer, &layer->chunks[i], &box);
        if (map->is_infinite)
            measure_objects(map, layer, &box);
    }
    tt_vec declared = {tt_max(map->declared_size.x, 1), tt_max(map->declared_size.y, 1)};
    map->field = map->is_infinite && box.low.x <= box.high.x
                     ? (tt_plot){box.low, tt_add(tt_subtract(box.high, box.low), (tt_vec){1, 1})}
                     : (tt_plot){.size = declared};
    if (tt_extent(map->field.size) <= TT_MAX_MAP_TILES)
        return true;
    tt_problem_at(map->reader->problems, map->place,
                  "this infinite map spans %d by %d tiles, and the limit is %d by %d", map->field.size.x,
                  map->field.size.y, TT_MAX_MAP_TILES, TT_MAX_MAP_TILES);
    return false;
}

const tt_tiled_map *tt_tiled_read(tt_tiled_reader *reader, const char *name, tt_file file)
{
    const tt_element *root = tt_tiled_parse(reader, name, file, "map");
    if (!root)
        return NULL;
    tt_tiled_map *map = tt_arena_allocate(reader->arena, 1, sizeof *map);
    *map = (tt_tiled_map){reader, .place = root->place};
    bool is_sound = read_header(map, root);
    int layer_count = count_layers(root);
    map->palette = tt_palette_of(reader, root);
    if (!is_sound || !tt_tiled_spend(reader, TT_BUDGET_OBJECTS, layer_count, root->place))
        return NULL;
    map->layers = tt_arena_allocate(reader->arena, layer_count, sizeof *map->layers);
    read_layers(map, root, NULL);
    /* Too many cells are refused before any is decoded. */
    return tt_tiled_spend(reader, TT_BUDGET_CELLS, 0, root->place) && measure(map) ? map : NULL;
}
