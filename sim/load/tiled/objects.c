/* Objects, and the templates that they start from. */
#include "sim/load/tiled/files.h"
#include "sim/load/tiled/map.h"

#include <string.h>

static const tt_range pixel_range = {-TT_MAX_PIXELS, TT_MAX_PIXELS}, degrees = {-1000000, 1000000};
static const char spaces[] = " \t\r\n";

/* In the order of tt_shape. */
static const char *const shape_names[] = {"rectangle", "ellipse", "point", "polygon", "polyline", "text"};

static int64_t pixels_of(tt_decimal value)
{
    return tt_divide_rounded(value * TT_PIXEL, TT_ONE);
}

tt_pixels tt_child_pixels(tt_problems *problems, const tt_element *parent, const char *x, const char *y)
{
    int64_t across = pixels_of(tt_child_decimal(problems, parent, x, pixel_range, 0));
    return (tt_pixels){across, pixels_of(tt_child_decimal(problems, parent, y, pixel_range, 0))};
}

static bool take_coordinate(const char **text, const char *ends, int64_t *coordinate)
{
    char number[64] = "";
    size_t length = strcspn(*text, ends);
    tt_decimal value;
    strncat(number, *text, length < sizeof number ? length : 0);
    if (!tt_decimal_parse(number, &value) || value < pixel_range.least * TT_ONE ||
        value > pixel_range.most * TT_ONE)
        return false;
    *coordinate = pixels_of(value);
    *text += length;
    *text += strspn(*text, ends);
    return true;
}

static void read_points(tt_tiled_reader *reader, const tt_element *shape, tt_tiled_object *object)
{
    const char *text = tt_child_text(shape, "points", "");
    int most = 1, count = 0;
    for (const char *letter = text; *letter; letter++)
        most += *letter == ',';
    if (!tt_tiled_spend(reader, TT_BUDGET_VALUES, most, shape->place))
        return;
    tt_pixels *points = tt_arena_allocate(reader->arena, most, sizeof *points);
    for (text += strspn(text, spaces); *text; count++) {
        if (!take_coordinate(&text, ",", &points[count].x) ||
            !take_coordinate(&text, spaces, &points[count].y)) {
            tt_problem_at(reader->problems, shape->place,
                          "point %d of this %s must be two numbers from %d to %d", count + 1, shape->name,
                          -TT_MAX_PIXELS, TT_MAX_PIXELS);
            break;
        }
    }
    object->points = points;
    object->point_count = count;
}

static void read_shape(tt_tiled_reader *reader, const tt_element *element, tt_tiled_object *object)
{
    for (int shape = TT_ELLIPSE; shape < TT_COUNT_OF(shape_names); shape++) {
        if (!tt_child_flag(element, shape_names[shape]))
            continue;
        object->shape = shape;
        if (shape == TT_POLYGON || shape == TT_POLYLINE)
            read_points(reader, tt_child(element, shape_names[shape]), object);
    }
}

static void read_stamp(tt_problems *problems, const tt_element *element, const tt_palette *palette,
                       tt_tiled_object *object)
{
    uint32_t gid = (uint32_t)tt_child_whole(problems, element, "gid", (tt_range){0, UINT32_MAX}, 0);
    uint32_t bare = gid & ~TT_GID_FLAGS;
    if (bare == 0)
        return;
    object->stamp = tt_palette_stamp(palette, gid);
    if (palette->count == 0 || bare < palette->first_gids[0].key)
        tt_problem_at(problems, element->place, "this object has tile %u, which is in no tileset",
                      (unsigned)bare);
}

static const void *read_template(tt_tiled_reader *reader, const tt_element *root);

/* What the element leaves out stays as its template has it. */
static tt_tiled_object read_object(tt_tiled_reader *reader, const tt_element *element,
                                   const tt_palette *palette)
{
    tt_problems *problems = reader->problems;
    const tt_element *path = tt_child(element, "template");
    const tt_tiled_object *template = path ? tt_tiled_follow(reader, path, "template", read_template) : NULL;
    tt_tiled_object object = template ? *template : (tt_tiled_object){.name = "", .class = ""};
    object.place = element->place;
    object.name = tt_child_text(element, "name", object.name);
    object.class = tt_child_text(element, "type", tt_child_text(element, "class", object.class));
    object.properties = tt_properties_of(reader->arena, element, template ? &template->properties : NULL);
    object.at = tt_child_pixels(problems, element, "x", "y");
    object.rotation = tt_child_decimal(problems, element, "rotation", degrees, object.rotation);
    tt_pixels size = tt_child_pixels(problems, element, "width", "height");
    object.size = (tt_pixels){size.x ? size.x : object.size.x, size.y ? size.y : object.size.y};
    read_stamp(problems, element, palette, &object);
    read_shape(reader, element, &object);
    return object;
}

/* A template's tile counts from the template's own tileset, which the map need not list. */
static const void *read_template(tt_tiled_reader *reader, const tt_element *root)
{
    if (!tt_child_is_there(reader->problems, root, "object"))
        return NULL;
    tt_palette palette = tt_palette_of(reader, root);
    tt_tiled_object *object = tt_arena_allocate(reader->arena, 1, sizeof *object);
    *object = read_object(reader, tt_child(root, "object"), &palette);
    return object;
}

const tt_tiled_object *tt_objects_of(tt_tiled_reader *reader, const tt_element *group,
                                     const tt_palette *palette, const tt_layer *layer, int *count)
{
    int listed = tt_child_count(group, "object");
    *count = 0;
    if (listed == 0 || !tt_tiled_spend(reader, TT_BUDGET_OBJECTS, listed, group->place))
        return NULL;
    tt_tiled_object *objects = tt_arena_allocate(reader->arena, listed, sizeof *objects);
    TT_EACH_CHILD (element, group, "object") {
        objects[*count] = read_object(reader, element, palette);
        objects[(*count)++].layer = layer;
    }
    return objects;
}

const char *tt_object_class(const tt_tiled_object *object)
{
    return *object->class || !object->stamp.tile ? object->class : object->stamp.tile->class;
}

const tt_property *tt_object_property(const tt_tiled_object *object, const char *name)
{
    const tt_property *own = tt_property_find(&object->properties, name);
    return own || !object->stamp.tile ? own : tt_property_find(&object->stamp.tile->properties, name);
}
