/* The ground as one team knows it: the terrain, and the buildings that it has seen. Until it has seen one,
 * it uses the terrain's own graphs, which all matches share. */
#ifndef TT_PATH_CHART_H
#define TT_PATH_CHART_H

#include "sim/chain/game.h"
#include "sim/path/flood.h"

/* A team's copy of one graph. It catches up with the chart only when a unit needs it. */
typedef struct {
    tt_graph graph;
    TT_LIST(tt_block) blocks;
    int changes_applied;
    tt_flood flood;
} tt_own_graph;

typedef struct {
    const tt_terrain *terrain;
    tt_built_ground known;
    TT_LIST(tt_plot) changes;
    bool has_opened;              /* whether the latest survey cleared a plot */
    TT_LIST(tt_plot) unconfirmed; /* buildings that fell out of its sight, which it still takes to stand */
    tt_own_graph *own[TT_MAX_SPAN + 1];
    uint64_t digest;
} tt_chart;

void tt_chart_reset(tt_chart *chart, const tt_terrain *terrain);
void tt_chart_free(tt_chart *chart);
void tt_chart_mark(tt_chart *chart, tt_plot plot, bool is_built_on);

/* NULL when the work ran out before the graph was up to date. */
const tt_graph *tt_chart_graph(tt_chart *chart, int span, int32_t *work_left);

#endif
