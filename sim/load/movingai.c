#include "sim/load/movingai.h"

#include "sim/load/decimal.h"
#include "sim/load/lines.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    tt_text_line line;
    tt_place place;
    tt_problems *problems;
} lines;

static bool next_line(lines *in)
{
    bool has_line = tt_lines_next(&in->line);
    in->place = (tt_place){in->place.file, in->line.number, in->line.column};
    return has_line;
}

static bool read_side(const lines *in, const char *key, const char *text, int32_t *side)
{
    tt_decimal value;
    if (tt_decimal_parse(text, &value) && value % TT_ONE == 0 && value > 0 &&
        value <= TT_MAX_MAP_TILES * TT_ONE) {
        *side = (int32_t)(value / TT_ONE);
        return true;
    }
    tt_problem_at(in->problems, in->place, "the %s must be a whole number from 1 to %d, not \"%s\"", key,
                  TT_MAX_MAP_TILES, text);
    return false;
}

static bool read_header(lines *in, tt_vec *size)
{
    while (next_line(in)) {
        char key[40];
        snprintf(key, sizeof key, "%.*s", in->line.length, in->line.start);
        char *gap = key + strcspn(key, " \t"), *value = gap + strspn(gap, " \t");
        *gap = '\0';
        if (tt_name_is(key, "map") && size->x > 0 && size->y > 0)
            return true;
        bool is_width = tt_name_is(key, "width");
        if (is_width || tt_name_is(key, "height")) {
            if (!read_side(in, key, value, is_width ? &size->x : &size->y))
                return false;
        } else if (!tt_name_is(key, "type")) {
            break;
        }
    }
    tt_problem_at(
        in->problems, in->place,
        "a Moving AI map starts with the lines \"type octile\", \"height N\", \"width N\" and \"map\"");
    return false;
}

static bool read_row(const lines *in, tt_ground *ground, int32_t y)
{
    for (int32_t x = 0; x < tt_min(in->line.length, ground->width); x++) {
        char letter = in->line.start[x];
        if (letter == '.' || (letter && strchr("GSgs", letter)))
            continue;
        if (letter != '@' && !(letter && strchr("OTWotw", letter))) {
            tt_problem_at(in->problems, (tt_place){in->place.file, in->place.line, in->place.column + x},
                          "this is not a tile; use one of . G S for open ground, or of @ O T W for a wall");
            return false;
        }
        tt_ground_block(ground, x, y);
    }
    if (in->line.length != ground->width)
        tt_problem_at(in->problems, in->place, "this row has %d tiles, but the width is %d", in->line.length,
                      ground->width);
    return in->line.length == ground->width;
}

bool tt_movingai_parse(tt_arena *arena, tt_problems *problems, const char *name, tt_file file,
                       tt_ground *ground)
{
    lines in = {tt_lines_begin(file.bytes, file.size), {.file = name}, problems};
    tt_vec size = {0};
    if (!read_header(&in, &size))
        return false;
    *ground = tt_ground_create(arena, size.x, size.y);
    for (int32_t y = 0; y < size.y; y++) {
        if (!next_line(&in)) {
            tt_problem_at(problems, in.place, "the map ends after %d rows, but the height is %d", y, size.y);
            return false;
        }
        if (!read_row(&in, ground, y))
            return false;
    }
    if (!next_line(&in))
        return true;
    tt_problem_at(problems, in.place, "the map has more rows than its height of %d", size.y);
    return false;
}
