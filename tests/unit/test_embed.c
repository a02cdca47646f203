/* The public header, as a program outside the project would use it. */
#include "server/util/files.h"
#include "tests/unit/embedding.h"

#include <string.h>

enum { TILE = TRUETICK_TILE };

#define GAME(settings)                                                                                       \
    FIELD(                                                                                                   \
        "teams: [{name: red, max_seats: 2}, blue]\nfog: true\nsteering: true\nresources: {gold: 7}\n"        \
        "fields:\n"                                                                                          \
        "  entity: {dash_at: {type: tick, seen_by: all}, lives: {type: whole, seen_by: all, default: 3}}\n"  \
        "  team: {hero: {type: entity, seen_by: all}}\n"                                                     \
        "  level: {king: {type: team, seen_by: all}, open: {type: flag, seen_by: all}}\n"                    \
        "commands:\n"                                                                                        \
        "  dash: {units: scout, ready_at: dash_at, args: {way: direction, tiles: {type: number, max: "       \
        "2.5}}}\n"                                                                                           \
        "  mark: {args: {foe: entity, with: {type: unit_type, optional: true}}}\n" settings)                 \
    "  - {unit: scout, team: red, at: [10, 10], name: ada}\n"                                                \
    "  - {unit: soldier, team: red, at: [10, 14], name: bob}\n"                                              \
    "  - {unit: hut, team: red, at: [4.5, 4.5], name: home, when: {deck: homely}}\n"                         \
    "  - {unit: scout, team: blue, at: [18, 10], name: near}\n"                                              \
    "  - {unit: scout, team: blue, at: [60, 60], name: far}\n"                                               \
    "  victory: [eliminate]\n"                                                                               \
    "- {name: yard, size: [8, 9], spawn: [{unit: scout, team: red, at: [2, 2]}]}\n"

typedef struct {
    truetick_game *game;
    truetick_match *match;
} fixture;

static ttp_file file_with(const char *name, const char *text)
{
    return (ttp_file){name, {(const uint8_t *)text, strlen(text)}};
}

/* `rules` may be NULL. */
static truetick_match *begin(void **state, const char *rules, truetick_setup setup)
{
    fixture *self = *state;
    ttp_file files[] = {file_with("game.yaml", rules ? GAME("scripts: rules.lua\n") : GAME("")),
                        file_with("rules.lua", rules ? rules : "")};
    self->game = load_embedded((ttp_files){files, 2});
    return self->match = create_embedded(self->game, setup);
}

static truetick_match *begin_with(void **state, const char *rules, truetick_controller controller)
{
    return begin(state, rules, (truetick_setup){.controllers = &controller, 1});
}

static int finish(void **state)
{
    fixture *self = *state;
    truetick_free_match(self->match);
    truetick_free_game(self->game);
    *self = (fixture){0};
    return 0;
}

static void assert_says(const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        fail_msg("\"%s\" lacks \"%s\"", text ? text : "NULL", part);
}

#define ASSERT_FAILS(call, part) (assert_false(call), assert_says(truetick_why(match), part))
#define COMMAND(...) (&(truetick_command){.team = "red", __VA_ARGS__})
#define ARGS(...)                                                                                            \
    .arguments = (truetick_argument[]){__VA_ARGS__},                                                         \
    .argument_count = TT_COUNT_OF(((truetick_argument[]){__VA_ARGS__}))
#define DASH(tiles)                                                                                          \
    COMMAND(.verb = "dash", .all_units = true, ARGS({"way", truetick_place(0, -9)}, {"tiles", tiles}))

static int32_t number_of(truetick_match *match, const char *name, const char *field)
{
    truetick_value value = truetick_get(match, truetick_find(match, name), field);
    assert_int_equal(value.kind, TRUETICK_NUMBER);
    return value.number;
}

typedef struct {
    ttp_files files; /* first, for read_from_list() */
    ttp_buffer notes;
} notebook;

