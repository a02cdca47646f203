/* Works out which unit types the team can come by, and through which chain of purchases. */
#include "server/bots/general/staff.h"

/* The resources of which more can come in. */
static uint32_t find_income(const tt_intel *intel)
{
    uint32_t gathered = 0, yielded = 0;
    for (int i = 0; i < intel->workers.count; i++)
        gathered |= intel->workers.items[i]->breed->gathers;
    for (int i = 0; i < intel->sources.count; i++)
        yielded |= intel->sources.items[i]->breed->yields;
    return gathered & yielded;
}

static bool can_ever_pay(const tt_general *general, const tt_breed *breed, uint32_t income)
{
    for (int i = 0; i < general->catalogue.resource_count; i++)
        if (breed->cost.of[i] > 0 && breed->cost.of[i] > general->budget.of[i] && !(income >> i & 1))
            return false;
    return true;
}

static bool is_had_within(const tt_breed *breed, int32_t steps)
{
    return breed->tally.owned > 0 || (breed->tally.steps > 0 && breed->tally.steps <= steps);
}

static bool is_allowed_within(const tt_breed *breed, int32_t steps)
{
    for (int i = 0; i < breed->prerequisites.count; i++)
        if (!is_had_within(breed->prerequisites.items[i], steps))
            return false;
    return true;
}

/* Finds the maker's products that take just this many steps. Returns whether there were any. */
static bool unlock(const tt_general *general, tt_breed *maker, int32_t steps, uint32_t income)
{
    bool found = false;
    for (int i = 0; i < maker->products.count; i++) {
        tt_breed *product = maker->products.items[i];
        if (product->tally.steps == steps && maker->tally.finished > product->tally.maker->tally.finished)
            product->tally.maker = maker;
        if (product->tally.steps == 0 && is_allowed_within(product, steps - 1) &&
            can_ever_pay(general, product, income)) {
            product->tally.steps = steps;
            product->tally.maker = maker;
            found = true;
        }
    }
    return found;
}

void tt_general_survey_tech(tt_general *general)
{
    uint32_t income = find_income(&general->intel);
    bool found = true;
    for (int32_t steps = 1; found; steps++) {
        found = false;
        for (int i = 0; i < general->catalogue.count; i++)
            if (is_had_within(&general->catalogue.items[i], steps - 1))
                found |= unlock(general, &general->catalogue.items[i], steps, income);
    }
}

static tt_breed *first_unfinished_need(const tt_breed *goal)
{
    for (int i = 0; i < goal->prerequisites.count; i++)
        if (goal->prerequisites.items[i]->tally.finished == 0)
            return goal->prerequisites.items[i];
    return goal->tally.maker->tally.finished == 0 ? goal->tally.maker : NULL;
}

/* A need that is not owned takes fewer steps than what needs it, so this ends. */
tt_breed *tt_general_next_step(tt_breed *goal)
{
    if (goal->tally.steps == 0)
        return NULL;
    tt_breed *need = first_unfinished_need(goal);
    if (!need)
        return goal;
    return need->tally.owned > 0 ? NULL : tt_general_next_step(need);
}
