/* The simple victory rules. */
#ifndef TT_CONTROL_GOALS_H
#define TT_CONTROL_GOALS_H

#include "sim/chain/team.h"

/* Brings a team's progress with a rule up to this tick, and returns how it stands. */
tt_rule_state tt_judge_goal(const tt_team *team, const tt_victory_rule *rule, tt_objective *objective);

#endif
