/* Sends workers to build, and sees to it that what was begun is finished. */
#include "server/bots/general/staff.h"

#include <string.h>

enum { GIVE_UP_S = 90, SHUN_S = 60, BUSY_AS_TILES = 6 };

static bool is_free_to_build(const tt_general *general, const tt_piece *unit, const tt_breed *building)
{
    return (unit->errand.duty == TT_DUTY_NONE || unit->errand.duty == TT_DUTY_GATHER) &&
           tt_breed_is_mobile(unit->breed) && tt_breed_makes(unit->breed, building);
}

/* The nearest, though one with empty hands may be a little further off. */
static tt_piece *find_builder(const tt_general *general, const tt_breed *building, tt_vec place)
{
    tt_choice choice = {0};
    for (int i = 0; i < general->intel.own.count; i++) {
        tt_piece *unit = general->intel.own.items[i];
        int32_t detour = unit->seen.load > 0 ? tt_general_tiles(general, BUSY_AS_TILES) : 0;
        if (is_free_to_build(general, unit, building))
            tt_consider(&choice, unit, tt_rough_length(tt_subtract(unit->at, place)) + detour);
    }
    return choice.best;
}

/* So that its next try at a depot is elsewhere. */
static void shun_sources_near(tt_general *general, tt_vec place)
{
    for (int i = 0; i < general->intel.sources.count; i++) {
        tt_piece *source = general->intel.sources.items[i];
        if (tt_general_is_near(general, source->at, place, TT_HAUL_TILES))
            source->shunned_until = general->tick + tt_general_seconds(general, SHUN_S);
    }
}

bool tt_general_build(tt_general *general, tt_breed *building, tt_vec place)
{
    tt_piece *builder = find_builder(general, building, place);
    tt_vec centre;
    if (!builder || !tt_general_find_plot(general, building, place, &centre))
        return false;
    if (building->accepts)
        shun_sources_near(general, centre);
    ttp_command command = tt_command_to("build", centre);
    command.unit = building->type->name;
    tt_dispatch_enlist(&general->dispatch, builder);
    tt_dispatch_send(&general->dispatch, command,
                     (tt_errand){TT_DUTY_BUILD, centre, general->tick, .building = building});
    return true;
}

static bool is_founded(const tt_general *general, const tt_errand *errand)
{
    const tt_piece *nearest = tt_pieces_nearest(&general->intel.buildings, errand->goal);
    return nearest && tt_general_is_near(general, nearest->at, errand->goal, 1);
}

static bool has_given_up(const tt_general *general, const tt_piece *builder)
{
    return builder->is_idle || strcmp(builder->seen.order, "gather") == 0 ||
           (builder->errand.building &&
            general->tick - builder->errand.since > tt_general_seconds(general, GIVE_UP_S));
}

/* A builder pays when it arrives. Until then the money is kept for it, and the building counts as owned. */
static void follow_builder(tt_general *general, tt_piece *builder)
{
    if (has_given_up(general, builder))
        builder->errand = (tt_errand){0};
    if (builder->errand.building && is_founded(general, &builder->errand))
        builder->errand.building = NULL;
    tt_breed *planned = builder->errand.building;
    if (!planned)
        return;
    planned->tally.owned++;
    for (int i = 0; i < general->catalogue.resource_count; i++)
        general->budget.of[i] -= planned->cost.of[i];
}

static bool is_being_built(const tt_general *general, const tt_piece *site)
{
    for (int i = 0; i < general->intel.own.count; i++) {
        const tt_errand *errand = &general->intel.own.items[i]->errand;
        if (errand->duty == TT_DUTY_BUILD && tt_general_is_near(general, errand->goal, site->at, 1))
            return true;
    }
    return false;
}

static void take_up(tt_general *general, const tt_piece *site)
{
    tt_piece *builder = find_builder(general, site->breed, site->at);
    if (!builder)
        return;
    tt_dispatch_enlist(&general->dispatch, builder);
    tt_dispatch_send(&general->dispatch, tt_command_on("assist", site),
                     (tt_errand){TT_DUTY_BUILD, site->at, .since = general->tick});
}

void tt_general_oversee_building(tt_general *general)
{
    const tt_intel *intel = &general->intel;
    for (int i = 0; i < intel->own.count; i++)
        if (intel->own.items[i]->errand.duty == TT_DUTY_BUILD)
            follow_builder(general, intel->own.items[i]);
    for (int i = 0; i < intel->buildings.count; i++) {
        const tt_piece *site = intel->buildings.items[i];
        if (site->seen.work_left > 0 && !is_being_built(general, site) &&
            tt_general_might_near(general, &intel->foes, site->at) == 0)
            take_up(general, site);
    }
}
