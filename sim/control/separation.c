/* Finds the pairs of bodies that overlap: all of them on the beat, and else those whose stances clash. */
#include "sim/chain/sieve.h"
#include "sim/control/contact.h"
#include "sim/control/controllers.h"
#include "sim/control/stance.h"

enum { SMALL = TT_TILE / 2, EIGHTHS_OF_CELLMATES = 3 };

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

static inline void meet(tt_level *level, const tt_spot *a, const tt_spot *b)
{
    bool clash = tt_stances_clash(level->stances.items[a->slot], level->stances.items[b->slot]);
    if ((clash || level->is_on_beat) &&
        tt_distance_squared(a->at, b->at) < pushing_distance(a->reach + b->reach))
        tt_collide(level, a->slot, b->slot, tt_subtract(a->at, b->at), a->reach + b->reach, clash);
}

/* A body of radius 0 is neither small nor large. It looks for nobody, so a heap of them costs nothing. */
static bool is_small(const tt_spot *spot)
{
    return spot->reach > 0 && spot->reach <= SMALL;
}

static int32_t reach_among_small(const tt_grid *bodies, const tt_spot *spot)
{
    return spot->reach + tt_min(bodies->longest_reach, SMALL);
}

/* Small bodies can touch only within neighbouring cells. Each looks at those ahead that it can reach. */
static inline void find_small_pairs(tt_level *level, const tt_grid *bodies, int32_t index,
                                    const tt_spot *spot)
{
    int32_t reach = reach_among_small(bodies, spot), near = pushing_distance(reach);
    const int32_t *here = bodies->starts.items + tt_grid_cell(bodies, spot->at),
                  *below = here + bodies->columns;
    TT_EACH_NEAR_AMONG (other, bodies, index + 1, here[2], spot->at, near)
        if (is_small(other))
            meet(level, spot, other);
    int32_t y = spot->at.y - bodies->low.y;
    if ((y ^ (y + reach)) >> bodies->cell_bits == 0)
        return;
    TT_EACH_NEAR_AMONG (other, bodies, below[-1], below[2], spot->at, near)
        if (is_small(other))
            meet(level, spot, other);
}

/* Between beats most bodies look for nobody, so the few that do look all round. */
static inline void find_small_clashes(tt_level *level, const tt_grid *bodies, const tt_spot *spot)
{
    const uint32_t *stances = level->stances.items, own = stances[spot->slot];
    int32_t reach = reach_among_small(bodies, spot);
    TT_EACH_NEAR (other, bodies, spot->at, reach, pushing_distance(reach))
        if (tt_stance_defies(own, stances[other->slot]) && is_small(other) &&
            (spot->slot < other->slot || !tt_stance_defies(stances[other->slot], own)))
            meet(level, spot, other);
}

/* The larger body of a pair finds it, so one huge body does not widen everyone's search. */
static void find_large_pairs(tt_level *level, tt_spot spot)
{
    TT_EACH_SPOT (other, &level->bodies, spot.at, 2 * spot.reach)
        if (other->reach < spot.reach + (other->slot > spot.slot))
            meet(level, &spot, other);
}

static void find_gatherers(tt_level *level, tt_spot spot)
{
    TT_EACH_SPOT (other, &level->bodies, spot.at, spot.reach)
        if (other->reach == 0)
            meet(level, &spot, other);
}

TT_WIDE static void find_all_pairs(tt_level *level)
{
    const tt_grid bodies = level->bodies;
    for (int i = 0; i < bodies.count; i++) {
        tt_spot spot = tt_grid_spot(&bodies, i);
        if (is_small(&spot))
            find_small_pairs(level, &bodies, i, &spot);
        else if (spot.reach > 0)
            find_large_pairs(level, spot);
    }
}

/* `marks` comes with the cells. */
TT_WIDE static void mark_seekers(const tt_level *level, const int32_t *radii, const uint32_t *around,
                                 int32_t *restrict marks)
{
    const uint32_t *stances = level->stances.items;
    for (int slot = 0, count = level->sorted_count; slot < count; slot++)
        marks[slot] = tt_stance_defies(stances[slot], around[marks[slot]]) | (radii[slot] > SMALL);
}

/* Lists them in `level->sifted`, and returns whether they are few. It needs the cells of the last build. */
static bool list_seekers(tt_level *level, const int32_t *radii)
{
    int32_t *cells = level->entities.spare;
    mark_seekers(level, radii, tt_stances_around(level, cells), cells);
    tt_sift(level, tt_level_elders(level), cells, TT_ANY_BIT);
    return 2 * level->sifted.count < level->sorted_count;
}

TT_WIDE static void find_clashing_pairs(tt_level *level, const int32_t *radii)
{
    const tt_grid bodies = level->bodies;
    for (const int32_t *slot = level->sifted.items; *slot != TT_NO_SLOT; slot++) {
        tt_spot spot = {tt_entity_position((tt_entity){level, *slot}), *slot, radii[*slot]};
        if (is_small(&spot))
            find_small_clashes(level, &bodies, &spot);
        else if (spot.reach > 0)
            find_large_pairs(level, spot);
    }
}

void tt_control_separation(tt_level *level)
{
    int count = level->sorted_count;
    TT_RESERVE(level->contacts, count);
    TT_RESERVE(level->touched, count + 1); /* it is sifted even when empty */
    if (count == 0)
        return;
    tt_take_stances(level);
    const int32_t *radii = radii_of(level);
    tt_grid_build(&level->bodies, &level->entities, tt_level_elders(level), radii,
                  tt_grid_next_cell_bits(&level->bodies, TT_TILE_BITS, EIGHTHS_OF_CELLMATES));
    if (level->is_on_beat || !list_seekers(level, radii))
        find_all_pairs(level);
    else
        find_clashing_pairs(level, radii);
    for (int i = 0; (level->game->traits & TT_GATHERS) && i < count; i++) {
        tt_spot spot = tt_grid_spot(&level->bodies, i);
        if (is_small(&spot))
            find_gatherers(level, spot);
    }
}
