#include "proto/clients/c/smoothing.h"

#include <stdlib.h>

/* A trail is a handle and then x, y, x, y... from the latest place back. */
enum { HANDLE, X, Y, TRAIL_WIDTH = 1 + 2 * 4 };

/* Steps behind the latest snapshot, which may then be most of a step late and not show it. */
static const double usual_lag = 1.25, max_lag = 2.25;
/* The share of its error that the lag makes up in a step: little, so that the eye misses it. */
static const double catch_up = 0.1;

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

/* Without an old trail, it has always been where it is. */
static void add_trail(ttp_rows *trails, sighting now, const int32_t *old)
{
    int32_t *trail = ttp_rows_add(trails, NULL, 1);
    trail[HANDLE] = now.handle;
    trail[X] = now.x;
    trail[Y] = now.y;
    for (int cell = Y + 1; cell < TRAIL_WIDTH; cell++)
        trail[cell] = (old ? old : trail)[cell - 2];
}

static void extend_trails(ttp_smoother *smoother, const ttp_scene *scene, ttp_scene_part part, bool goes_on)
{
    ttp_rows *trails = &smoother->trails[part], *old = &smoother->spare;
    ttp_rows_swap(trails, old);
    trails->width = TRAIL_WIDTH;
    trails->count = 0;
    for (int i = 0; i < ttp_scene_count(scene, part); i++) {
        sighting now = sight(scene, part, i);
        add_trail(trails, now, goes_on ? ttp_rows_find(old, now.handle) : NULL);
    }
}

void ttp_smoother_follow(ttp_smoother *smoother, const ttp_scene *scene)
{
    ttp_progress now = ttp_scene_progress(scene);
    bool goes_on = now.level_run == smoother->level_run && now.step == (int64_t)smoother->step + 1;
    extend_trails(smoother, scene, TTP_PROGRESS, goes_on);
    extend_trails(smoother, scene, TTP_ENTITIES, goes_on);
    extend_trails(smoother, scene, TTP_PROJECTILES, goes_on);
    smoother->step = now.step;
    smoother->level_run = now.level_run;
    smoother->lag = goes_on ? smoother->lag + 1 : usual_lag + 0.5;
    smoother->is_running &= goes_on;
}

static double bounded(double value, double most)
{
    return value > most ? most : value > 0 ? value : 0;
}

void ttp_smoother_advance(ttp_smoother *smoother, double now_ms, double steps_per_s)
{
    bool has_moved = smoother->is_running && now_ms > smoother->last_ms;
    double steps = has_moved ? (now_ms - smoother->last_ms) * steps_per_s / 1000 : 0;
    double lag = bounded(smoother->lag - steps, max_lag);
    /* At 0 the stream has run dry, and all rests where it truly is. */
    smoother->lag = lag > 0 ? lag - (lag - usual_lag) * bounded(catch_up * steps, 1) : 0;
    smoother->last_ms = now_ms;
    smoother->is_running = true;
}

static double between(double later, double earlier, double share)
{
    return later + (earlier - later) * share;
}

ttp_place ttp_smoother_place(const ttp_smoother *smoother, ttp_scene_part part, int index)
{
    double lag = bounded(smoother->lag, max_lag), share = lag - (int)lag;
    const int32_t *later = ttp_row(&smoother->trails[part], index) + 2 * (ptrdiff_t)lag, *earlier = later + 2;
    return (ttp_place){between(later[X], earlier[X], share), between(later[Y], earlier[Y], share)};
}
