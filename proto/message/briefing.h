/* What a client is told about a game and its levels. Lengths are in 1/scale tile, and times in ticks. */
#ifndef TTP_MESSAGE_BRIEFING_H
#define TTP_MESSAGE_BRIEFING_H

#include "proto/message/command.h"

typedef struct {
    const char *name;
    int32_t allies, opponents; /* bit i stands for team i */
} ttp_team;

typedef struct {
    const char *name;
    int32_t health, radius, sight;
    int32_t speed;      /* a second */
    const char *weapon; /* NULL when unarmed */
    bool flying;
    ttp_point footprint; /* in tiles, and given only for a building */
} ttp_unit_type;

typedef struct {
    const char *name;
    int32_t damage, range, reload, blast;
} ttp_weapon;

/* Teams and units are in the order of the values of the fields "team" and "type". */
typedef struct {
    const char *name;
    int32_t tick_rate, scale;
    bool fog;
    TTP_ARRAY(ttp_team) teams; /* the neutral team is last */
    TTP_ARRAY(ttp_unit_type) units;
    TTP_ARRAY(ttp_weapon) weapons;
} ttp_briefing;

typedef struct {
    const char *name;
    int32_t level_run;
    int32_t width, height; /* in tiles */
    ttp_bytes walls;       /* a bit for each tile, lowest first; each row starts on a new byte */
} ttp_level;

extern const ttp_shape ttp_briefing_shape, ttp_level_shape;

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
