/* Tilesets, and the tile that an id stands for. */
#include "sim/load/tiled/files.h"
#include "sim/load/tiled/map.h"

static const tt_range ids = {0, UINT32_MAX}, sides = {0, TT_MAX_PIXELS};

static const char *const alignments[] = {"topleft", "top",        "topright", "left",       "center",
                                         "right",   "bottomleft", "bottom",   "bottomright"};

/* The children of that name, sorted by a number that each has. */
static const tt_rank *rank_children(tt_tiled_reader *reader, const tt_element *parent, const char *name,
                                    const char *key)
{
    tt_ranking ranking = {0};
    int count = 0;
    TT_EACH_CHILD (child, parent, name) {
        tt_child_is_there(reader->problems, child, key);
        tt_ranking_add(&ranking, tt_child_whole(reader->problems, child, key, ids, 0), count++);
    }
    tt_ranking_sort(&ranking);
    const tt_rank *ranks = tt_arena_copy(reader->arena, ranking.ranks.items, count, sizeof *ranks);
    tt_ranking_free(&ranking);
    return ranks;
}

/* The last rank whose key is at most `key`, or NULL. */
static const tt_rank *rank_up_to(const tt_rank *ranks, int count, uint64_t key)
{
    int low = 0;
    for (int high = count; low < high;) {
        int middle = (low + high) / 2;
        if (ranks[middle].key <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &ranks[low - 1] : NULL;
}

static tt_vec read_size(tt_problems *problems, const tt_element *element, const char *width,
                        const char *height, tt_vec otherwise)
{
    tt_vec size = {(int32_t)tt_child_whole(problems, element, width, sides, 0),
                   (int32_t)tt_child_whole(problems, element, height, sides, 0)};
    return size.x > 0 && size.y > 0 ? size : otherwise;
}

/* In a collection a tile has a picture of its own, or a part of one. */
static tt_vec size_of_tile(tt_problems *problems, const tt_element *tile, tt_vec usual)
{
    tt_vec size = read_size(problems, tt_child(tile, "image"), "width", "height", usual);
    size = read_size(problems, tile, "imagewidth", "imageheight", size);
    return read_size(problems, tile, "width", "height", size);
}

static tt_tile read_tile(tt_tiled_reader *reader, const tt_element *element, const tt_tile *plain)
{
    tt_tile tile = {.class = tt_child_text(element, "type", tt_child_text(element, "class", "")),
                    .size = size_of_tile(reader->problems, element, plain->size),
                    .properties = tt_properties_of(reader->arena, element, &plain->properties)};
    tile.shapes =
        tt_objects_of(reader, tt_child(element, "objectgroup"), &(tt_palette){0}, NULL, &tile.shape_count);
    return tile;
}

static const void *read_tileset(tt_tiled_reader *reader, const tt_element *element)
{
    const tt_element *source = tt_child(element, "source");
    if (source)
        return tt_tiled_follow(reader, source, "tileset", read_tileset);
    tt_tileset *tileset = tt_arena_allocate(reader->arena, 1, sizeof *tileset);
    tt_tile *tiles = tt_arena_allocate(reader->arena, tt_child_count(element, "tile"), sizeof *tiles);
    tileset->plain.class = "";
    tileset->plain.size = read_size(reader->problems, element, "tilewidth", "tileheight", (tt_vec){1, 1});
    tileset->plain.properties = tt_properties_of(reader->arena, element, NULL);
    tileset->offset = tt_child_pixels(reader->problems, tt_child(element, "tileoffset"), "x", "y");
    tileset->alignment = tt_names_find(TT_NAMES(alignments, TT_COUNT_OF(alignments)),
                                       tt_child_text(element, "objectalignment", ""));
    tileset->is_drawn_to_grid = tt_name_is(tt_child_text(element, "tilerendersize", ""), "grid");
    tileset->ids = rank_children(reader, element, "tile", "id");
    tileset->tiles = tiles;
    TT_EACH_CHILD (tile, element, "tile")
        tiles[tileset->tile_count++] = read_tile(reader, tile, &tileset->plain);
    return tileset;
}

tt_palette tt_palette_of(tt_tiled_reader *reader, const tt_element *owner)
{
    tt_palette palette = {.first_gids = rank_children(reader, owner, "tileset", "firstgid")};
    palette.items = tt_arena_allocate(reader->arena, tt_child_count(owner, "tileset"), sizeof *palette.items);
    TT_EACH_CHILD (tileset, owner, "tileset")
        palette.items[palette.count++] = read_tileset(reader, tileset);
    return palette;
}

/* Ids may have gaps and pass the tile count, so a tileset owns all up to the next one's first. */
tt_stamp tt_palette_stamp(const tt_palette *palette, uint32_t gid)
{
    uint32_t bare = gid & ~TT_GID_FLAGS;
    const tt_rank *first = bare ? rank_up_to(palette->first_gids, palette->count, bare) : NULL;
    const tt_tileset *tileset = first ? palette->items[first->item] : NULL;
    if (!tileset)
        return (tt_stamp){0};
    uint64_t id = bare - first->key;
    const tt_rank *described = rank_up_to(tileset->ids, tileset->tile_count, id);
    bool is_described = described && described->key == id;
    return (tt_stamp){tileset, is_described ? &tileset->tiles[described->item] : &tileset->plain,
                      gid & TT_GID_FLAGS};
}
