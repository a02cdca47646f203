#include "sim/chain/command.h"

static const tt_verb_rules verbs[] = {
    [TT_DO_MOVE] = {"move", .takes_units = true, .takes_point = true, .order = TT_ORDER_MOVE},
    [TT_DO_ATTACK_MOVE] = {"attack_move", .takes_units = true, .takes_point = true,
                           .order = TT_ORDER_ATTACK_MOVE},
    [TT_DO_ATTACK] = {"attack", .takes_units = true, .takes_target = true, .order = TT_ORDER_ATTACK},
    [TT_DO_PATROL] = {"patrol", .takes_units = true, .takes_point = true, .order = TT_ORDER_PATROL},
    [TT_DO_HOLD] = {"hold", .takes_units = true, .order = TT_ORDER_HOLD},
    [TT_DO_FOLLOW] = {"follow", .takes_units = true, .takes_target = true, .order = TT_ORDER_FOLLOW},
    [TT_DO_STOP] = {"stop", .takes_units = true, .order = TT_ORDER_IDLE},
    [TT_DO_SURRENDER] = {.name = "surrender"},
};

static const char *const verdicts[] = {
    [TT_ACCEPTED] = "accepted",
    [TT_REFUSED_NO_SUCH_UNIT] = "no such unit",
    [TT_REFUSED_OUTSIDE_MAP] = "the point is outside the map",
    [TT_REFUSED_FRIENDLY_TARGET] = "the target is on your side",
    [TT_REFUSED_UNABLE] = "none of the units can do that",
    [TT_REFUSED_QUEUE_IS_FULL] = "a unit has too many orders queued",
    [TT_REFUSED_TEAM_IS_OUT] = "your team is out",
    [TT_REFUSED_LEVEL_IS_OVER] = "the level is over",
};

const tt_verb_rules *tt_verb_rules_of(tt_verb verb)
{
    return &verbs[verb];
}

tt_names tt_verb_names(void)
{
    return TT_NAMES(verbs, TT_COUNT_OF(verbs));
}

const char *tt_verdict_text(tt_verdict verdict)
{
    return verdicts[verdict];
}
