/* Finds the pairs of bodies that overlap. */
#include "sim/chain/entity.h"
#include "sim/control/contact.h"
#include "sim/control/controllers.h"

static int32_t radius_of(const tt_unit_type *type)
{
    return type->layer == TT_NO_LAYER ? 0 : type->radius;
}

/* Workers that gather pass through each other, or they would jam at every source. */
static const int32_t *radii_of(tt_level *level)
{
    int32_t *radii = tt_level_column_of(level, radius_of);
    TT_EACH_TEAM (team, level)
        TT_EACH_WITH (worker, team, TT_GATHERS)
            if (tt_get(worker, TT_ORDER) == TT_ORDER_GATHER)
                radii[worker.slot] = 0;
    return radii;
}

/* The squared distance below which bodies push. A slight overlap is let be, so that a crowd comes to rest. */
static int32_t pushing_distance(int32_t radii)
{
    return radii * radii * 7 >> 3;
}

static bool overlap(const tt_spot *a, const tt_spot *b)
{
    return tt_distance_squared(a->at, b->at) < pushing_distance(a->reach + b->reach);
}

/* A body of radius 0 is neither small nor large. It looks for nobody, so a heap of them costs nothing. */
static bool is_small(const tt_spot *spot)
{
    return spot->reach > 0 && spot->reach <= TT_TILE / 2;
}

/* Most of the neighbours ahead lie outside the box that a body can touch, which is quickest to tell. */
static inline void meet_small(tt_level *level, const tt_spot *spot, int32_t reach, const tt_spot *other,
                              const tt_spot *end)
{
    int32_t bottom = spot->at.y + reach, left = spot->at.x - reach;
    for (uint32_t width = 2 * reach; other < end; other++)
        if (other->at.y < bottom && (uint32_t)(other->at.x - left) < width && overlap(spot, other) &&
            is_small(other))
            tt_collide(level, spot, other);
}

/* Small bodies can touch only within neighbouring cells. Each looks at those ahead that it can reach. */
static void find_small_pairs(tt_level *level, const tt_grid *bodies, const tt_spot *spot)
{
    int32_t reach = spot->reach + tt_min(bodies->longest_reach, TT_TILE / 2),
            cell = tt_grid_cell(bodies, spot->at);
    meet_small(level, spot, reach, spot + 1, tt_grid_first_in(bodies, cell + 2));
    if (((spot->at.y - bodies->low.y) & (TT_TILE - 1)) + reach >= TT_TILE)
        meet_small(level, spot, reach, tt_grid_first_in(bodies, cell + bodies->columns - 1),
                   tt_grid_first_in(bodies, cell + bodies->columns + 2));
}

/* The larger body of a pair finds it, so one huge body does not widen everyone's search. */
static void find_large_pairs(tt_level *level, const tt_grid *bodies, const tt_spot *spot)
{
    TT_EACH_SPOT (other, bodies, spot->at, 2 * spot->reach)
        if (other->reach < spot->reach + (other->slot > spot->slot) && overlap(spot, other))
            tt_collide(level, spot, other);
}

static void find_gatherers(tt_level *level, const tt_grid *bodies, const tt_spot *spot)
{
    TT_EACH_SPOT (other, bodies, spot->at, spot->reach)
        if (other->reach == 0 && overlap(spot, other))
            tt_collide(level, spot, other);
}

void tt_control_separation(tt_level *level)
{
    int count = level->sorted_count;
    TT_RESERVE(level->contacts, count + 1);

    tt_grid_build(&level->bodies, &level->entities, (tt_slot_run){0, count}, radii_of(level), TT_TILE_BITS);
    const tt_grid bodies = level->bodies;
    for (int i = 0; i < count; i++) {
        if (is_small(&bodies.spots.items[i]))
            find_small_pairs(level, &bodies, &bodies.spots.items[i]);
        else if (bodies.spots.items[i].reach > 0)
            find_large_pairs(level, &bodies, &bodies.spots.items[i]);
    }
    for (int i = 0; (level->game->traits & TT_GATHERS) && i < count; i++)
        if (is_small(&bodies.spots.items[i]))
            find_gatherers(level, &level->bodies, &bodies.spots.items[i]);
}
