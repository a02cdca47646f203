#include "tests/unit/random_game.h"

#include <string.h>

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
    tt_text_add_line(yaml,
                     "  gun: {damage: 9, range: 8, reload: 0.3, speed: 15, bullet: 0.2, shots: 3, fan: 40}");
    tt_text_add_line(yaml, "  bomb: {damage: 30, range: 7, min_range: 2, reload: 1, blast: 1.5, targets: "
                           "ground, friendly_fire: true, against: {soft: 200}}");
    tt_text_add_line(yaml, "  kit: {heal: 5, range: 3, reload: 0.4}");
    tt_text_add_line(yaml, "units:");
    tt_text_add_line(yaml, "  fort: {health: 30, footprint: [3, 4], sight: 3, cost: {ore: 20}, time: 1, "
                           "accepts: ore, provides: 2, trains: [digger, medic, bird, fort]}");
    tt_text_add_line(yaml, "  lode: {health: 25, footprint: [1, 1], yields: ore}");
    tt_text_add_line(yaml,
                     "  digger: {health: 40, speed: 9, supply: 1, cost: {ore: 5}, time: 0.5, builds: [fort, "
                     "lode], gather: {resources: ore, load: 7, time: 0.2}, vital: false, armour: soft}");
    tt_text_add_line(yaml, "  medic: {health: 40, speed: 5, weapon: kit, regeneration: 1.5, wander: 4, "
                           "lifetime: 6, drops: {unit: lode}}");
    tt_text_add_line(yaml, "  hero: {health: 50, speed: 8, weapon: gun, score: 5, contact: {damage: 15}}");
    tt_text_add_line(
        yaml, "  raider: {health: 9, speed: 6, weapon: bomb, score: 1, drops: {unit: gift, chance: 70}}");
    tt_text_add_line(
        yaml,
        "  gift: {health: 1, pickup: {heal: 9, lives: 1, shield: 1, weapon: w2, duration: 1, score: 2}}");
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

static void add_trades(ttp_buffer *yaml, tt_random *random, int teams)
{
    for (int team = 0; team < teams; team++) {
        int x = between(random, 0, 3) * CAMP_PERIOD + 3, y = between(random, 0, 3) * CAMP_PERIOD + 3;
        tt_text_add_line(yaml, "  - {unit: digger, team: t%d, at: [%d, %d], count: 2, after: 0.1}", team, x,
                         y);
        tt_text_add_line(yaml, "  - {unit: lode, team: neutral, at: [%d, %d], after: 0.2}", x + 2, y + 2);
        tt_text_add_line(
            yaml, "  - {unit: hero, team: t%d, at: [%d, %d], seat: 0, lives: 2, respawn: 1, shield: 0.5}",
            team, y, x);
        tt_text_add_line(
            yaml, "  - {unit: raider, team: t%d, route: [[%d, %d], [23, 23]], count: 3, every: 1, then: %s}",
            team, x, y, team % 2 ? "leave" : "loop");
    }
}

static void add_level(ttp_buffer *yaml, tt_random *random, int number, int teams)
{
    tt_text_add_line(yaml, "- name: l%d", number);
    tt_text_add_line(yaml, "  %s", between(random, 0, 2) ? "map: field.map" : "size: [40, 40]");
    if (between(random, 0, 3) == 0)
        tt_text_add_line(yaml, "  scroll: {speed: 2, view: 30, direction: %s}", number % 2 ? "up" : "right");
    tt_text_add_line(yaml, "  zones: {hill: {from: [15, 15], to: [26, 26]}}");
    tt_text_add_line(yaml, "  victory: [eliminate, {all: [{hold: hill, for: 3}, {not: {destroy: n3}}]}, "
                           "{time_limit: 8, tie_break: [score, health]}]");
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
    add_trades(yaml, random, teams);
    tt_text_add_line(yaml, "  - {unit: u0, team: neutral, at: [23, 23]}");
}

tt_match *start_random_match(tt_random *random)
{
    return start_random_scripted_match(random, "", NULL);
}

tt_match *start_random_scripted_match(tt_random *random, const char *settings, const char *rules)
{
    int teams = between(random, 2, 5);
    ttp_buffer yaml = {0}, map = draw_map(SIDE, SIDE, is_rubble, random);
    tt_text_add_line(&yaml, "name: random");
    tt_text_add_line(&yaml, "tick_rate: %d", between(random, 5, 30));
    tt_text_add_line(&yaml, "fog: %s", between(random, 0, 4) ? "true" : "false");
    tt_text_add_line(&yaml, "entity_limit: 17");
    tt_text_add_line(&yaml, "pause: {length: 0.5}");
    tt_text_add_line(&yaml, "stages: {lobby: 0.3, intro: 0.2, outro: 0.2, scores: 0.3}");
    tt_text_add_line(&yaml, "resources: {ore: 60}");
    tt_text_add_line(&yaml, "supply: {base: 3}");
    tt_text_add_line(&yaml, "%s", between(random, 0, 1) ? "sequence: rotation" : "sequence: campaign");
    tt_text_add_line(&yaml, "teams: [t0");
    for (int team = 1; team < teams; team++)
        tt_text_add(&yaml, ", t%d", team);
    tt_text_add(&yaml, "]");
    if (teams > 3)
        tt_text_add_line(&yaml, "alliances: [[t0, t2]]");
    if (rules)
        tt_text_add_line(&yaml, "scripts: rules.lua");
    add_units(&yaml, random);
    ttp_buffer_add(&yaml, settings, strlen(settings));
    tt_text_add_line(&yaml, "levels:");
    for (int level = between(random, 1, 2); level > 0; level--)
        add_level(&yaml, random, level, teams);

    tt_match *match = rules ? start_scripted(tt_text(&yaml), tt_text(&map), rules)
                            : start_match(tt_text(&yaml), tt_text(&map));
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
    int team = tt_random_below(random, match->sim->game->team_count);
    const ttp_scene *scene = &match->viewpoints[team]->scene;
    ttp_unit listed = any_handle(scene, random);
    ttp_command command = {
        .units.is_all = between(random, 0, 1), .to.is_given = true, .direction.is_given = true};
    do
        command.verb = tt_names_at(tt_verb_names(), tt_random_below(random, tt_verb_names().count));
    while ((tt_name_is(command.verb, "surrender") || tt_name_is(command.verb, "forfeit")) &&
           between(random, 0, 120) > 0);
    command.units.listed.items = &listed;
    command.units.listed.count = !command.units.is_all;
    command.to.x = between(random, -TT_TILE, SIDE * TT_TILE);
    command.to.y = between(random, 0, SIDE * TT_TILE);
    command.unit = scene->game->units.items[tt_random_below(random, scene->game->units.count)].name;
    command.direction.x = between(random, -TT_TILE, TT_TILE);
    command.direction.y = between(random, -TT_TILE, TT_TILE);
    command.queue = between(random, 0, 2) == 0;
    command.target = any_handle(scene, random);
    assert_true(tt_match_submit(match, team, 0, &command, 0, &(tt_error){0}));
}
