/* Every change to a team's resources and score goes through here, and so into the hash. */
#ifndef TT_CONTROL_BOOKS_H
#define TT_CONTROL_BOOKS_H

#include "sim/chain/team.h"

void tt_set_stock(tt_team *team, int resource, int32_t stock);
void tt_credit(tt_team *team, int resource, int32_t amount);
void tt_credit_all(tt_team *team, const tt_amounts *amounts);

/* The team must be able to. */
void tt_pay(tt_team *team, const tt_amounts *cost);

void tt_set_score(tt_team *team, int32_t score);
void tt_award(tt_team *team, int32_t points);

/* Whether the team has the prerequisites, the resources and the supply for one more of a type. */
tt_verdict tt_check_order(const tt_team *team, const tt_unit_type *type);

bool tt_has_supply_for(const tt_team *team, const tt_unit_type *type);

#endif
