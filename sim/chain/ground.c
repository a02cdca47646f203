#include "sim/chain/ground.h"

#include <string.h>

#define ALL_BITS UINT64_MAX

tt_ground tt_ground_create(tt_arena *arena, int32_t width, int32_t height)
{
    tt_ground ground = {.width = width, .height = height, .words_per_row = width / 64 + 1};
    ground.open = tt_arena_allocate(arena, (size_t)height * ground.words_per_row, sizeof *ground.open);
    for (int32_t y = 0; y < height; y++) {
        uint64_t *row = tt_ground_row(&ground, y);
        memset(row, 0xff, width / 64 * sizeof *row);
        row[width / 64] = ~(ALL_BITS << (width % 64));
    }
    return ground;
}

void tt_ground_block(tt_ground *ground, int32_t tile_x, int32_t tile_y)
{
    ground->wall_count += tt_ground_is_open(ground, tile_x, tile_y);
    tt_ground_row(ground, tile_y)[tile_x >> 6] &= ~(UINT64_C(1) << (tile_x & 63));
}

void tt_built_ground_reset(tt_built_ground *built, const tt_ground *bare)
{
    built->bare = bare;
    built->ground = *bare;
}

void tt_built_ground_mark(tt_built_ground *built, tt_plot plot, bool is_built_on)
{
    tt_ground *ground = &built->ground;
    if (ground->open == built->bare->open) {
        int count = ground->height * ground->words_per_row;
        TT_RESERVE(built->words, count);
        ground->open = memcpy(built->words.items, ground->open, count * sizeof *ground->open);
    }
    for (int32_t y = plot.corner.y; y < plot.corner.y + plot.size.y; y++)
        for (int32_t x = plot.corner.x; x < plot.corner.x + plot.size.x; x++)
            tt_ground_row(ground, y)[x >> 6] ^= UINT64_C(1) << (x & 63);
    ground->wall_count += (is_built_on ? 1 : -1) * plot.size.x * plot.size.y;
}

static uint64_t word_at(const tt_ground *ground, int32_t word, int32_t tile_y)
{
    return (uint32_t)word < (uint32_t)ground->words_per_row ? tt_ground_row(ground, tile_y)[word] : 0;
}

/* The 64 tiles from (tile_x, tile_y) to the right. */
static inline uint64_t tiles_from(const tt_ground *ground, int32_t tile_x, int32_t tile_y)
{
    if ((uint32_t)tile_y >= (uint32_t)ground->height)
        return 0;
    int shift = tile_x & 63;
    uint64_t low = word_at(ground, tile_x >> 6, tile_y) >> shift;
    return shift == 0 ? low : low | word_at(ground, (tile_x >> 6) + 1, tile_y) << (64 - shift);
}

uint64_t tt_ground_squares(const tt_ground *ground, int32_t tile_x, int32_t tile_y, int span)
{
    if (span == 1)
        return tiles_from(ground, tile_x, tile_y);
    uint64_t open = ALL_BITS;
    for (int down = 0; down < span; down++)
        for (int across = 0; across < span; across++)
            open &= tiles_from(ground, tile_x + across, tile_y + down);
    return open;
}

static inline bool is_run_open(const tt_ground *ground, int32_t first_x, int32_t last_x, int32_t tile_y)
{
    if (first_x < 0 || last_x >= ground->width || (uint32_t)tile_y >= (uint32_t)ground->height)
        return false;
    const uint64_t *row = tt_ground_row(ground, tile_y);
    uint64_t wanted = ALL_BITS << (first_x & 63);
    for (int32_t word = first_x >> 6; word < last_x >> 6; word++) {
        if (~row[word] & wanted)
            return false;
        wanted = ALL_BITS;
    }
    return !(~row[last_x >> 6] & wanted & ALL_BITS >> (63 - (last_x & 63)));
}

bool tt_ground_has_room(const tt_ground *ground, tt_plot plot)
{
    for (int32_t y = plot.corner.y; y < plot.corner.y + plot.size.y; y++)
        if (!is_run_open(ground, plot.corner.x, plot.corner.x + plot.size.x - 1, y))
            return false;
    return true;
}