static void note_problem(void *context, const truetick_problem *problem)
{
    ttp_buffer *notes = &((notebook *)context)->notes;
    tt_text_add_line(notes, "%s:%d:%d: %s", problem->file, problem->line, problem->column, problem->message);
}

static void problems_come_with_their_places(void **state)
{
    ttp_file file = file_with(
        "a.yaml", "name: a\nteams: [red]\nunits:\n  ant: {helth: 1}\nlevels: [{name: b, map: b.map}]");
    notebook context = {.files = {&file, 1}};
    assert_null(truetick_load(&(truetick_loader){read_from_list, note_problem, &context}, "a.yaml"));
    assert_says(tt_text(&context.notes), "a.yaml:4:9: ");
    assert_says(tt_text(&context.notes), "did you mean \"health\"?");
    assert_says(tt_text(&context.notes), "it is not on the list");
    assert_null(truetick_load(&(truetick_loader){read_from_list, NULL, &context}, NULL));
    ttp_buffer_free(&context.notes);
}

static void do_nothing(truetick_match *match, void *context)
{
}

static const char *decline(truetick_match *match, const truetick_command *given, void *context)
{
    return "not today";
}

static void a_setup_that_does_not_fit_is_refused(void **state)
{
#define SEAT(...)                                                                                            \
    {                                                                                                        \
        .seats = &(truetick_seat){__VA_ARGS__}, 1                                                            \
    }
#define CONTROLLER(...)                                                                                      \
    {                                                                                                        \
        .controllers = &(truetick_controller){__VA_ARGS__}, 1                                                \
    }
    const struct {
        truetick_setup setup;
        const char *error;
    } cases[] = {
        {{.level = "feild"}, "did you mean \"field\"?"},
        {SEAT(.team = "neutral"), "there is no team \"neutral\""},
        {SEAT(.team = NULL), "there is no team"},
        {SEAT("red", "[1]"), "must be a JSON object"},
        {SEAT("red", "{\"a\": "), "must be a JSON object"},
        {SEAT("red", "{a: 1}"), "line 1, column 2: this is not valid JSON: a key in double quotes"},
        {SEAT("red", "{\"a\": 1, \"a\": 2}"), "not there twice"},
        {SEAT("red", "{} {}"), "the end was expected"},
        {SEAT("red", "{\"a\": [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[["), "nests less deep"},
        {{.seats = (truetick_seat[]){{.team = "blue"}, {.team = "blue"}}, 2}, "has room for 1 seat,"},
        {CONTROLLER(.after = "movment", do_nothing), "did you mean \"movement\"?"},
        {CONTROLLER(.tick = do_nothing), "either \"before\" or \"after\""},
        {CONTROLLER("vision", "vision", .tick = do_nothing), "either \"before\" or \"after\""},
        {CONTROLLER(.command = "move", decline), "choose from dash, mark"},
    };
    begin(state, NULL, (truetick_setup){0});
    for (int i = 0; i < TT_COUNT_OF(cases); i++) {
        truetick_error error;
        assert_null(truetick_create(((fixture *)*state)->game, &cases[i].setup, &error));
        assert_null(truetick_create(((fixture *)*state)->game, &cases[i].setup, NULL));
        assert_says(error.text, cases[i].error);
    }
}

static void seats_bring_their_parameters(void **state)
{
    truetick_seat seats[] = {
        {.team = "red"},
        {"red", "{\"deck\":[\"homely\"],\"n\":3,\"t\":\"3\",\"f\":2.5,\"m\":{\"on\":false},\"z\":null}"}};
    truetick_match *match =
        begin(state,
              "local p = level.teams[1].seats[2].parameters\n"
              "print(p.deck[1], math.type(p.n), type(p.t), p.f * 2, p.m.on == false, p.z)\nprint 'two'",
              (truetick_setup){.seats = seats, 2});
    assert_string_equal(truetick_status_of(match).printed, "homely integer string 5.0 true nil\ntwo\n");
    assert_int_equal(truetick_get_team(match, "red", "seats").number, 2);
    assert_int_equal(truetick_get_team(match, "blue", "seats").number, 1);
    assert_true(truetick_find(match, "home"));
    truetick_step(match);
    assert_string_equal(truetick_status_of(match).printed, "");
}

