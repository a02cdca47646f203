#include "sim/path/flood.h"

void tt_flood_begin(tt_flood *flood, tt_graph *graph)
{
    flood->next_seed = flood->pending.count = 0;
    for (int32_t node = 0; node < graph->nodes.count; node++)
        graph->nodes.items[node].region = TT_NO_REGION;
}

static void reach(tt_flood *flood, tt_graph *graph, int32_t node, int32_t region)
{
    if (graph->nodes.items[node].region != TT_NO_REGION)
        return;
    graph->nodes.items[node].region = region;
    TT_APPEND(flood->pending, node);
}

bool tt_flood_continue(tt_flood *flood, tt_graph *graph, int32_t *work_left)
{
    while (flood->pending.count > 0 || flood->next_seed < graph->nodes.count) {
        if (*work_left <= 0)
            return false;
        if (flood->pending.count == 0) {
            reach(flood, graph, flood->next_seed, flood->next_seed);
            flood->next_seed++;
            *work_left -= TT_WORK_ROW;
            continue;
        }
        int32_t node = flood->pending.items[--flood->pending.count], neighbours[TT_MAX_NEIGHBOURS];
        for (int i = tt_graph_neighbours(graph, node, neighbours); i-- > 0;)
            reach(flood, graph, neighbours[i], graph->nodes.items[node].region);
        *work_left -= TT_WORK_FLOOD;
    }
    return true;
}
