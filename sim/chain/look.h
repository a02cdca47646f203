/* How a game asks to be drawn. It is passed on to clients, and no rule reads it.
 * A colour is "#rrggbb". Whatever the game leaves out is NULL or 0. */
#ifndef TT_CHAIN_LOOK_H
#define TT_CHAIN_LOOK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *media_type;
    const uint8_t *bytes;
    size_t size;
} tt_sprite;

typedef struct {
    const char *shape, *colour;
    int32_t size;
    tt_sprite sprite;
    bool turns;
} tt_unit_look;

typedef struct {
    const char *ground, *walls, *pattern;
} tt_level_look;

#endif
