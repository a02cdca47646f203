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
    [TT_DO_HEAL] = {"heal", .takes_units = true, .takes_target = true, .order = TT_ORDER_ATTACK},
    [TT_DO_GATHER] = {"gather", .takes_units = true, .takes_target = true, .order = TT_ORDER_GATHER},
    [TT_DO_RETURN] = {"return", .takes_units = true, .order = TT_ORDER_GATHER},
    [TT_DO_BUILD] = {"build", .takes_units = true, .takes_point = true, .takes_type = true,
                     .order = TT_ORDER_BUILD},
    [TT_DO_ASSIST] = {"assist", .takes_units = true, .takes_target = true, .order = TT_ORDER_BUILD},
    [TT_DO_TRAIN] = {"train", .takes_units = true, .takes_type = true},
    [TT_DO_CANCEL] = {"cancel", .takes_units = true},
    [TT_DO_RALLY] = {"rally", .takes_units = true, .takes_point = true},
    [TT_DO_STEER] = {"steer", .takes_direction = true},
    [TT_DO_FIRE] = {"fire", .takes_direction = true},
    [TT_DO_READY] = {.name = "ready"},
    [TT_DO_PAUSE] = {.name = "pause"},
    [TT_DO_RESUME] = {.name = "resume"},
    [TT_DO_SURRENDER] = {.name = "surrender"},
    [TT_DO_FORFEIT] = {.name = "forfeit"},
};

static const char *const verdicts[] = {
    [TT_ACCEPTED] = "accepted",
    [TT_DECLINED] = "the game's rules do not allow that",
    [TT_CUT_SHORT] = "it ran out of fuel",
    [TT_FAULTED] = "the game's scripts have failed",
    [TT_REFUSED_NO_SUCH_UNIT] = "no such unit",
    [TT_REFUSED_OUTSIDE_MAP] = "the point is outside the map",
    [TT_REFUSED_FRIENDLY_TARGET] = "the target is on your side",
    [TT_REFUSED_UNABLE] = "none of the units can do that",
    [TT_REFUSED_QUEUE_IS_FULL] = "a unit has too many orders queued",
    [TT_REFUSED_TOO_DEAR] = "not enough resources",
    [TT_REFUSED_NO_SUPPLY] = "not enough supply",
    [TT_REFUSED_NO_PREREQUISITE] = "a prerequisite is missing",
    [TT_REFUSED_NO_ROOM] = "there is no room to build there",
    [TT_REFUSED_TOO_MANY_JOBS] = "the production queue is full",
    [TT_REFUSED_NOTHING_TO_STEER] = "this game has no units to steer",
    [TT_REFUSED_NO_SEAT] = "only a player can do that",
    [TT_REFUSED_PAUSED] = "the game is paused",
    [TT_REFUSED_NO_PAUSE_LEFT] = "you have no pause left",
    [TT_REFUSED_NOT_YOUR_PAUSE] = "another team has paused",
    [TT_REFUSED_WRONG_STAGE] = "that cannot be done in this stage",
    [TT_REFUSED_TEAM_IS_OUT] = "your team is out",
    [TT_REFUSED_LEVEL_IS_OVER] = "the level is over",
    [TT_REFUSED_NOT_READY] = "it is not ready yet",
    [TT_REFUSED_NOT_HERE] = "this level has no rule for that",
    [TT_REFUSED_TOO_MUCH_WORK] = "your commands have used up their fuel for this tick",
    [TT_REFUSED_TOO_MANY_TIMERS] = "your commands have too many timers waiting",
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
