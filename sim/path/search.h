/* A* over the coarse graph. It can stop when a tick's work is spent and go on in the next. */
#ifndef TT_PATH_SEARCH_H
#define TT_PATH_SEARCH_H

#include "sim/path/graph.h"
#include "sim/path/heap.h"

typedef struct {
    uint32_t search; /* the rest is stale unless this is the search's number */
    int32_t cost;
    int32_t parent;
    bool is_closed;
} tt_visit;

typedef struct {
    const tt_graph *graph;
    int32_t goal;
    uint32_t number;
    TT_LIST(tt_visit) visits; /* by node */
    tt_heap open;
} tt_search;

/* With TT_NO_NODE for a goal, it finds the cost of every node in the region. */
void tt_search_begin(tt_search *search, const tt_graph *graph, int32_t start, int32_t goal);

/* Returns false when the work ran out first. Parents then lead from the goal back to the start. */
bool tt_search_continue(tt_search *search, int32_t *work_left);

void tt_search_free(tt_search *search);

#endif