static void parameters_are_json_as_the_server_reads_it(void **state)
{
    truetick_seat seat = {"red", "{\"n\": [2.0, 1.5e1, -0.0, 2.0000001, 1234567890123456789, 1e30, [], {}],"
                                 " \"face\": \"\\ud83d\\ude00\", \"<<\": {\"deck\": \"homely\"}}"};
    truetick_match *match = begin(state,
                                  "local p = level.teams[1].seats[1].parameters\n"
                                  "print(table.concat(p.n, ' ', 1, 6), #p.n, p.face, p['<<'].deck)",
                                  (truetick_setup){.seats = &seat, 1});
    assert_string_equal(truetick_status_of(match).printed,
                        "2 15 0 2.0000001 1234567890123456789 1e+30 8 \xf0\x9f\x98\x80 homely\n");
    assert_false(truetick_find(match, "home"));
}

static void malformed_commands_are_refused_at_once(void **state)
{
    truetick_match *match = begin(state, NULL, (truetick_setup){0});
    truetick_entity many[2000] = {0};
    const struct {
        const truetick_command *command;
        const char *error;
    } cases[] = {
        {&(truetick_command){0}, "there is no team"},
        {&(truetick_command){"neutral", .verb = "surrender"}, "there is no team \"neutral\""},
        {COMMAND(.verb = NULL), "there is no command"},
        {COMMAND(.verb = "dahs"), "did you mean \"dash\"?"},
        {COMMAND(.verb = "pause", .seat = 1), "has no seat 1"},
        {COMMAND(.verb = "pause", .seat = -1), "has no seat -1"},
        {COMMAND(.verb = "move", .unit_count = 3), "needs \"units\""},
        {COMMAND(.verb = "move", .units = many, -1), "needs \"units\""},
        {COMMAND(.verb = "move", .units = many, TT_COUNT_OF(many)), "too many units"},
        {COMMAND(.verb = "attack", .all_units = true), "needs a \"target\""},
        {COMMAND(.verb = "train", .all_units = true, .unit_type = "scuot"), "did you mean \"scout\"?"},
        {DASH(truetick_number(3 * TILE)), "\"tiles\" must be a number from 0 to 2.5"},
        {DASH(truetick_name("far")), "\"tiles\" must be a number"},
        {DASH({0}), "needs \"tiles\""},
        {COMMAND(.verb = "mark", ARGS({"foe", truetick_number(1)})), "\"foe\" must be an entity"},
        {COMMAND(.verb = "mark", ARGS({NULL, truetick_number(1)})), "there is no argument"},
        {COMMAND(.verb = "mark", ARGS({"with", truetick_name(NULL)})), "there is no with"},
        {COMMAND(.verb = "mark", ARGS({"foe", truetick_handle(1)}, {"FOE", truetick_handle(1)})),
         "given twice"},
    };
    for (int i = 0; i < TT_COUNT_OF(cases); i++)
        ASSERT_FAILS(truetick_submit(match, cases[i].command) != -1, cases[i].error);
    assert_int_equal(truetick_submit(match, DASH(truetick_number(TILE))), 0);
}

