/* Moves a unit off the tiles of a building that has appeared on it, or that it has appeared in. */
#include "sim/control/controllers.h"
#include "sim/control/strike.h"
#include "sim/control/trip.h"

enum { FURTHEST_TILES = 2 * TT_MAX_FOOTPRINT };

typedef struct {
    tt_entity unit;
    tt_vec best;
    int64_t least; /* squared distance */
} way_out;

/* It may pass through buildings, but through no wall of the terrain. */
static void try_square(way_out *search, tt_vec square)
{
    const tt_built_ground *built = &search->unit.level->built;
    if (!tt_ground_is_open(&built->ground, square.x, square.y))
        return;
    int32_t radius = tt_entity_type(search->unit)->radius;
    tt_vec from = tt_entity_position(search->unit), centre = tt_square_centre(square, tt_span_of(radius));
    if (!tt_ground_fits(&built->ground, centre, radius))
        return;
    tt_vec place = tt_ground_approach(&built->ground, square, from, radius);
    int64_t distance = tt_distance_squared(place, from);
    if (distance < search->least && tt_ground_is_clear(built->bare, from, place, radius))
        *search = (way_out){search->unit, place, distance};
}

static bool find_way_out(tt_entity unit, tt_vec *place)
{
    way_out search = {unit, .least = INT64_MAX};
    tt_vec own = tt_square_at(tt_entity_position(unit), tt_span_of(tt_entity_type(unit)->radius));
    try_square(&search, own);
    for (int32_t ring = 1; ring <= FURTHEST_TILES && tt_square((int64_t)(ring - 1) * TT_TILE) < search.least;
         ring++)
        for (int32_t along = 0; along < 8 * ring; along++)
            try_square(&search, tt_add(own, tt_ring_step(ring, along)));
    *place = search.best;
    return search.least < INT64_MAX;
}

static void evict(tt_entity unit)
{
    tt_vec place;
    if (!find_way_out(unit, &place)) {
        tt_halt(unit);
        tt_doom(unit);
        return;
    }
    tt_set_vec(unit, TT_X, place);
    tt_lose_way(unit);
}

void tt_control_eviction(tt_level *level)
{
    for (tt_entity unit = {level, 0};
         level->has_newborns && level->building_count > 0 && unit.slot < level->entities.count; unit.slot++) {
        const tt_unit_type *type = tt_entity_type(unit);
        if (type->body == TT_ON_GROUND &&
            !tt_ground_fits(tt_level_ground(level), tt_entity_position(unit), type->radius))
            evict(unit);
    }
}
