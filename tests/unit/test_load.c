#include "tests/unit/support.h"

#include "sim/load/load.h"

#include <string.h>

#define HEAD "name: g\nteams: [red, blue]\nunits: {grunt: {health: 5}}\n"
#define LEVEL(rest) HEAD "levels: [{name: l, size: [8, 8], " rest "}]\n"
#define GAME(rest) LEVEL("") rest
#define SPAWN(rest) LEVEL("spawn: [{" rest "}]")
#define UNIT(rest) "name: g\nteams: [red]\nlevels: [{name: l, size: [8, 8]}]\n" rest
#define MAPPED HEAD "levels: [{name: l, map: field.map, spawn: [{unit: grunt, team: red, at: [1.5, 0.5]}]}]\n"

static void assert_errors(const char *yaml, const char *map, const char *expected)
{
    ttp_buffer errors = {0};
    assert_null(try_game(yaml, map, &errors));
    assert_string_equal(tt_text(&errors), expected);
    ttp_buffer_free(&errors);
}

static void each_problem_names_its_place_and_cause(void **state)
{
    static const char *const cases[][2] = {
        {"", "game.yaml:1:1: the file is empty"},
        {"just words", "game.yaml:1:1: the game must be a map with keys such as \"name: ...\""},
        {"name: g\n\tfog: true", "game.yaml:2:1: a tab is not allowed here; indent with spaces"},
        {"name: [g\nfog: true", "game.yaml:2:4: did not find expected ',' or ']' while parsing a flow "
                                "sequence that starts on line 1"},
        {"name: g\nfog: caf\xe9\n",
         "game.yaml:2:9: incomplete UTF-8 octet sequence; save the file as UTF-8 text"},
        {GAME("---\nname: h"), "game.yaml:6:1: a second document starts here; remove the \"---\""},
        {GAME("fog: *mist"), "game.yaml:5:6: this alias names no anchor that ends before it"},
        {GAME("tickrate: 5"),
         "game.yaml:5:1: the game has an unknown key \"tickrate\"; did you mean \"tick_rate\"?"},
        {GAME("NAME: h"), "game.yaml:5:1: the game has \"name\" twice"},
        {GAME("fog: maybe"), "game.yaml:5:6: \"fog\" of the game must be true or false, not \"maybe\""},
        {GAME("tick_rate: 2.5"),
         "game.yaml:5:12: \"tick_rate\" of the game must be a whole number from 1 to 240, not \"2.5\""},
        {GAME("alliances: [red, blue]"), "game.yaml:5:13: an alliance must be a list, as in [[red, green]]\n"
                                         "game.yaml:5:18: an alliance must be a list, as in [[red, green]]"},
        {GAME("alliances: [[red, bleu]]"),
         "game.yaml:5:19: an alliance has team \"bleu\", which is not defined; did you mean \"blue\"?"},
        {UNIT("units: {a: {helth: 5}}"),
         "game.yaml:4:13: unit \"a\" has an unknown key \"helth\"; did you mean \"health\"?"},
        {UNIT("units: {a: {speed: 5}}"), "game.yaml:4:12: unit \"a\" needs \"health\""},
        {UNIT("units: {a: {health: 1}, A: {health: 2}}"),
         "game.yaml:4:25: unit \"A\" is already defined on line 4"},
        {UNIT("units: {a/b: {health: 1}}"), "game.yaml:4:9: \"name\" of unit \"a/b\" must be a name of 1 to "
                                            "64 bytes, with no slash or control character, not \"a/b\""},
        {UNIT("units: {a: {health: 1, weapon: rifel}}\nweapons: {rifle: {damage: 1, range: 1, reload: 1}}"),
         "game.yaml:4:32: unit \"a\" has weapon \"rifel\", which is not defined; did you mean \"rifle\"?"},
        {LEVEL("victory: [{time_limit: -5}]"),
         "game.yaml:4:57: \"time_limit\" of a rule of level \"l\" must be a "
         "number of seconds from 0.001 to 86400, not \"-5\""},
        {LEVEL("victory: [{time_limit: 1e30}]"),
         "game.yaml:4:57: \"time_limit\" of a rule of level \"l\" must be a "
         "number of seconds from 0.001 to 86400, not \"1e30\""},
        {LEVEL("victory: [time_limit]"),
         "game.yaml:4:44: \"time_limit\" needs a value, as in {time_limit: 60}"},
        {LEVEL("victory: [win]"), "game.yaml:4:44: level \"l\" has victory rule \"win\", which is not "
                                  "defined; choose from eliminate, time_limit, destroy, protect, survive, "
                                  "reach, hold, score, waves_cleared, all, any, not"},
        {LEVEL("map: field.map"), "game.yaml:4:26: level \"l\" has both \"size\" and \"map\"; keep one"},
        {HEAD "levels: [{name: l}]", "game.yaml:4:10: level \"l\" needs \"size\" or \"map\""},
        {HEAD "levels: [{name: l, size: [4097, 1]}]",
         "game.yaml:4:27: \"size\" of level \"l\" must be a whole number from 1 to 4096, not \"4097\""},
        {SPAWN("unit: grunt, team: red, at: [1,5, 2,5]"),
         "game.yaml:4:71: \"at\" of a spawn must hold two numbers, not 4"},
        {SPAWN("unit: grunt, team: red, at: [8.5, 1]"),
         "game.yaml:4:71: a \"grunt\" at [8.5, 1] would be outside the map of 8 by 8 tiles"},
        {SPAWN("unit: grunt, team: red, at: [4, 4], count: 3") "entity_limit: 2",
         "game.yaml:4:42: team \"red\" starts with more entities than the \"entity_limit\" of 2"},
        {LEVEL("walls: [rocks]"), "game.yaml:4:41: level \"l\" has \"walls\", which needs a Tiled map"},
        {SPAWN("unit: grunt, team: red, at: camp"),
         "game.yaml:4:71: \"at\" of a spawn must be [x, y], not \"camp\""},
        {HEAD "levels: [{name: l, map: a.png}]",
         "game.yaml:4:25: map \"a.png\" must end in .tmx, .tmj or .json for Tiled, or in .map for Moving AI"},
        {MAPPED, "game.yaml:4:25: map \"field.map\" cannot be read: it is not among the game's files"},
    };
    for (int i = 0; i < TT_COUNT_OF(cases); i++)
        assert_errors(cases[i][0], NULL, cases[i][1]);
}

