/* What a seat brings to a match: a tree of values, as JSON has them. */
#ifndef TT_CHAIN_PARAMETER_H
#define TT_CHAIN_PARAMETER_H

#include "sim/chain/game.h"

typedef enum {
    TT_PARAMETER_NOTHING,
    TT_PARAMETER_TEXT,
    TT_PARAMETER_WHOLE,
    TT_PARAMETER_FRACTION,
    TT_PARAMETER_FLAG,
    TT_PARAMETER_LIST,
    TT_PARAMETER_MAP,
} tt_parameter_kind;

typedef struct tt_parameter {
    const char *name; /* within a map */
    tt_parameter_kind kind;
    const char *text; /* of a single value: a numeral, "true" and "false" too */
    const struct tt_parameter *items;
    int count;
} tt_parameter;

/* `parameters` is a map, or NULL. Whatever the game does not ask about is passed over. */
tt_condition_set tt_conditions_met(const tt_game *game, const tt_parameter *parameters);

/* Whether a seat with these has the game's default in place of a value of its own. */
bool tt_takes_default(const tt_parameter *parameters, const tt_condition *condition);

#endif
