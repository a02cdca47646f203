#include "server/bots/general/staff.h"

#include <stdlib.h>

enum { WHIM_PERCENT = 25, HOME_TILES = 12 };

tt_general *tt_general_create(const tt_bot_kind *kind, uint64_t seed)
{
    tt_general *general = tt_allocate(1, sizeof *general);
    *general = (tt_general){kind, .random = {seed}};
    return general;
}

void tt_general_free(tt_general *general)
{
    tt_arena_free(&general->catalogue.arena);
    tt_intel_free(&general->intel);
    tt_dispatch_free(&general->dispatch);
    free(general->aims.quarry.items);
    free(general->aims.wards.items);
    free(general->attackers.items);
    free(general);
}

static int32_t vary(tt_general *general, int32_t value)
{
    int32_t percent = 100 - WHIM_PERCENT + tt_random_below(&general->random, 2 * WHIM_PERCENT + 1);
    return (value * percent + tt_random_below(&general->random, 100)) / 100;
}

/* No two games are alike, so that an opponent cannot learn one answer by heart. */
static void begin_level(tt_general *general, int32_t level_run)
{
    tt_bot_kind style = *general->kind;
    style.workers = vary(general, style.workers);
    style.towers = vary(general, style.towers);
    style.wave = vary(general, style.wave);
    style.tech_after_s = vary(general, style.tech_after_s);
    general->campaign = (tt_campaign){level_run, .style = style};
    general->intel.pieces.count = 0;
    if (!general->catalogue.items)
        general->catalogue = tt_catalogue_make(general->scene->game);
    for (int i = 0; i < general->catalogue.count; i++)
        general->catalogue.items[i].liking = vary(general, 100);
}

/* Home is the middle of what it starts with, and moves only when the buildings there are lost. */
static void settle(tt_general *general)
{
    tt_campaign *campaign = &general->campaign;
    const tt_intel *intel = &general->intel;
    if (!campaign->has_home)
        campaign->home = tt_pieces_middle(intel->buildings.count > 0 ? &intel->buildings : &intel->own);
    campaign->has_home = true;
    const tt_piece *nearest = tt_pieces_nearest(&intel->buildings, campaign->home);
    if (nearest && !tt_general_is_near(general, nearest->at, campaign->home, HOME_TILES))
        campaign->home = nearest->at;
}

static void open_books(tt_general *general)
{
    const ttp_scene *scene = general->scene;
    ttp_team_state team = ttp_scene_team(scene, scene->team);
    general->free_supply = scene->game->supply_limit > 0 ? team.supply_cap - team.supply : INT32_MAX;
    general->wished = (tt_purse){0};
    for (int i = 0; i < general->catalogue.resource_count; i++)
        general->budget.of[i] = ttp_scene_stock(scene, scene->team, scene->game->resources.items[i]);
}

static void think(tt_general *general)
{
    tt_intel_update(&general->intel, &general->catalogue, general->scene, general->tick);
    if (general->intel.own.count == 0)
        return;
    settle(general);
    open_books(general);
    tt_general_read_aims(general);
    tt_general_weigh_threats(general);
    tt_general_oversee_building(general);
    tt_general_survey_tech(general);
    tt_general_spend(general);
    tt_general_scout(general);
    tt_general_fight(general);
    tt_general_gather(general);
}

tt_bot_commands tt_general_think(tt_general *general, const ttp_scene *scene)
{
    ttp_progress now = ttp_scene_progress(scene);
    general->scene = scene;
    general->tick = now.tick;
    if (general->campaign.level_run != now.level_run)
        begin_level(general, now.level_run);
    tt_intel_note_deaths(&general->intel, scene);
    if (now.tick >= general->campaign.next_thought) {
        general->campaign.next_thought = now.tick + (scene->game->tick_rate + 1) / 2;
        think(general);
    }
    return tt_dispatch_close(&general->dispatch);
}
