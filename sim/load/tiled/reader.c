#include "sim/load/tiled/reader.h"

static const struct {
    int64_t limit;
    const char *refusal;
} budgets[TT_BUDGETS] = {
    [TT_BUDGET_FILES] = {2000, "refer to more than 2,000 tilesets and templates"},
    [TT_BUDGET_VALUES] = {5000000, "hold more than 5,000,000 values, cells aside"},
    [TT_BUDGET_OBJECTS] = {1000000, "hold more than 1,000,000 layers and objects"},
    [TT_BUDGET_CELLS] = {INT64_C(32) * TT_MAX_MAP_TILES * TT_MAX_MAP_TILES,
                         "hold more cells than 32 layers of 4096 by 4096"},
    [TT_BUDGET_STEPS] = {50000000, "have shapes with more than 50,000,000 corners and tiles of outline"},
};

bool tt_tiled_spend(tt_tiled_reader *reader, tt_budget budget, int64_t amount, tt_place place)
{
    int64_t *spent = &reader->spent[budget], limit = budgets[budget].limit;
    if (*spent > limit)
        return false;
    *spent += amount;
    if (*spent > limit)
        tt_problem_at(reader->problems, place, "the game's maps %s, which is the limit",
                      budgets[budget].refusal);
    return *spent <= limit;
}
