#include "server/bots/pilot/errand.h"

#include "server/bots/pilot/advice.h"
#include "server/bots/pilot/gunnery.h"

#include <stdlib.h>

enum { PATIENCE_MS = 3000, SHUN_S = 10, REAR_PERCENT = 30 };

/* In tiles of the way: what makes one errand seem nearer or further than another. */
enum { LOYALTY_TILES = 3, WINGMAN_TILES = 6, WHIM_TILES = 2, DETOUR_TILES = 3 };

typedef struct {
    const tt_blip *quarry;
    tt_vec place;
    int32_t cost;
} errand;

void tt_errands_forget(tt_errands *errands)
{
    errands->mission.objective = NULL;
    errands->pursuit = (struct tt_pursuit){0};
}

void tt_errands_free(tt_errands *errands)
{
    free(errands->mission.outline.items);
}

static bool is_shunned(const tt_errands *errands, const tt_radar *radar, const tt_blip *body)
{
    for (int i = 0; i < TT_SHUNNED_QUARRIES; i++)
        if (errands->pursuit.shunned[i].handle == body->handle &&
            radar->tick < errands->pursuit.shunned[i].until_tick)
            return true;
    return false;
}

static bool is_in_window(const tt_radar *radar, const tt_blip *body)
{
    return tt_is_within(body->at, tt_radar_confine(radar, body->at), body->radius + radar->ship.radius);
}

static bool find_place(const tt_errands *errands, const tt_radar *radar, errand *job)
{
    const tt_blip *body = job->quarry;
    if (!(body->is_pickup || body->is_target) || !is_in_window(radar, body) ||
        is_shunned(errands, radar, body))
        return false;
    job->place = tt_radar_confine(radar, body->at);
    return body->is_pickup || tt_gunnery_station(radar, body, errands->temper->range_percent, &job->place);
}

/* On the way to its zone a pilot makes only small detours, and once there it stays. */
static bool suits_mission(const tt_mission *mission, const tt_radar *radar, const errand *job)
{
    if (tt_mission_covers(mission, radar, radar->ship.at))
        return tt_mission_covers(mission, radar, job->place) ||
               tt_mission_covers(mission, radar, job->quarry->at);
    if (!job->quarry->is_pickup)
        return tt_mission_covers(mission, radar, job->quarry->at);
    return tt_is_within(job->place, radar->ship.at, DETOUR_TILES * radar->scene->game->scale) &&
           !tt_radar_is_way_blocked(radar, job->place);
}

static const tt_blip *nearest_wingman(const tt_radar *radar)
{
    const tt_blip *nearest = NULL;
    for (int i = 0; i < radar->bodies.count; i++) {
        const tt_blip *body = &radar->bodies.items[i];
        if (body->is_wingman && (!nearest || tt_distance_squared(body->at, radar->ship.at) <
                                                 tt_distance_squared(nearest->at, radar->ship.at)))
            nearest = body;
    }
    return nearest;
}

/* A whim about each quarry makes two pilots differ, and one pilot differ from seed to seed. */
static int32_t cost_of(const tt_errands *errands, const tt_radar *radar, const errand *job,
                       const tt_blip *wingman)
{
    int32_t tile = radar->scene->game->scale, way = tt_rough_length(tt_subtract(job->place, radar->ship.at));
    tt_random whim = {tt_digest(errands->random.state, job->quarry->handle)};
    bool is_wingmans = wingman && tt_rough_length(tt_subtract(job->place, wingman->at)) < way;
    return way + tt_random_below(&whim, WHIM_TILES * tile) +
           tile * (is_wingmans * WINGMAN_TILES - job->quarry->is_pickup * errands->temper->greed_tiles -
                   (job->quarry->handle == errands->pursuit.quarry) * LOYALTY_TILES);
}

static errand best_errand(const tt_errands *errands, const tt_radar *radar, bool has_mission)
{
    const tt_blip *wingman = nearest_wingman(radar);
    errand best = {.cost = INT32_MAX};
    for (int i = 0; i < radar->bodies.count; i++) {
        errand job = {.quarry = &radar->bodies.items[i]};
        if (!find_place(errands, radar, &job) ||
            (has_mission && !suits_mission(&errands->mission, radar, &job)))
            continue;
        /* The way round walls may lead away from a quarry for long, so its distance is no guide. */
        if (job.quarry->handle == errands->pursuit.quarry && errands->pursuit.is_behind_walls)
            return job;
        job.cost = cost_of(errands, radar, &job, wingman);
        if (job.cost < best.cost)
            best = job;
    }
    return best;
}

