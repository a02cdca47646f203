/* Keeps new soldiers at home, and decides when they join the attack. */
#include "server/bots/general/staff.h"

enum { CAMP_SLACK_TILES = 2, LONGEST_WAIT_S = 240, REINFORCEMENT_PARTS = 3 };

static bool is_in_reserve(const tt_general *general, const tt_piece *unit)
{
    return unit->errand.duty == TT_DUTY_NONE && !tt_war_aims_is_ward(&general->aims, unit);
}

typedef struct {
    int count;
    int64_t might;
} strength;

static strength reserve_of(const tt_general *general)
{
    strength reserve = {0};
    for (int i = 0; i < general->intel.soldiers.count; i++) {
        const tt_piece *unit = general->intel.soldiers.items[i];
        if (is_in_reserve(general, unit)) {
            reserve.count++;
            reserve.might += tt_piece_might(unit);
        }
    }
    return reserve;
}

static bool is_time_to_attack(const tt_general *general, strength reserve)
{
    const tt_campaign *campaign = &general->campaign;
    const tt_war_aims *aims = &general->aims;
    if (aims->is_defensive || (general->intruder && general->can_grow))
        return false;
    if (!general->can_grow)
        return aims->zone_rule || aims->is_late || general->intruder || general->attackers.count > 0 ||
               general->tick >= tt_general_seconds(general, campaign->style.patience_s);
    if (general->attackers.count > 0)
        return reserve.count * REINFORCEMENT_PARTS >= tt_min(general->attackers.count, campaign->style.wave);
    return aims->is_late ||
           general->tick - campaign->last_attack > tt_general_seconds(general, LONGEST_WAIT_S) ||
           (reserve.count >= campaign->style.wave && reserve.might >= general->opposing_might);
}

static void list_attackers(tt_general *general, bool with_reserve)
{
    general->attackers.count = 0;
    for (int i = 0; i < general->intel.soldiers.count; i++) {
        tt_piece *unit = general->intel.soldiers.items[i];
        if (with_reserve && is_in_reserve(general, unit))
            unit->errand = (tt_errand){.duty = TT_DUTY_ATTACK};
        if (unit->errand.duty == TT_DUTY_ATTACK)
            TT_APPEND(general->attackers, unit);
    }
}

/* A weaker reserve keeps by its towers until the intruder does harm. */
static bool should_sally(const tt_general *general, strength reserve)
{
    const tt_piece *intruder = general->intruder;
    if (!intruder || !intruder->breed->tally.can_be_hurt)
        return false;
    const tt_piece *nearest = tt_pieces_nearest(&general->intel.own, intruder->at);
    return tt_is_within(nearest->at, intruder->at,
                        intruder->breed->weapon.range + tt_general_tiles(general, 1)) ||
           reserve.might > tt_general_might_near(general, &general->intel.foes, intruder->at);
}

static void lead_reserve(tt_general *general, strength reserve)
{
    bool sallies = should_sally(general, reserve);
    tt_vec goal = sallies ? general->intruder->at : tt_general_camp(general);
    int32_t slack = sallies ? 0 : CAMP_SLACK_TILES + (int32_t)tt_root(reserve.count);
    for (int i = 0; i < general->intel.soldiers.count; i++) {
        tt_piece *unit = general->intel.soldiers.items[i];
        if (is_in_reserve(general, unit) && tt_general_must_tell(general, unit, goal, slack))
            tt_dispatch_enlist(&general->dispatch, unit);
    }
    tt_general_send(general, "attack_move", goal, TT_DUTY_NONE);
}

/* Those whom a rule sends to a zone go one by one, since a group would spread round it. */
static void lead_envoys(tt_general *general)
{
    const tt_war_aims *aims = &general->aims;
    for (int i = 0; i < general->intel.own.count; i++) {
        tt_piece *unit = general->intel.own.items[i];
        bool is_envoy = tt_breed_is_mobile(unit->breed) && tt_war_aims_is_envoy(aims, unit);
        if (is_envoy != (unit->errand.duty == TT_DUTY_ENVOY))
            unit->errand = (tt_errand){.duty = is_envoy ? TT_DUTY_ENVOY : TT_DUTY_NONE};
        if (is_envoy && tt_general_must_tell(general, unit, aims->zone, 0))
            tt_dispatch_enlist(&general->dispatch, unit);
        tt_general_send(general, "attack_move", aims->zone, TT_DUTY_ENVOY);
    }
}

void tt_general_fight(tt_general *general)
{
    lead_envoys(general);
    strength reserve = reserve_of(general);
    list_attackers(general, false);
    if (reserve.count > 0 && is_time_to_attack(general, reserve))
        list_attackers(general, true);
    if (general->attackers.count > 0)
        tt_general_lead_attack(general);
    lead_reserve(general, reserve);
}
