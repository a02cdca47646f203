#include "proto/clients/c/smoothing.h"

#include <stdlib.h>

/* A trail is a handle and then x, y, x, y... from the latest place back. */
enum { HANDLE, X, Y };
/* A server's send holds at most a quarter of a second, which is 60 steps at the highest tick rate. */
enum { LEAST_BURSTS_PER_S = 4, MAX_BURST = 60 };

/* The share of its error that the lag makes up from one burst to the next: little, so the eye misses it. */
static const double catch_up = 0.1;
/* What the expected burst loses in a step: so little that the lag can follow it down. */
static const double forgetting = 0.03;

typedef struct {
    int32_t handle, x, y;
} sighting;

void ttp_smoother_free(ttp_smoother *smoother)
{
    for (int part = 0; part < TTP_SCENE_PARTS; part++)
        free(smoother->trails[part].cells);
    free(smoother->spare.cells);
    *smoother = (ttp_smoother){0};
}

static double least(double a, double b)
{
    return a < b ? a : b;
}

static double greatest(double a, double b)
{
    return a > b ? a : b;
}

static double bounded(double value, double most)
{
    return least(greatest(value, 0), most);
}

/* Steps behind the latest snapshot, which may then be most of a step late and not show it. */
static double usual_lag(const ttp_smoother *smoother)
{
    return 1.25 + 0.75 * smoother->surplus;
}

static double max_lag(const ttp_smoother *smoother)
{
    return usual_lag(smoother) + 1 + smoother->surplus;
}

static sighting sight(const ttp_scene *scene, ttp_scene_part part, int index)
{
    if (part == TTP_ENTITIES) {
        ttp_entity entity = ttp_scene_entity(scene, index);
        return (sighting){entity.handle, entity.x, entity.y};
    }
    if (part == TTP_PROJECTILES) {
        ttp_projectile projectile = ttp_scene_projectile(scene, index);
        return (sighting){projectile.handle, projectile.x, projectile.y};
    }
    ttp_progress progress = ttp_scene_progress(scene);
    return (sighting){1, progress.window_x, progress.window_y};
}

/* Before its old trail began, if it has one, it stood still. */
static void add_trail(ttp_rows *trails, sighting now, const int32_t *old, int old_width)
{
    int32_t *trail = ttp_rows_add(trails, NULL, 1);
    trail[HANDLE] = now.handle;
    trail[X] = now.x;
    trail[Y] = now.y;
    for (int cell = Y + 1; cell < trails->width; cell++)
        trail[cell] = (old && cell - 2 < old_width ? old : trail)[cell - 2];
}

static void empty_trails(ttp_rows *trails, int places)
{
    int width = 1 + 2 * places;
    if (trails->width != width) {
        free(trails->cells);
        *trails = (ttp_rows){.width = width};
    }
    trails->count = 0;
}

static void extend_trails(ttp_smoother *smoother, const ttp_scene *scene, ttp_scene_part part, bool goes_on)
{
    ttp_rows *trails = &smoother->trails[part], *old = &smoother->spare;
    ttp_rows_swap(trails, old);
    empty_trails(trails, smoother->places);
    for (int i = 0; i < ttp_scene_count(scene, part); i++) {
        sighting now = sight(scene, part, i);
        add_trail(trails, now, goes_on ? ttp_rows_find(old, now.handle) : NULL, old->width);
    }
}

/* Trails shrink only when the bursts are over, so that steady ones allocate nothing. */
static int places_to_keep(const ttp_smoother *smoother)
{
    int needed = (int)max_lag(smoother) + 2;
    return smoother->surplus > 0 && smoother->places > needed ? smoother->places : needed;
}

void ttp_smoother_follow(ttp_smoother *smoother, const ttp_scene *scene)
{
    ttp_progress now = ttp_scene_progress(scene);
    bool goes_on = now.level_run == smoother->level_run && now.step == (int64_t)smoother->step + 1;
    smoother->places = places_to_keep(smoother);
    extend_trails(smoother, scene, TTP_PROGRESS, goes_on);
    extend_trails(smoother, scene, TTP_ENTITIES, goes_on);
    extend_trails(smoother, scene, TTP_PROJECTILES, goes_on);
    smoother->step = now.step;
    smoother->level_run = now.level_run;
    smoother->lag = goes_on ? smoother->lag + 1 : usual_lag(smoother) + 0.5;
    smoother->arrived += goes_on;
    smoother->is_running &= goes_on;
}

/* Steps are a burst if the frame before had none, unlike in slow frames, and if as many came together the
 * last time, unlike after a stall. */
static void expect_bursts(ttp_smoother *smoother, double steps, double steps_per_s)
{
    double burst = smoother->was_idle ? least(smoother->arrived, smoother->arrived_before) : 0;
    double most = least(steps_per_s / LEAST_BURSTS_PER_S, MAX_BURST);
    smoother->surplus = greatest(greatest(smoother->surplus - forgetting * steps, least(burst, most) - 1), 0);
    smoother->was_idle = smoother->arrived == 0;
    smoother->arrived_before = smoother->was_idle ? smoother->arrived_before : smoother->arrived;
    smoother->arrived = 0;
}

void ttp_smoother_advance(ttp_smoother *smoother, double now_ms, double steps_per_s)
{
    bool has_moved = smoother->is_running && now_ms > smoother->last_ms;
    double steps = has_moved ? greatest((now_ms - smoother->last_ms) * steps_per_s / 1000, 0) : 0;
    double lag = bounded(smoother->lag - steps, max_lag(smoother));
    double share = least(catch_up * steps / (1 + smoother->surplus), 1);
    /* At 0 the stream has run dry, and all rests where it truly is. */
    smoother->lag = lag > 0 ? lag - (lag - usual_lag(smoother)) * share : 0;
    smoother->last_ms = now_ms;
    smoother->is_running = true;
    expect_bursts(smoother, steps, steps_per_s);
}

static double between(double later, double earlier, double share)
{
    return later + (earlier - later) * share;
}

ttp_place ttp_smoother_place(const ttp_smoother *smoother, ttp_scene_part part, int index)
{
    double lag = bounded(smoother->lag, max_lag(smoother)), share = lag - (int)lag;
    const int32_t *later = ttp_row(&smoother->trails[part], index) + 2 * (ptrdiff_t)lag, *earlier = later + 2;
    return (ttp_place){between(later[X], earlier[X], share), between(later[Y], earlier[Y], share)};
}
