/* Shares the workers among the resources by what is short, and notices when the handy sources run low. */
#include "server/bots/general/staff.h"

enum {
    WISHES_AHEAD = 3,   /* it likes a stock that would pay for its wishes this many times */
    AVERAGED_OVER = 16, /* thoughts */
    TRANSFER_S = 2,
    LOW_PERCENT = 25,
};

/* How far it is to the nearest depot that takes what the source yields. INT32_MAX with none. */
static int32_t haul_from(const tt_general *general, const tt_piece *source, bool counts_unfinished)
{
    int32_t shortest = INT32_MAX;
    for (int i = 0; i < general->intel.depots.count; i++) {
        const tt_piece *depot = general->intel.depots.items[i];
        if (depot->breed->accepts & source->breed->yields &&
            (counts_unfinished || depot->seen.work_left == 0))
            shortest = tt_min(shortest, tt_rough_length(tt_subtract(depot->at, source->at)));
    }
    return shortest;
}

static bool is_dangerous(const tt_general *general, tt_vec place)
{
    for (int i = 0; i < general->intel.foes.count; i++) {
        const tt_piece *foe = general->intel.foes.items[i];
        if ((!tt_breed_is_mobile(foe->breed) || (foe->is_in_sight && tt_breed_is_fighter(foe->breed))) &&
            tt_general_is_near(general, foe->at, place, TT_HAUL_TILES))
            return true;
    }
    return false;
}

static int resource_of(const tt_piece *source)
{
    return __builtin_ctz(source->breed->yields);
}

/* The resources that it needs, and of which its handy sources hold only a part of what they once did. */
static uint32_t running_low(tt_general *general)
{
    tt_purse left = {0}, *most = &general->campaign.most_handy;
    for (int i = 0; i < general->intel.sources.count; i++) {
        const tt_piece *source = general->intel.sources.items[i];
        if (haul_from(general, source, true) <= tt_general_tiles(general, TT_HAUL_TILES))
            left.of[resource_of(source)] += source->seen.health;
    }
    uint32_t low = 0;
    for (int i = 0; i < general->catalogue.resource_count; i++) {
        most->of[i] = left.of[i] > most->of[i] ? left.of[i] : most->of[i];
        if (left.of[i] * 100 <= most->of[i] * LOW_PERCENT && general->campaign.shortage.of[i] > 0)
            low |= 1U << i;
    }
    return low;
}

tt_piece *tt_general_new_source(tt_general *general)
{
    uint32_t low = running_low(general);
    tt_choice choice = {0};
    for (int i = 0; low && i < general->intel.sources.count; i++) {
        tt_piece *source = general->intel.sources.items[i];
        if (source->breed->yields & low && !tt_general_shuns(general, source) &&
            haul_from(general, source, true) > tt_general_tiles(general, TT_HAUL_TILES) &&
            !is_dangerous(general, source->at))
            tt_consider(&choice, source, tt_distance_squared(source->at, general->campaign.home));
    }
    return choice.best;
}

/* For each resource, the source with the shortest haul, and the workers on it. */
typedef struct {
    tt_choice sources[TT_PURSE_RESOURCES];
    int32_t workers[TT_PURSE_RESOURCES];
} workforce;

static workforce take_stock(const tt_general *general)
{
    workforce force = {0};
    for (int i = 0; i < general->intel.sources.count; i++) {
        tt_piece *source = general->intel.sources.items[i];
        tt_choice *choice = &force.sources[resource_of(source)];
        int64_t haul = haul_from(general, source, false);
        if (haul == INT32_MAX || source->is_dead || (choice->best && haul >= choice->cost))
            continue;
        bool is_unsafe = haul > tt_general_tiles(general, TT_HAUL_TILES) && is_dangerous(general, source->at);
        tt_consider(choice, source, haul + (is_unsafe ? INT32_MAX : 0));
    }
    for (int i = 0; i < general->intel.workers.count; i++) {
        const tt_piece *worker = general->intel.workers.items[i];
        force.workers[worker->errand.resource] += worker->errand.duty == TT_DUTY_GATHER && !worker->is_idle;
    }
    return force;
}

