/* Cuts Lua source that is known to compile into tokens, as finely as rewriting its operators needs. */
#ifndef TT_SCRIPT_TOKENS_H
#define TT_SCRIPT_TOKENS_H

#include "sim/load/problems.h"

typedef struct {
    const char *start, *end; /* the same at the end of the source */
    tt_place place;
    bool is_string;
} tt_token;

/* The source ends with a zero byte, and holds no other. */
tt_token tt_first_token(const char *file, const char *source);
tt_token tt_token_after(tt_token token);

bool tt_token_is(tt_token token, const char *text);

#endif
