#include "server/bots/pilot.h"

#include "server/bots/pilot/advice.h"
#include "server/bots/pilot/course.h"
#include "server/bots/pilot/errand.h"
#include "server/bots/pilot/gunnery.h"

#include <stdlib.h>

enum { THOUGHTS_A_SECOND = 15, NEW_DESTINATION_TILES = 2, HEADWAY_TILES = 4, PINNED_MS = 8000 };

static const tt_temper bold = {.range_percent = 55, .greed_tiles = 10, .margin_percent = 50};
static const tt_temper wary = {.range_percent = 90, .greed_tiles = 4, .margin_percent = 80};

struct tt_pilot {
    int32_t seat;
    int32_t level_run, next_thought;
    tt_radar radar;
    tt_errands errands;

    /* What the server was last told. The first two stay in force from level to level. */
    tt_vec heading, aim;
    bool is_walking;    /* on a `move` order, with no heading */
    tt_vec destination; /* of that order, in the level */
    tt_vec onward;      /* a place a little further along the way that it last walked */
    tt_vec milestone;   /* where it last made headway among walls */
    int32_t pinned_ms;  /* the time since */

    ttp_unit ship, doer; /* of the last order, and of the last advised command */
    tt_advised_arguments arguments;
    ttp_command commands[4];
    int command_count;
};

tt_pilot *tt_pilot_create(const tt_bot_kind *kind, int32_t seat, uint64_t seed)
{
    tt_pilot *pilot = tt_allocate(1, sizeof *pilot);
    *pilot = (tt_pilot){
        seat, .errands = {kind->patience_s == 0 ? &bold : &wary, .random = {tt_digest(seed, seat)}}};
    return pilot;
}

void tt_pilot_free(tt_pilot *pilot)
{
    tt_radar_free(&pilot->radar);
    tt_errands_free(&pilot->errands);
    free(pilot->arguments.items);
    free(pilot);
}

static void give(tt_pilot *pilot, ttp_command command)
{
    pilot->commands[pilot->command_count++] = command;
}

static ttp_point point_of(tt_vec v)
{
    return (ttp_point){v.x, v.y, true};
}

static void fire(tt_pilot *pilot, tt_vec aim)
{
    if (!tt_is_same(aim, pilot->aim))
        give(pilot, (ttp_command){.verb = "fire", .direction = point_of(aim)});
    pilot->aim = aim;
}

static void steer(tt_pilot *pilot, tt_vec heading)
{
    if (!tt_is_same(heading, pilot->heading))
        give(pilot, (ttp_command){.verb = "steer", .direction = point_of(heading)});
    pilot->heading = heading;
}

static void order(tt_pilot *pilot, const char *verb, ttp_point to)
{
    pilot->ship.handle = pilot->radar.ship.handle;
    give(pilot, (ttp_command){.verb = verb, .units.listed = {&pilot->ship, 1}, .to = to});
}

static void take_advice(tt_pilot *pilot)
{
    const ttp_own_command *advised = tt_advised_command(&pilot->radar, &pilot->arguments);
    if (!advised)
        return;
    pilot->doer.handle = pilot->radar.ship.handle;
    give(pilot, (ttp_command){.verb = advised->name,
                              .units.listed = {&pilot->doer, advised->units.count > 0},
                              .args = {pilot->arguments.items, pilot->arguments.count}});
}

static bool is_bound_for(const tt_pilot *pilot, tt_vec destination)
{
    const tt_radar *radar = &pilot->radar;
    int32_t tile = radar->scene->game->scale;
    return pilot->is_walking && pilot->ship.handle == radar->ship.handle &&
           tt_is_within(destination, pilot->destination,
                        radar->is_idle ? tile / 2 : NEW_DESTINATION_TILES * tile);
}

/* The way round walls is left to the server, which finds it for any order. */
static void walk(tt_pilot *pilot, tt_vec destination)
{
    if (is_bound_for(pilot, destination))
        return;
    steer(pilot, (tt_vec){0});
    order(pilot, "move", point_of(destination));
    pilot->is_walking = true;
    pilot->destination = destination;
}

