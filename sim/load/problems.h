/* What is wrong with a game's files. Loading goes on after a problem, so that one run lists them all. */
#ifndef TT_LOAD_PROBLEMS_H
#define TT_LOAD_PROBLEMS_H

#include "sim/base/error.h"
#include "sim/base/memory.h"
#include "sim/base/name.h"

enum { TT_MAX_PROBLEMS = 50 };

typedef struct {
    const char *file; /* as the game names it */
    int line, column; /* from 1; 0 when the problem has no place in the file */
} tt_place;

/* By line and column. */
static inline int tt_place_compare(tt_place a, tt_place b)
{
    return a.line != b.line ? a.line - b.line : a.column - b.column;
}

typedef struct {
    tt_place place;
    const char *message; /* it may quote any text of the user's */
} tt_problem;

/* A zeroed list is empty. */
typedef struct {
    tt_problem items[TT_MAX_PROBLEMS];
    int count;
    int total; /* those past the limit too */
    tt_arena arena;
} tt_problems;

__attribute__((format(printf, 3, 4))) void tt_problem_at(tt_problems *problems, tt_place place,
                                                         const char *format, ...);

typedef struct {
    char text[320];
} tt_hint;

/* The way out of a name that is not among `names`: the likeliest one, or else what there is. */
tt_hint tt_hint_for(tt_names names, const char *typo);

/* The index of a name, or TT_NOT_FOUND with an error that tells what there is. */
int tt_choose(tt_names names, const char *what, const char *name, tt_error *error);

void tt_problems_free(tt_problems *problems);

#endif
