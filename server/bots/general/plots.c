/* Finds room for a building. Every plot has a free lane all round it, so that no building closes a way. */
#include "server/bots/general/staff.h"

enum { TRIES = 48, SEARCH_TILES = 8, MAX_SPRAWL_TILES = 24, SOURCE_LANE_TILES = 3, DEPOT_LANE_TILES = 2 };

/* In the lengths of a scene. */
typedef struct {
    tt_vec centre, half;
} box;

static box box_of(const tt_general *general, const tt_breed *breed, tt_vec centre)
{
    const ttp_unit_type *type = breed->type;
    tt_vec size = {tt_general_tiles(general, type->footprint.x),
                   tt_general_tiles(general, type->footprint.y)};
    return (box){centre,
                 type->footprint.is_given ? tt_scale(size, 1, 2) : (tt_vec){type->radius, type->radius}};
}

static box widen(box inner, int32_t margin)
{
    return (box){inner.centre, tt_add(inner.half, (tt_vec){margin, margin})};
}

static bool overlap(box a, box b)
{
    return tt_abs(a.centre.x - b.centre.x) < a.half.x + b.half.x &&
           tt_abs(a.centre.y - b.centre.y) < a.half.y + b.half.y;
}

static box snap(box plot, int32_t scale)
{
    tt_vec corner = tt_scale(tt_subtract(plot.centre, plot.half), 1, scale);
    return (box){tt_add(tt_scale(corner, scale, 1), plot.half), plot.half};
}

static bool has_wall(const ttp_scene *scene, box area)
{
    tt_vec from = tt_scale(tt_subtract(area.centre, area.half), 1, scene->game->scale);
    tt_vec to = tt_scale(tt_add(area.centre, area.half), 1, scene->game->scale);
    for (int32_t y = from.y; y < to.y; y++)
        for (int32_t x = from.x; x < to.x; x++)
            if (ttp_level_has_wall(scene->level, x, y))
                return true;
    return false;
}

/* A plot behind a wall may be a long walk away, or out of reach. */
static bool is_behind_wall(const ttp_scene *scene, tt_vec from, tt_vec to)
{
    int32_t scale = scene->game->scale, steps = 1 + 2 * tt_extent(tt_subtract(to, from)) / scale;
    bool has_left_walls = false;
    for (int32_t step = 0; step < steps; step++) {
        tt_vec point = tt_add(from, tt_scale(tt_subtract(to, from), 2 * step + 1, 2 * (int64_t)steps));
        bool is_wall = ttp_level_has_wall(scene->level, point.x / scale, point.y / scale);
        if (is_wall && has_left_walls)
            return true;
        has_left_walls |= !is_wall;
    }
    return false;
}

/* Workers need more room than a lane between their sources and their depot. */
static int32_t lane_between(const tt_general *general, const tt_breed *building, const tt_breed *other)
{
    int32_t for_workers = building->accepts ? DEPOT_LANE_TILES : SOURCE_LANE_TILES;
    return tt_general_tiles(general, tt_max(general->catalogue.lane, other->yields ? for_workers : 0));
}

static bool crowds(const tt_general *general, const tt_breed *building, box plot, const tt_breed *other,
                   tt_vec at)
{
    return overlap(widen(plot, lane_between(general, building, other)), box_of(general, other, at));
}

static bool is_taken(const tt_general *general, const tt_breed *building, box plot)
{
    const tt_intel *intel = &general->intel;
    for (int i = 0; i < intel->obstacles.count; i++)
        if (crowds(general, building, plot, intel->obstacles.items[i]->breed, intel->obstacles.items[i]->at))
            return true;
    for (int i = 0; i < intel->own.count; i++) {
        const tt_errand *errand = &intel->own.items[i]->errand;
        if (errand->building && crowds(general, building, plot, errand->building, errand->goal))
            return true;
    }
    return false;
}

static bool is_fit(const tt_general *general, const tt_breed *building, box plot, tt_vec place)
{
    return !has_wall(general->scene, widen(plot, tt_general_tiles(general, general->catalogue.lane))) &&
           !is_taken(general, building, plot) && !is_behind_wall(general->scene, place, plot.centre);
}

/* A depot is to be near all the sources round the place, and anything else near the place itself. */
static int64_t remoteness(const tt_general *general, const tt_breed *building, tt_vec centre, tt_vec place)
{
    int64_t sum = tt_distance_squared(centre, place);
    for (int i = 0; building->accepts && i < general->intel.sources.count; i++) {
        const tt_piece *source = general->intel.sources.items[i];
        if (tt_general_is_near(general, source->at, place, TT_HAUL_TILES))
            sum += tt_distance_squared(centre, source->at);
    }
    return sum;
}

static tt_vec somewhere_near(tt_general *general, tt_vec place, int32_t reach)
{
    int32_t x = tt_random_below(&general->random, 2 * reach + 1) - reach;
    int32_t y = tt_random_below(&general->random, 2 * reach + 1) - reach;
    return tt_add(place, (tt_vec){x, y});
}

bool tt_general_find_plot(tt_general *general, const tt_breed *building, tt_vec place, tt_vec *centre)
{
    int32_t *sprawl = &general->campaign.sprawl, reach = tt_general_tiles(general, SEARCH_TILES + *sprawl);
    int64_t least = INT64_MAX;
    for (int i = 0; i < TRIES; i++) {
        box plot = snap(box_of(general, building, somewhere_near(general, place, reach)),
                        general->scene->game->scale);
        int64_t remote = remoteness(general, building, plot.centre, place);
        if (remote < least && is_fit(general, building, plot, place)) {
            least = remote;
            *centre = plot.centre;
        }
    }
    *sprawl = least < INT64_MAX ? 0 : tt_min(*sprawl + 2, MAX_SPRAWL_TILES);
    return least < INT64_MAX;
}
