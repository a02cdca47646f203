/* Decides what to buy, in this order: workers, supply, a depot by new sources, towers and soldiers. */
#include "server/bots/general/staff.h"

enum { MAX_WORKERS = 24, SECONDS_FOR_ANOTHER_WORKER = 25, SECONDS_FOR_ANOTHER_TOWER = 35, MAX_TOWERS = 30 };

/* What a breed gives of something that is wanted, or 0. */
typedef int64_t merit(const tt_breed *breed, uint32_t resources);

static int64_t as_gatherer(const tt_breed *breed, uint32_t resources)
{
    return tt_breed_is_mobile(breed) && breed->gathers & resources;
}

static int64_t as_builder(const tt_breed *breed, uint32_t resources)
{
    return tt_breed_is_mobile(breed) && breed->type->builds.count > 0;
}

static int64_t as_depot(const tt_breed *breed, uint32_t resources)
{
    return (breed->accepts & resources) != 0;
}

static int64_t as_house(const tt_breed *breed, uint32_t resources)
{
    return breed->type->provides;
}

static int64_t as_tower(const tt_breed *breed, uint32_t resources)
{
    return tt_breed_is_mobile(breed) || breed->accepts ? 0 : breed->might;
}

/* The one that gives the most for its price and the steps that it takes, or NULL. */
static tt_breed *best_buy(const tt_general *general, merit *merit_of, uint32_t resources)
{
    tt_choice choice = {0};
    for (int i = 0; i < general->catalogue.count; i++) {
        tt_breed *breed = &general->catalogue.items[i];
        int64_t gain = breed->tally.steps > 0 ? merit_of(breed, resources) : 0;
        if (gain > 0)
            tt_consider(&choice, breed, ((int64_t)breed->price << 16) * breed->tally.steps / gain);
    }
    return choice.best;
}

static int32_t count_owned(const tt_general *general, merit *merit_of, uint32_t resources)
{
    int32_t count = 0;
    for (int i = 0; i < general->catalogue.count; i++)
        if (merit_of(&general->catalogue.items[i], resources) > 0)
            count += general->catalogue.items[i].tally.owned;
    return count;
}

static int32_t workers_wanted(const tt_general *general)
{
    int32_t limit = general->scene->game->supply_limit;
    int32_t more =
        general->is_outgunned ? 0 : general->tick / tt_general_seconds(general, SECONDS_FOR_ANOTHER_WORKER);
    return tt_min(general->campaign.style.workers + more,
                  limit > 0 ? tt_min(MAX_WORKERS, limit / 3) : MAX_WORKERS);
}

/* The resource with a source that has the fewest who could gather it, as a set. */
static uint32_t least_served(const tt_general *general)
{
    uint32_t yielded = 0, least = 0;
    for (int i = 0; i < general->intel.sources.count; i++)
        yielded |= general->intel.sources.items[i]->breed->yields;
    for (uint32_t resource = 1; resource <= yielded; resource *= 2)
        if (yielded & resource && best_buy(general, as_gatherer, resource) &&
            (!least ||
             count_owned(general, as_gatherer, resource) < count_owned(general, as_gatherer, least)))
            least = resource;
    return least;
}

/* Returns whether it wants more than it has. */
static bool hire_workers(tt_general *general)
{
    if (count_owned(general, as_builder, 0) == 0)
        tt_general_wish(general, best_buy(general, as_builder, 0));
    if (count_owned(general, as_gatherer, UINT32_MAX) >= workers_wanted(general))
        return false;
    tt_breed *worker = best_buy(general, as_gatherer, least_served(general));
    tt_general_wish(general, worker);
    return worker != NULL;
}

/* Two of its largest products for each building of the type. Of those that move, few produce at once. */
static int64_t supply_to_keep_for(const tt_breed *maker)
{
    int64_t largest = 0;
    for (int i = 0; i < maker->products.count; i++)
        largest = tt_max((int32_t)largest, maker->products.items[i]->type->supply);
    return largest * (tt_breed_is_mobile(maker) ? maker->tally.owned > 0 : 2 * maker->tally.owned);
}

/* It stays ahead of need. Returns whether the cap can still rise. */
static bool raise_supply(tt_general *general)
{
    const ttp_scene *scene = general->scene;
    int64_t coming = 0, margin = 0, cap = ttp_scene_team(scene, scene->team).supply_cap;
    for (int i = 0; i < general->catalogue.count; i++) {
        const tt_breed *breed = &general->catalogue.items[i];

        coming += (int64_t)(breed->tally.owned - breed->tally.finished) * breed->type->provides;
        margin += supply_to_keep_for(breed);
    }
    tt_breed *house = cap + coming < scene->game->supply_limit ? best_buy(general, as_house, 0) : NULL;
    if (general->free_supply + coming < margin)
        tt_general_wish(general, house);
    return house || (coming > 0 && cap < scene->game->supply_limit);
}

static void expand(tt_general *general)
{
    const tt_piece *source = tt_general_new_source(general);
    tt_breed *depot = source ? best_buy(general, as_depot, source->breed->yields) : NULL;
    if (depot && depot->tally.owned == depot->tally.finished)
        tt_general_wish_at(general, depot, source->at);
}

static void fortify(tt_general *general, int32_t towers)
{
    if (count_owned(general, as_tower, 0) < towers)
        tt_general_wish_at(general, best_buy(general, as_tower, 0), tt_general_camp(general));
}

/* Where there are no soldiers to be had, armed workers must do. */
static void draft_workers(tt_general *general)
{
    for (int i = 0; i < general->intel.workers.count; i++) {
        tt_piece *worker = general->intel.workers.items[i];
        if (tt_breed_is_armed(worker->breed)) {
            worker->is_drafted = true;
            worker->errand = (tt_errand){0};
        }
    }
}

void tt_general_spend(tt_general *general)
{
    bool is_hiring = hire_workers(general), can_house_more = raise_supply(general);
    if (!general->intruder)
        expand(general);
    int32_t towers_due = general->tick / tt_general_seconds(general, SECONDS_FOR_ANOTHER_TOWER);
    fortify(general, tt_min(towers_due, general->campaign.style.towers));
    const tt_breed *next = tt_general_raise_army(general);
    general->can_grow = next && (can_house_more || tt_general_has_supply_for(general, next));
    if (!next)
        fortify(general, MAX_TOWERS);
    if (!next && !(is_hiring && (can_house_more || general->free_supply > 0)))
        draft_workers(general);
}
