/* Chooses and orders soldiers, by how they would fare against the opponents that have been seen. */
#include "server/bots/general/staff.h"

enum {
    PATIENTS_OF_A_HEALER = 6,
    SEEN_TO_GUESSED = 4, /* how much more an opponent counts for having been seen */
    RECRUITS_IN_A_THOUGHT = 2,
    SECOND_BEST_PERCENT = 75,
    RICH_AT_RECRUITS = 3,
};

/* Averaged over the money that opponents have put into each type. Any fighter may be out there unseen. */
static int64_t odds_in_the_field(const tt_catalogue *catalogue, const tt_breed *breed)
{
    int64_t sum = 0, weights = 1;
    for (int i = 0; i < catalogue->count; i++) {
        const tt_breed *foe = &catalogue->items[i];
        int64_t weight = (int64_t)foe->tally.met * foe->price * SEEN_TO_GUESSED +
                         (tt_breed_is_fighter(foe) ? breed->price : 0);
        if (weight > 0 && tt_breed_is_armed(foe) && !foe->gathers) {
            sum += weight * tt_breed_odds(breed, foe);
            weights += weight;
        }
    }
    return 1 + sum / weights;
}

/* Of the money in its army. */
static int64_t percent_of_army(const tt_catalogue *catalogue, const tt_breed *breed)
{
    int64_t army = breed->price;
    for (int i = 0; i < catalogue->count; i++)
        if (tt_breed_is_fighter(&catalogue->items[i]))
            army += (int64_t)catalogue->items[i].tally.owned * catalogue->items[i].price;
    return INT64_C(100) * breed->tally.owned * breed->price / army;
}

static bool is_healer_needed(const tt_catalogue *catalogue, const tt_breed *healer)
{
    int64_t patients = 0;
    for (int i = 0; i < catalogue->count; i++)
        if (tt_breed_is_fighter(&catalogue->items[i]) && tt_breed_affects(healer, &catalogue->items[i]))
            patients += catalogue->items[i].tally.owned;
    return patients / PATIENTS_OF_A_HEALER > healer->tally.owned;
}

/* The more it has of a type the less it wants another, so that no one counter beats its army. */
static int64_t worth(const tt_catalogue *catalogue, const tt_breed *breed)
{
    if (breed->tally.steps == 0 || !tt_breed_is_mobile(breed) || breed->gathers)
        return 0;
    if (breed->weapon.heals)
        return is_healer_needed(catalogue, breed) ? TT_CERTAIN / 2 : 0;
    if (!tt_breed_is_armed(breed))
        return 0;
    return 1 +
           odds_in_the_field(catalogue, breed) * breed->liking / (100 + percent_of_army(catalogue, breed));
}

static bool wants_tech(const tt_general *general)
{
    return general->tick >= tt_general_seconds(general, general->campaign.style.tech_after_s);
}

/* Until it is time for better soldiers it wants numbers, and so the cheap ones. */
static int64_t appeal_of(const tt_general *general, const tt_breed *breed)
{
    return worth(&general->catalogue, breed) * TT_MAX_PRICE / (wants_tech(general) ? 1 : breed->price);
}

/* The soldiers that it would like most: of all, of those that take the fewest steps, and of those that it
 * could order this moment. Their costs are their appeal, negated. */
typedef struct {
    tt_choice any, soonest, at_once;
} shortlist;

static shortlist rank_soldiers(const tt_general *general)
{
    shortlist best = {0};
    for (int i = 0; i < general->catalogue.count; i++) {
        tt_breed *breed = &general->catalogue.items[i];
        int64_t appeal = appeal_of(general, breed);
        if (appeal == 0)
            continue;
        const tt_breed *soonest = best.soonest.best;
        if (!soonest || breed->tally.steps < soonest->tally.steps)
            best.soonest = (tt_choice){breed, -appeal};
        else if (breed->tally.steps == soonest->tally.steps)
            tt_consider(&best.soonest, breed, -appeal);
        tt_consider(&best.any, breed, -appeal);
        if (tt_general_next_step(breed) == breed && tt_general_idle_producer(general, breed))
            tt_consider(&best.at_once, breed, -appeal);
    }
    return best;
}

/* Rather than leave money idle, it takes what it likes less, and then adds to its producers. */
static bool recruit(tt_general *general, const shortlist *best)
{
    tt_breed *favourite = best->soonest.best, *ready = best->at_once.best;
    if (ready && (-best->at_once.cost * 100 >= -best->soonest.cost * SECOND_BEST_PERCENT ||
                  tt_general_can_pay(general, ready, RICH_AT_RECRUITS)))
        return tt_general_wish(general, ready);
    tt_breed *maker = favourite->tally.maker;
    if (tt_general_next_step(favourite) != favourite)
        tt_general_wish(general, favourite);
    else if (maker->tally.owned == maker->tally.finished && tt_general_can_pay(general, maker, 1))
        tt_general_wish(general, maker);
    return false;
}

const tt_breed *tt_general_raise_army(tt_general *general)
{
    shortlist best = rank_soldiers(general);
    tt_breed *dream = best.any.best, *favourite = best.soonest.best;
    if (!favourite)
        return NULL;
    if (wants_tech(general) && !general->is_outgunned && dream->tally.steps > favourite->tally.steps)
        tt_general_wish(general, dream);
    for (int i = 1; recruit(general, &best) && i < RECRUITS_IN_A_THOUGHT; i++) {
        best = rank_soldiers(general);
        if (!best.soonest.best)
            break;
    }
    return favourite;
}
