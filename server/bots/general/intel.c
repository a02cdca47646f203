#include "server/bots/general/intel.h"

#include <stdlib.h>
#include <string.h>

enum { MEMORY_S = 90, DOUBTS_IN_A_THOUGHT = 8 };

static int compare_handles(const void *handle, const void *piece)
{
    int32_t a = *(const int32_t *)handle, b = ((const tt_piece *)piece)->seen.handle;
    return (a > b) - (a < b);
}

void tt_intel_note_deaths(tt_intel *intel, const ttp_scene *scene)
{
    for (int i = 0; i < ttp_scene_count(scene, TTP_EVENTS) && intel->pieces.count > 0; i++) {
        ttp_event event = ttp_scene_event(scene, i);
        if (strcmp(event.kind, "death") != 0 && strcmp(event.kind, "leave") != 0)
            continue;
        tt_piece *piece =
            bsearch(&event.entity, intel->pieces.items, intel->pieces.count, sizeof *piece, compare_handles);
        if (piece)
            piece->is_dead = true;
    }
}

static bool is_still_playing(const ttp_scene *scene, int team)
{
    if (team == scene->game->teams.count - 1)
        return true;
    return strcmp(ttp_scene_team(scene, team).standing, "playing") == 0;
}

/* What cannot move stays where it was. Opponents that can, even dead ones, tell for a while what to expect.
 */
static bool is_worth_remembering(const tt_piece *piece, const ttp_scene *scene, int32_t tick)
{
    if (piece->seen.team == scene->team || !is_still_playing(scene, piece->seen.team))
        return false;
    if (!tt_breed_is_mobile(piece->breed))
        return !piece->is_dead;
    return ttp_scene_is_enemy(scene, &piece->seen) &&
           tick - piece->seen_at < MEMORY_S * scene->game->tick_rate;
}

static void remember(tt_intel *intel, tt_piece piece, const ttp_scene *scene, int32_t tick)
{
    piece.is_in_sight = false;
    if (is_worth_remembering(&piece, scene, tick))
        TT_APPEND(intel->pieces, piece);
}

static void see(tt_piece *piece, const ttp_entity *entity, tt_breed *breed, int32_t tick)
{
    piece->seen = *entity;
    piece->breed = breed;
    piece->was_at = piece->at;
    piece->at = (tt_vec){entity->x, entity->y};
    piece->seen_at = tick;
    piece->is_in_sight = true;
    piece->is_dead = false;
    piece->is_idle = strcmp(entity->order, "idle") == 0;
}

static void swap_lists(tt_intel *intel)
{
    tt_intel before = *intel;
    intel->pieces = before.spare;
    intel->spare = before.pieces;
    intel->pieces.count = 0;
}

/* Both the scene and the old pieces are in the order of their handles. */
static void merge(tt_intel *intel, tt_catalogue *catalogue, const ttp_scene *scene, int32_t tick)
{
    swap_lists(intel);
    const tt_piece *old = intel->spare.items;
    int next = 0, count = intel->spare.count;
    for (int i = 0; i < ttp_scene_count(scene, TTP_ENTITIES); i++) {
        ttp_entity entity = ttp_scene_entity(scene, i);
        while (next < count && old[next].seen.handle < entity.handle)
            remember(intel, old[next++], scene, tick);
        tt_piece piece = next < count && old[next].seen.handle == entity.handle ? old[next++] : (tt_piece){0};
        see(&piece, &entity, &catalogue->items[entity.type - scene->game->units.items], tick);
        TT_APPEND(intel->pieces, piece);
    }
    while (next < count)
        remember(intel, old[next++], scene, tick);
}

static void file_own(tt_intel *intel, tt_piece *piece)
{
    piece->breed->tally.owned++;
    piece->breed->tally.finished += piece->seen.work_left == 0;
    TT_APPEND(intel->own, piece);
    if (piece->breed->accepts)
        TT_APPEND(intel->depots, piece);
    if (!tt_breed_is_mobile(piece->breed))
        TT_APPEND(intel->buildings, piece);
    else if (tt_breed_is_worker(piece->breed) && !piece->is_drafted)
        TT_APPEND(intel->workers, piece);
    else
        TT_APPEND(intel->soldiers, piece);
}

