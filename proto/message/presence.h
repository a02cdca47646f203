/* What the server tells of the people in a match. */
#ifndef TTP_MESSAGE_PRESENCE_H
#define TTP_MESSAGE_PRESENCE_H

#include "proto/wire/shape.h"

typedef struct {
    const char *team;
    int32_t seat;
    const char *name, *bot; /* either may be NULL */
    bool connected;
} ttp_presence;

typedef struct {
    const char *state; /* waiting, playing, returning or held */
    TTP_ARRAY(ttp_presence) seats;
} ttp_status;

typedef struct {
    const char *team;
    int32_t seat;
    const char *name; /* may be NULL */
    const char *to, *text;
} ttp_chat_line;

/* Until a delayed spectator's first snapshot. */
typedef struct {
    int32_t seconds;
} ttp_countdown;

extern const ttp_shape ttp_status_shape, ttp_chat_line_shape, ttp_countdown_shape;

#endif
