#include "sim/path/chart.h"

#include "sim/base/random.h"

#include <stdlib.h>
#include <string.h>

void tt_chart_reset(tt_chart *chart, const tt_terrain *terrain)
{
    chart->terrain = terrain;
    tt_built_ground_reset(&chart->known, &terrain->ground);
    chart->changes.count = chart->unconfirmed.count = 0;
    chart->has_opened = false;
    chart->digest = 0;
    for (int span = 1; span <= TT_MAX_SPAN; span++)
        if (chart->own[span])
            chart->own[span]->changes_applied = 0;
}

void tt_chart_free(tt_chart *chart)
{
    for (int span = 1; span <= TT_MAX_SPAN; span++) {
        tt_own_graph *own = chart->own[span];
        if (!own)
            continue;
        free(own->graph.nodes.items);
        free(own->blocks.items);
        free(own->flood.pending.items);
        free(own);
    }
    free(chart->known.words.items);
    free(chart->changes.items);
    free(chart->unconfirmed.items);
}

void tt_chart_mark(tt_chart *chart, tt_plot plot, bool is_built_on)
{
    tt_built_ground_mark(&chart->known, plot, is_built_on);
    TT_APPEND(chart->changes, plot);
    chart->has_opened |= !is_built_on;
    chart->digest = tt_digest(chart->digest, tt_vec_bits(plot.corner) << 1 | is_built_on);
}

static void copy_graph(tt_own_graph *own, const tt_graph *bare)
{
    tt_graph copy = *bare;
    int block_count = bare->columns * bare->rows;
    TT_RESERVE(own->blocks, block_count);
    TT_RESERVE(own->graph.nodes, bare->nodes.count + 1);
    copy.blocks = memcpy(own->blocks.items, bare->blocks, block_count * sizeof *bare->blocks);
    copy.nodes.items = own->graph.nodes.items;
    copy.nodes.capacity = own->graph.nodes.capacity;
    for (int32_t node = 0; node < bare->nodes.count; node++)
        copy.nodes.items[node] = bare->nodes.items[node];
    own->graph = copy;
}

/* Buildings only take squares away, so each new node lies within one of the bare terrain's. */
static void cut_block(const tt_chart *chart, tt_graph *graph, int32_t column, int32_t row)
{
    tt_graph_cut_block(graph, &chart->known.ground, column, row);
    const tt_block *block = tt_graph_block(graph, column, row);
    for (int i = 0; i < block->node_count; i++) {
        tt_node *node = &graph->nodes.items[block->first_node + i];
        node->original = tt_graph_node_at(chart->terrain->graphs[graph->span], tt_node_square(node));
    }
}

static void apply_change(const tt_chart *chart, tt_graph *graph, tt_plot plot, int32_t *work_left)
{
    tt_vec first = {tt_max(plot.corner.x - graph->span + 1, 0), tt_max(plot.corner.y - graph->span + 1, 0)};
    tt_vec end = tt_add(plot.corner, plot.size);
    for (int32_t row = first.y / TT_BLOCK; row * TT_BLOCK < end.y; row++) {
        for (int32_t column = first.x / TT_BLOCK; column * TT_BLOCK < end.x; column++) {
            cut_block(chart, graph, column, row);
            *work_left -= TT_WORK_BLOCK * graph->span;
        }
    }
}

const tt_graph *tt_chart_graph(tt_chart *chart, int span, int32_t *work_left)
{
    const tt_graph *bare = chart->terrain->graphs[span];
    if (chart->changes.count == 0)
        return bare;
    if (!chart->own[span])
        chart->own[span] = tt_allocate(1, sizeof(tt_own_graph));
    tt_own_graph *own = chart->own[span];
    while (own->changes_applied < chart->changes.count) {
        if (*work_left <= 0)
            return NULL;
        if (own->changes_applied == 0) {
            copy_graph(own, bare);
            *work_left -= bare->nodes.count * TT_WORK_ROW;
        }
        apply_change(chart, &own->graph, chart->changes.items[own->changes_applied++], work_left);
        if (own->changes_applied == chart->changes.count)
            tt_flood_begin(&own->flood, &own->graph);
    }
    return tt_flood_continue(&own->flood, &own->graph, work_left) ? &own->graph : NULL;
}