bool tt_ground_fits(const tt_ground *ground, tt_vec centre, int32_t radius)
{
    int32_t left = tt_tile_of(centre.x - radius), right = tt_tile_of(centre.x + radius - 1);
    int32_t top = tt_tile_of(centre.y - radius), bottom = tt_tile_of(centre.y + radius - 1);
    if ((left | top) < 0 || bottom >= ground->height || left >> 6 != right >> 6 || right >= ground->width)
        return tt_ground_has_room(ground, (tt_plot){{left, top}, {right - left + 1, bottom - top + 1}});
    /* Nearly always, the body lies within one word of each row. */
    uint64_t open = ALL_BITS, wanted = ALL_BITS << (left & 63) & ALL_BITS >> (63 - (right & 63));
    for (int32_t y = top; y <= bottom; y++)
        open &= tt_ground_row(ground, y)[left >> 6];
    return (open & wanted) == wanted;
}

int32_t tt_ground_rows_clear(const tt_ground *ground, tt_vec from, tt_vec to, int32_t radius)
{
    tt_vec top = from.y <= to.y ? from : to, bottom = from.y <= to.y ? to : from;
    tt_vec way = tt_subtract(bottom, top);
    int32_t top_row = tt_tile_of(top.y - radius), rows = tt_tile_of(bottom.y + radius - 1) - top_row + 1;
    for (int32_t done = 0; done < rows; done++) {
        /* Where the centre is when the body first and last touches this row. */
        int32_t y = top_row + done;
        int64_t enters = y * TT_TILE - radius - top.y, leaves = enters + TT_TILE + radius + radius;
        int32_t first = enters <= 0 ? top.x : top.x + (int32_t)(way.x * enters / way.y);
        int32_t last = leaves >= way.y ? bottom.x : top.x + (int32_t)(way.x * leaves / way.y);
        if (!is_run_open(ground, tt_tile_of(tt_min(first, last) - radius),
                         tt_tile_of(tt_max(first, last) + radius - 1), y))
            return -done - 1;
    }
    return rows;
}

/* The coordinate at which a body that moves from `from` to `to` first touches a new tile. */
static int32_t flush_with_tile(int32_t from, int32_t to, int32_t radius)
{
    return to > from ? tt_tile_of(to + radius - 1) * TT_TILE - radius
                     : (tt_tile_of(to - radius) + 1) * TT_TILE + radius;
}

static tt_vec slide_short(const tt_ground *ground, tt_vec from, tt_vec to, int32_t radius)
{
    if (tt_ground_fits(ground, to, radius))
        return to;
    if (!tt_ground_fits(ground, (tt_vec){to.x, from.y}, radius))
        to.x = flush_with_tile(from.x, to.x, radius);
    if (!tt_ground_fits(ground, to, radius))
        to.y = flush_with_tile(from.y, to.y, radius);
    return to;
}

/* No longer than the body or a tile, so that it jumps neither a wall nor a corner. */
static int32_t longest_part(int32_t radius)
{
    return tt_min(radius, TT_TILE / 2);
}

static __attribute__((noinline)) tt_vec slide_in_parts(const tt_ground *ground, tt_vec from, tt_vec step,
                                                       int32_t radius)
{
    for (int32_t parts = tt_extent(step) / longest_part(radius) + 1; parts > 1; parts--) {
        tt_vec part = tt_scale(step, 1, parts);
        from = slide_short(ground, from, tt_add(from, part), radius);
        step = tt_subtract(step, part);
    }
    return slide_short(ground, from, tt_add(from, step), radius);
}

tt_vec tt_ground_slide(const tt_ground *ground, tt_vec from, tt_vec step, int32_t radius)
{
    tt_vec to = tt_add(from, step);
    bool is_plain = tt_extent(step) < longest_part(radius) && tt_ground_fits(ground, to, radius);
    return is_plain ? to : slide_in_parts(ground, from, step, radius);
}
