#include "server/cli/scenario.h"

#include "server/util/files.h"
#include "sim/load/lines.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 96 << 20, NUMBERS = 5 };

static tt_vec centre_of(double x, double y)
{
    return tt_square_centre((tt_vec){(int32_t)x, (int32_t)y}, 1);
}

/* A line ends in start x and y, goal x and y, and the length. The map's name before them may hold spaces. */
static bool read_problem(tt_text_line line, tt_path_problem *problem)
{
    char text[1024];
    double numbers[NUMBERS];
    snprintf(text, sizeof text, "%.*s", line.length, line.start);
    for (int i = NUMBERS, end = (int)strlen(text); i-- > 0;) {
        int start = end;
        while (start > 0 && !strchr(" \t", text[start - 1]))
            start--;
        char *after;
        numbers[i] = strtod(text + start, &after);
        if (start == end || after != text + end || !(numbers[i] >= 0) ||
            (i < NUMBERS - 1 && numbers[i] >= TT_MAX_MAP_TILES))
            return false;
        for (end = start; end > 0 && strchr(" \t", text[end - 1]);)
            end--;
    }
    *problem =
        (tt_path_problem){centre_of(numbers[0], numbers[1]), centre_of(numbers[2], numbers[3]), numbers[4]};
    return true;
}

static void read_problems(tt_scenario *scenario, const char *path, const ttp_buffer *content,
                          ttp_buffer *errors)
{
    tt_text_line line = tt_lines_begin((const char *)content->data, content->size);
    for (bool is_first = true; tt_lines_next(&line) && errors->size == 0; is_first = false) {
        tt_path_problem problem;
        if (read_problem(line, &problem))
            TT_APPEND(scenario->problems, problem);
        else if (!is_first) /* the first line gives the version */
            tt_text_add_line(errors,
                             "%s:%d:%d: a problem ends in start x and y, goal x and y, and its length", path,
                             line.number, line.column);
    }
    if (errors->size == 0 && scenario->problems.count == 0)
        tt_text_add_line(errors, "%s: it holds no path problem", path);
}

bool tt_scenario_load(tt_scenario *scenario, const char *map_path, const char *path, ttp_buffer *errors)
{
    ttp_buffer content = {0};
    tt_error error;
    *scenario = (tt_scenario){.map_path = map_path};
    if (!tt_read_file(map_path, MAX_FILE_BYTES, &scenario->map, &error))
        tt_text_add_line(errors, "%s: %s", map_path, error.text);
    else if (!tt_read_file(path, MAX_FILE_BYTES, &content, &error))
        tt_text_add_line(errors, "%s: %s", path, error.text);
    else
        read_problems(scenario, path, &content, errors);
    ttp_buffer_free(&content);
    return errors->size == 0;
}

void tt_scenario_free(tt_scenario *scenario)
{
    ttp_buffer_free(&scenario->map);
    free(scenario->problems.items);
}

tt_package *tt_scenario_game(const tt_scenario *scenario, int first, int levels, int starts_each,
                             ttp_buffer *errors)
{
    const char *slash = strrchr(scenario->map_path, '/'), *name = slash ? slash + 1 : scenario->map_path;
    json_t *map = tt_json_text(name);
    char *quoted = json_dumps(map, JSON_ENCODE_ANY);
    ttp_buffer yaml = {0};
    tt_text_add_line(
        &yaml, "{name: paths, teams: [red], fog: true, units: {walker: {health: 1, speed: 3}}, levels: [");
    for (int level = 0, next = first; level < levels; level++) {
        tt_text_add_line(&yaml, "{name: l%d, map: %s, spawn: [", level, quoted);
        for (int i = 0; i < starts_each; i++) {
            tt_vec start = scenario->problems.items[next++ % scenario->problems.count].start;
            tt_text_add(&yaml, "{unit: walker, team: red, at: [%d.5, %d.5]},", tt_tile_of(start.x),
                        tt_tile_of(start.y));
        }
        tt_text_add(&yaml, "]},");
    }
    tt_text_add(&yaml, "]}");
    ttp_file files[] = {{"(the scenario)", ttp_buffer_bytes(&yaml)},
                        {json_string_value(map), ttp_buffer_bytes(&scenario->map)}};
    tt_package *package = tt_package_from_files((ttp_files){files, TT_COUNT_OF(files)}, errors);
    ttp_buffer_free(&yaml);
    free(quoted);
    json_decref(map);
    return package;
}