static void each_command_gets_its_verdict(void **state)
{
    truetick_match *match = begin(state, NULL, (truetick_setup){0});
    truetick_entity ada = truetick_find(match, "ada"), far = truetick_find(match, "far");
    truetick_submit(match, COMMAND(.verb = "attack", .all_units = true, .target = far));
    truetick_submit(match, COMMAND(.verb = "move", .units = &ada, 1, .to = {10 * TILE, 0}));
    truetick_submit(match, COMMAND(.verb = "move", .units = &ada, 1, .to = {INT32_MIN, INT32_MAX}));
    assert_int_equal(truetick_submit(match, COMMAND(.verb = "stop", .units = &far, 1)), 3);
    assert_true(truetick_step(match));
    assert_string_equal(truetick_refusal(match, 0), "no such unit");
    assert_null(truetick_refusal(match, 1));
    assert_string_equal(truetick_refusal(match, 2), "the point is outside the map");
    assert_string_equal(truetick_refusal(match, 3), "no such unit");
    assert_says(truetick_refusal(match, 4), "no such command");
    assert_string_equal(truetick_get(match, ada, "order").name, "move");
    assert_int_equal(number_of(match, "ada", "y"), 10 * TILE - 5 * TILE / 20);
}

static void the_chain_can_be_walked(void **state)
{
    truetick_match *match = begin(state, NULL, (truetick_setup){0});
    truetick_entity near = truetick_find(match, "near"), far = truetick_find(match, "blue/scout/2");
    assert_string_equal(truetick_team(match, 1), "blue");
    assert_string_equal(truetick_team(match, 2), "neutral");
    assert_true(!truetick_team(match, 3) && !truetick_team(match, -1));
    assert_string_equal(truetick_opponent(match, "RED", 0), "blue");
    assert_true(!truetick_opponent(match, "red", 1) && !truetick_opponent(match, "neutral", 0));
    assert_int_equal(truetick_next(match, "blue", 0), near);
    assert_int_equal(truetick_next(match, "blue", near), far);
    assert_int_equal(truetick_next(match, "blue", far), 0);
    assert_int_equal(truetick_next(match, "red", truetick_find(match, "bob")), 0);
    assert_int_equal(truetick_next(match, NULL, truetick_find(match, "bob")), near);
    assert_true(truetick_sees(match, "red", near) && !truetick_sees(match, "red", far));
    assert_string_equal(truetick_get(match, far, "name").name, "far");
    assert_int_equal(number_of(match, "bob", "max_health"), 100);
    assert_int_equal(number_of(match, "bob", "lives"), 3);
    assert_int_equal(truetick_get_team(match, "blue", "gold").number, 7);
    assert_int_equal(truetick_get_level(match, "width").number, 64 * TILE);
    assert_int_equal(truetick_get_level(match, "king").kind, TRUETICK_NAME);
    ASSERT_FAILS(truetick_get(match, far, "helth").kind, "did you mean \"health\"?");
    ASSERT_FAILS(truetick_get(match, far, "gait").kind, "an entity has no field \"gait\"");
    ASSERT_FAILS(truetick_get_team(match, "rde", "gold").kind, "did you mean \"red\"?");
    ASSERT_FAILS(truetick_next(match, "green", 0), "there is no team");
    ASSERT_FAILS(truetick_kill(match, far), "only a controller");
}

static void kill_ada(truetick_match *match, void *context)
{
    truetick_kill(match, truetick_find(match, "ada"));
}

static void a_kept_handle_never_means_another_entity(void **state)
{
    truetick_match *match = begin_with(state, NULL, (truetick_controller){.after = "roster", kill_ada});
    truetick_entity ada = truetick_find(match, "ada"), bob = truetick_find(match, "bob");
    truetick_event event;
    truetick_step(match);
    assert_true(truetick_event_at(match, 0, &event) && event.entity == ada && event.at.x == 10 * TILE);
    assert_string_equal(event.kind, "death");
    assert_false(truetick_event_at(match, 1, &event) || truetick_is_alive(match, ada));
    assert_string_equal(truetick_get(match, ada, "name").name, "ada");
    truetick_submit(match, COMMAND(.verb = "surrender"));
    truetick_step(match);
    ASSERT_FAILS(truetick_get(match, ada, "name").kind, "no such entity");
    assert_string_equal(truetick_get(match, bob, "name").name, "bob");
    assert_string_equal(truetick_status_of(match).reason, "surrender");
    assert_string_equal(truetick_get_team(match, "blue", "standing").name, "won");
    while (truetick_status_of(match).level_run == 1)
        assert_true(truetick_step(match));
    assert_string_equal(truetick_status_of(match).level, "yard");
    assert_true(truetick_find(match, "red/scout/1") && !truetick_is_alive(match, ada));
}

