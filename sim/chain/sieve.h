/* In most ticks, most entities need nothing of a controller. A loop over columns, which the compiler turns
 * into vector code, marks those that do, and the sieve lists them. */
#ifndef TT_CHAIN_SIEVE_H
#define TT_CHAIN_SIEVE_H

#include "sim/base/wide.h"
#include "sim/chain/entity.h"

#define TT_ANY_BIT (-1)

/* A column for the marks. It may be written again as soon as they are sifted. */
static inline int32_t *tt_marks_of(tt_level *level)
{
    return level->entities.spare;
}

/* The slots of the run at which `marks` has one of `bits`, in order, and then TT_NO_SLOT. That is
 * `level->sifted`. There is one list for a level, so one sifting cannot be nested in another. */
const int32_t *tt_sift(tt_level *level, tt_slot_run run, const int32_t *marks, int32_t bits);

#define TT_EACH_MARKED(entity, of_level, run, marks, bits)                                                   \
    for (const int32_t *entity##_at = tt_sift(of_level, run, marks, bits); *entity##_at != TT_NO_SLOT;       \
         entity##_at++)                                                                                      \
        for (tt_entity entity = {(of_level), *entity##_at}, *entity##_once = &entity; entity##_once;         \
             entity##_once = NULL)

#endif
