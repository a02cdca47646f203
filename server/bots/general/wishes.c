/* Buys what a general wishes for. Wishes come in order of urgency, and one that cannot be paid for yet is
 * saved for: those after it get only what is left. */
#include "server/bots/general/staff.h"

bool tt_general_can_pay(const tt_general *general, const tt_breed *breed, int times)
{
    for (int i = 0; i < general->catalogue.resource_count; i++)
        if (breed->cost.of[i] > 0 && breed->cost.of[i] * times > general->budget.of[i])
            return false;
    return true;
}

bool tt_general_has_supply_for(const tt_general *general, const tt_breed *breed)
{
    return breed->type->supply == 0 || breed->type->supply <= general->free_supply;
}

tt_piece *tt_general_idle_producer(const tt_general *general, const tt_breed *product)
{
    for (int i = 0; i < general->intel.own.count; i++) {
        tt_piece *piece = general->intel.own.items[i];
        if (piece->seen.queued == 0 && piece->seen.work_left == 0 && tt_breed_makes(piece->breed, product))
            return piece;
    }
    return NULL;
}

static void train(tt_general *general, const tt_breed *breed, tt_piece *producer)
{
    producer->seen.queued++;
    tt_dispatch_enlist(&general->dispatch, producer);
    tt_dispatch_send(&general->dispatch, (ttp_command){.verb = "train", .unit = breed->type->name},
                     producer->errand);
}

/* A building has no producer. */
static bool buy(tt_general *general, tt_breed *breed, tt_piece *producer, tt_vec place)
{
    if (producer)
        train(general, breed, producer);
    else if (!tt_general_build(general, breed, place))
        return false;
    breed->tally.owned++;
    general->free_supply -= breed->type->supply;
    return true;
}

static void set_aside(tt_general *general, const tt_purse *cost)
{
    for (int i = 0; i < general->catalogue.resource_count; i++) {
        general->budget.of[i] -= cost->of[i];
        general->wished.of[i] += cost->of[i];
    }
}

bool tt_general_wish_at(tt_general *general, tt_breed *goal, tt_vec place)
{
    tt_breed *step = goal ? tt_general_next_step(goal) : NULL;
    if (!step || !tt_general_has_supply_for(general, step))
        return false;
    bool is_building = step->type->footprint.is_given;
    tt_piece *producer = is_building ? NULL : tt_general_idle_producer(general, step);
    if (!is_building && !producer)
        return false;
    bool is_bought = tt_general_can_pay(general, step, 1) &&
                     buy(general, step, producer, step == goal ? place : general->campaign.home);
    set_aside(general, &step->cost);
    return is_bought;
}