static void a_scripts_error_can_be_read(void **state)
{
    truetick_match *match =
        begin(state, "local function fail()\nerror('oh')\nend\non.tick(function() fail() end)",
              (truetick_setup){0});
    assert_null(truetick_status_of(match).error.message);
    while (truetick_step(match))
        continue;
    truetick_status status = truetick_status_of(match);
    assert_string_equal(truetick_why(match), "the match is over");
    assert_string_equal(status.stage, "over");
    assert_string_equal(status.outcome, "aborted");
    assert_string_equal(status.error.file, "rules.lua");
    assert_true(status.error.line == 2 && status.tick == 1);
    assert_says(status.error.message, "oh");
    assert_says(status.traceback, "in function 'fail'\nrules.lua:4");
    truetick_submit(match, COMMAND(.verb = "pause"));
    truetick_step(match);
    assert_string_equal(truetick_refusal(match, 0), "the level is over");
}

typedef struct {
    ttp_buffer *log;
    const char *name;
} diarist;

static void write_diary(truetick_match *match, void *context)
{
    const diarist *self = context;
    ASSERT_FAILS(truetick_step(match), "cannot step");
    tt_text_add(self->log, "%s%d:%d ", self->name, truetick_status_of(match).tick,
                number_of(match, "ada", "x"));
}

static void controllers_run_at_their_places_and_only_in_play(void **state)
{
    ttp_buffer log = {0};
    truetick_controller controllers[] = {
        {.before = "separation", .tick = write_diary, .context = &(diarist){&log, "d"}},
        {.after = "movement", write_diary, .context = &(diarist){&log, "b"}},
        {.after = "movement", write_diary, .context = &(diarist){&log, "c"}},
        {.before = "movement", .tick = write_diary, write_diary, .context = &(diarist){&log, "a"}}};
    truetick_match *match = begin(state, NULL, (truetick_setup){.controllers = controllers, 4});
    truetick_submit(match, COMMAND(.verb = "move", .all_units = true, .to = {40 * TILE, 12 * TILE}));
    truetick_submit(match, COMMAND(.verb = "pause"));
    truetick_step(match);
    truetick_step(match);
    assert_string_equal(truetick_status_of(match).stage, "pause");
    assert_string_equal(tt_text(&log), "a0:2560 a1:2560 b1:2624 c1:2624 d1:2624 ");
    ttp_buffer_free(&log);
}

static void the_manual_lists_the_built_in_controllers_in_order(void **state)
{
    ttp_buffer page = {0};
    assert_true(tt_read_file("docs/embedding.md", INT32_MAX, &page, &(tt_error){0}));
    ttp_buffer_add(&page, "", 1);
    const char *rest = strstr(tt_text(&page), "| who is there");
    for (int i = 0; truetick_built_in_controller(i); i++) {
        assert_says(rest, truetick_built_in_controller(i));
        rest = strstr(rest, truetick_built_in_controller(i));
    }
    assert_memory_equal(rest, "victory` |\n\n", 12);
    assert_null(truetick_built_in_controller(-1));
    ttp_buffer_free(&page);
}