#define ARMED(weapon) UNIT("units: {a: {health: 1}}\nweapons: {w: {range: 2, reload: 1, " weapon "}}")
#define RULE(rule)                                                                                           \
    LEVEL("spawn: [{unit: grunt, team: red, at: [1, 1], name: ada}], zones: {hill: {at: [2, 2]}, lane: "     \
          "{route: [[1, 1]]}}, victory: [" rule "]")
#define GRUNT(keys) SPAWN("unit: grunt, team: red, at: [1, 1], " keys)

static void rules_that_cannot_work_are_refused_with_the_cause(void **state)
{
    static const char *const cases[][2] = {
        {GAME("retries: 1"), "only a campaign has \"retries\""},
        {GAME("sequence: story"), "must be rotation or campaign, not \"story\""},
        {GAME("stages: {intro: -1}"),
         "\"intro\" of \"stages\" of the game must be a number of seconds from 0 to 3600"},
        {GAME("pause: {orders: drop}"), "must be queue or refuse"},
        {GAME("resources: {score: 1}"), "every team has a \"score\" already"},
        {GAME("resources: {a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1, h: 1, i: 1}"),
         "at most 8 resources, not 9"},
        {ARMED("damage: 1, heal: 1"), "has both \"damage\" and \"heal\""},
        {ARMED("blast: 1"), "weapon \"w\" needs \"damage\""},
        {ARMED("damage: 1, min_range: 2"), "\"min_range\" that is not below its \"range\""},
        {ARMED("damage: 1, bullet: 0.1"), "so it needs a \"speed\""},
        {ARMED("damage: 1, shots: 3"), "which need a \"bullet\""},
        {ARMED("damage: 1, targets: []"), "has no \"targets\""},
        {ARMED("damage: 1, targets: aire"), "did you mean \"air\"?"},
        {ARMED("damage: 1, against: {heavy: 50}"), "has armour \"heavy\", which is not defined"},
        {UNIT("resources: {gold: 0}\nunits: {a: {health: 1, cost: {glod: 5}}}"), "did you mean \"gold\"?"},
        {UNIT("units: {a: {health: 1, cost: 5}}"), "as in {gold: 50}"},
        {UNIT("units: {a: {health: 1, speed: 1, builds: a}}"), "which has no \"footprint\""},
        {UNIT("units: {a: {health: 1, wander: 3}}"), "needs a \"speed\""},
        {UNIT("units: {a: {health: 1, trains: [[a]]}}"), "must be a name or a list of names"},
        {UNIT("units: {a: {health: 1, contact: {dies: true}}}"),
         "\"contact\" of unit \"a\" needs \"damage\""},
        {RULE("{destroy: adda}"), "did you mean \"ada\"?"},
        {RULE("{reach: hil}"), "did you mean \"hill\"?"},
        {RULE("{reach: lane}"), "is a route, and this rule needs an area or a point"},
        {RULE("{hold: hill}"), "\"hold\" needs a time"},
        {RULE("{survive: 5, for: 5}"), "\"for\" goes with \"hold\", and not with \"survive\""},
        {RULE("{survive: 5, score: 5}"), "its own item"},
        {RULE("{survive: -5}"), "from 0.001 to 86400"},
        {RULE("{all: []}"), "\"all\" needs at least one rule"},
        {RULE("{not: {survive: 5, team: [red, blue]}}"), "names one \"team\""},
        {RULE("{time_limit: 5, tie_break: helth}"), "did you mean \"health\"?"},
        {RULE("&a {any: [eliminate, eliminate, eliminate]}, &b {any: [*a, *a, *a]}, {any: [*b, *b, *b, *b]}"),
         "more than 64 victory rules"},
        {LEVEL("zones: {flat: {from: [1, 1], to: [1, 5]}}"), "with an area between them"},
        {LEVEL("scroll: {speed: 1, view: 9}"), "is longer than the level"},
        {GRUNT("distance: 1"), "needs a level with \"scroll\""},
        {GRUNT("when: rush"), "\"when\" must give a parameter's value, as in {deck: rush} or deck=rush"},
        {GRUNT("when: {}"), "\"when\" must give a parameter's value"},
        {GRUNT("when: deck="), "\"deck\" of \"when\" must be a name"},
        {GRUNT("when: {deck: [a, b]}"), "\"deck\" of \"when\" must be a name"},
        {GRUNT("when: {deck: a, Deck: b}"), "is already defined"},
        {GRUNT("name: a}, {unit: grunt, team: neutral, at: [2, 2], when: deck=a"), "its team has no seats"},
        {GRUNT("seat: 0}, {unit: grunt, team: red, at: [2, 2], seat: 0, when: deck=a"),
         "list this one first"},
        {GRUNT("seat: 1"), "has a \"seat\" that its team cannot have"},
        {GRUNT("seat: 0}, {unit: grunt, team: red, at: [2, 2], seat: 0"),
         "seat 0 of team \"red\" has a unit in this level already"},
        {GRUNT("route: [[2, 2]]"), "its unit has no \"speed\""},
        {GRUNT("count: 3, every: 86400"), "more than a day"},
        {SPAWN("unit: grunt, team: red"), "a spawn needs \"at\""},
    };
    for (int i = 0; i < TT_COUNT_OF(cases); i++) {
        ttp_buffer errors = {0};
        assert_null(try_game(cases[i][0], NULL, &errors));
        if (!strstr(tt_text(&errors), cases[i][1]) || strchr(tt_text(&errors), '\n'))
            fail_msg("expected only \"%s\", got: %s", cases[i][1], tt_text(&errors));
        ttp_buffer_free(&errors);
    }
}