static void file(tt_intel *intel, tt_piece *piece, const ttp_scene *scene)
{
    bool is_foe = ttp_scene_is_enemy(scene, &piece->seen);
    piece->breed->tally.met += is_foe;
    if (piece->is_dead || piece->seen.type->pickup)
        return;
    if (!tt_breed_is_mobile(piece->breed))
        TT_APPEND(intel->obstacles, piece);
    if (is_foe)
        TT_APPEND(intel->foes, piece);
    else if (piece->breed->yields && piece->seen.work_left == 0)
        TT_APPEND(intel->sources, piece);
    if (piece->seen.team == scene->team && piece->seen.seat == 0)
        file_own(intel, piece);
}

static void count_jobs(tt_catalogue *catalogue, const ttp_scene *scene)
{
    for (int i = 0; i < ttp_scene_count(scene, TTP_JOBS); i++) {
        ttp_job job = ttp_scene_job(scene, i);
        catalogue->items[job.unit - scene->game->units.items].tally.owned += job.team == scene->team;
    }
}

static void mark_victims(tt_catalogue *catalogue, const tt_breed *hunter)
{
    for (int i = 0; i < catalogue->count; i++)
        catalogue->items[i].tally.can_be_hurt |= tt_breed_affects(hunter, &catalogue->items[i]);
}

static void find_victims(tt_catalogue *catalogue)
{
    for (int i = 0; i < catalogue->count; i++) {
        const tt_breed *breed = &catalogue->items[i];
        if (breed->tally.finished > 0 && tt_breed_is_mobile(breed) && tt_breed_is_armed(breed))
            mark_victims(catalogue, breed);
    }
}

void tt_intel_doubt(const tt_intel *intel, tt_piece *piece, int32_t scale)
{
    if (piece->is_in_sight || tt_breed_is_mobile(piece->breed))
        return;
    for (int i = 0; i < intel->own.count && !piece->is_dead; i++) {
        const tt_piece *witness = intel->own.items[i];
        piece->is_dead = tt_is_within(witness->at, piece->at, tt_max(witness->seen.type->sight - scale, 0));
    }
}

/* A few at a time, which keeps a thought linear in the number of pieces. */
static void doubt_some(tt_intel *intel, int32_t scale)
{
    for (int i = 0; i < tt_min(DOUBTS_IN_A_THOUGHT, intel->obstacles.count); i++) {
        intel->next_doubt = (intel->next_doubt + 1) % intel->obstacles.count;
        tt_intel_doubt(intel, intel->obstacles.items[intel->next_doubt], scale);
    }
}

void tt_intel_update(tt_intel *intel, tt_catalogue *catalogue, const ttp_scene *scene, int32_t tick)
{
    merge(intel, catalogue, scene, tick);
    intel->own.count = intel->workers.count = intel->soldiers.count = intel->buildings.count = 0;
    intel->depots.count = intel->foes.count = intel->sources.count = intel->obstacles.count = 0;
    for (int i = 0; i < catalogue->count; i++)
        catalogue->items[i].tally = (tt_tally){0};
    for (int i = 0; i < intel->pieces.count; i++)
        file(intel, &intel->pieces.items[i], scene);
    count_jobs(catalogue, scene);
    find_victims(catalogue);
    doubt_some(intel, scene->game->scale);
}

void tt_intel_free(tt_intel *intel)
{
    void *lists[] = {intel->pieces.items,    intel->spare.items,     intel->own.items,  intel->workers.items,
                     intel->soldiers.items,  intel->buildings.items, intel->foes.items, intel->sources.items,
                     intel->obstacles.items, intel->depots.items};
    for (int i = 0; i < TT_COUNT_OF(lists); i++)
        free(lists[i]);
}

int64_t tt_piece_might(const tt_piece *piece)
{
    int64_t whole = tt_max(piece->seen.type->health, 1);
    return piece->seen.work_left > 0 ? 0 : piece->breed->might * (whole + piece->seen.health) / (2 * whole);
}

tt_piece *tt_pieces_nearest(const tt_pieces *pieces, tt_vec point)
{
    tt_choice choice = {0};
    for (int i = 0; i < pieces->count; i++)
        tt_consider(&choice, pieces->items[i], tt_distance_squared(pieces->items[i]->at, point));
    return choice.best;
}

tt_vec tt_pieces_middle(const tt_pieces *pieces)
{
    int64_t x = 0, y = 0;
    for (int i = 0; i < pieces->count; i++) {
        x += pieces->items[i]->at.x;
        y += pieces->items[i]->at.y;
    }
    int64_t count = tt_max(pieces->count, 1);
    return (tt_vec){(int32_t)(x / count), (int32_t)(y / count)};
}
