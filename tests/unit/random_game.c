#include "tests/unit/random_game.h"

enum { SIDE = 40, TYPES = 4, CAMP_PERIOD = 10 };

static int between(tt_random *random, int least, int most)
{
    return least + tt_random_below(random, most - least + 1);
}

/* Units spawn in the camps, which are kept clear. */
static bool is_rubble(int x, int y, void *random)
{
    return (x % CAMP_PERIOD > 5 || y % CAMP_PERIOD > 5) && between(random, 0, 5) == 0;
}

static void add_units(ttp_buffer *yaml, tt_random *random)
{
    static const char *const kinds[TYPES] = {"", ", speed: 9", ", speed: 6, blast: 2",
                                             ", blast: 1, spread: 5"};
    tt_text_add_line(yaml, "weapons:");
    for (int i = 0; i < TYPES; i++) {
        int damage = between(random, 5, 40), range = between(random, 1, 9);
        tt_text_add_line(yaml, "  w%d: {damage: %d, range: %d, reload: 0.%d%s}", i, damage, range,
                         between(random, 2, 9), kinds[i]);
    }
    tt_text_add_line(yaml, "units:");
    tt_text_add_line(yaml, "  fort: {health: 30, footprint: [3, 4], sight: 3}");
    tt_text_add_line(yaml, "  bird: {health: 30, speed: 7, flying: true, sight: 18, weapon: w1}");
    for (int i = 0; i < TYPES; i++) {
        int health = between(random, 10, 200), speed = between(random, 0, 9), radius = between(random, 1, 9);
        tt_text_add_line(yaml, "  u%d: {health: %d, speed: %d, radius: 0.%d, sight: %d, weapon: w%d}", i,
                         health, speed, radius, between(random, 0, 9), i);
    }
}

static void add_buildings(ttp_buffer *yaml, tt_random *random, int teams)
{
    for (int i = 0; i < 6; i++) {
        int x = between(random, 0, 3) * CAMP_PERIOD + between(random, 2, 3),
            y = between(random, 0, 3) * CAMP_PERIOD + 3;
        tt_text_add_line(yaml, "  - {unit: %s, team: t%d, at: [%d, %d], after: %d}", i % 3 ? "fort" : "bird",
                         i % teams, x, y, between(random, 1, 4));
    }
}

static void add_level(ttp_buffer *yaml, tt_random *random, int number, int teams)
{
    tt_text_add_line(yaml, "- name: l%d", number);
    tt_text_add_line(yaml, "  %s", between(random, 0, 2) ? "map: field.map" : "size: [40, 40]");
    tt_text_add_line(yaml, "  victory: [eliminate, {time_limit: 8}]");
    tt_text_add_line(yaml, "  spawn:");
    for (int i = 0; i < 5 * teams; i++) {
        int x = between(random, 0, 3) * CAMP_PERIOD + 3, y = between(random, 0, 3) * CAMP_PERIOD + 3;
        int after = i < 2 * teams ? 0 : between(random, 1, 5), type = between(random, 0, TYPES - 1);
        tt_text_add_line(yaml, "  - {unit: u%d, team: t%d, at: [%d, %d], after: %d, ", type, i % teams, x, y,
                         after);
        if (i % 3 == 0)
            tt_text_add(yaml, "name: n%d}", i);
        else
            tt_text_add(yaml, "count: %d, spacing: 0.5}", between(random, 1, 6));
    }
    add_buildings(yaml, random, teams);
    tt_text_add_line(yaml, "  - {unit: u0, team: neutral, at: [23, 23]}");
}

tt_match *start_random_match(tt_random *random)
{
    int teams = between(random, 2, 5);
    ttp_buffer yaml = {0}, map = draw_map(SIDE, SIDE, is_rubble, random);
    tt_text_add_line(&yaml, "name: random");
    tt_text_add_line(&yaml, "tick_rate: %d", between(random, 5, 30));
    tt_text_add_line(&yaml, "fog: %s", between(random, 0, 4) ? "true" : "false");
    tt_text_add_line(&yaml, "entity_limit: 13");
    tt_text_add_line(&yaml, "pause: {length: 0.5}");
    tt_text_add_line(&yaml, "teams: [t0");
    for (int team = 1; team < teams; team++)
        tt_text_add(&yaml, ", t%d", team);
    tt_text_add(&yaml, "]");
    if (teams > 3)
        tt_text_add_line(&yaml, "alliances: [[t0, t2]]");
    add_units(&yaml, random);
    tt_text_add_line(&yaml, "levels:");
    for (int level = between(random, 1, 2); level > 0; level--)
        add_level(&yaml, random, level, teams);

    tt_match *match = start_match(tt_text(&yaml), tt_text(&map));
    ttp_buffer_free(&yaml);
    ttp_buffer_free(&map);
    return match;
}

static ttp_unit any_handle(const ttp_scene *scene, tt_random *random)
{
    int count = ttp_scene_count(scene, TTP_ENTITIES);
    return (ttp_unit){.handle =
                          count > 0 ? ttp_scene_entity(scene, tt_random_below(random, count)).handle : 1};
}

void give_random_command(tt_match *match, tt_random *random)
{
    if (between(random, 0, 3) > 0)
        return;
    int team = tt_random_below(random, match->sim->game->team_count);
    const ttp_scene *scene = &match->viewpoints[team]->scene;
    ttp_unit listed = any_handle(scene, random);
    ttp_command command = {.units.is_all = between(random, 0, 1), .to.is_given = true, .direction.is_given = true};
    do
        command.verb = tt_names_at(tt_verb_names(), tt_random_below(random, tt_verb_names().count));
    while (tt_name_is(command.verb, "surrender") && between(random, 0, 30) > 0);
    command.units.listed.items = &listed;
    command.units.listed.count = !command.units.is_all;
    command.to.x = between(random, -TT_TILE, SIDE * TT_TILE);
    command.to.y = between(random, 0, SIDE * TT_TILE);
    command.unit = scene->game->units.items[tt_random_below(random, scene->game->units.count)].name;
    command.queue = between(random, 0, 2) == 0;
    command.target = any_handle(scene, random);
    assert_true(tt_match_submit(match, team, 0, &command, 0, &(tt_error){0}));
}
