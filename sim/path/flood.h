/* Finds a graph's regions. It can stop when a tick's work is spent and go on in the next. */
#ifndef TT_PATH_FLOOD_H
#define TT_PATH_FLOOD_H

#include "sim/path/graph.h"

typedef struct {
    int32_t next_seed;
    TT_LIST(int32_t) pending;
} tt_flood;

void tt_flood_begin(tt_flood *flood, tt_graph *graph);

/* Returns false when the work ran out first. A region takes the number of its first node. */
bool tt_flood_continue(tt_flood *flood, tt_graph *graph, int32_t *work_left);

#endif
