/* What a game declares of its own, as clients are told it. */
#ifndef TTP_MESSAGE_OWN_H
#define TTP_MESSAGE_OWN_H

#include "proto/wire/shape.h"

typedef struct {
    const char *name, *type;
    ttp_texts choices;
    int32_t min, max;
    bool optional;
} ttp_argument_form;

typedef struct {
    const char *name;
    const char *description, *key; /* either may be NULL */
    ttp_texts units;               /* the types that carry it out; with none, the seat does */
    const char *ready_at;          /* a field of those units or of the team, or NULL */
    TTP_ARRAY(ttp_argument_form) args;
} ttp_own_command;

typedef struct {
    const char *name;
    const char *text; /* may be NULL */
} ttp_own_event;

extern const ttp_shape ttp_own_commands_shape, ttp_own_events_shape;

#endif
