/* What reading a game's Tiled files takes: the files seen so far, and the limits that they share. */
#ifndef TT_LOAD_TILED_READER_H
#define TT_LOAD_TILED_READER_H

#include "sim/load/load.h"

typedef enum {
    TT_BUDGET_FILES,
    TT_BUDGET_VALUES,
    TT_BUDGET_OBJECTS,
    TT_BUDGET_CELLS,
    TT_BUDGET_STEPS,
    TT_BUDGETS
} tt_budget;

/* A tileset or a template. Each is read once, however many refer to it. */
typedef struct {
    const char *name, *kind;
    const void *content; /* NULL when it is broken */
    bool is_being_read;
} tt_tiled_file;

typedef struct {
    tt_file_source source;
    tt_arena *arena; /* owns all that is read */
    tt_problems *problems;
    TT_LIST(tt_tiled_file) files;
    int reference_depth;
    int64_t spent[TT_BUDGETS];
} tt_tiled_reader;

/* False once the budget is overdrawn, which is reported the first time. */
bool tt_tiled_spend(tt_tiled_reader *reader, tt_budget budget, int64_t amount, tt_place place);

#endif
