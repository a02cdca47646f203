/* What a client is told as a level run begins. Lengths are in 1/scale tile. */
#ifndef TTP_MESSAGE_LEVEL_H
#define TTP_MESSAGE_LEVEL_H

#include "proto/message/command.h"
#include "proto/message/look.h"

/* The corners of an area, or a single point. */
typedef TTP_ARRAY(ttp_point) ttp_outline;

/* A victory rule. Those that it combines follow it, one deeper. */
typedef struct {
    const char *rule;
    int32_t depth;
    const char *team; /* that answers an inner rule in place of the one that is asked, or NULL */
    const char *text; /* NULL for none */
    ttp_texts names;
    TTP_ARRAY(ttp_outline) zones;
} ttp_objective;

typedef struct {
    const char *name;
    int32_t level_run;
    int32_t width, height; /* in tiles */
    ttp_bytes walls;       /* a bit for each tile, lowest first; each row starts on a new byte */
    ttp_point window;      /* its size, given only on a scrolling field */
    TTP_ARRAY(ttp_objective) objectives;
    ttp_level_look look;
} ttp_level;

extern const ttp_shape ttp_level_shape;

static inline size_t ttp_level_row_bytes(const ttp_level *level)
{
    return ((size_t)level->width + 7) / 8;
}

/* Everything outside the level is a wall. */
static inline bool ttp_level_has_wall(const ttp_level *level, int32_t tile_x, int32_t tile_y)
{
    return tile_x < 0 || tile_y < 0 || tile_x >= level->width || tile_y >= level->height ||
           (level->walls.data[tile_y * ttp_level_row_bytes(level) + tile_x / 8] >> tile_x % 8 & 1);
}

#endif
