/* The input is a map and its tilesets and templates, as parts. It is loaded alone, and then in a game. */
#include "sim/load/findings.h"
#include "sim/load/load.h"
#include "tests/fuzz/harness.h"
#include "tests/fuzz/numbers.h"
#include "tests/fuzz/play.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 2 };

static const char game_format[] = "{name: g, teams: [red, blue], units: {soldier: {health: 9, speed: 3},"
                                  " gate: {health: 9, footprint: [1, 2]}}, levels: [{name: a, map: '%s'%s}]}";

static tt_file find_part(void *context, const char *name)
{
    const ttp_files *parts = context;
    for (const ttp_file *part = parts->items; part < parts->items + parts->count; part++)
        if (strcmp(part->name, name) == 0)
            return (tt_file){(const char *)part->content.data, part->content.size, NULL};
    return (tt_file){.error = "there is no such part"};
}

static int32_t count_walls(const tt_ground *ground)
{
    int32_t walls = ground->width * ground->height;
    for (int32_t y = 0; y < ground->height; y++)
        for (int32_t word = 0; word * 64 < ground->width; word++)
            walls -= __builtin_popcountll(tt_ground_row(ground, y)[word]);
    return walls;
}

static void check_terrain(const tt_terrain *terrain)
{
    const tt_ground *ground = &terrain->ground;
    const tt_findings *findings = terrain->findings;
    assert(ground->width > 0 && ground->width <= TT_MAX_MAP_TILES);
    assert(ground->height > 0 && ground->height <= TT_MAX_MAP_TILES);
    int32_t explained = 0;
    for (int i = 0; i < findings->source_count; i++)
        explained += findings->sources[i].blocked;
    assert(!findings->is_tiled || explained == count_walls(ground));
}

static void check_problem(const tt_problem *problem)
{
    assert(strlen(problem->message) > 0 && problem->place.file);
    assert(problem->place.line >= 0 && problem->place.column >= 0);
}

static bool load_alone(ttp_files parts)
{
    tt_problems problems = {0};
    tt_game *game = tt_game_load_map((tt_file_source){find_part, &parts}, parts.items[0].name, &problems);
    bool is_loaded = game;
    assert(is_loaded == (problems.count == 0));
    for (int i = 0; i < problems.count; i++)
        check_problem(&problems.items[i]);
    tt_problems_free(&problems);
    if (game) {
        check_terrain(game->levels->terrain);
        tt_game_free(game);
    }
    return is_loaded;
}

static void load_in_game(ttp_files parts, bool chooses_walls)
{
    ttp_buffer text = {0};
    tt_text_add(&text, game_format, parts.items[0].name, chooses_walls ? ", walls: [rocks]" : "");
    ttp_files files = {tt_allocate(1 + parts.count, sizeof *files.items), 1 + parts.count};
    files.items[0] = (ttp_file){"game.yaml", ttp_buffer_bytes(&text)};
    memcpy(files.items + 1, parts.items, parts.count * sizeof *parts.items);
    tt_package *package = fuzz_load(files);
    if (package) {
        check_terrain(package->game->levels->terrain);
        if (package->game->levels->spawn_count > 0)
            fuzz_play(package, 1, STEPS);
        tt_package_free(package);
    }
    free(files.items);
    ttp_buffer_free(&text);
}

void fuzz_one(ttp_bytes input)
{
    ttp_files parts = fuzz_parts(input);
    if (parts.count > 0 && load_alone(parts))
        load_in_game(parts, input.size % 4 == 0);
    fuzz_parts_free(parts);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    return fuzz_mutate_text(data, size, most, seed);
}
