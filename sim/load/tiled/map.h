/* A Tiled map, with its tilesets and templates resolved. It lasts as long as the reader's arena. */
#ifndef TT_LOAD_TILED_MAP_H
#define TT_LOAD_TILED_MAP_H

#include "sim/base/ranking.h"
#include "sim/load/tiled/properties.h"

enum { TT_PIXEL = 256, TT_MAX_PIXELS = 4000000 };

/* In 1/TT_PIXEL of a pixel. */
typedef struct {
    int64_t x, y;
} tt_pixels;

/* The flags in a tile id. The fourth turns tiles of hexagonal maps. */
#define TT_FLIPPED_ACROSS UINT32_C(0x80000000)
#define TT_FLIPPED_DOWN UINT32_C(0x40000000)
#define TT_FLIPPED_DIAGONALLY UINT32_C(0x20000000)
#define TT_GID_FLAGS UINT32_C(0xf0000000)

typedef struct tt_tiled_object tt_tiled_object;

typedef struct {
    const char *class;
    tt_vec size; /* of its picture, in whole pixels */
    tt_properties properties;
    const tt_tiled_object *shapes; /* for collisions */
    int shape_count;
} tt_tile;

typedef struct {
    const tt_tile *tiles;
    const tt_rank *ids; /* of the tiles that the file describes, in order */
    int tile_count;
    tt_tile plain; /* any other */
    tt_pixels offset;
    int alignment; /* of tile objects: 0 to 8 from top left to bottom right, or TT_NOT_FOUND */
    bool is_drawn_to_grid;
} tt_tileset;

/* The tilesets of a map or a template. */
typedef struct {
    const tt_tileset **items;
    const tt_rank *first_gids; /* in order */
    int count;
} tt_palette;

/* A tile as it is put down. */
typedef struct {
    const tt_tileset *tileset;
    const tt_tile *tile; /* NULL for none */
    uint32_t flips;
} tt_stamp;

/* Cells that are still encoded. A layer of a finite map is one chunk. */
typedef struct {
    tt_plot plot;
    const tt_element *data;
    bool is_broken;
} tt_chunk_of_cells;

typedef enum { TT_CSV, TT_BASE64, TT_ZLIB, TT_ZSTD } tt_packing;

/* A group is a layer too. */
typedef struct tt_layer {
    const char *name;
    const struct tt_layer *group; /* NULL at the top */
    tt_pixels offset;             /* with those of its groups */
    tt_properties properties;
    tt_packing packing;
    tt_chunk_of_cells *chunks;
    int chunk_count;
    const tt_tiled_object *objects;
    int object_count;
} tt_layer;

typedef enum { TT_RECTANGLE, TT_ELLIPSE, TT_POINT, TT_POLYGON, TT_POLYLINE, TT_CAPTION } tt_shape;

struct tt_tiled_object {
    const char *name, *class; /* empty for none */
    tt_place place;
    const tt_layer *layer; /* NULL in a template or a tile */
    tt_shape shape;
    tt_pixels at, size;
    tt_decimal rotation; /* degrees clockwise about `at` */
    const tt_pixels *points;
    int point_count;
    tt_stamp stamp;
    tt_properties properties;
};

typedef struct {
    tt_tiled_reader *reader;
    tt_place place;
    bool is_isometric, is_infinite;
    tt_vec declared_size;
    tt_plot field;    /* the tiles that become the level */
    tt_vec tile_size; /* in whole pixels */
    tt_palette palette;
    tt_layer *layers; /* each group before its members */
    int layer_count, tile_layer_count, object_count;
    int64_t cell_count; /* those that are not empty */
} tt_tiled_map;

/* Goes on after problems while it can, so that a map may come with some. NULL when it cannot. */
const tt_tiled_map *tt_tiled_read(tt_tiled_reader *reader, const char *name, tt_file file);

tt_palette tt_palette_of(tt_tiled_reader *reader, const tt_element *owner);
tt_stamp tt_palette_stamp(const tt_palette *palette, uint32_t gid);

/* The objects of an object layer, or of a tile's collision shapes. */
const tt_tiled_object *tt_objects_of(tt_tiled_reader *reader, const tt_element *group,
                                     const tt_palette *palette, const tt_layer *layer, int *count);

/* Two children that are lengths in pixels. */
tt_pixels tt_child_pixels(tt_problems *problems, const tt_element *parent, const char *x, const char *y);

/* Its own, or else its template's, or else its tile's. */
const char *tt_object_class(const tt_tiled_object *object);
const tt_property *tt_object_property(const tt_tiled_object *object, const char *name);

#endif
