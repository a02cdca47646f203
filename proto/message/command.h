/* A command, as a client sends it and as a replay holds it. */
#ifndef TTP_MESSAGE_COMMAND_H
#define TTP_MESSAGE_COMMAND_H

#include "proto/wire/shape.h"

/* Clients name an entity by its handle in their view. Replays and command files name it by text. */
typedef struct {
    int32_t handle;
    const char *text;
} ttp_unit;

typedef struct {
    TTP_ARRAY(ttp_unit) listed;
    bool is_all;
} ttp_selection;

typedef struct {
    int32_t x, y;
    bool is_given;
} ttp_point;

/* What it stands for follows from the game's declaration. An entity is a handle or a text, like a unit. */
typedef struct {
    enum { TTP_NO_VALUE, TTP_A_NUMBER, TTP_A_FLAG, TTP_A_TEXT, TTP_A_POINT } kind;
    int32_t number; /* or a flag */
    const char *text;
    ttp_point point;
} ttp_value;

typedef struct {
    const char *name;
    ttp_value value;
} ttp_argument;

typedef TTP_ARRAY(ttp_argument) ttp_arguments;

typedef struct {
    int32_t id;       /* from a client: its own number for the command, which the answer repeats */
    const char *team; /* in a replay */
    int32_t seat;     /* in a replay: within the team */
    const char *verb; /* the key "do" */
    ttp_selection units;
    ttp_point to;
    ttp_unit target;
    const char *unit; /* a type */
    ttp_point direction;
    bool queue;
    ttp_arguments args; /* of one of the game's own commands */
    const char *cause;  /* in a replay: of a forfeit. No client can give one. */
} ttp_command;

extern const ttp_shape ttp_point_shape, ttp_command_shape, ttp_recorded_command_shape;

static inline bool ttp_unit_is_given(const ttp_unit *unit)
{
    return unit->handle != 0 || unit->text;
}

static inline bool ttp_selection_is_given(const ttp_selection *selection)
{
    return selection->is_all || selection->listed.count > 0;
}

#endif
