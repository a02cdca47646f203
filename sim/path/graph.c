#include "sim/path/graph.h"

enum { TOP_LEFT = 0, TOP_RIGHT = 7, BOTTOM_LEFT = 56, BOTTOM_RIGHT = 63 };

static int32_t node_with_bit(const tt_graph *graph, const tt_block *block, int bit)
{
    if (!(block->squares >> bit & 1))
        return TT_NO_NODE;
    int32_t node = block->first_node;
    while (!(graph->nodes.items[node].squares >> bit & 1))
        node++;
    return node;
}

int32_t tt_graph_node_at(const tt_graph *graph, tt_vec square)
{
    int32_t column = square.x >> 3, row = square.y >> 3;
    if (column < 0 || row < 0 || column >= graph->columns - 2 || row >= graph->rows - 2)
        return TT_NO_NODE;
    return node_with_bit(graph, tt_graph_block(graph, column, row),
                         (square.y & 7) * TT_BLOCK + (square.x & 7));
}

static int32_t *add_touched(const tt_graph *graph, const tt_block *block, uint64_t touched, int32_t *out)
{
    touched &= block->squares;
    for (int32_t node = block->first_node; touched; node++) {
        if (graph->nodes.items[node].squares & touched)
            *out++ = node;
        touched &= ~graph->nodes.items[node].squares;
    }
    return out;
}

/* A diagonal step needs all four squares round the corner. */
static inline int32_t *add_diagonal(const tt_graph *graph, const tt_block *block, uint64_t squares,
                                    int corner, int32_t *out)
{
    int32_t across = corner & TOP_RIGHT ? 1 : -1;
    int32_t down = corner & BOTTOM_LEFT ? graph->columns : -graph->columns;
    uint64_t is_open = squares >> corner & block[across].squares >> (corner ^ TOP_RIGHT) &
                       block[down].squares >> (corner ^ BOTTOM_LEFT) & 1;
    return add_touched(graph, &block[across + down], is_open << (corner ^ BOTTOM_RIGHT), out);
}

int tt_graph_neighbours(const tt_graph *graph, int32_t node, int32_t neighbours[TT_MAX_NEIGHBOURS])
{
    uint64_t squares = graph->nodes.items[node].squares;
    const tt_block *block =
        tt_graph_block(graph, graph->nodes.items[node].x >> 3, graph->nodes.items[node].y >> 3);
    int32_t *out = neighbours;
    out = add_touched(graph, block - 1, (squares & TT_LEFT_SQUARES) << 7, out);
    out = add_touched(graph, block + 1, (squares & TT_RIGHT_SQUARES) >> 7, out);
    out = add_touched(graph, block - graph->columns, squares << 56, out);
    out = add_touched(graph, block + graph->columns, squares >> 56, out);
    out = add_diagonal(graph, block, squares, TOP_LEFT, out);
    out = add_diagonal(graph, block, squares, TOP_RIGHT, out);
    out = add_diagonal(graph, block, squares, BOTTOM_LEFT, out);
    out = add_diagonal(graph, block, squares, BOTTOM_RIGHT, out);
    return (int)(out - neighbours);
}

typedef struct {
    const tt_graph *graph;
    int32_t region;
    tt_vec wanted, best;
    int64_t best_distance; /* squared */
    int32_t work;
} nearest_search;

static void search_block(nearest_search *search, int32_t column, int32_t row)
{
    const tt_graph *graph = search->graph;
    search->work += TT_WORK_ROW;
    if (column < 0 || row < 0 || column >= graph->columns - 2 || row >= graph->rows - 2)
        return;
    const tt_block *block = tt_graph_block(graph, column, row);
    tt_vec corner = {column * TT_BLOCK, row * TT_BLOCK};
    tt_vec closest = {tt_clamp(search->wanted.x, corner.x, corner.x + TT_BLOCK - 1),
                      tt_clamp(search->wanted.y, corner.y, corner.y + TT_BLOCK - 1)};

    if (tt_distance_squared(closest, search->wanted) >= search->best_distance)
        return;
    for (int32_t node = block->first_node; node < block->first_node + block->node_count; node++) {
        if (graph->nodes.items[node].region != search->region)
            continue;
        search->work += 4 * TT_WORK_SQUARE;
        for (uint64_t left = graph->nodes.items[node].squares; left; left &= left - 1) {
            tt_vec square = tt_add(corner, tt_square_of_bit(__builtin_ctzll(left)));
            int64_t distance = tt_distance_squared(square, search->wanted);
            if (distance < search->best_distance) {
                search->best_distance = distance;
                search->best = square;
            }
        }
    }
}

tt_vec tt_graph_nearest(const tt_graph *graph, int32_t region, tt_vec square, int32_t *work_left)
{
    nearest_search search = {graph, region, square, square, INT64_MAX, 0};
    int32_t column = square.x >> 3, row = square.y >> 3;
    search_block(&search, column, row);
    for (int32_t ring = 1; tt_square((int64_t)(ring - 1) * TT_BLOCK) < search.best_distance; ring++) {
        for (int32_t along = 0; along < 8 * ring; along++)
            search_block(&search, column + tt_ring_step(ring, along).x, row + tt_ring_step(ring, along).y);
    }
    *work_left -= search.work;
    return search.best;
}
