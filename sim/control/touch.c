/* Contact damage. */
#include "sim/chain/bodies.h"
#include "sim/control/controllers.h"
#include "sim/control/strike.h"

static bool is_in_air(tt_entity entity)
{
    return tt_entity_type(entity)->body == TT_IN_AIR;
}

/* Returns whether it touched anyone. */
static bool hurt_those_touched(tt_entity unit, int32_t damage)
{
    tt_level *level = unit.level;
    const tt_team *team = tt_entity_team(unit);
    bool has_touched = false;
    TT_EACH_TEAM_IN (opponent, level, team->rules->opponents) {
        TT_EACH_BODY (spot, opponent, tt_entity_position(unit), tt_entity_touch_reach(unit)) {
            tt_entity other = {level, spot->slot};
            if (is_in_air(other) == is_in_air(unit) && tt_entities_touch(unit, other)) {
                tt_harm(other, team, damage);
                has_touched = true;
            }
        }
    }
    return has_touched;
}

static void touch(tt_entity unit, const tt_contact_rules *contact)
{
    int32_t tick = unit.level->tick;
    if (tt_get(unit, TT_TOUCHES_AT) > tick || !tt_entity_is_finished(unit) ||
        !hurt_those_touched(unit, contact->damage))
        return;
    tt_set(unit, TT_TOUCHES_AT, tick + contact->reload);
    if (contact->dies)
        tt_doom(unit);
}

void tt_control_touch(tt_level *level)
{
    TT_EACH_TEAM (team, level)
        TT_EACH_WITH (unit, team, TT_HURTS_ON_CONTACT)
            if (team->fate == TT_PLAYING)
                touch(unit, &tt_entity_type(unit)->contact);
}
