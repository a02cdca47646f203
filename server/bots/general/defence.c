/* Watches over home, and keeps the reserve there. */
#include "server/bots/general/staff.h"

enum { GUARDED_TILES = 11, MAX_GUARDED = 32, CAMP_TILES = 5, BATTLE_TILES = 12, FRESH_S = 6, MAX_TEAMS = 32 };

int64_t tt_general_might_near(const tt_general *general, const tt_pieces *pieces, tt_vec point)
{
    int64_t might = 0;
    for (int i = 0; i < pieces->count; i++) {
        const tt_piece *piece = pieces->items[i];
        bool is_there = !tt_breed_is_mobile(piece->breed) ||
                        general->tick - piece->seen_at <= tt_general_seconds(general, FRESH_S);
        if (is_there && !piece->breed->gathers && tt_general_is_near(general, piece->at, point, BATTLE_TILES))
            might += tt_piece_might(piece);
    }
    return might;
}

static bool is_near_any(const tt_general *general, const tt_pieces *guarded, tt_vec point)
{
    for (int i = 0; i < tt_min(guarded->count, MAX_GUARDED); i++)
        if (tt_general_is_near(general, guarded->items[i]->at, point, GUARDED_TILES))
            return true;
    return false;
}

bool tt_general_guards(const tt_general *general, tt_vec point)
{
    return tt_general_is_near(general, general->campaign.home, point, GUARDED_TILES) ||
           is_near_any(general, &general->intel.buildings, point) ||
           is_near_any(general, &general->aims.wards, point);
}

/* Of the strongest opposing team's soldiers. */
static int64_t known_might(const tt_general *general)
{
    int64_t of_team[MAX_TEAMS] = {0}, greatest = 0;
    for (int i = 0; i < general->intel.foes.count; i++) {
        const tt_piece *foe = general->intel.foes.items[i];
        int64_t *sum = &of_team[foe->seen.team % MAX_TEAMS];
        *sum += tt_breed_is_fighter(foe->breed) ? tt_piece_might(foe) : 0;
        greatest = *sum > greatest ? *sum : greatest;
    }
    return greatest;
}

static int64_t own_might(const tt_intel *intel)
{
    int64_t might = 0;
    for (int i = 0; i < intel->own.count; i++)
        might += intel->own.items[i]->breed->gathers ? 0 : tt_piece_might(intel->own.items[i]);
    return might;
}

static tt_piece *find_intruder(const tt_general *general)
{
    tt_choice choice = {0};
    for (int i = 0; i < general->intel.foes.count; i++) {
        tt_piece *foe = general->intel.foes.items[i];
        if (foe->is_in_sight && tt_breed_is_armed(foe->breed) && !tt_general_shuns(general, foe) &&
            tt_general_guards(general, foe->at))
            tt_consider(&choice, foe, tt_distance_squared(foe->at, general->campaign.home));
    }
    return choice.best;
}

void tt_general_weigh_threats(tt_general *general)
{
    general->intruder = find_intruder(general);
    general->opposing_might = known_might(general);
    general->is_outgunned = general->opposing_might > own_might(&general->intel);
}

/* In front of its newest depot, as seen from the middle of the field. With none, it is home. */
tt_vec tt_general_camp(const tt_general *general)
{
    const tt_pieces *depots = &general->intel.depots;
    if (depots->count == 0)
        return general->campaign.home;
    tt_vec depot = depots->items[depots->count - 1]->at;
    tt_vec way = tt_subtract(tt_scale(tt_general_field(general), 1, 2), depot);
    int32_t length = tt_max(tt_length(way), 1);
    return tt_add(depot, tt_scale(way, tt_min(tt_general_tiles(general, CAMP_TILES), length), length));
}
