#include "server/bots/pilot/radar.h"

#include <stdlib.h>
#include <string.h>

enum { NEAR_BUILDING_TILES = 24, LONGEST_MS = 60 * TT_SECOND_MS };

static int32_t ticks_to_ms(const ttp_scene *scene, int64_t ticks)
{
    int64_t time_ms = ticks * TT_SECOND_MS / scene->game->tick_rate;
    return time_ms < 0 ? 0 : time_ms > LONGEST_MS ? LONGEST_MS : (int32_t)time_ms;
}

static bool find_ship(const ttp_scene *scene, int32_t seat, ttp_entity *ship)
{
    for (int i = 0; i < ttp_scene_count(scene, TTP_ENTITIES); i++) {
        *ship = ttp_scene_entity(scene, i);
        if (ship->team == scene->team && ship->seat == seat + 1)
            return true;
    }
    return false;
}

static const char *picked_weapon(const ttp_scene *scene, int32_t seat)
{
    for (int i = 0; i < ttp_scene_count(scene, TTP_SEATS); i++) {
        ttp_seat_state state = ttp_scene_seat(scene, i);
        if (state.team == scene->team && state.seat == seat)
            return state.weapon;
    }
    return NULL;
}

static bool affects(const ttp_weapon *weapon, const ttp_unit_type *type)
{
    return weapon && (type->flying ? weapon->hits_air : weapon->hits_ground) &&
           (!type->armour || ttp_amount_of(weapon->against, type->armour, 100) > 0);
}

static bool hurts_by_touch(const ttp_unit_type *type, const ttp_unit_type *victim)
{
    return type->contact > 0 && type->flying == victim->flying;
}

static bool is_ally(const ttp_scene *scene, int32_t team)
{
    return scene->game->teams.items[scene->team].allies >> team & 1;
}

/* A healer's targets are hurt allies, and an unarmed ship's are those that it can ram. */
static bool is_target(const tt_radar *radar, const ttp_entity *other)
{
    const ttp_weapon *weapon = radar->weapon;
    if (weapon && weapon->heals)
        return is_ally(radar->scene, other->team) && other->health < other->type->health &&
               affects(weapon, other->type);
    return ttp_scene_is_enemy(radar->scene, other) &&
           (weapon ? affects(weapon, other->type) : hurts_by_touch(radar->type, other->type));
}

static tt_vec in_window(const tt_radar *radar, int32_t x, int32_t y)
{
    return tt_subtract((tt_vec){x, y}, radar->corner);
}

static tt_blip blip_of_body(const tt_radar *radar, const ttp_entity *body)
{
    const ttp_scene *scene = radar->scene;
    bool is_enemy = ttp_scene_is_enemy(scene, body);
    const ttp_weapon *weapon = is_enemy ? ttp_briefing_weapon(scene->game, body->type->weapon) : NULL;
    bool is_rammed = !radar->weapon && is_target(radar, body);
    return (tt_blip){body->handle,
                     in_window(radar, body->x, body->y),
                     .radius = body->type->radius,
                     .health = body->health,
                     .range = affects(weapon, radar->type) && !weapon->heals ? weapon->range : 0,
                     .hurts = is_enemy && hurts_by_touch(body->type, radar->type) && !is_rammed,
                     .is_target = is_target(radar, body),
                     .is_pickup = body->type->pickup,
                     .is_wingman = body->seat != 0 && is_ally(scene, body->team)};
}

static void note_building(tt_radar *radar, const ttp_entity *building)
{
    int32_t tile = radar->scene->game->scale;
    tt_vec at = in_window(radar, building->x, building->y);
    tt_vec half = tt_scale((tt_vec){building->type->footprint.x, building->type->footprint.y}, tile, 2);
    if (tt_is_within(at, radar->ship.at, NEAR_BUILDING_TILES * tile))
        TT_APPEND(radar->buildings, tt_box_round(at, half));
}

static tt_vec velocity_between(const tt_radar *radar, tt_vec before, tt_vec now)
{
    return radar->elapsed_ms > 0 ? tt_scale(tt_subtract(now, before), TT_SECOND_MS, radar->elapsed_ms)
                                 : (tt_vec){0};
}

/* The new blips, in `spare`, take the place of the old and get their velocities from them. */
static void follow(tt_radar *radar, tt_blips *blips)
{
    tt_blips old = *blips;
    *blips = radar->spare;
    for (int i = 0, known = 0; i < blips->count; i++) {
        tt_blip *blip = &blips->items[i];
        while (known < old.count && old.items[known].handle < blip->handle)
            known++;
        if (known < old.count && old.items[known].handle == blip->handle)
            blip->velocity = velocity_between(radar, old.items[known].at, blip->at);
    }
    radar->spare = old;
    radar->spare.count = 0;
}

static void sweep_bodies(tt_radar *radar)
{
    radar->buildings.count = 0;
    for (int i = 0; i < ttp_scene_count(radar->scene, TTP_ENTITIES); i++) {
        ttp_entity body = ttp_scene_entity(radar->scene, i);
        if (body.handle != radar->ship.handle)
            TT_APPEND(radar->spare, blip_of_body(radar, &body));
        if (body.type->footprint.is_given)
            note_building(radar, &body);
    }
    follow(radar, &radar->bodies);
}

