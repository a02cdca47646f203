/* What stopped a level's scripts. */
#ifndef TT_CHAIN_FAULT_H
#define TT_CHAIN_FAULT_H

#include "sim/chain/level_rules.h"

enum { TT_MAX_TRACED_CALLS = 16 };

typedef struct {
    tt_reason reason; /* TT_NO_REASON while all is well */
    const char *message;
    const char *file; /* NULL when no function of a script is to blame */
    int32_t line;
    const char *calls[TT_MAX_TRACED_CALLS]; /* from the innermost */
    int call_count;
    tt_arena arena;
} tt_fault;

#endif
