/* Tiled turns objects, offsets layers and draws tiles on the screen. So every point goes by way of the
 * screen, which on an isometric map is a slanted view of the field. */
#include "sim/load/tiled/outline.h"

#include "sim/load/tiled/turn.h"

/* Far off any field, and small enough for the products that follow. */
#define FURTHEST_PIXEL (INT64_C(1) << 32)
#define FURTHEST_LENGTH (INT64_C(1) << 29)

enum { BOTTOM_LEFT = 6, BOTTOM = 7 };

/* The way from a shape's own coordinates to the field. */
typedef struct {
    const tt_tiled_map *map;
    tt_pixels anchor; /* on the screen */
    tt_turn turn;
    tt_stamp stamp;         /* with a tile, the shape is drawn on that tile's picture... */
    tt_pixels corner, size; /* ...which lies here, from the anchor... */
    tt_pixels shape_at;     /* ...and has the shape here */
    tt_turn shape_turn;
} frame;

static int64_t within(int64_t value, int64_t furthest)
{
    return value < -furthest ? -furthest : value > furthest ? furthest : value;
}

static int64_t scaled(int64_t value, int64_t times, int64_t over)
{
    return within(tt_divide_rounded(value * times, over), FURTHEST_PIXEL);
}

static tt_pixels plus(tt_pixels a, tt_pixels b)
{
    return (tt_pixels){a.x + b.x, a.y + b.y};
}

static tt_pixels whole_pixels(tt_vec size)
{
    return (tt_pixels){(int64_t)size.x * TT_PIXEL, (int64_t)size.y * TT_PIXEL};
}

/* Both coordinates of an isometric object count in tile heights. */
static tt_pixels to_screen(const tt_tiled_map *map, tt_pixels point)
{
    if (!map->is_isometric)
        return point;
    return (tt_pixels){scaled(point.x - point.y, map->tile_size.x, INT64_C(2) * map->tile_size.y),
                       scaled(point.x + point.y, 1, 2)};
}

static tt_vec to_field(const tt_tiled_map *map, tt_pixels point)
{
    tt_pixels tile = whole_pixels(map->tile_size);
    int64_t across = scaled(point.x, TT_TILE, tile.x), down = scaled(point.y, TT_TILE, tile.y);
    int64_t x = map->is_isometric ? down + across : across, y = map->is_isometric ? down - across : down;
    return (tt_vec){(int32_t)within(x - (int64_t)map->field.corner.x * TT_TILE, FURTHEST_LENGTH),
                    (int32_t)within(y - (int64_t)map->field.corner.y * TT_TILE, FURTHEST_LENGTH)};
}

static tt_vec flipped_size(tt_stamp stamp)
{
    tt_vec size = stamp.tile->size;
    return stamp.flips & TT_FLIPPED_DIAGONALLY ? (tt_vec){size.y, size.x} : size;
}

/* From a point of a tile's picture to the screen, counting from the anchor. */
static tt_pixels from_picture(const frame *way, tt_pixels point)
{
    uint32_t flips = way->stamp.flips;
    tt_pixels size = whole_pixels(flipped_size(way->stamp));
    if (flips & TT_FLIPPED_DIAGONALLY)
        point = (tt_pixels){point.y, point.x};
    point.x = flips & TT_FLIPPED_ACROSS ? size.x - point.x : point.x;
    point.y = flips & TT_FLIPPED_DOWN ? size.y - point.y : point.y;
    return plus(way->corner,
                (tt_pixels){scaled(point.x, way->size.x, size.x), scaled(point.y, way->size.y, size.y)});
}

static tt_vec from_anchor(const frame *way, tt_pixels point)
{
    return to_field(way->map, plus(way->anchor, tt_turned(way->turn, point)));
}

static tt_vec land(const frame *way, tt_pixels point)
{
    if (!way->stamp.tile)
        return from_anchor(way, to_screen(way->map, point));
    return from_anchor(way, from_picture(way, plus(way->shape_at, tt_turned(way->shape_turn, point))));
}

static frame frame_of_object(const tt_tiled_map *map, const tt_tiled_object *object)
{
    frame way = {map, plus(to_screen(map, object->at), object->layer->offset), tt_turn_by(object->rotation),
                 .stamp = object->stamp};
    if (!way.stamp.tile)
        return way;
    const tt_tileset *tileset = way.stamp.tileset;
    int usual = map->is_isometric ? BOTTOM : BOTTOM_LEFT;
    int alignment = tileset->alignment == TT_NOT_FOUND ? usual : tileset->alignment;
    tt_pixels natural = whole_pixels(way.stamp.tile->size);
    way.size =
        (tt_pixels){object->size.x ? object->size.x : natural.x, object->size.y ? object->size.y : natural.y};
    way.corner =
        (tt_pixels){scaled(tileset->offset.x, way.size.x, natural.x) - alignment % 3 * way.size.x / 2,
                    scaled(tileset->offset.y, way.size.y, natural.y) - alignment / 3 * way.size.y / 2};
    return way;
}

/* A cell's picture rises from the bottom left of the box round the cell. */
static frame frame_of_cell(const tt_tiled_map *map, const tt_layer *layer, tt_vec cell, tt_stamp stamp)
{
    tt_pixels tile = whole_pixels(map->tile_size), size = whole_pixels(flipped_size(stamp));
    tt_pixels anchor = map->is_isometric ? (tt_pixels){(cell.x - cell.y - 1) * tile.x / 2,
                                                       (cell.x + cell.y + 2) * tile.y / 2}
                                         : (tt_pixels){cell.x * tile.x, (cell.y + 1) * tile.y};
    return (frame){map,
                   plus(anchor, layer->offset),
                   tt_turn_by(0),
                   stamp,
                   plus(stamp.tileset->offset, (tt_pixels){0, -size.y}),
                   .size = size};
}

