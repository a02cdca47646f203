/* What a game asks of its seats' parameters. The simulation never sees those: a match's setup tells it which
 * conditions each seat meets. Their order follows the game file's, so only their effects enter the hash. */
#ifndef TT_CHAIN_CONDITION_H
#define TT_CHAIN_CONDITION_H

#include <stdbool.h>
#include <stdint.h>

enum { TT_MAX_CONDITIONS = 64 };

/* That a parameter has this value, or is a list that holds it. */
typedef struct {
    const char *parameter, *value;
    bool is_default; /* a seat without the parameter meets it */
} tt_condition;

/* Bit i stands for the game's condition i. */
typedef uint64_t tt_condition_set;

static inline tt_condition_set tt_condition_bit(int condition)
{
    return UINT64_C(1) << condition;
}

typedef struct tt_when {
    tt_condition_set needs;
    const struct tt_when *yields_to; /* for a seat's unit: the choice that is listed before it, or NULL */
} tt_when;

static inline bool tt_conditions_include(tt_condition_set met, tt_condition_set needs)
{
    return (met & needs) == needs;
}

static inline bool tt_when_holds(const tt_when *when, tt_condition_set met)
{
    for (const tt_when *earlier = when->yields_to; earlier; earlier = earlier->yields_to)
        if (tt_conditions_include(met, earlier->needs))
            return false;
    return tt_conditions_include(met, when->needs);
}

#endif
