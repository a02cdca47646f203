/* A stable sort of numbered items by key. Unlike qsort, it allocates nothing once it is warm. */
#ifndef TT_BASE_RANKING_H
#define TT_BASE_RANKING_H

#include "sim/base/memory.h"

#include <stdint.h>

typedef struct {
    uint64_t key;
    int32_t item;
} tt_rank;

typedef struct {
    TT_LIST(tt_rank) ranks, spare;
} tt_ranking;

static inline void tt_ranking_clear(tt_ranking *ranking)
{
    ranking->ranks.count = 0;
}

static inline void tt_ranking_add(tt_ranking *ranking, uint64_t key, int32_t item)
{
    TT_APPEND(ranking->ranks, (tt_rank){key, item});
}

void tt_ranking_sort(tt_ranking *ranking);
void tt_ranking_free(tt_ranking *ranking);

#endif