static void do_all_deeds(truetick_match *match, void *context)
{
    truetick_entity hero = truetick_spawn(match, "red", "archer", (truetick_point){30 * TILE, 30 * TILE}),
                    hut = truetick_spawn(match, "red", "hut", (truetick_point){0}),
                    ada = truetick_find(match, "ada"), bob = truetick_find(match, "bob");
    assert_int_equal(truetick_next(match, "red", bob), hero);
    assert_true(truetick_order(match, COMMAND(.verb = "hold", .units = &hero, 1)) &&
                truetick_set(match, hero, "seat", truetick_number(1)) &&
                truetick_set(match, bob, "health", truetick_number(50)) && truetick_heal(match, bob, 5) &&
                truetick_damage(match, ada, 15, "blue") &&
                truetick_move(match, ada, (truetick_point){TILE, 9 * TILE}) &&
                truetick_push(match, ada, (truetick_point){TILE, 0}) &&
                truetick_remove(match, truetick_find(match, "far")) &&
                truetick_set_team(match, "red", "hero", truetick_handle(hero)) &&
                truetick_set_team(match, "red", "gold", truetick_number(90)) &&
                truetick_set_team(match, "red", "score", truetick_number(-4)) &&
                truetick_set_level(match, "king", truetick_name("blue")) &&
                truetick_decide(match, "win", "red"));
    ASSERT_FAILS(truetick_set(match, ada, "seat", truetick_number(1)),
                 "seat 0 of team \"red\" has a unit already");
    ASSERT_FAILS(truetick_set(match, ada, "seat", truetick_number(9)), "team \"red\" has no seat 8");
    ASSERT_FAILS(truetick_set(match, ada, "x", truetick_number(1)), "\"x\" cannot be set");
    ASSERT_FAILS(truetick_set_team(match, "red", "gold", truetick_number(-1)), "from 0 to");
    ASSERT_FAILS(truetick_set_level(match, "open", truetick_number(1)), "must be true or false");
    ASSERT_FAILS(truetick_set_level(match, "king", truetick_name("green")), "choose from red, blue");
    ASSERT_FAILS(truetick_order(match, COMMAND(.verb = "surrender")), "no order for units");
    ASSERT_FAILS(truetick_order(match, COMMAND(.verb = "move", .units = &hut, 1)), "none of the units can");
    ASSERT_FAILS(truetick_push(match, hut, (truetick_point){1, 1}), "a building cannot be moved");
    ASSERT_FAILS(truetick_spawn(match, "red", "hut", (truetick_point){INT32_MAX, 0}), "no room");
    ASSERT_FAILS(truetick_damage(match, ada, -1, NULL), "0 or more");
    ASSERT_FAILS(truetick_decide(match, "aborted", NULL), "the outcome must be");
}

static void a_controllers_deeds_take_effect(void **state)
{
    truetick_match *match =
        begin_with(state, NULL, (truetick_controller){.before = "damage", .tick = do_all_deeds});
    truetick_step(match);
    assert_int_equal(truetick_get_team(match, "red", "hero").entity, truetick_find(match, "red/archer/1"));
    assert_string_equal(truetick_get(match, truetick_find(match, "red/archer/1"), "order").name, "hold");
    assert_int_equal(number_of(match, "red/archer/1", "seat"), 1);
    assert_int_equal(number_of(match, "bob", "health"), 55);
    assert_int_equal(number_of(match, "ada", "health"), 25);
    assert_int_equal(number_of(match, "ada", "x"), 2 * TILE);
    assert_int_equal(truetick_get_team(match, "blue", "living").number, 1);
    assert_int_equal(truetick_get_team(match, "red", "gold").number, 90);
    assert_int_equal(truetick_get_team(match, "red", "score").number, -4);
    assert_string_equal(truetick_get_level(match, "king").name, "blue");
    assert_string_equal(truetick_get_team(match, "red", "standing").name, "won");
}

static void try_to_kill(truetick_match *match, void *context)
{
    *(int *)context = truetick_kill(match, truetick_find(match, "ada")) +
                      truetick_remove(match, truetick_find(match, "bob")) +
                      truetick_set(match, truetick_find(match, "far"), "health", truetick_number(0));
}

static void entities_end_only_between_the_roster_and_the_death_hooks(void **state)
{
    const char *const places[][2] = {
        {"roster", NULL}, {NULL, "roster"}, {"death_hooks", NULL}, {NULL, "death_hooks"}};
    for (int i = 0; i < TT_COUNT_OF(places); i++) {
        int ends = -1;
        truetick_step(begin_with(
            state, NULL, (truetick_controller){places[i][0], places[i][1], try_to_kill, .context = &ends}));
        assert_int_equal(ends, i == 1 || i == 2 ? 3 : 0);
        finish(state);
    }
}

