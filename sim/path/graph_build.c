#include "sim/path/graph.h"
#include "sim/path/search.h"

#include <stdlib.h>

enum { NO_REGION = -1 };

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

static void cut_blocks(tt_graph *graph, const tt_ground *ground)
{
    for (int32_t row = 0; row < graph->rows - 2; row++) {
        for (int32_t column = 0; column < graph->columns - 2; column++) {
            tt_block *block = tt_graph_block(graph, column, row);
            for (int y = 0; y < TT_BLOCK; y++) {
                uint64_t line = tt_ground_squares(ground, column * TT_BLOCK, row * TT_BLOCK + y, graph->span);
                block->squares |= (line & 0xff) << (y * TT_BLOCK);
            }
            block->first_node = graph->node_count;
            for (uint64_t left = block->squares; left; left &= ~first_patch(left))
                block->node_count++;
            graph->node_count += block->node_count;
        }
    }
}

static void fill_nodes(tt_graph *graph)
{
    tt_node *node = graph->nodes;
    for (int32_t row = 0; row < graph->rows - 2; row++) {
        for (int32_t column = 0; column < graph->columns - 2; column++) {
            for (uint64_t left = tt_graph_block(graph, column, row)->squares; left; node++) {
                uint64_t patch = first_patch(left);
                tt_vec middle = tt_add(middle_of(patch), (tt_vec){column * TT_BLOCK, row * TT_BLOCK});
                *node = (tt_node){patch, (int16_t)middle.x, (int16_t)middle.y, NO_REGION};
                left &= ~patch;
            }
        }
    }
}

/* A region takes the number of its first node. Returns how many nodes it has. */
static int flood_region(tt_graph *graph, int32_t first, int32_t *queue)
{
    int count = 0;
    queue[count++] = graph->nodes[first].region = first;
    for (int next = 0; next < count; next++) {
        int32_t neighbours[TT_MAX_NEIGHBOURS];
        for (int i = tt_graph_neighbours(graph, queue[next], neighbours); i-- > 0;) {
            if (graph->nodes[neighbours[i]].region == NO_REGION) {
                graph->nodes[neighbours[i]].region = first;
                queue[count++] = neighbours[i];
            }
        }
    }
    return count;
}

/* Returns the largest region. */
static int32_t find_regions(tt_graph *graph)
{
    int32_t *queue = tt_allocate(graph->node_count, sizeof *queue), largest = NO_REGION;
    for (int32_t node = 0, most = 0; node < graph->node_count; node++) {
        int size = graph->nodes[node].region == NO_REGION ? flood_region(graph, node, queue) : 0;
        if (size > most) {
            most = size;
            largest = node;
        }
    }
    free(queue);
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
        for (int32_t node = region; node < graph->node_count; node++) {
            if (graph->nodes[node].region != region)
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
    cut_blocks(graph, ground);
    graph->nodes = tt_arena_allocate(arena, graph->node_count, sizeof *graph->nodes);
    graph->landmarks = tt_arena_allocate(arena, graph->node_count, sizeof *graph->landmarks);
    fill_nodes(graph);
    int32_t largest = find_regions(graph);
    if (largest != NO_REGION && ground->wall_count > 0)
        place_landmarks(graph, largest);
    return graph;
}
