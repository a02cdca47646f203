/* The looks of unit types and of levels. */
#include "sim/load/keys.h"
#include "sim/load/sprite.h"

enum { WIDEST_TILES = 64 };

typedef struct {
    tt_unit_look look;
    int shape;
    const tt_yaml *sprite;
} unit_look_entry;

typedef struct {
    tt_level_look look;
    int pattern;
} level_look_entry;

static const char *const shapes[] = {"circle", "square", "triangle", "diamond", "hexagon", "star", "cross"};
static const char *const patterns[] = {"plain", "specks", "stars"};

#define OF_UNIT(member) offsetof(unit_look_entry, member)
#define OF_LEVEL(member) offsetof(level_look_entry, member)

static const tt_key unit_keys[] = {
    {"shape", "What is drawn without a sprite.", TT_KEY_CHOICE, OF_UNIT(shape), TT_AMONG(shapes)},
    {"colour", "In place of its team's.", TT_KEY_COLOUR, .offset = OF_UNIT(look.colour)},
    {"size", "Its width; that of its body by default.", TT_KEY_LENGTH, OF_UNIT(look.size),
     TT_FROM_MILLI(50, WIDEST_TILES)},
    {"sprite", "A square .png or .svg image, relative to this file.", TT_KEY_TEXT, .offset = OF_UNIT(sprite)},
    {"turns", "Whether it faces east and is turned to where it heads; true by default if it has a speed.",
     TT_KEY_FLAG, .offset = OF_UNIT(look.turns)},
};

static const tt_key level_keys[] = {
    {"ground", "The colour of open tiles.", TT_KEY_COLOUR, .offset = OF_LEVEL(look.ground)},
    {"walls", "The colour of walls.", TT_KEY_COLOUR, .offset = OF_LEVEL(look.walls)},
    {"pattern", "What is strewn over the ground.", TT_KEY_CHOICE, OF_LEVEL(pattern), TT_AMONG(patterns)},
};

const tt_key tt_unit_look_form = {"unit_look", "A unit type's look.", TT_KEY_GROUP, TT_HAVING(unit_keys)};
const tt_key tt_level_look_form = {"level_look", "A level's look.", TT_KEY_GROUP, TT_HAVING(level_keys)};

static void read_look(tt_loader *loader, const tt_yaml *node, const char *subject, tt_keys keys, void *entry)
{
    tt_read_value(loader, node, subject, &(tt_key){"look", .kind = TT_KEY_GROUP, .inner = keys}, entry);
}

const tt_unit_look *tt_load_unit_look(tt_loader *loader, const tt_yaml *node, const char *subject, bool moves)
{
    if (!node)
        return NULL;
    unit_look_entry entry = {.look.turns = moves, .shape = TT_NOT_FOUND};
    read_look(loader, node, subject, TT_KEYS(unit_keys), &entry);
    if (entry.shape != TT_NOT_FOUND)
        entry.look.shape = shapes[entry.shape];
    if (entry.sprite)
        entry.look.sprite = tt_load_sprite(loader, entry.sprite);
    return tt_arena_copy(&loader->game->arena, &entry.look, 1, sizeof entry.look);
}

tt_level_look tt_load_level_look(tt_loader *loader, const tt_yaml *node, const char *subject)
{
    level_look_entry entry = {loader->level_look, TT_NOT_FOUND};
    if (node)
        read_look(loader, node, subject, TT_KEYS(level_keys), &entry);
    if (entry.pattern != TT_NOT_FOUND)
        entry.look.pattern = patterns[entry.pattern];
    return entry.look;
}
