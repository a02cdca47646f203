/* Leads the soldiers who have set out. They keep together, and come back from a fight that they would lose.
 */
#include "server/bots/general/staff.h"

#include <string.h>

enum {
    CONTACT_TILES = 12,
    LEAD_TILES = 4, /* how far one may get ahead of a small army */
    ARRIVED_TILES = 4,

    MAX_WAVE = 32,
    SHUN_S = 30,
};

/* The place and the heading of the attacker nearest to their middle, and how far from it others may be. */
typedef struct {
    tt_vec heart, heading;
    int32_t radius_tiles;
} column;

static column column_of(const tt_pieces *attackers)
{
    const tt_piece *middle = tt_pieces_nearest(attackers, tt_pieces_middle(attackers));
    return (column){middle->at, tt_subtract(middle->at, middle->was_at),
                    (int32_t)tt_root(attackers->count) / 2};
}

static bool has_come_to(const tt_general *general, column army, tt_vec point, int32_t tiles)
{
    return tt_general_is_near(general, army.heart, point, army.radius_tiles + tiles);
}

static bool can_go_after(const tt_general *general, const tt_piece *foe)
{
    return foe->breed->tally.can_be_hurt && !tt_general_shuns(general, foe) &&
           (foe->is_in_sight || !tt_breed_is_mobile(foe->breed));
}

static bool is_vital(const tt_breed *breed)
{
    return breed->type->vital;
}

static bool is_anything(const tt_breed *breed)
{
    return true;
}

static tt_piece *nearest_prey(const tt_general *general, const tt_pieces *foes, tt_vec from,
                              bool (*is_wanted)(const tt_breed *))
{
    tt_choice choice = {0};
    for (int i = 0; i < foes->count; i++)
        if (is_wanted(foes->items[i]->breed) && can_go_after(general, foes->items[i]))
            tt_consider(&choice, foes->items[i], tt_distance_squared(foes->items[i]->at, from));
    return choice.best;
}

static bool has_stopped_short_of(const tt_general *general, tt_vec goal)
{
    for (int i = 0; i < general->attackers.count; i++) {
        const tt_piece *unit = general->attackers.items[i];
        if (!unit->is_idle || !tt_general_has_sent(general, unit, goal))
            return false;
    }
    return true;
}

/* Sends those who would not otherwise end up within that many tiles of the goal. */
static void charge(tt_general *general, tt_vec goal, int32_t tiles)
{
    for (int i = 0; i < general->attackers.count; i++)
        if (tt_general_must_tell(general, general->attackers.items[i], goal, tiles))
            tt_dispatch_enlist(&general->dispatch, general->attackers.items[i]);
    tt_general_send(general, "attack_move", goal, TT_DUTY_ATTACK);
}

/* One that waits goes on only when its lead has halved, so that it does not stop at every step. On a detour
 * there is no telling who leads. */
static bool is_ahead(const tt_general *general, const tt_piece *unit, column army, tt_vec goal)
{
    if (tt_dot(army.heading, tt_subtract(goal, army.heart)) < 0)
        return false;
    int32_t lead =
        tt_rough_length(tt_subtract(goal, army.heart)) - tt_rough_length(tt_subtract(goal, unit->at));
    return lead >
           tt_general_tiles(general, army.radius_tiles + (unit->is_idle ? LEAD_TILES / 2 : LEAD_TILES));
}

static void halt_the_foremost(tt_general *general, column army, tt_vec goal)
{
    for (int i = 0; i < general->attackers.count; i++) {
        tt_piece *unit = general->attackers.items[i];
        if (!unit->is_idle && is_ahead(general, unit, army, goal))
            tt_dispatch_enlist(&general->dispatch, unit);
    }
    tt_dispatch_send(&general->dispatch, (ttp_command){.verb = "stop"},
                     (tt_errand){TT_DUTY_ATTACK, goal, .since = general->tick});
}

static void march(tt_general *general, column army, tt_vec goal)
{
    halt_the_foremost(general, army, goal);
    for (int i = 0; i < general->attackers.count; i++) {
        tt_piece *unit = general->attackers.items[i];
        if (tt_general_must_tell(general, unit, goal, 0) && !is_ahead(general, unit, army, goal))
            tt_dispatch_enlist(&general->dispatch, unit);
    }
    tt_general_send(general, "attack_move", goal, TT_DUTY_ATTACK);
}

static void hunt(tt_general *general, column army, tt_piece *prey)
{
    tt_intel_doubt(&general->intel, prey, general->scene->game->scale);
    if (has_stopped_short_of(general, prey->at))
        prey->shunned_until = general->tick + tt_general_seconds(general, SHUN_S);
    if (has_come_to(general, army, prey->at, CONTACT_TILES))
        charge(general, prey->at, 0);
    else
        march(general, army, prey->at);
}