/* The resource where one more worker would do the most good, or TT_NOT_FOUND. */
static int neediest(const tt_general *general, const workforce *force, const tt_piece *worker)
{
    int best = TT_NOT_FOUND;
    int64_t greatest = -1;
    for (int i = 0; i < general->catalogue.resource_count; i++) {
        int64_t need = general->campaign.shortage.of[i] / (force->workers[i] + 1);
        if (worker->breed->gathers >> i & 1 && force->sources[i].best && need > greatest) {
            greatest = need;
            best = i;
        }
    }
    return best;
}

/* A source must be in sight to be named, so a worker first walks to one that is not. */
static void put_to_work(tt_general *general, const workforce *force, int resource)
{
    tt_piece *source = force->sources[resource].best;
    tt_intel_doubt(&general->intel, source, general->scene->game->scale);
    tt_dispatch_send(&general->dispatch,
                     source->is_in_sight ? tt_command_on("gather", source)
                                         : tt_command_to("move", source->at),
                     (tt_errand){TT_DUTY_GATHER, source->at, general->tick, .resource = resource});
}

static bool needs_work(const tt_piece *worker)
{
    return !worker->is_drafted && (worker->errand.duty == TT_DUTY_NONE ||
                                   (worker->errand.duty == TT_DUTY_GATHER && worker->is_idle));
}

/* It shares them all out as on paper, and sends those who fall to this resource with one command. */
static void employ_the_idle(tt_general *general, workforce *force, int resource)
{
    workforce paper = *force;
    for (int i = 0; i < general->intel.workers.count; i++) {
        tt_piece *worker = general->intel.workers.items[i];
        int chosen = needs_work(worker) ? neediest(general, &paper, worker) : TT_NOT_FOUND;
        if (chosen != TT_NOT_FOUND)
            paper.workers[chosen]++;
        if (chosen == resource)
            tt_dispatch_enlist(&general->dispatch, worker);
    }
    force->workers[resource] = paper.workers[resource];
    put_to_work(general, force, resource);
}

/* It is worth the walk only to a resource that is clearly shorter. */
static bool should_transfer(const tt_general *general, const workforce *force, int from, int to)
{
    const int64_t *shortage = general->campaign.shortage.of;
    return shortage[to] * force->workers[from] * 2 > shortage[from] * (force->workers[to] + 1) * 3;
}

static bool is_between_loads(const tt_general *general, const tt_piece *worker)
{
    return worker->errand.duty == TT_DUTY_GATHER && worker->errand.since < general->tick &&
           worker->seen.load == 0;
}

static void transfer_one(tt_general *general, const workforce *force)
{
    for (int i = 0; i < general->intel.workers.count; i++) {
        tt_piece *worker = general->intel.workers.items[i];
        int to = is_between_loads(general, worker) ? neediest(general, force, worker) : TT_NOT_FOUND;
        if (to != TT_NOT_FOUND && should_transfer(general, force, worker->errand.resource, to)) {
            tt_dispatch_enlist(&general->dispatch, worker);
            put_to_work(general, force, to);
            general->campaign.next_transfer = general->tick + tt_general_seconds(general, TRANSFER_S);
            return;
        }
    }
}

/* The budget has had the wishes taken out of it once already. Shortages are kept AVERAGED_OVER times too
 * large. */
static void note_shortages(tt_general *general)
{
    for (int i = 0; i < general->catalogue.resource_count; i++) {
        int64_t lack = (WISHES_AHEAD - 1) * general->wished.of[i] - general->budget.of[i];
        int64_t *shortage = &general->campaign.shortage.of[i];
        *shortage += (lack > 0 ? lack : 0) - (*shortage + AVERAGED_OVER - 1) / AVERAGED_OVER;
    }
}

void tt_general_gather(tt_general *general)
{
    if (general->intel.workers.count == 0)
        return;
    note_shortages(general);
    workforce force = take_stock(general);
    for (int i = 0; i < general->catalogue.resource_count; i++)
        if (force.sources[i].best)
            employ_the_idle(general, &force, i);
    if (general->tick >= general->campaign.next_transfer)
        transfer_one(general, &force);
}