/* With enough corners to stay within about 1/32 tile of the curve. */
static void trace_ellipse(const frame *way, tt_pixels size, tt_outline *outline)
{
    int32_t width = tt_extent(tt_subtract(land(way, size), land(way, (tt_pixels){0})));
    int corners = 4 * tt_clamp((int32_t)tt_root(width / 50) + 1, 4, 256);
    for (int i = 0; i < corners; i++) {
        tt_turn turn = tt_turn_by(360 * TT_ONE * i / corners);
        tt_pixels point = {scaled(size.x, TT_UNIT + turn.cosine, 2 * TT_UNIT),
                           scaled(size.y, TT_UNIT + turn.sine, 2 * TT_UNIT)};
        TT_APPEND(outline->points, land(way, point));
    }
}

static void trace_rectangle(const frame *way, tt_pixels size, tt_outline *outline)
{
    tt_pixels corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    for (int i = 0; i < TT_COUNT_OF(corners); i++)
        TT_APPEND(outline->points, land(way, corners[i]));
}

static void trace_points(const frame *way, const tt_tiled_object *shape, tt_outline *outline)
{
    tt_pixels low = shape->points[0], high = low;
    for (const tt_pixels *point = shape->points; point < shape->points + shape->point_count; point++) {
        low = (tt_pixels){point->x < low.x ? point->x : low.x, point->y < low.y ? point->y : low.y};
        high = (tt_pixels){point->x > high.x ? point->x : high.x, point->y > high.y ? point->y : high.y};
        TT_APPEND(outline->points, land(way, *point));
    }
    outline->centre = land(way, (tt_pixels){(low.x + high.x) / 2, (low.y + high.y) / 2});
}

static void trace_shape(const frame *way, const tt_tiled_object *shape, tt_outline *outline)
{
    bool has_points = shape->shape == TT_POLYGON || shape->shape == TT_POLYLINE;
    tt_pixels size = has_points || shape->shape == TT_POINT ? (tt_pixels){0} : shape->size;
    outline->centre = land(way, (tt_pixels){size.x / 2, size.y / 2});
    if (has_points && shape->point_count > 0)
        trace_points(way, shape, outline);
    else if (size.x == 0 && size.y == 0)
        TT_APPEND(outline->points, outline->centre);
    else if (shape->shape == TT_ELLIPSE)
        trace_ellipse(way, size, outline);
    else
        trace_rectangle(way, size, outline);
}

/* An isometric picture stands upright, on a diamond as wide as itself. */
static void trace_picture(const frame *way, tt_outline *outline)
{
    tt_pixels size = way->size;
    int64_t depth = scaled(size.x, way->map->tile_size.y, way->map->tile_size.x), waist = size.y - depth / 2;
    tt_pixels box[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    tt_pixels diamond[] = {{size.x / 2, size.y - depth}, {size.x, waist}, {size.x / 2, size.y}, {0, waist}};
    for (int i = 0; i < TT_COUNT_OF(box); i++)
        TT_APPEND(outline->points,
                  from_anchor(way, plus(way->corner, way->map->is_isometric ? diamond[i] : box[i])));
    outline->centre = from_anchor(way, plus(way->corner, (tt_pixels){size.x / 2, size.y / 2}));
}

/* With no shape, it traces the frame's picture. */
static bool trace(const frame *way, const tt_tiled_object *shape, tt_place place, tt_outline *outline)
{
    tt_tiled_reader *reader = way->map->reader;
    if (!tt_tiled_spend(reader, TT_BUDGET_STEPS, 0, place))
        return false;
    outline->points.count = 0;
    outline->place = place;
    outline->is_closed = !shape || shape->shape != TT_POLYLINE;
    if (shape)
        trace_shape(way, shape, outline);
    else
        trace_picture(way, outline);
    return tt_tiled_spend(reader, TT_BUDGET_STEPS, outline->points.count, place);
}

static bool trace_on_picture(frame way, const tt_tiled_object *shape, tt_outline *outline)
{
    way.shape_at = shape->at;
    way.shape_turn = tt_turn_by(shape->rotation);
    return trace(&way, shape, shape->place, outline);
}

bool tt_outline_of_object(const tt_tiled_map *map, const tt_tiled_object *object, tt_outline *outline)
{
    frame way = frame_of_object(map, object);
    return trace(&way, object->stamp.tile ? NULL : object, object->place, outline);
}

bool tt_outline_in_object(const tt_tiled_map *map, const tt_tiled_object *object,
                          const tt_tiled_object *shape, tt_outline *outline)
{
    return trace_on_picture(frame_of_object(map, object), shape, outline);
}

bool tt_outline_in_cell(const tt_tiled_map *map, const tt_layer *layer, tt_vec cell, tt_stamp stamp,
                        const tt_tiled_object *shape, tt_outline *outline)
{
    return trace_on_picture(frame_of_cell(map, layer, cell, stamp), shape, outline);
}

tt_vec tt_layer_shift(const tt_tiled_map *map, const tt_layer *layer)
{
    tt_vec shift = to_field(map, layer->offset);
    return (tt_vec){tt_tile_of(shift.x + TT_TILE / 2), tt_tile_of(shift.y + TT_TILE / 2)};
}
