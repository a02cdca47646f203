/* Gives each pickup to the nearest unit of a team of players that touches it. */
#include "sim/chain/bodies.h"
#include "sim/control/books.h"
#include "sim/control/contest.h"
#include "sim/control/controllers.h"
#include "sim/control/lifecycle.h"
#include "sim/control/strike.h"

static tt_entity finder_of(tt_entity pickup)
{
    tt_level *level = pickup.level;
    tt_vec at = tt_entity_position(pickup);
    tt_contest nearest = tt_contest_on(level);
    TT_EACH_TEAM_IN (team, level, level->players) {
        TT_EACH_BODY (spot, team, at, tt_entity_touch_reach(pickup)) {
            tt_entity unit = {level, spot->slot};
            if (team->fate == TT_PLAYING && tt_entity_is_alive(unit) && tt_entity_type(unit)->speed > 0 &&
                tt_entities_touch(unit, pickup))
                tt_contest_enter(&nearest, unit, tt_distance_squared(spot->at, at));
        }
    }
    return nearest.winner;
}

static void equip(tt_entity unit, tt_player *player, const tt_pickup_rules *gift)
{
    player->avatar.lives = tt_get(unit, TT_LIVES);
    if (!gift->weapon)
        return;
    player->avatar.weapon = gift->weapon;
    player->avatar.weapon_ends_at = gift->duration ? unit.level->tick + gift->duration : 0;
    tt_team_note(tt_entity_team(unit), tt_name_digest(gift->weapon->name), player->avatar.weapon_ends_at);
}

static void bestow(tt_entity unit, const tt_pickup_rules *gift)
{
    tt_award(tt_entity_team(unit), gift->score);
    tt_credit_all(tt_entity_team(unit), &gift->resources);
    tt_mend(unit, gift->heal);
    if (tt_get(unit, TT_LIVES) > 0)
        tt_set(unit, TT_LIVES, tt_add_capped(tt_get(unit, TT_LIVES), gift->lives));
    if (gift->shield > 0)
        tt_set(unit, TT_SHIELDED_UNTIL,
               tt_max(tt_get(unit, TT_SHIELDED_UNTIL), unit.level->tick + 1 + gift->shield));
    if (tt_entity_player(unit))
        equip(unit, tt_entity_player(unit), gift);
}

static void offer(tt_entity pickup)
{
    tt_entity finder = finder_of(pickup);
    if (!tt_entity_exists(finder))
        return;
    bestow(finder, &tt_entity_type(pickup)->pickup);
    tt_event taken = tt_event_about(finder, TT_EVENT_PICKUP, 0);
    taken.target = tt_entity_link(pickup);
    tt_level_announce(pickup.level, &taken);
    /* It has not escaped: a rule can ask for its end, and its spawn can bring it back. */
    tt_kill(pickup);
}

void tt_control_pickups(tt_level *level)
{
    const tt_team *neutral = tt_level_neutral(level);
    TT_EACH_WITH (pickup, neutral, TT_IS_PICKUP)
        offer(pickup);
}