static void kill_bob_before_he_fires(truetick_match *match, void *context)
{
    truetick_move(match, truetick_find(match, "near"), (truetick_point){12 * TILE, 14 * TILE});
    truetick_kill(match, truetick_find(match, "bob"));
}

static void the_slain_fire_no_last_shot(void **state)
{
    truetick_match *match =
        begin_with(state, NULL, (truetick_controller){.before = "vision", .tick = kill_bob_before_he_fires});
    truetick_step(match);
    assert_int_equal(number_of(match, "near", "health"), 40);
}

static const char *dash(truetick_match *match, const truetick_command *given, void *context)
{
    truetick_point way = truetick_argument_of(given, "way").point;
    int32_t length = truetick_argument_of(given, "tiles").number;
    assert_int_equal(given->unit_count, 1);
    truetick_push(match, given->units[0], (truetick_point){way.x * length / TILE, way.y * length / TILE});
    truetick_set(match, given->units[0], "dash_at", truetick_number(100));
    return NULL;
}

static void a_controller_obeys_the_games_own_commands_after_the_scripts(void **state)
{
    truetick_controller controllers[] = {{.command = "dash", dash}, {.command = "mark", decline}};
    truetick_match *match = begin(state, "on.command('mark', function(command) return command.args.with end)",
                                  (truetick_setup){.controllers = controllers, 2});
    truetick_value near = truetick_handle(truetick_find(match, "near"));
    truetick_submit(match, DASH(truetick_number(2 * TILE)));
    truetick_submit(match, DASH(truetick_number(2 * TILE)));
    truetick_submit(match, COMMAND(.verb = "mark", ARGS({"foe", near})));
    truetick_submit(match, COMMAND(.verb = "mark", ARGS({"foe", near}, {"with", truetick_name("HUT")})));
    truetick_step(match);
    assert_int_equal(number_of(match, "ada", "y"), 8 * TILE);
    assert_null(truetick_refusal(match, 0));
    assert_string_equal(truetick_refusal(match, 1), "it is not ready yet");
    assert_string_equal(truetick_refusal(match, 2), "not today");
    assert_string_equal(truetick_refusal(match, 3), "hut");
}

static void keep_blue_in(truetick_match *match, void *context)
{
    assert_true(truetick_set_team(match, "blue", "endures", truetick_flag(true)));
}

static void a_start_comes_before_the_first_judgement(void **state)
{
    truetick_match *match = begin(
        state, NULL,
        (truetick_setup){.level = "yard", .controllers = &(truetick_controller){.start = keep_blue_in}, 1});
    truetick_step(match);
    assert_string_equal(truetick_get_team(match, "blue", "standing").name, "playing");
}

int main(void)
{
    fixture shared = {0};
#define TEST(name) cmocka_unit_test_prestate_setup_teardown(name, NULL, finish, &shared)
    const struct CMUnitTest tests[] = {
        TEST(problems_come_with_their_places),
        TEST(a_setup_that_does_not_fit_is_refused),
        TEST(seats_bring_their_parameters),
        TEST(parameters_are_json_as_the_server_reads_it),
        TEST(malformed_commands_are_refused_at_once),
        TEST(each_command_gets_its_verdict),
        TEST(the_chain_can_be_walked),
        TEST(a_kept_handle_never_means_another_entity),
        TEST(a_scripts_error_can_be_read),
        TEST(controllers_run_at_their_places_and_only_in_play),
        TEST(the_manual_lists_the_built_in_controllers_in_order),
        TEST(a_controllers_deeds_take_effect),
        TEST(entities_end_only_between_the_roster_and_the_death_hooks),
        TEST(the_slain_fire_no_last_shot),
        TEST(a_controller_obeys_the_games_own_commands_after_the_scripts),
        TEST(a_start_comes_before_the_first_judgement),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