/* Soldiers pass by a neutral, and leave an unarmed building for last, unless they are told. */
static void strike(tt_general *general, const tt_piece *quarry)
{
    for (int i = 0; i < general->attackers.count; i++) {
        tt_piece *unit = general->attackers.items[i];
        if (tt_breed_is_armed(unit->breed) && unit->seen.type->weapon &&
            tt_breed_affects(unit->breed, quarry->breed) && strcmp(unit->seen.order, "attack") != 0)
            tt_dispatch_enlist(&general->dispatch, unit);
    }
    tt_dispatch_send(&general->dispatch, tt_command_on("attack", quarry),
                     (tt_errand){TT_DUTY_ATTACK, quarry->at, .since = general->tick});
}

static void search(tt_general *general, column army)
{
    tt_campaign *campaign = &general->campaign;
    if (!campaign->is_searching || has_come_to(general, army, campaign->search, ARRIVED_TILES) ||
        has_stopped_short_of(general, campaign->search))
        campaign->search = tt_general_place_to_search(general, army.heart);
    campaign->is_searching = true;
    march(general, army, campaign->search);
}

/* A group spreads round its goal, so one of them is then sent to the very point. */
static void occupy(tt_general *general, column army, tt_vec zone)
{
    if (!has_come_to(general, army, zone, ARRIVED_TILES)) {
        march(general, army, zone);
        return;
    }
    charge(general, zone, 1 + army.radius_tiles);
    tt_piece *nearest = tt_pieces_nearest(&general->attackers, zone);
    if (tt_general_must_tell(general, nearest, zone, 0))
        tt_dispatch_enlist(&general->dispatch, nearest);
    tt_general_send(general, "attack_move", zone, TT_DUTY_ATTACK);
}

/* They hold their fire until they are back, so that they get away. The next attack is to be larger. */
static void retreat(tt_general *general)
{
    int32_t *wave = &general->campaign.style.wave;
    *wave = tt_min(*wave + *wave / 2, MAX_WAVE);
    for (int i = 0; i < general->attackers.count; i++)
        tt_dispatch_enlist(&general->dispatch, general->attackers.items[i]);
    tt_general_send(general, "move", tt_general_camp(general), TT_DUTY_NONE);
}

static bool is_outmatched(const tt_general *general, column army, const tt_piece *foe)
{
    const tt_intel *intel = &general->intel;
    return general->can_grow && !general->aims.is_late && !tt_general_guards(general, foe->at) &&
           tt_general_might_near(general, &intel->own, army.heart) * 100 <
               tt_general_might_near(general, &intel->foes, foe->at) *
                   general->campaign.style.retreat_percent;
}

/* It turns back for intruders that those at home cannot deal with, unless its own prey is nearer. */
static bool is_needed_at_home(const tt_general *general, column army, const tt_piece *prey)
{
    const tt_piece *intruder = general->intruder;
    return intruder && intruder->breed->tally.can_be_hurt &&
           general->intel.buildings.count + general->aims.wards.count > 0 &&
           (!prey ||
            tt_distance_squared(army.heart, intruder->at) < tt_distance_squared(army.heart, prey->at)) &&
           tt_general_might_near(general, &general->intel.foes, intruder->at) >
               tt_general_might_near(general, &general->intel.own, intruder->at);
}

/* With no fight on its hands: what the rules name comes first, and then what keeps an opponent in the game.
 */
static void advance(tt_general *general, column army)
{
    const tt_war_aims *aims = &general->aims;
    tt_piece *quarry = nearest_prey(general, &aims->quarry, army.heart, is_anything);
    tt_piece *prey = quarry ? quarry : nearest_prey(general, &general->intel.foes, army.heart, is_vital);
    prey = prey ? prey : nearest_prey(general, &general->intel.foes, army.heart, is_anything);
    if (is_needed_at_home(general, army, prey))
        charge(general, general->intruder->at, 0);
    else if (quarry && quarry->is_in_sight && has_come_to(general, army, quarry->at, CONTACT_TILES))
        strike(general, quarry);
    else if (aims->zone_rule && !quarry)
        occupy(general, army, aims->zone);
    else if (prey)
        hunt(general, army, prey);
    else
        search(general, army);
}

void tt_general_lead_attack(tt_general *general)
{
    const tt_war_aims *aims = &general->aims;
    column army = column_of(&general->attackers);
    tt_piece *foe = nearest_prey(general, &general->intel.foes, army.heart, tt_breed_is_armed);
    bool is_in_contact = foe && has_come_to(general, army, foe->at, CONTACT_TILES);
    general->campaign.last_attack = general->tick;
    if (is_in_contact && is_outmatched(general, army, foe))
        retreat(general);
    else if (is_in_contact &&
             (!aims->zone_rule || tt_general_is_near(general, foe->at, aims->zone, CONTACT_TILES / 2)))
        hunt(general, army, foe);
    else
        advance(general, army);
}
