/* How a game asks to be drawn. A colour is "#rrggbb". Whatever the game leaves out is NULL or 0. */
#ifndef TTP_MESSAGE_LOOK_H
#define TTP_MESSAGE_LOOK_H

#include "proto/wire/shape.h"

typedef struct {
    bool is_given;
    const char *shape, *colour;
    int32_t size; /* its width, in 1/scale tile */
    ttp_bytes sprite;
    const char *sprite_type; /* a media type */
    bool turns;              /* it is drawn facing east, and is to be turned to where it heads */
} ttp_unit_look;

typedef struct {
    const char *ground, *walls, *pattern;
} ttp_level_look;

extern const ttp_shape ttp_unit_look_shape, ttp_level_look_shape;

#endif
