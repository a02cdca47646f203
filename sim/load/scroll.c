/* A level's window. */
#include "sim/load/keys.h"

typedef struct {
    int32_t speed, view;
    enum { UP, DOWN, LEFT, RIGHT } direction;
} scroll_entry;

static const char *const directions[] = {"up", "down", "left", "right"};
static const tt_vec ways[] = {[UP] = {0, -1}, [DOWN] = {0, 1}, [LEFT] = {-1, 0}, [RIGHT] = {1, 0}};

static const tt_key scroll_keys[] = {
    {"speed", "Of the window.", TT_KEY_SPEED, offsetof(scroll_entry, speed), true, TT_FROM_MILLI(50, 100)},
    {"view", "The window's length along its way.", TT_KEY_LENGTH, offsetof(scroll_entry, view), true,
     TT_WITHIN(1, TT_MAX_MAP_TILES)},
    {"direction", "In which it moves; up by default.", TT_KEY_CHOICE, offsetof(scroll_entry, direction),
     TT_AMONG(directions)},
};

const tt_key tt_scroll_form = {"scroll", "A window that moves along the level.", TT_KEY_GROUP,
                               TT_HAVING(scroll_keys)};

tt_scroll tt_load_scroll(tt_loader *loader, const tt_yaml *node, const char *subject, const tt_ground *ground)
{
    tt_vec whole = {ground->width * TT_TILE, ground->height * TT_TILE};
    scroll_entry entry = {0};
    if (!node || !tt_read_value(loader, node, subject, &tt_scroll_form, &entry))
        return (tt_scroll){.size = whole};
    tt_vec way = ways[entry.direction];
    int32_t length = (way.x ? whole.x : whole.y) - entry.view;
    if (length < 0)
        tt_problem_at(loader->problems, node->place, "\"view\" of %s is longer than the level", subject);
    tt_vec size = {way.x ? entry.view : whole.x, way.y ? entry.view : whole.y};
    return (tt_scroll){entry.speed, way, length, {way.x < 0 ? length : 0, way.y < 0 ? length : 0}, size};
}
