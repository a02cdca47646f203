/* Looks for opponents and for sources. */
#include "server/bots/general/staff.h"

enum { CHOICES = 8, TRIES_FOR_OPEN_GROUND = 200, FIRST_SCOUT_S = 15, REST_S = 45, SPARE_UNITS = 5 };

static int32_t *visit_at(tt_general *general, tt_vec point)
{
    tt_vec field = tt_general_field(general);
    return &general->campaign.visited[tt_clamp(point.y * TT_SECTORS / field.y, 0, TT_SECTORS - 1)]
                                     [tt_clamp(point.x * TT_SECTORS / field.x, 0, TT_SECTORS - 1)];
}

/* Opponents settle by sources, so one draw in three is of those. Returns false for a wall. */
static bool draw_place(tt_general *general, tt_vec *place)
{
    const tt_pieces *sources = &general->intel.sources;
    if (sources->count > 0 && tt_random_below(&general->random, 3) == 0) {
        *place = sources->items[tt_random_below(&general->random, sources->count)]->at;
        return true;
    }
    tt_vec field = tt_general_field(general);
    place->x = tt_random_below(&general->random, field.x);
    place->y = tt_random_below(&general->random, field.y);
    int32_t scale = general->scene->game->scale;
    return !ttp_level_has_wall(general->scene->level, place->x / scale, place->y / scale);
}

/* Of a few places, the one longest unvisited. Of those never visited, the nearest. */
static tt_vec stale_place(tt_general *general, tt_vec from)
{
    tt_vec best = from, place;
    int64_t least = INT64_MAX;
    for (int tries = 0, choices = 0; tries < TRIES_FOR_OPEN_GROUND && choices < CHOICES; tries++) {
        if (!draw_place(general, &place))
            continue;
        choices++;
        int64_t cost = ((int64_t)*visit_at(general, place) << 32) + tt_rough_length(tt_subtract(place, from));
        if (cost < least) {
            least = cost;
            best = place;
        }
    }
    *visit_at(general, best) = general->tick + 1;
    return best;
}

/* Opponents tend to start opposite. */
tt_vec tt_general_place_to_search(tt_general *general, tt_vec from)
{
    tt_vec opposite = tt_subtract(tt_general_field(general), general->campaign.home);
    int32_t *visit = visit_at(general, opposite);
    if (*visit > 0)
        return stale_place(general, from);
    *visit = general->tick + 1;
    return opposite;
}

/* Workers with no source to go to have nothing better to do. */
static bool can_spare_one(const tt_intel *intel, const tt_pieces *units)
{
    return units->count >= SPARE_UNITS || (units == &intel->workers && intel->sources.count == 0);
}

/* The most speed for the least money. */
static void consider_scouts(const tt_intel *intel, const tt_pieces *units, tt_choice *choice)
{
    for (int i = 0; can_spare_one(intel, units) && i < units->count; i++) {
        tt_piece *unit = units->items[i];
        bool is_free = unit->errand.duty == TT_DUTY_NONE || unit->errand.duty == TT_DUTY_GATHER;
        if (is_free && unit->seen.load == 0 && !unit->seen.name)
            tt_consider(choice, unit,
                        ((int64_t)unit->breed->price << 32) / tt_square(unit->seen.type->speed));
    }
}

/* An army that cannot replace its losses stays together. */
static tt_piece *choose_scout(const tt_general *general)
{
    const tt_intel *intel = &general->intel;
    int32_t due = tt_max(general->campaign.next_scout, tt_general_seconds(general, FIRST_SCOUT_S));
    if (!general->scene->game->fog || general->tick < due || intel->workers.count == 0 || general->intruder)
        return NULL;
    tt_choice choice = {0};
    consider_scouts(intel, &intel->soldiers, &choice);
    consider_scouts(intel, &intel->workers, &choice);
    return choice.best;
}

static tt_piece *note_visits_and_find_scout(tt_general *general)
{
    tt_piece *scout = NULL;
    for (int i = 0; i < general->intel.own.count; i++) {
        tt_piece *unit = general->intel.own.items[i];
        if (tt_breed_is_mobile(unit->breed))
            *visit_at(general, unit->at) = general->tick + 1;
        if (unit->errand.duty == TT_DUTY_SCOUT)
            scout = unit;
    }
    return scout;
}

/* One scout at a time roams until it dies or is needed at home, and the next sets out a while later. */
void tt_general_scout(tt_general *general)
{
    tt_piece *scout = note_visits_and_find_scout(general);
    scout = scout ? scout : choose_scout(general);
    if (!scout)
        return;
    general->campaign.next_scout = general->tick + tt_general_seconds(general, REST_S);
    if (tt_breed_is_worker(scout->breed) && !can_spare_one(&general->intel, &general->intel.workers)) {
        scout->errand = (tt_errand){0};
    } else if (scout->is_idle || scout->errand.duty != TT_DUTY_SCOUT) {
        tt_dispatch_enlist(&general->dispatch, scout);
        tt_general_send(general, "move", tt_general_place_to_search(general, scout->at), TT_DUTY_SCOUT);
    }
}
