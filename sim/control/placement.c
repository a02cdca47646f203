#include "sim/control/placement.h"

enum { FURTHEST_TILES = 16 };

typedef struct {
    const tt_level *level;
    const tt_unit_type *type;
    tt_vec wanted, best;
    int64_t least; /* squared distance */
} room_search;

bool tt_has_room_at(const tt_level *level, const tt_unit_type *type, tt_vec at)
{
    const tt_ground *ground = tt_level_ground(level);
    switch (type->body) {
    case TT_BUILDING: return tt_ground_has_room(ground, tt_plot_at(at, type->footprint));
    case TT_IN_AIR: return tt_is_same(tt_ground_confine(ground, at, type->radius), at);
    default: return tt_ground_fits(ground, at, type->radius);
    }
}

/* Of two that are as near, the one further in wins, which is the same on either side of a mirrored map. */
static void try_place(room_search *search, tt_vec at)
{
    tt_vec middle = tt_level_middle(search->level);
    int64_t distance = tt_distance_squared(at, search->wanted);
    bool is_better = distance < search->least ||
                     (distance == search->least &&
                      tt_distance_squared(at, middle) < tt_distance_squared(search->best, middle));
    if (is_better && tt_has_room_at(search->level, search->type, at)) {
        search->best = at;
        search->least = distance;
    }
}

/* In tiles. */
static tt_vec size_of(const tt_unit_type *type)
{
    return type->body == TT_BUILDING ? type->footprint
                                     : (tt_vec){tt_span_of(type->radius), tt_span_of(type->radius)};
}

/* Tries each plot of the unit's size that lies against the given one. */
static void try_round(room_search *search, tt_plot plot)
{
    tt_vec size = size_of(search->type), first = tt_subtract(plot.corner, size),
           last = tt_add(plot.corner, plot.size);
    for (int32_t y = first.y; y <= last.y; y++)
        for (int32_t x = first.x; x <= last.x; x += y == first.y || y == last.y ? 1 : last.x - first.x)
            try_place(search, tt_plot_centre((tt_plot){{x, y}, size}));
}

bool tt_find_room_near(const tt_level *level, const tt_unit_type *type, tt_vec *at)
{
    room_search search = {level, type, *at, .least = INT64_MAX};
    tt_plot own = tt_plot_at(*at, size_of(type));
    if (type->body != TT_BUILDING)
        try_place(&search, tt_ground_confine(tt_level_ground(level), *at, type->radius));
    for (int32_t ring = 0; ring <= FURTHEST_TILES && search.least == INT64_MAX; ring++)
        for (int32_t along = 0; along < tt_max(8 * ring, 1); along++)
            try_place(&search,
                      tt_plot_centre((tt_plot){tt_add(own.corner, tt_ring_step(ring, along)), own.size}));
    *at = search.best;
    return search.least < INT64_MAX;
}

bool tt_find_room_beside(tt_entity host, const tt_unit_type *type, tt_vec towards, tt_vec *at)
{
    room_search search = {host.level, type, towards, .least = INT64_MAX};
    try_round(&search, tt_plot_at(tt_entity_position(host), size_of(tt_entity_type(host))));
    *at = search.best;
    return search.least < INT64_MAX;
}
