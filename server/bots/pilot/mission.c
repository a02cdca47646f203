#include "server/bots/pilot/mission.h"

#include "sim/base/name.h"
#include "sim/chain/zone.h"

#include <string.h>

enum { TRIES_FOR_A_SPOT = 200 };

static bool is_negated(const ttp_level *level, const ttp_objective *objective)
{
    bool is_so = false;
    for (int32_t depth = objective->depth; depth > 0 && objective > level->objectives.items;) {
        if ((--objective)->depth < depth) {
            depth = objective->depth;
            is_so ^= strcmp(objective->rule, "not") == 0;
        }
    }
    return is_so;
}

static bool is_for_ship(const tt_radar *radar, const ttp_objective *objective)
{
    tt_names names = TT_NAMES(objective->names.items, objective->names.count);
    return names.count == 0 || (radar->name && tt_names_find(names, radar->name) != TT_NOT_FOUND);
}

static const ttp_objective *open_objective(const tt_radar *radar)
{
    const ttp_scene *scene = radar->scene;
    for (int i = 0; i < ttp_scene_count(scene, TTP_OBJECTIVES); i++) {
        ttp_objective_state row = ttp_scene_objective(scene, i);
        if (row.team == scene->team && row.objective->zones.count > 0 && strcmp(row.state, "open") == 0 &&
            is_for_ship(radar, row.objective) && !is_negated(scene->level, row.objective))
            return row.objective;
    }
    return NULL;
}

bool tt_mission_covers(const tt_mission *mission, const tt_radar *radar, tt_vec place)
{
    tt_zone zone = {.kind = mission->outline.count > 1 ? TT_ZONE_AREA : TT_ZONE_POINT,
                    .at = mission->spot,
                    .points = mission->outline.items,
                    .point_count = mission->outline.count};
    return tt_zone_contains(&zone, tt_add(place, radar->corner));
}

/* Returns the box round it. */
static tt_box take_outline(tt_mission *mission, ttp_outline outline)
{
    tt_box box = {0};
    mission->outline.count = 0;
    for (int i = 0; i < outline.count; i++) {
        tt_vec corner = {outline.items[i].x, outline.items[i].y};
        TT_APPEND(mission->outline, corner);
        box = i == 0 ? (tt_box){corner, corner} : tt_box_with(box, corner);
    }
    return box;
}

/* A ship stops near a spot rather than on it, so the places round it must be in the zone too. */
static bool is_good_spot(const tt_mission *mission, const tt_radar *radar)
{
    tt_vec place = tt_subtract(mission->spot, radar->corner);
    for (int i = 0; i < 8; i++)
        if (!tt_mission_covers(mission, radar,
                               tt_add(place, tt_scale(tt_ring_step(1, i), radar->scene->game->scale, 3))))
            return false;
    return !tt_radar_is_blocked(radar, place);
}

/* The middle, unless that is a wall or the zone bends round it. */
static void choose_spot(tt_mission *mission, const tt_radar *radar, tt_random *random)
{
    tt_box box = take_outline(mission, mission->objective->zones.items[0]);
    tt_vec size = tt_subtract(box.high, box.low), middle = tt_add(box.low, tt_scale(size, 1, 2));
    mission->spot = middle;
    for (int tries = 0; tries < TRIES_FOR_A_SPOT; tries++) {
        if (is_good_spot(mission, radar))
            return;
        mission->spot.x = box.low.x + tt_random_below(random, size.x + 1);
        mission->spot.y = box.low.y + tt_random_below(random, size.y + 1);
    }
    mission->spot = middle;
}

bool tt_mission_update(tt_mission *mission, const tt_radar *radar, tt_random *random)
{
    const ttp_objective *before = mission->objective;
    mission->objective = open_objective(radar);
    if (!mission->objective)
        return false;
    if (mission->objective != before)
        choose_spot(mission, radar, random);
    tt_vec place = tt_subtract(mission->spot, radar->corner);
    return tt_is_within(place, tt_radar_confine(radar, place), radar->scene->game->scale);
}