static void set_course(tt_pilot *pilot, tt_vec heading)
{
    if (pilot->is_walking && tt_is_zero(heading))
        order(pilot, "stop", (ttp_point){0});
    pilot->is_walking = false;
    steer(pilot, heading);
}

/* Where there is no room to dodge, a pilot that has waited long for a gap takes its chances. */
static bool has_been_pinned(tt_pilot *pilot, const tt_goal *goal)
{
    const tt_radar *radar = &pilot->radar;
    int32_t tile = radar->scene->game->scale;
    bool is_on_its_way = goal->is_blocked && !tt_is_within(radar->ship.at, goal->approach, tile);
    if (!is_on_its_way || !tt_is_within(radar->ship.at, pilot->milestone, HEADWAY_TILES * tile)) {
        pilot->milestone = radar->ship.at;
        pilot->pinned_ms = 0;
    }
    pilot->pinned_ms = tt_min(pilot->pinned_ms + radar->elapsed_ms, PINNED_MS);
    return pilot->pinned_ms == PINNED_MS;
}

/* With a short weapon the pilot must come close to what it fights. */
static int32_t margin_of(const tt_pilot *pilot)
{
    const tt_radar *radar = &pilot->radar;
    int32_t margin = radar->scene->game->scale * pilot->errands.temper->margin_percent / 100;
    return tt_max(1, radar->weapon ? tt_min(margin, radar->weapon->range / 5) : margin);
}

static void fly(tt_pilot *pilot, int32_t stride_ms)
{
    const tt_radar *radar = &pilot->radar;
    tt_goal goal = tt_errands_goal(&pilot->errands, radar);
    int32_t margin = margin_of(pilot);
    if (pilot->is_walking || !goal.is_blocked)
        pilot->onward = tt_advance(radar->ship.at, radar->ship.velocity, TT_SECOND_MS / 2);
    if (has_been_pinned(pilot, &goal) || (goal.is_blocked && tt_course_is_safe(radar, margin))) {
        walk(pilot, tt_add(goal.approach, radar->corner));
        return;
    }
    tt_course_wish wish = {goal.is_blocked ? pilot->onward : goal.place, pilot->heading, margin, stride_ms};
    set_course(pilot, tt_course_choose(radar, &wish));
}

static bool has_direct_control(const ttp_scene *scene)
{
    return ttp_find_field(&scene->schema->items[scene->tables[TTP_ENTITIES]], "seat") != TTP_NOT_FOUND;
}

static void begin_level(tt_pilot *pilot, const ttp_scene *scene, int32_t level_run)
{
    pilot->level_run = level_run;
    pilot->next_thought = has_direct_control(scene) ? 0 : INT32_MAX;
    pilot->ship.handle = 0;
    tt_radar_forget(&pilot->radar);
    tt_errands_forget(&pilot->errands);
}

/* A fast ship needs more thoughts, so that it can still stop within one tile. */
static int32_t ticks_between_thoughts(const ttp_briefing *game, int32_t speed)
{
    return tt_max(1, game->tick_rate / tt_max(THOUGHTS_A_SECOND, speed * 4 / 3 / game->scale));
}

static void think(tt_pilot *pilot, const ttp_scene *scene, int32_t tick)
{
    bool has_ship = tt_radar_sweep(&pilot->radar, scene, pilot->seat);
    int32_t speed = has_ship ? pilot->radar.type->speed : 0;
    int32_t ticks = ticks_between_thoughts(scene->game, speed);
    pilot->next_thought = tick + ticks;
    if (speed > 0)
        fly(pilot, ticks * TT_SECOND_MS / scene->game->tick_rate);
    if (has_ship) {
        fire(pilot, tt_gunnery_aim(&pilot->radar, pilot->aim));
        take_advice(pilot);
    }
}

tt_bot_commands tt_pilot_think(tt_pilot *pilot, const ttp_scene *scene)
{
    ttp_progress now = ttp_scene_progress(scene);
    pilot->command_count = 0;
    if (now.level_run != pilot->level_run)
        begin_level(pilot, scene, now.level_run);
    if (now.tick >= pilot->next_thought)
        think(pilot, scene, now.tick);
    return (tt_bot_commands){pilot->commands, pilot->command_count};
}
