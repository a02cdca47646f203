/* A coarse map for long searches, made once for each terrain and span. The ground is cut into blocks of
 * 8x8 squares, and each connected patch within a block is a node. */
#ifndef TT_PATH_GRAPH_H
#define TT_PATH_GRAPH_H

#include "sim/chain/ground.h"

enum {
    TT_BLOCK = 8,
    TT_NO_NODE = -1,
    TT_NO_REGION = -1,
    TT_MAX_NEIGHBOURS = 20, /* four along each side, and the corners */
    TT_LANDMARKS = 8,
    TT_STRAIGHT_COST = 5,
    TT_DIAGONAL_COST = 7,
};

/* What each operation takes from a budget of work. */
enum { TT_WORK_ROW = 1, TT_WORK_SQUARE = 6, TT_WORK_FLOOD = 6, TT_WORK_NODE = 20, TT_WORK_BLOCK = 60 };

typedef struct {
    uint64_t squares; /* bit 8y + x */
    int16_t x, y;     /* a square near its middle */
    int32_t region;   /* two nodes are connected when this is equal */
    int32_t original; /* the node of the bare terrain that it is, or is a part of */
} tt_node;

typedef struct {
    uint64_t squares;
    int32_t first_node;
    int16_t node_count, room; /* nodes past the count are empty */
} tt_block;

typedef struct {
    int32_t cost[TT_LANDMARKS];
} tt_landmark_costs;

typedef struct tt_graph {
    int span;
    int32_t columns, rows; /* of blocks, with an empty border all round */
    tt_block *blocks;
    TT_LIST(tt_node) nodes;
    /* Each original node's cost from a few far-flung nodes. Differences between them bound any cost from
     * below. */
    tt_landmark_costs *landmarks;
} tt_graph;

const tt_graph *tt_graph_build(tt_arena *arena, const tt_ground *ground, int span);

/* Cuts one block afresh from the ground. Its nodes then have no region. */
void tt_graph_cut_block(tt_graph *graph, const tt_ground *ground, int32_t column, int32_t row);

/* TT_NO_NODE when the square is not open. */
int32_t tt_graph_node_at(const tt_graph *graph, tt_vec square);

int tt_graph_neighbours(const tt_graph *graph, int32_t node, int32_t neighbours[TT_MAX_NEIGHBOURS]);

/* The square of a region that is nearest to `square`. */
tt_vec tt_graph_nearest(const tt_graph *graph, int32_t region, tt_vec square, int32_t *work_left);

static inline tt_vec tt_node_square(const tt_node *node)
{
    return (tt_vec){node->x, node->y};
}

static inline tt_block *tt_graph_block(const tt_graph *graph, int32_t column, int32_t row)
{
    return &graph->blocks[(row + 1) * graph->columns + column + 1];
}

/* The cost of going from square to square with nothing in the way. */
static inline int32_t tt_open_cost(tt_vec from, tt_vec to)
{
    int32_t across = tt_abs(from.x - to.x), down = tt_abs(from.y - to.y);
    return TT_STRAIGHT_COST * tt_max(across, down) +
           (TT_DIAGONAL_COST - TT_STRAIGHT_COST) * tt_min(across, down);
}

/* The column and row of a bit in a block. */
static inline tt_vec tt_square_of_bit(int bit)
{
    return (tt_vec){bit % TT_BLOCK, bit / TT_BLOCK};
}

#define TT_LEFT_SQUARES UINT64_C(0x0101010101010101)
#define TT_RIGHT_SQUARES (TT_LEFT_SQUARES << 7)

#endif