/* Other shots cannot be dodged. */
static void sweep_bullets(tt_radar *radar)
{
    const ttp_scene *scene = radar->scene;
    for (int i = 0; i < ttp_scene_count(scene, TTP_PROJECTILES); i++) {
        ttp_projectile shot = ttp_scene_projectile(scene, i);
        const ttp_weapon *weapon = ttp_briefing_weapon(scene->game, shot.weapon);
        if (affects(weapon, radar->type) && weapon->bullet > 0 && !weapon->heals &&
            (weapon->friendly_fire || !is_ally(scene, shot.team)))
            TT_APPEND(radar->spare, (tt_blip){shot.handle, in_window(radar, shot.x, shot.y),
                                              .radius = weapon->bullet, .hurts = true});
    }
    follow(radar, &radar->bullets);
}

static void sweep_window(tt_radar *radar)
{
    const ttp_level *level = radar->scene->level;
    ttp_progress now = ttp_scene_progress(radar->scene);
    tt_vec corner = {now.window_x, now.window_y};
    radar->elapsed_ms = radar->ship.handle ? ticks_to_ms(radar->scene, (int64_t)now.tick - radar->tick) : 0;
    radar->tick = now.tick;
    radar->drift = velocity_between(radar, radar->corner, corner);
    radar->corner = corner;
    radar->size = level->window.is_given
                      ? (tt_vec){level->window.x, level->window.y}
                      : tt_scale((tt_vec){level->width, level->height}, radar->scene->game->scale, 1);
}

static void sweep_ship(tt_radar *radar, const ttp_entity *ship)
{
    const char *picked = picked_weapon(radar->scene, ship->seat - 1);
    tt_vec at = in_window(radar, ship->x, ship->y);
    tt_vec before = ship->handle == radar->ship.handle ? radar->ship.at : at;
    radar->ship =
        (tt_blip){ship->handle, at, velocity_between(radar, before, at), .radius = ship->type->radius};
    radar->type = ship->type;
    radar->weapon = ttp_briefing_weapon(radar->scene->game, picked ? picked : ship->type->weapon);
    radar->name = ship->name;
    radar->is_idle = strcmp(ship->order, "idle") == 0;
    radar->shield_ms = ticks_to_ms(radar->scene, (int64_t)ship->shielded_until - radar->tick);
}

bool tt_radar_sweep(tt_radar *radar, const ttp_scene *scene, int32_t seat)
{
    ttp_entity ship;
    if (!find_ship(scene, seat, &ship)) {
        tt_radar_forget(radar);
        return false;
    }
    radar->scene = scene;
    sweep_window(radar);
    sweep_ship(radar, &ship);
    sweep_bodies(radar);
    sweep_bullets(radar);
    return true;
}

void tt_radar_forget(tt_radar *radar)
{
    radar->ship.handle = radar->bodies.count = radar->bullets.count = 0;
}

void tt_radar_free(tt_radar *radar)
{
    free(radar->bodies.items);
    free(radar->bullets.items);
    free(radar->spare.items);
    free(radar->buildings.items);
}

static bool covers_wall(const tt_radar *radar, tt_box box)
{
    int32_t tile = radar->scene->game->scale;
    tt_vec low = tt_add(box.low, radar->corner), high = tt_add(box.high, radar->corner);
    for (int32_t y = low.y / tile; y * tile < high.y; y++)
        for (int32_t x = low.x / tile; x * tile < high.x; x++)
            if (ttp_level_has_wall(radar->scene->level, x, y))
                return true;
    return false;
}

static bool covers_building(const tt_radar *radar, tt_box box)
{
    for (int i = 0; i < radar->buildings.count; i++) {
        tt_box other = radar->buildings.items[i];
        if (box.low.x < other.high.x && other.low.x < box.high.x && box.low.y < other.high.y &&
            other.low.y < box.high.y)
            return true;
    }
    return false;
}

/* It tests the box round all of a short move, so that no corner slips between two tests. */
static bool is_step_blocked(const tt_radar *radar, tt_vec from, tt_vec to)
{
    tt_box centres = tt_box_with((tt_box){from, from}, to);
    int32_t radius = radar->ship.radius;
    tt_box swept = {tt_subtract(centres.low, (tt_vec){radius, radius}),
                    tt_add(centres.high, (tt_vec){radius, radius})};
    return !radar->type->flying && (covers_wall(radar, swept) || covers_building(radar, swept));
}

bool tt_radar_is_blocked(const tt_radar *radar, tt_vec place)
{
    return is_step_blocked(radar, place, place);
}

bool tt_radar_is_way_blocked(const tt_radar *radar, tt_vec place)
{
    tt_vec from = radar->ship.at, way = tt_subtract(place, from);
    int32_t steps = radar->type->flying ? 0 : 1 + tt_extent(way) * 2 / radar->scene->game->scale;
    for (int32_t step = 0; step < steps; step++)
        if (is_step_blocked(radar, tt_add(from, tt_scale(way, step, steps)),
                            tt_add(from, tt_scale(way, step + 1, steps))))
            return true;
    return false;
}

tt_vec tt_radar_confine(const tt_radar *radar, tt_vec place)
{
    tt_vec margin = {radar->ship.radius, radar->ship.radius};
    return tt_box_nearest((tt_box){margin, tt_subtract(radar->size, margin)}, place);
}
