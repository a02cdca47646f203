#include "sim/path/flood.h"
#include "sim/path/search.h"

#include <stdlib.h>

/* The connected patch that holds the lowest of the open squares. */
static uint64_t first_patch(uint64_t open)
{
    uint64_t patch = open & -open;
    for (uint64_t before = 0; patch != before;) {
        before = patch;
        patch |= (patch & ~TT_RIGHT_SQUARES) << 1 | (patch & ~TT_LEFT_SQUARES) >> 1 | patch << 8 | patch >> 8;
        patch &= open;
    }
    return patch;
}

static tt_vec middle_of(uint64_t patch)
{
    if (patch == UINT64_MAX)
        return (tt_vec){TT_BLOCK / 2, TT_BLOCK / 2};
    tt_vec sum = {0}, middle = {0};
    int32_t count = __builtin_popcountll(patch);
    for (uint64_t left = patch; left; left &= left - 1)
        sum = tt_add(sum, tt_square_of_bit(__builtin_ctzll(left)));
    int64_t least = INT64_MAX;
    for (uint64_t left = patch; left; left &= left - 1) {
        tt_vec square = tt_square_of_bit(__builtin_ctzll(left));
        int64_t distance = tt_distance_squared((tt_vec){square.x * count, square.y * count}, sum);
        if (distance <= least) {
            least = distance;
            middle = square;
        }
    }
    return middle;
}

void tt_graph_cut_block(tt_graph *graph, const tt_ground *ground, int32_t column, int32_t row)
{
    tt_block *block = tt_graph_block(graph, column, row);
    tt_vec corner = {column * TT_BLOCK, row * TT_BLOCK};
    for (int i = 0; i < block->node_count; i++)
        graph->nodes.items[block->first_node + i].squares = 0;
    block->squares = block->node_count = 0;
    for (int y = 0; y < TT_BLOCK; y++)
        block->squares |= (tt_ground_squares(ground, corner.x, corner.y + y, graph->span) & 0xff)
                          << (y * TT_BLOCK);
    for (uint64_t left = block->squares; left; left &= ~first_patch(left))
        block->node_count++;
    if (block->node_count > block->room) {
        block->first_node = graph->nodes.count;
        block->room = block->node_count;
        graph->nodes.count += block->room;
        TT_RESERVE(graph->nodes, graph->nodes.count);
    }
    int32_t node = block->first_node;
    for (uint64_t left = block->squares, patch; left; left &= ~patch, node++) {
        patch = first_patch(left);
        tt_vec middle = tt_add(corner, middle_of(patch));
        graph->nodes.items[node] = (tt_node){patch, (int16_t)middle.x, (int16_t)middle.y, TT_NO_REGION, node};
    }
}

static int32_t largest_region(const tt_graph *graph)
{
    int32_t *sizes = tt_allocate(graph->nodes.count, sizeof *sizes), largest = 0;
    for (int32_t node = 0; node < graph->nodes.count; node++) {
        int32_t region = graph->nodes.items[node].region;
        if (++sizes[region] > sizes[largest])
            largest = region;
    }
    free(sizes);
    return largest;
}

/* Each landmark is the node that lies furthest from those before it. Other regions go without. */
static void place_landmarks(tt_graph *graph, int32_t region)
{
    tt_search search = {0};
    for (int32_t landmark = 0, origin = region; landmark < TT_LANDMARKS; landmark++) {
        int32_t work = INT32_MAX, furthest = 0;
        tt_search_begin(&search, graph, origin, TT_NO_NODE);
        tt_search_continue(&search, &work);
        for (int32_t node = region; node < graph->nodes.count; node++) {
            if (graph->nodes.items[node].region != region)
                continue;
            int32_t *costs = graph->landmarks[node].cost;
            int32_t nearest = costs[landmark] = search.visits.items[node].cost;
            for (int earlier = 0; earlier < landmark; earlier++)
                nearest = tt_min(nearest, costs[earlier]);
            if (nearest > furthest) {
                furthest = nearest;
                origin = node;
            }
        }
    }
    tt_search_free(&search);
}

const tt_graph *tt_graph_build(tt_arena *arena, const tt_ground *ground, int span)
{
    tt_graph *graph = tt_arena_allocate(arena, 1, sizeof *graph);
    graph->span = span;
    graph->columns = (ground->width + TT_BLOCK - 1) / TT_BLOCK + 2;
    graph->rows = (ground->height + TT_BLOCK - 1) / TT_BLOCK + 2;
    graph->blocks = tt_arena_allocate(arena, (size_t)graph->columns * graph->rows, sizeof *graph->blocks);
    for (int32_t row = 0; row < graph->rows - 2; row++)
        for (int32_t column = 0; column < graph->columns - 2; column++)
            tt_graph_cut_block(graph, ground, column, row);
    if (graph->nodes.count == 0)
        return graph;

    tt_node *grown = graph->nodes.items;
    graph->nodes.items = tt_arena_copy(arena, grown, graph->nodes.count, sizeof *grown);
    free(grown);
    tt_flood flood = {0};
    tt_flood_begin(&flood, graph);
    tt_flood_continue(&flood, graph, &(int32_t){INT32_MAX});
    free(flood.pending.items);
    graph->landmarks = tt_arena_allocate(arena, graph->nodes.count, sizeof *graph->landmarks);
    if (ground->wall_count > 0)
        place_landmarks(graph, largest_region(graph));
    return graph;
}
