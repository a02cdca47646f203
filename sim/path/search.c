#include "sim/path/search.h"

#include <stdlib.h>

static int32_t estimate(const tt_search *search, int32_t node)
{
    if (search->goal == TT_NO_NODE)
        return 0;
    const tt_graph *graph = search->graph;
    const tt_node *from = &graph->nodes.items[node], *to = &graph->nodes.items[search->goal];
    const int32_t *here = graph->landmarks[from->original].cost, *there = graph->landmarks[to->original].cost;
    int32_t least = tt_open_cost(tt_node_square(from), tt_node_square(to));
    for (int i = 0; i < TT_LANDMARKS; i++)
        least = tt_max(least, tt_abs(here[i] - there[i]));
    /* The excess saves most of the search. What it costs in length, cutting corners wins back. */
    return least + least / 6;
}

static void reach(tt_search *search, int32_t node, int32_t parent, int32_t cost)
{
    tt_visit *visit = &search->visits.items[node];
    if (visit->search == search->number && (visit->is_closed || visit->cost <= cost))
        return;
    *visit = (tt_visit){search->number, cost, parent, false};
    tt_heap_push(&search->open, cost + estimate(search, node), node);
}

void tt_search_begin(tt_search *search, const tt_graph *graph, int32_t start, int32_t goal)
{
    search->graph = graph;
    search->goal = goal;
    search->number++;
    search->open.count = 0;
    TT_RESERVE(search->visits, graph->nodes.count);
    reach(search, start, TT_NO_NODE, 0);
}

static void expand(tt_search *search, int32_t node)
{
    const tt_node *nodes = search->graph->nodes.items;
    int32_t neighbours[TT_MAX_NEIGHBOURS], cost = search->visits.items[node].cost;
    for (int i = tt_graph_neighbours(search->graph, node, neighbours); i-- > 0;)
        reach(search, neighbours[i], node,
              cost + tt_open_cost(tt_node_square(&nodes[node]), tt_node_square(&nodes[neighbours[i]])));
}

bool tt_search_continue(tt_search *search, int32_t *work_left)
{
    while (search->open.count > 0) {
        if (*work_left <= 0)
            return false;
        int32_t node = tt_heap_pop(&search->open);
        if (node == search->goal)
            break;
        if (search->visits.items[node].is_closed)
            continue;
        search->visits.items[node].is_closed = true;
        *work_left -= TT_WORK_NODE;
        expand(search, node);
    }
    return true;
}

void tt_search_free(tt_search *search)
{
    free(search->visits.items);
    free(search->open.items);
}