static void each_problem_of_a_map_names_its_place_and_cause(void **state)
{
    static const char *const cases[][2] = {
        {"height 1\nwidth 3\nmap\n.@.", "game.yaml:4:73: a \"grunt\" at [1.5, 0.5] would stand in a wall"},
        {"height 1\nwidth 3\nmap\n..#",
         "field.map:4:3: this is not a tile; use one of . G S for open ground, or of @ O T W for a wall"},
        {"height 2\nwidth 3\nmap\n...\n..", "field.map:5:1: this row has 2 tiles, but the width is 3"},
        {"height 2\nwidth 3\nmap\n...", "field.map:4:1: the map ends after 1 rows, but the height is 2"},
        {"height 1\nwidth 3\nmap\n...\n...", "field.map:5:1: the map has more rows than its height of 1"},
        {"height 5000\nwidth 3\nmap",
         "field.map:1:1: the height must be a whole number from 1 to 4096, not \"5000\""},
        {"...\n...", "field.map:1:1: a Moving AI map starts with the lines \"type octile\", \"height N\", "
                     "\"width N\" and \"map\""},
    };
    for (int i = 0; i < TT_COUNT_OF(cases); i++)
        assert_errors(MAPPED, cases[i][0], cases[i][1]);
}

static void assert_error_has(const ttp_buffer *yaml, const char *cause)
{
    ttp_buffer errors = {0};
    assert_null(try_game(tt_text(yaml), NULL, &errors));
    assert_non_null(strstr(tt_text(&errors), cause));
    ttp_buffer_free(&errors);
}

static void deep_nesting_and_multiplying_aliases_are_refused(void **state)
{
    ttp_buffer yaml = {0};
    for (int i = 0; i < 100000; i++)
        tt_text_add(&yaml, "[");
    assert_error_has(&yaml, "at most 32 deep");

    yaml.size = 0;
    tt_text_add_line(&yaml, "a0: &a0 [1, 1]");
    for (int i = 1; i < 40; i++)
        tt_text_add_line(&yaml, "a%d: &a%d [*a%d, *a%d]", i, i, i - 1, i - 1);
    assert_error_has(&yaml, "more than 2,000,000 values");
    ttp_buffer_free(&yaml);
}

