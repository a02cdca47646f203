/* What a team owns and has ordered. */
#ifndef TT_CHAIN_ECONOMY_H
#define TT_CHAIN_ECONOMY_H

#include "sim/chain/id.h"

/* A unit that is paid for and waits in a producer's queue. */
typedef struct {
    tt_id producer;
    int32_t type, ticks_left;
    int32_t number; /* from 1, in the order of all that the team has ordered in the match */
} tt_job;

enum { TT_JOB_NUMBER_BITS = 26 };

typedef struct {
    tt_amounts stock;
    int32_t gathered;
    int32_t supply_used, supply_provided;
    int32_t *finished; /* by type: the living that are not being built */
    TT_LIST(tt_job) jobs;
    int32_t last_job;
} tt_economy;

static inline int32_t tt_supply_cap(const tt_game *game, const tt_economy *economy)
{
    return tt_min(game->supply.base + economy->supply_provided, game->supply.limit);
}

static inline bool tt_can_pay(const tt_economy *economy, const tt_amounts *cost)
{
    for (int resource = 0; resource < TT_MAX_RESOURCES; resource++)
        if (economy->stock.of[resource] < cost->of[resource])
            return false;
    return true;
}

#endif
