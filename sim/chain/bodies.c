#include "sim/chain/bodies.h"

/* Neighbouring types that are all wide, or all narrow. */
typedef struct {
    tt_slot_run slots;
    int32_t widest;
} tier;

static int32_t width_of(tt_entity entity)
{
    return tt_extent(tt_type_half_size(tt_entity_type(entity)));
}

static bool is_wide(int32_t width)
{
    return width > TT_TILE;
}

static tier tier_from(tt_entity first, int32_t end)
{
    int32_t widest = width_of(first);
    tt_entity next = first;
    for (; next.slot < end && is_wide(width_of(next)) == is_wide(widest);
         next.slot = tt_end_of_type(next, end))
        widest = tt_max(widest, width_of(next));
    return (tier){{first.slot, next.slot - first.slot}, widest};
}

static void add_tier(tt_team *team, tier bodies, const int32_t *reaches)
{
    TT_RESERVE(team->tiers, team->tiers.count + 1);
    tt_grid *grid = &team->tiers.items[team->tiers.count++];
    tt_grid_build(grid, &tt_team_level(team)->entities, bodies.slots, reaches, team->grid.cell_bits);
    grid->widest = bodies.widest;
}

void tt_index_bodies(tt_team *team, const int32_t *reaches)
{
    team->tiers.count = 0;
    for (int32_t slot = team->slots.first, end = slot + team->slots.count; slot < end;) {
        tier bodies = tier_from((tt_entity){tt_team_level(team), slot}, end);
        if (bodies.slots.count == team->slots.count)
            team->grid.widest = bodies.widest;
        else
            add_tier(team, bodies, reaches);
        slot += bodies.slots.count;
    }
}