/* A pilot that stands still and gains nothing has met something that it cannot reach or cannot hurt. */
static bool has_lost_patience(struct tt_pursuit *pursuit, const tt_radar *radar, const tt_blip *quarry)
{
    int32_t handle = quarry ? quarry->handle : 0, health = quarry ? quarry->health : 0;
    bool is_fruitless =
        handle == pursuit->quarry && health == pursuit->quarry_health && tt_is_zero(radar->ship.velocity);
    int64_t reload_ms =
        radar->weapon ? (int64_t)radar->weapon->reload * TT_SECOND_MS / radar->scene->game->tick_rate : 0;
    pursuit->quarry = handle;
    pursuit->quarry_health = health;
    pursuit->fruitless_ms =
        is_fruitless ? tt_min(pursuit->fruitless_ms + radar->elapsed_ms, INT32_MAX / 2) : 0;
    return pursuit->fruitless_ms > PATIENCE_MS + reload_ms;
}

static void shun(struct tt_pursuit *pursuit, const tt_radar *radar, const tt_blip *quarry)
{
    int slot = pursuit->next_shunned = (pursuit->next_shunned + 1) % TT_SHUNNED_QUARRIES;
    pursuit->shunned[slot].handle = quarry->handle;
    pursuit->shunned[slot].until_tick =
        quarry->is_pickup ? INT32_MAX : radar->tick + SHUN_S * radar->scene->game->tick_rate;
}

static tt_vec look_around(tt_errands *errands, const tt_radar *radar)
{
    struct tt_pursuit *pursuit = &errands->pursuit;
    tt_vec place = tt_radar_confine(radar, tt_subtract(pursuit->lookout, radar->corner));
    if (tt_is_zero(pursuit->lookout) || tt_is_within(place, radar->ship.at, radar->type->sight / 2) ||
        pursuit->fruitless_ms > PATIENCE_MS) {
        place.x = tt_random_below(&errands->random, radar->size.x);
        place.y = tt_random_below(&errands->random, radar->size.y);
        pursuit->lookout = tt_add(place, radar->corner);
        pursuit->fruitless_ms = 0;
    }
    return place;
}

/* The middle, or with a fixed weapon a place that has most of the window before it. */
static tt_vec resting_place(const tt_radar *radar)
{
    int32_t back = tt_min(radar->size.x, radar->size.y) * REAR_PERCENT / 100;
    return tt_subtract(tt_scale(radar->size, 1, 2), tt_with_length(tt_gunnery_bearing(radar), back));
}

/* Should the fog close over the quarry on the way, the pilot looks for it there. */
static tt_goal pursue(struct tt_pursuit *pursuit, const tt_radar *radar, const errand *job)
{
    tt_vec approach = job->quarry->is_pickup || !job->quarry->is_target
                          ? job->place
                          : tt_gunnery_approach(radar, job->quarry);
    pursuit->lookout = tt_add(approach, radar->corner);
    pursuit->is_behind_walls = tt_radar_is_way_blocked(radar, job->place);
    return (tt_goal){job->place, pursuit->is_behind_walls, tt_radar_confine(radar, approach)};
}

static tt_vec place_without_quarry(tt_errands *errands, const tt_radar *radar, bool has_mission)
{
    if (has_mission)
        return tt_subtract(errands->mission.spot, radar->corner);
    return radar->scene->game->fog ? look_around(errands, radar) : resting_place(radar);
}

static tt_goal heed(tt_errands *errands, const tt_radar *radar, const tt_blip *advised)
{
    errand job = {advised, .place = tt_radar_confine(radar, advised->at)};
    if (advised->is_target)
        tt_gunnery_station(radar, advised, errands->temper->range_percent, &job.place);
    return pursue(&errands->pursuit, radar, &job);
}

tt_goal tt_errands_goal(tt_errands *errands, const tt_radar *radar)
{
    const tt_blip *advised = tt_advised_goal(radar);
    if (advised)
        return heed(errands, radar, advised);
    bool has_mission = tt_mission_update(&errands->mission, radar, &errands->random);
    errand best = best_errand(errands, radar, has_mission);
    if (has_lost_patience(&errands->pursuit, radar, best.quarry) && best.quarry)
        shun(&errands->pursuit, radar, best.quarry);
    if (best.quarry)
        return pursue(&errands->pursuit, radar, &best);
    tt_vec place = tt_radar_confine(radar, place_without_quarry(errands, radar, has_mission));
    return (tt_goal){place, tt_radar_is_way_blocked(radar, place), place};
}