static void values_are_converted_to_ticks_and_lengths(void **state)
{
    tt_package *package =
        open_game("Name: g\nteams: [Red]\ntick_rate: 50\n"
                  "weapons: {gun: {damage: 7, range: 2.5, reload: 0.001}}\n"
                  "units:\n  b: &base {health: 9, speed: 2, weapon: GUN}\n  a: {<<: *base, health: 4}\n"
                  "levels: [{name: l, size: [8, 6], spawn: [{unit: B, team: red, at: [0, 6], after: 1.5}]}]",
                  NULL);
    const tt_game *game = package->game;
    assert_true(game->weapons[0].range == 640 && game->weapons[0].reload == 1);
    assert_true(game->types[0].health == 4 && game->types[1].health == 9);
    assert_int_equal(game->types[0].speed, 2621);
    assert_ptr_equal(game->types[0].weapon, &game->weapons[0]);
    const tt_spawn *spawn = &game->levels[0].spawns[0];
    assert_true(spawn->tick == 75 && spawn->type == 1);
    assert_true(tt_is_same(spawn->at, (tt_vec){77, 6 * TT_TILE - 77}));
    tt_package_free(package);
}

static void a_wide_unit_that_overlaps_a_wall_moves_clear_of_it(void **state)
{
    tt_package *package =
        open_game("{name: g, teams: [red], units: {cart: {health: 1, radius: 1.25}}, levels: "
                  "[{name: l, map: field.map, spawn: [{unit: cart, team: red, at: [1.1, 1.5]}]}]}",
                  "height 3\nwidth 5\nmap\n@....\n@....\n@....");
    assert_true(tt_is_same(package->game->levels[0].spawns[0].at, at(2.25, 1.5)));
    tt_package_free(package);
}

static void a_map_is_read_however_it_was_saved(void **state)
{
    static const char *const maps[] = {
        "type octile\nheight 2\nwidth 3\nmap\n..T\n@.S\n",
        "\xef\xbb\xbfTYPE octile\r\n\r\nWidth  3 \r\nheight\t2\r\nMap\r\n..t\r\n\r\n@.s  \r\n\r\n",
        "height 2\rwidth 3\rmap\rG.W\rO..",
    };
    for (int i = 0; i < TT_COUNT_OF(maps); i++) {
        tt_package *package = open_game(MAPPED, maps[i]);
        assert_int_equal(package->levels[0].walls.size, 2);
        assert_memory_equal(package->levels[0].walls.data, "\4\1", 2);
        tt_package_free(package);
    }
}

#define ROUTED(points)                                                                                       \
    "{name: g, teams: [red], units: {a: {health: 1, speed: 1}}, levels: [{name: l, size: [8, 4], spawn: [\n" \
    "{unit: a, team: red, route: [[1, 1], " points "]}]}]}"

static void a_route_stays_near_the_map(void **state)
{
    static const char error[] =
        "game.yaml:2:1: a spawn has a route that leads more than 256 tiles off the map";
    tt_package_free(open_game(ROUTED("[263, 259]"), NULL));
    assert_errors(ROUTED("[265, 1], [2, 2]"), NULL, error);
    assert_errors(ROUTED("[1, 261]"), NULL, error);
}

static tt_file read_one_tile(void *context, const char *name)
{
    static const char map[] = "height 1\nwidth 1\nmap\n.\n";
    return (tt_file){map, sizeof map - 1, NULL};
}

/* Their users walk from `spawns` to `spawns + spawn_count`, which C leaves undefined for NULL. */
static void no_spawns_are_an_empty_list(void **state)
{
    tt_game *game = tt_game_load_map((tt_file_source){.read = read_one_tile}, "a.map", &(tt_problems){0});
    assert_non_null(game->levels->spawns);
    tt_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_problem_names_its_place_and_cause),
        cmocka_unit_test(rules_that_cannot_work_are_refused_with_the_cause),
        cmocka_unit_test(each_problem_of_a_map_names_its_place_and_cause),
        cmocka_unit_test(deep_nesting_and_multiplying_aliases_are_refused),
        cmocka_unit_test(values_are_converted_to_ticks_and_lengths),
        cmocka_unit_test(a_wide_unit_that_overlaps_a_wall_moves_clear_of_it),
        cmocka_unit_test(a_map_is_read_however_it_was_saved),
        cmocka_unit_test(a_route_stays_near_the_map),
        cmocka_unit_test(no_spawns_are_an_empty_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
