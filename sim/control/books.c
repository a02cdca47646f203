#include "sim/control/books.h"

void tt_set_stock(tt_team *team, int resource, int32_t stock)
{
    if (stock != team->economy.stock.of[resource])
        tt_team_note(team, tt_name_digest(tt_team_level(team)->game->resources[resource]),
                     (uint32_t)(stock - team->economy.stock.of[resource]));
    team->economy.stock.of[resource] = stock;
}

void tt_credit(tt_team *team, int resource, int32_t amount)
{
    tt_set_stock(team, resource, tt_add_capped(team->economy.stock.of[resource], amount));
}

void tt_credit_all(tt_team *team, const tt_amounts *amounts)
{
    for (int resource = 0; resource < TT_MAX_RESOURCES; resource++)
        tt_credit(team, resource, amounts->of[resource]);
}

void tt_pay(tt_team *team, const tt_amounts *cost)
{
    for (int resource = 0; resource < TT_MAX_RESOURCES; resource++)
        tt_set_stock(team, resource, team->economy.stock.of[resource] - cost->of[resource]);
}

void tt_set_score(tt_team *team, int32_t score)
{
    tt_team_note(team, tt_name_digest("score"), (int64_t)score - team->score);
    team->score = score;
}

void tt_award(tt_team *team, int32_t points)
{
    tt_set_score(team, tt_add_capped(team->score, points));
}

bool tt_has_supply_for(const tt_team *team, const tt_unit_type *type)
{
    const tt_game *game = tt_team_level(team)->game;
    return game->supply.limit == 0 || type->supply == 0 ||
           team->economy.supply_used + type->supply <= tt_supply_cap(game, &team->economy);
}

tt_verdict tt_check_order(const tt_team *team, const tt_unit_type *type)
{
    for (int i = 0; i < type->prerequisites.count; i++)
        if (team->economy.finished[type->prerequisites.items[i]] == 0)
            return TT_REFUSED_NO_PREREQUISITE;
    if (!tt_can_pay(&team->economy, &type->cost))
        return TT_REFUSED_TOO_DEAR;
    return tt_has_supply_for(team, type) ? TT_ACCEPTED : TT_REFUSED_NO_SUPPLY;
}
