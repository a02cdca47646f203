/* What a controller can do, behind the checks that the simulation's deeds leave to their callers. */
#include "sim/control/deeds.h"
#include "sim/control/guards.h"
#include "sim/control/strike.h"
#include "sim/embed/embed.h"

static tt_vec within_reach(truetick_point point)
{
    return (tt_vec){tt_within_reach(point.x), tt_within_reach(point.y)};
}

bool tt_embed_may_act_on(truetick_match *match, truetick_entity handle, tt_entity *entity)
{
    return tt_embed_may_act(match) && tt_embed_entity(match, handle, entity) &&
           (tt_entity_is_alive(*entity) || tt_error_set(&match->error, "the entity is dead"));
}

static const char *why_none_came(const tt_team *team)
{
    if (team->fate != TT_PLAYING)
        return "the team is out";
    return tt_team_is_full(team) ? "the team is at the entity limit" : "there is no room near there";
}

truetick_entity truetick_spawn(truetick_match *match, const char *team, const char *unit_type,
                               truetick_point at)
{
    tt_team *owner = tt_embed_team(match, team);
    int type = tt_embed_choose(match, tt_game_type_names(match->level->game), "unit type", unit_type);
    if (!owner || type == TT_NOT_FOUND || !tt_embed_may_act(match))
        return 0;
    tt_entity unit = tt_summon(owner, type, within_reach(at));
    if (!tt_entity_exists(unit))
        tt_error_set(&match->error, "%s", why_none_came(owner));
    return tt_embed_handle(unit);
}

static bool is_amount(truetick_match *match, int32_t amount)
{
    return amount >= 0 || tt_error_set(&match->error, "an amount must be 0 or more, not %d", amount);
}

bool truetick_damage(truetick_match *match, truetick_entity entity, int32_t amount, const char *attacker)
{
    tt_entity victim;
    const tt_team *team = attacker ? tt_embed_team(match, attacker) : NULL;
    if ((attacker && !team) || !is_amount(match, amount) || !tt_embed_may_act_on(match, entity, &victim))
        return false;
    tt_harm(victim, team, amount);
    return true;
}

bool truetick_heal(truetick_match *match, truetick_entity entity, int32_t amount)
{
    tt_entity patient;
    if (!is_amount(match, amount) || !tt_embed_may_act_on(match, entity, &patient))
        return false;
    tt_mend(patient, amount);
    return true;
}

static bool may_move(truetick_match *match, truetick_entity handle, tt_entity *unit)
{
    return tt_embed_may_act_on(match, handle, unit) &&
           (tt_entity_type(*unit)->body != TT_BUILDING ||
            tt_error_set(&match->error, "a building cannot be moved"));
}

bool truetick_move(truetick_match *match, truetick_entity unit, truetick_point to)
{
    tt_entity moved;
    return may_move(match, unit, &moved) && (tt_relocate(moved, within_reach(to)) ||
                                             tt_error_set(&match->error, "there is no room near there"));
}

bool truetick_push(truetick_match *match, truetick_entity unit, truetick_point step)
{
    tt_entity moved;
    if (!may_move(match, unit, &moved))
        return false;
    tt_shove(moved, within_reach(step));
    return true;
}

static bool end(truetick_match *match, truetick_entity handle, void (*deed)(tt_entity entity))
{
    tt_entity entity;
    if (!tt_embed_may_act_on(match, handle, &entity) || !tt_embed_may_end_entities(match))
        return false;
    deed(entity);
    return true;
}

bool truetick_kill(truetick_match *match, truetick_entity entity)
{
    return end(match, entity, tt_slay);
}

bool truetick_remove(truetick_match *match, truetick_entity entity)
{
    return end(match, entity, tt_dismiss);
}

static bool may_judge(truetick_match *match)
{
    return tt_embed_may_act(match) &&
           (!tt_level_is_decided(match->level) ||
            tt_error_set(&match->error, "%s", tt_verdict_text(TT_REFUSED_LEVEL_IS_OVER)));
}

bool truetick_decide(truetick_match *match, const char *outcome, const char *winner)
{
    const tt_game *game = match->level->game;
    int decided = tt_names_find(tt_kind_names(game, TT_KIND_OUTCOME), tt_or_empty(outcome));
    if (decided != TT_WIN && decided != TT_LOSS && decided != TT_DRAW)
        return tt_error_set(&match->error, "the outcome must be \"win\", \"loss\" or \"draw\"");
    int team = decided == TT_WIN ? tt_choose_team(game, tt_or_empty(winner), &match->error) : 0;
    if (team == TT_NOT_FOUND || !may_judge(match))
        return false;
    tt_decree(match->level, decided, decided == TT_WIN ? tt_team_bit(team) : 0);
    return true;
}

bool truetick_defeat(truetick_match *match, const char *team)
{
    int index = tt_choose_team(match->level->game, tt_or_empty(team), &match->error);
    if (index == TT_NOT_FOUND || !may_judge(match))
        return false;
    tt_defeat(&match->level->teams.items[index]);
    return true;
}
