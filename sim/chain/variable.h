/* What a game declares of its own: fields, commands with their arguments, and events. */
#ifndef TT_CHAIN_VARIABLE_H
#define TT_CHAIN_VARIABLE_H

#include "sim/base/name.h"
#include "sim/chain/unit_type.h"

enum { TT_MAX_OWN_FIELDS = 32, TT_MAX_OWN_COMMANDS = 64, TT_MAX_ARGUMENTS = 8, TT_MAX_OWN_EVENTS = 64 };

typedef enum {
    TT_A_WHOLE,
    TT_A_NUMBER, /* in 1/TT_TILE, like a length */
    TT_A_FLAG,
    TT_A_TICK,
    TT_AN_ENTITY,
    /* These are 1 + an index into the variable's choices, or 0 for none. */
    TT_A_TEAM,
    TT_A_UNIT_TYPE,
    TT_A_CHOICE,
    /* Only an argument can be one of these. */
    TT_A_POINT,
    TT_A_DIRECTION,
} tt_value_type;

/* Who may see a field of something that is in sight. */
typedef enum { TT_FOR_ALL, TT_FOR_ALLIES, TT_FOR_REPLAY, TT_FOR_NOBODY } tt_audience;

/* A field or an argument. */
typedef struct {
    const char *name;
    uint64_t digest;
    tt_value_type type;
    tt_names choices;
    const int32_t *choice_digests; /* by value: what stands for it in the hash */

    int32_t least, most; /* of an argument */
    bool is_optional;

    tt_audience audience; /* of a field */
    int32_t initial;
    bool is_lasting; /* from one level run to the next */
} tt_variable;

/* Sorted by name. */
typedef struct {
    const tt_variable *items;
    int count;
} tt_variables;

typedef enum { TT_OF_ENTITIES, TT_OF_TEAMS, TT_OF_THE_LEVEL, TT_HOLDERS } tt_holder;

typedef struct {
    const char *name, *description, *key; /* the last two may be NULL */
    tt_choices units;                     /* the types that carry it out; with none, the seat does */
    const tt_variable *ready_at;          /* a field of those units or of the team, or NULL */
    tt_variables arguments;
} tt_own_command;

typedef struct {
    const char *name, *text; /* the text may be NULL */
} tt_own_event;

static inline bool tt_is_chosen_by_name(const tt_variable *variable)
{
    return variable->type >= TT_A_TEAM && variable->type <= TT_A_CHOICE;
}

/* No other choice, used or not, can change it. */
static inline int32_t tt_hashed_value(const tt_variable *variable, int32_t value)
{
    return variable->choice_digests ? variable->choice_digests[value] : value;
}

/* As game files write them. */
extern const char *const tt_value_type_names[TT_A_DIRECTION + 1];

#endif
