#include "sim/base/ranking.h"

#include <stdlib.h>
#include <string.h>

static void merge_sort(tt_rank *ranks, int count, tt_rank *spare)
{
    if (count < 2)
        return;
    int half = count / 2;
    merge_sort(ranks, half, spare);
    merge_sort(ranks + half, count - half, spare);
    if (ranks[half - 1].key <= ranks[half].key)
        return;
    memcpy(spare, ranks, half * sizeof *ranks);
    for (int left = 0, right = half, out = 0; left < half; out++)
        ranks[out] = right < count && ranks[right].key < spare[left].key ? ranks[right++] : spare[left++];
}

void tt_ranking_sort(tt_ranking *ranking)
{
    TT_RESERVE(ranking->spare, ranking->ranks.count / 2);
    merge_sort(ranking->ranks.items, ranking->ranks.count, ranking->spare.items);
}

void tt_ranking_free(tt_ranking *ranking)
{
    free(ranking->ranks.items);
    free(ranking->spare.items);
}
