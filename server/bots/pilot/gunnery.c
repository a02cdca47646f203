#include "server/bots/pilot/gunnery.h"

enum { LONGEST_LEAD_MS = 1500, LEAD_ROUNDS = 3, BAND_PERCENT = 25, USEFUL_PERCENT = 90 };

tt_vec tt_gunnery_bearing(const tt_radar *radar)
{
    ttp_point direction = radar->weapon ? radar->weapon->direction : (ttp_point){0};
    return tt_with_length((tt_vec){direction.x, direction.y}, radar->scene->game->scale);
}

/* Where a bullet that is fired now meets the target. Bullets do not move with the window. */
static tt_vec lead(const tt_radar *radar, const tt_blip *target)
{
    const ttp_weapon *weapon = radar->weapon;
    tt_vec meeting = target->at, velocity = tt_add(target->velocity, radar->drift);
    for (int round = 0; weapon->bullet > 0 && weapon->speed > 0 && round < LEAD_ROUNDS; round++) {
        int64_t flight_ms =
            (int64_t)tt_rough_length(tt_subtract(meeting, radar->ship.at)) * TT_SECOND_MS / weapon->speed;
        meeting = tt_advance(target->at, velocity,
                             flight_ms < LONGEST_LEAD_MS ? (int32_t)flight_ms : LONGEST_LEAD_MS);
    }
    return meeting;
}

static const tt_blip *nearest_in_range(const tt_radar *radar)
{
    const tt_blip *nearest = NULL;
    int64_t least = tt_square(radar->weapon->range) + 1;
    for (int i = 0; i < radar->bodies.count; i++) {
        const tt_blip *body = &radar->bodies.items[i];
        int64_t distance_squared = tt_distance_squared(body->at, radar->ship.at);
        if (body->is_target && distance_squared < least) {
            least = distance_squared;
            nearest = body;
        }
    }
    return nearest;
}

static bool passes_within(tt_vec aim, tt_vec offset, int32_t distance)
{
    int64_t miss = tt_cross(aim, offset);
    return tt_dot(aim, offset) > 0 && (miss < 0 ? -miss : miss) <= (int64_t)distance * tt_length(aim);
}

tt_vec tt_gunnery_aim(const tt_radar *radar, tt_vec aim)
{
    int32_t tile = radar->scene->game->scale;
    if (!radar->weapon)
        return aim;
    if (radar->weapon->bullet == 0)
        return (tt_vec){0, -tile}; /* any will do: it takes the nearest target */
    if (!tt_is_zero(tt_gunnery_bearing(radar)))
        return tt_gunnery_bearing(radar);
    const tt_blip *target = nearest_in_range(radar);
    if (!target)
        return (tt_vec){0};
    tt_vec offset = tt_subtract(lead(radar, target), radar->ship.at);
    return passes_within(aim, offset, target->radius / 2) ? aim : tt_with_length(offset, tile);
}

static int32_t useful_range(const tt_radar *radar)
{
    int32_t range = radar->weapon->range;
    return (radar->scene->game->fog ? tt_min(range, radar->type->sight) : range) * USEFUL_PERCENT / 100;
}

/* Any distance in a band will do, which saves needless moves. It lies beyond the target's range if it can. */
static int32_t standoff(const tt_radar *radar, const tt_blip *target, int32_t range_percent, int32_t distance)
{
    int32_t range = useful_range(radar), safe = target->range + radar->scene->game->scale;
    int32_t nearest =
        tt_max(range * (range_percent - BAND_PERCENT) / 100, radar->weapon->min_range + target->radius);
    if (safe <= range)
        nearest = tt_max(nearest, safe);
    return tt_clamp(distance, nearest, tt_max(nearest, range * range_percent / 100));
}

bool tt_gunnery_station(const tt_radar *radar, const tt_blip *target, int32_t range_percent, tt_vec *station)
{
    if (!radar->weapon) {
        *station = tt_radar_confine(radar, target->at);
        return true;
    }
    int32_t tile = radar->scene->game->scale;
    tt_vec meeting = lead(radar, target), offset = tt_subtract(meeting, radar->ship.at);
    tt_vec bearing = tt_gunnery_bearing(radar);
    bool is_free = tt_is_zero(bearing);
    if (is_free)
        bearing = tt_with_length(offset, tile);
    int32_t distance = standoff(radar, target, range_percent, (int32_t)(tt_dot(offset, bearing) / tile));
    *station = tt_radar_confine(radar, tt_subtract(meeting, tt_with_length(bearing, distance)));
    return is_free || passes_within(bearing, tt_subtract(meeting, *station), target->radius);
}

tt_vec tt_gunnery_approach(const tt_radar *radar, const tt_blip *target)
{
    tt_vec bearing = tt_gunnery_bearing(radar), place = tt_subtract(target->at, bearing);
    if (tt_is_zero(bearing))
        return radar->weapon && tt_is_within(place, radar->ship.at, useful_range(radar)) ? radar->ship.at
                                                                                         : place;
    while (tt_radar_is_blocked(radar, place) && tt_is_within(place, target->at, useful_range(radar)))
        place = tt_subtract(place, bearing);
    return place;
}
