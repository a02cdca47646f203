/* Hooks, and what scripts can do with the chain. */
#include "tests/unit/random_game.h"

#include <stdio.h>
#include <string.h>

#define OWN                                                                                                  \
    "teams: [red, blue]\nfog: true\nscripts: rules.lua\nresources: {gold: 5}\n"                              \
    "fields:\n"                                                                                              \
    "  entity:\n"                                                                                            \
    "    mana: {type: whole, seen_by: allies, default: 3}\n"                                                 \
    "    pal: {type: entity, seen_by: all}\n"                                                                \
    "    foe: {type: entity, seen_by: allies}\n"                                                             \
    "    plan: {type: choice, of: [wait, run], seen_by: nobody}\n"                                           \
    "    cast_at: {type: tick, seen_by: allies}\n"                                                           \
    "  team:\n"                                                                                              \
    "    chief: {type: entity, seen_by: all}\n"                                                              \
    "    morale: {type: number, seen_by: allies, default: 0.5}\n"                                            \
    "  level:\n"                                                                                             \
    "    leader: {type: team, seen_by: all}\n"                                                               \
    "    trap: {type: flag, seen_by: nobody}\n"                                                              \
    "commands:\n"                                                                                            \
    "  cast: {units: scout, ready_at: cast_at, args: {on: {type: entity, optional: true}}}\n"                \
    "  work: {args: {rounds: whole}}\n"                                                                      \
    "events: {bell: {}}\n"

#define GAME                                                                                                 \
    FIELD(OWN)                                                                                               \
    "  - {unit: scout, team: red, at: [10, 10], name: ada}\n"                                                \
    "  - {unit: scout, team: blue, at: [14, 10], name: bob}\n"                                               \
    "  - {unit: scout, team: blue, at: [50, 50], name: far}\n"                                               \
    "  zones: {yard: {from: [20, 5], to: [24, 15]}}\n"

#define CAST "local ada, bob, far = level:entity('ada'), level:entity('bob'), level:entity('far') "

static tt_match *run(const char *rules)
{
    return start_scripted(GAME, NULL, rules);
}

/* Plays on, and compares all that is printed from this step on, with each line after its tick. */
static void assert_prints(tt_match *match, int steps, const char *expected)
{
    const tt_level *level = &match->sim->level;
    ttp_buffer heard = {0};
    for (int step = 0; step <= steps; step++) {
        advance(match, step > 0);
        TT_EACH_PRINTED (line, level)
            tt_text_add(&heard, "%s%d %s", heard.size > 0 ? "; " : "", level->tick, line);
        assert_books_balance(match);
    }
    assert_string_equal(level->fault.reason ? level->fault.message : tt_text(&heard), expected);
    ttp_buffer_free(&heard);
}

static void assert_story(const char *rules, int steps, const char *expected)
{
    tt_match *match = run(rules);
    assert_prints(match, steps, expected);
    end_match(match);
}

static int32_t shown(const ttp_scene *scene, ttp_scene_part part, int row, const char *name)
{
    int field = ttp_find_field(&scene->schema->items[scene->tables[part]], name);
    return field == TTP_NOT_FOUND ? -1 : ttp_row(&scene->frame->tables[scene->tables[part]], row)[1 + field];
}

static tt_verdict work(tt_match *match, int team, int32_t rounds)
{
    ttp_argument argument = {"rounds", {TTP_A_NUMBER, .number = rounds}};
    return TRY(match, team, NULL, .verb = "work", .args = {&argument, 1});
}

/* For the next step. */
static void submit_work(tt_match *match, int team, int32_t rounds)
{
    ttp_argument argument = {"rounds", {TTP_A_NUMBER, .number = rounds}};
    assert_true(tt_match_submit(match, team, 0, &(ttp_command){.verb = "work", .args = {&argument, 1}}, 0,
                                &(tt_error){0}));
}

static void a_script_walks_the_chain(void **state)
{
    assert_story(
        CAST "local red = ada.team "
             "print(red, red.opponents[1] == bob.team, #red.allies, red:all_dead(), #level.teams, "
             "ada.level == level, red.seats[1].team, bob.team.living, level.neutral:all_dead(), red.gold)",
        0, "0 red true 1 false 2 true red 2 true 5");
    assert_story(CAST "print(ada.id, ada.name, ada.type, ada.x, ada.health, ada.order, ada:distance_to(bob), "
                      "bob:is_seen_by('red'), far:is_seen_by('red'), level:entity('blue/scout/2') == far)",
                 0, "0 red/scout/1 ada scout 10.0 40 idle 4.0 true false true");
}

static void hooks_run_in_the_order_of_the_manual(void **state)
{
    assert_story(
        CAST "far:remove() bob:remove() "
             "for _, name in ipairs({'victory', 'leave', 'death', 'damage', 'tick', 'start', 'spawn'}) do "
             "  on[name](function() print(name) end) end "
             "on.enter('yard', function() print('enter') end) on.exit('yard', function() print('exit') end) "
             "level:after(0, function() print('timer') ada:damage(99) level:draw() end) ada:place({22, 10})",
        1,
        "0 spawn; 0 start; 0 leave; 0 leave; 1 enter; 1 timer; 1 tick; 1 damage; 1 exit; 1 death; 1 victory");
}

static void a_zone_hears_of_each_crossing_once(void **state)
{
    assert_story(
        CAST "bob:give_order('move', {to = {30, 10}}) "
             "on.enter('yard', function(unit, zone) print('in', unit.name, zone:entities()[1] == unit) end) "
             "on.exit(level:zone('YARD'), function(unit, zone) print('out', zone, zone:contains(unit)) end)",
        80, "24 in bob true; 40 out yard false");
}

static void timers_ring_in_play_until_they_are_cancelled(void **state)
{
    tt_match *match = run("local beat = level:every(0.1, function() print('beat') end) "
                          "level:after(0.2, function() print('first') end) "
                          "level:after(0.35, function() beat:cancel() end)");
    ACCEPT(match, RED, NULL, .verb = "pause");
    assert_prints(match, 30, "");
    ACCEPT(match, RED, NULL, .verb = "resume");
    assert_prints(match, 20, "2 beat; 4 beat; 4 first; 6 beat");
    end_match(match);
}

static void damage_hooks_weigh_the_whole_amount_in_turn(void **state)
{
    assert_story(CAST
                 "on.damage(function(_, amount) return amount / 10 end) "
                 "on.damage(function(unit, amount, teams) print(unit.name, amount, teams[1]) end) "
                 "on.death(function(unit, teams) print(unit.name, 'fell to', teams[1], unit.is_alive) end) "
                 "level:every(0.05, function() bob:damage(250, 'red') far:damage(1) end) far:shield(9)",
                 4, "1 bob 25 red; 2 bob 25 red; 2 bob fell to red false");
}

static void no_script_saves_a_unit_that_dies_on_contact(void **state)
{
    tt_match *match = start_scripted(
        FIELD("  mine: {health: 10, contact: {damage: 8, dies: true}}\nteams: [red, blue]\nscripts: "
              "rules.lua\n") "  - {unit: mine, team: red, at: [10, 10], name: mine}\n"
                             "  - {unit: scout, team: blue, at: [10.2, 10], name: bob}\n",
        NULL,
        "local mine = level:entity('mine') on.tick(function() mine:damage(1) mine:shield(1) end) "
        "on.damage(function(unit, amount) return amount / 2 end)");
    advance(match, 1);
    assert_false(tt_entity_exists(unit(match, "mine")));
    assert_int_equal(health_of(match, "bob"), 36);
    end_match(match);
}

static void a_death_can_bring_about_others(void **state)
{
    assert_story(
        CAST
        "on.death(function(unit) print(unit.name) far:kill() ada:damage(1) end) "
        "level:after(0, function() bob.health = 0 end) "
        "level:after(0.15, function() print(ada.health, bob.health, bob.x, bob.team, bob:push(1, 1)) end)",
        3, "1 bob; 1 far; 3 38 0 nil blue false");
}

static void a_newborn_takes_orders_and_is_seen_at_once(void **state)
{
    tt_match *match = run("on.spawn(function(unit) unit.mana = unit.mana + 1 end) "
                          "on.command('work', function() "
                          "  local unit = level:spawn{unit = 'soldier', team = 'blue', at = {12, 12}} "
                          "  print(unit, unit.mana, unit:give_order('move', {to = {12, 20}})) "
                          "  print(level:within({12, 12}, 3)[1], #unit.team:entities()) "
                          "  level:spawn{unit = 'hut', team = 'red', at = {30, 30}}:kill() end)");
    assert_int_equal(work(match, RED, 0), TT_ACCEPTED);
    assert_int_equal(ttp_scene_count(scene_of(match, RED), TTP_ENTITIES), 3);
    assert_prints(match, 80, "1 blue/soldier/1 4 true nil; 1 blue/soldier/1 3");
    assert_true(tt_entity_is_within(unit(match, "blue/soldier/1"), at(12, 20), 0));
    assert_int_equal(match->sim->level.building_count, 0);
    end_match(match);
}

static void a_unit_that_is_moved_under_the_fog_leaves_the_view_at_once(void **state)
{
    tt_match *match = run(CAST "level:after(0, function() bob:place({40, 40}) end)");
    advance(match, 1);
    assert_int_equal(ttp_scene_count(scene_of(match, RED), TTP_ENTITIES), 1);
    end_match(match);
}

static void a_push_stops_at_a_wall(void **state)
{
    assert_story(CAST
                 "level:spawn{unit = 'hut', team = 'red', at = {12.5, 10.5}} "
                 "print(ada:push(0, 0.5), ada:push(9, 0), ada.x // 0.1, level:has_room('hut', {12.5, 10.5}))",
                 0, "0 true false 116.0 false");
}

static void a_building_stays_where_it_is(void **state)
{
    assert_story("local hut = level:spawn{unit = 'hut', team = 'red', at = {30.5, 30.5}} "
                 "print(hut:push(1, 0), hut:place({5, 5}), hut.x)",
                 0, "0 false false 30.5");
}

static void neither_team_always_comes_first(void **state)
{
    tt_match *match = run("on.tick(function() local team = level:within({12, 10}, 3)[1].team "
                          "assert(team == level:entities()[1].team) team.score = team.score + 1 end)");
    advance(match, 200);
    assert_in_range(team_of(match, RED)->score, 75, 125);
    assert_int_equal(team_of(match, RED)->score + team_of(match, BLUE)->score, 200);
    end_match(match);
}

static void neither_teams_command_always_comes_first(void **state)
{
    tt_match *match = run("on.command('work', function(command) "
                          "  if taken_at ~= level.tick then command.team.score = command.team.score + 1 end "
                          "  taken_at = level.tick end)");
    for (int tick = 0; tick < 200; tick++) {
        submit_work(match, RED, 0);
        work(match, BLUE, 0);
    }
    assert_in_range(team_of(match, RED)->score, 75, 125);
    assert_int_equal(team_of(match, RED)->score + team_of(match, BLUE)->score, 200);
    end_match(match);
}

static void a_script_ends_the_level(void **state)
{
    assert_result(run("level:after(1, function() level:win('blue') end)"), TT_WIN, TT_BY_SCRIPT, 1 << BLUE,
                  20);
    assert_result(run("level:win('blue') level:win('red')"), TT_DRAW, TT_BY_SCRIPT, 0, 1);
    assert_result(run("level:lose()"), TT_LOSS, TT_BY_SCRIPT, 0, 1);
    assert_result(run("level:team('blue'):defeat()"), TT_WIN, TT_BY_SCRIPT, 1 << RED, 1);
    assert_result(run("level:draw() on.victory(function(result) "
                      "assert(result.outcome == 'draw' and #result.winners == 0) level:win('red') end)"),
                  TT_WIN, TT_BY_SCRIPT, 1 << RED, 1);
    assert_result(run("level:win('red') on.victory(error)"), TT_ABORTED, TT_BY_SCRIPT_ERROR, 0, 1);
}

static void a_team_that_endures_needs_no_units(void **state)
{
    tt_match *match = start_scripted(GAME "  victory: [eliminate]\n", NULL,
                                     CAST "ada.team.endures = true ada:kill() "
                                          "level:after(1, function() ada.team.endures = false end)");
    assert_result(match, TT_WIN, TT_BY_ELIMINATION, 1 << BLUE, 20);
}

static void each_level_run_has_a_fresh_state_but_for_lasting_fields(void **state)
{
    tt_match *match = start_scripted(
        FIELD("teams: [red]\nscripts: rules.lua\nloop: true\nstages: {outro: 0}\nfields: {team: {"
              "kept: {type: whole, seen_by: all, lasting: true}, lost: {type: whole, seen_by: all}}}\n"),
        NULL,
        "local red = level.teams[1] runs, red.kept, red.lost = (runs or 0) + 1, red.kept + 1, red.lost + 1 "
        "print(runs, red.kept, red.lost) level:draw()");
    assert_prints(match, 4, "0 1 1 1; 0 1 2 1; 0 1 3 1");
    end_match(match);
}

static void fields_are_shown_to_those_who_may_see_them(void **state)
{
    tt_match *match =
        run(CAST "bob.mana, bob.pal, bob.foe, bob.plan = 7, far, ada, 'run' ada.pal, ada.foe = bob, bob "
                 "bob.team.chief, bob.team.morale, level.leader, level.trap = bob, 1.25, 'blue', true");
    const ttp_scene *red = scene_of(match, RED), *all = &tt_match_viewpoint(match, TT_REPLAY_VIEWER)->scene;
    const struct {
        ttp_scene_part part;
        int row;
        const char *name;
        int32_t for_red, in_replay;
    } cells[] = {
        {TTP_ENTITIES, 0, "mana", 3, 3},     {TTP_ENTITIES, 1, "mana", 0, 7},
        {TTP_ENTITIES, 0, "pal", 2, 2},      {TTP_ENTITIES, 1, "pal", 0, 3},
        {TTP_ENTITIES, 0, "foe", 2, 2},      {TTP_ENTITIES, 1, "foe", 0, 1},
        {TTP_ENTITIES, 1, "plan", -1, 1},    {TTP_TEAMS, RED, "morale", 128, 128},
        {TTP_TEAMS, BLUE, "morale", 0, 320}, {TTP_TEAMS, BLUE, "chief", 2, 2},
        {TTP_TEAMS, BLUE, "gold", 0, 5},     {TTP_PROGRESS, 0, "leader", 2, 2},
        {TTP_PROGRESS, 0, "trap", -1, 1},
    };
    for (int i = 0; i < TT_COUNT_OF(cells); i++) {
        assert_int_equal(shown(red, cells[i].part, cells[i].row, cells[i].name), cells[i].for_red);
        assert_int_equal(shown(all, cells[i].part, cells[i].row, cells[i].name), cells[i].in_replay);
    }
    end_match(match);
}

static void a_link_follows_its_entity_and_ends_with_it(void **state)
{
    assert_story(CAST "far.pal, far.team.chief = bob, bob "
                      "on.tick(function() level:spawn{unit = 'bird', team = 'red', at = {1, 1}} "
                      "  if level.tick == 2 then bob:kill() end print(far.pal, far.team.chief) end)",
                 3, "1 blue/scout/1 blue/scout/1; 2 blue/scout/1 blue/scout/1; 3 nil nil");
}

static uint64_t hash_after(const char *game, const char *rules)
{
    tt_match *match = start_scripted(game, NULL, rules);
    advance(match, 2);
    assert_int_equal(match->sim->level.fault.reason, TT_NO_REASON);
    uint64_t hash = tt_sim_hash(match->sim);
    end_match(match);
    return hash;
}

static void all_that_a_script_changes_is_hashed(void **state)
{
    static const char *const changes[] = {"",
                                          CAST "ada.mana = 4",
                                          CAST "bob.mana = 4",
                                          CAST "ada.pal = bob",
                                          CAST "ada.plan = 'run'",
                                          CAST "ada.plan = 'wait'",
                                          CAST "ada.team.morale = 1",
                                          CAST "bob.team.morale = 1",
                                          CAST "ada.team.gold = 1",
                                          CAST "ada.team.score = -1",
                                          CAST "ada.team.endures = true",
                                          "level.trap = true",
                                          "level.leader = 'red'",
                                          "math.random()",
                                          CAST "ada.team:random(2)"};
    uint64_t hashes[TT_COUNT_OF(changes)];
    for (int i = 0; i < TT_COUNT_OF(changes); i++) {
        hashes[i] = hash_after(GAME, changes[i]);
        for (int earlier = 0; earlier < i; earlier++)
            assert_int_not_equal(hashes[i], hashes[earlier]);
    }
}

static void unused_fields_and_choices_change_no_hash(void **state)
{
#define WITH(fields)                                                                                         \
    FIELD("teams: [red]\nscripts: rules.lua\nfields: {entity: {" fields "}, level: {" fields "}}\n")         \
    "  - {unit: scout, team: red, at: [10, 10], name: ada}\n"
    const char *rules = "level.plan, level:entity('ada').plan = 'run', 'run'";
    assert_int_equal(
        hash_after(WITH("plan: {type: choice, of: [run], seen_by: all}"), rules),
        hash_after(
            WITH("age: {type: whole, seen_by: all}, plan: {type: choice, of: [hide, run], seen_by: all}"),
            rules));
}

static void an_event_reaches_those_that_the_manual_says(void **state)
{
    const struct {
        const char *options;
        int red, blue;
    } cases[] = {{"nil", 1, 1},
                 {"{entity = bob}", 1, 1},
                 {"{entity = far}", 0, 1},
                 {"{at = {50, 52}}", 0, 1},
                 {"{at = {30, 30}}", 0, 0},
                 {"{entity = far, to = 'red'}", 1, 0},
                 {"{to = {}}", 0, 0}};
    for (int i = 0; i < TT_COUNT_OF(cases); i++) {
        char rules[256];
        snprintf(rules, sizeof rules, CAST "on.command('work', function() level:emit('bell', %s) end)",
                 cases[i].options);
        tt_match *match = run(rules);
        assert_int_equal(work(match, RED, 0), TT_ACCEPTED);
        assert_int_equal(count_events(scene_of(match, RED), "bell"), cases[i].red);
        assert_int_equal(count_events(scene_of(match, BLUE), "bell"), cases[i].blue);
        end_match(match);
    }
}

static tt_verdict cast(tt_match *match, const char *units, const char *on)
{
    ttp_argument argument = {"on", {TTP_A_TEXT, .text = on}};
    return TRY(match, RED, units, .team = "red", .verb = "cast", .args = {&argument, on != NULL});
}

static void a_command_is_checked_before_its_hook(void **state)
{
    tt_match *match = run("on.command('cast', function(command) command.units[1].cast_at = level.tick + 3 "
                          "print(command.team, command.seat.number, command.units[1], command.args.on) end)");
    assert_int_equal(cast(match, "bob", NULL), TT_REFUSED_NO_SUCH_UNIT);
    assert_int_equal(cast(match, "ada", "far"), TT_REFUSED_NO_SUCH_UNIT);
    assert_int_equal(work(match, RED, 0), TT_REFUSED_NOT_HERE);
    assert_int_equal(cast(match, "all", "bob"), TT_ACCEPTED);
    assert_prints(match, 1, "4 red 0 red/scout/1 blue/scout/1");
    assert_int_equal(cast(match, "ada", NULL), TT_REFUSED_NOT_READY);
    assert_int_equal(cast(match, "ada", NULL), TT_ACCEPTED);
    ACCEPT(match, RED, NULL, .verb = "pause");
    assert_int_equal(cast(match, "ada", NULL), TT_REFUSED_PAUSED);
    end_match(match);
}

static void a_declined_command_is_recorded_since_its_hook_has_run(void **state)
{
    tt_match *match = run("on.command('work', function(command) command.team.score = command.team.score + 1 "
                          "return command.args.rounds == 1 and 'not today' end) on.command('work', error)");
    tape recording;
    tape_start(&recording, match);
    assert_int_equal(work(match, RED, 1), TT_DECLINED);
    assert_string_equal(tt_refusal_of(match->applied.commands.items), "not today");
    assert_int_equal(work(match, RED, 2), TT_DECLINED);
    assert_int_equal(team_of(match, RED)->score, 2);
    assert_tape_verifies(&recording, match);
}

static void a_seat_that_runs_out_of_fuel_voids_nothing(void **state)
{
    tt_match *match =
        run("on.command('work', function(command) "
            "  pcall(function() for _ = 1, command.args.rounds do end end) "
            "  command.team.score = command.team.score + 1 end) "
            "on.tick(function() for _ = 1, 950000 do end if level.tick == 3 then level:win('blue') end end)");
    tape recording;
    tape_start(&recording, match);
    assert_int_equal(work(match, RED, 1000000), TT_CUT_SHORT);
    for (int i = 0; i < 3; i++)
        submit_work(match, RED, 60000);
    assert_int_equal(work(match, BLUE, 90000), TT_ACCEPTED);
    assert_int_equal(verdict_of(match, 1), TT_ACCEPTED);
    assert_int_equal(verdict_of(match, 2), TT_REFUSED_TOO_MUCH_WORK);
    assert_int_equal(team_of(match, RED)->score, 2);
    assert_int_equal(play_out(match, 100).winners, 1 << BLUE);
    assert_tape_verifies(&recording, match);
}

static void a_file_that_was_cut_short_can_be_required_again(void **state)
{
    const char *rules =
        "on.command('work', function(command) rounds = command.args.rounds print(require 'lib') end)";
    const char *library = "for _ = 1, rounds do end return rounds";
    ttp_file files[] = {{"game.yaml", {(const uint8_t *)GAME, strlen(GAME)}},
                        {"lib.lua", {(const uint8_t *)library, strlen(library)}},
                        {"rules.lua", {(const uint8_t *)rules, strlen(rules)}}};
    tt_package *package = tt_package_from_files((ttp_files){files, TT_COUNT_OF(files)}, &(ttp_buffer){0});
    tt_match_plan plan = tt_match_plan_usual(package, 1, TT_ALL_LEVELS);
    tt_match *match = tt_match_create(&plan);
    assert_int_equal(work(match, RED, 1000000), TT_CUT_SHORT);
    assert_int_equal(work(match, RED, 7), TT_ACCEPTED);
    assert_int_equal(work(match, RED, 8), TT_ACCEPTED);
    assert_prints(match, 0, "3 7");
    end_match(match);
}

static void timers_that_a_seat_aims_at_one_tick_void_nothing(void **state)
{
    tt_match *match =
        run("on.command('work', function(command) level:after(0.05, function() level:after(0.05, function() "
            "  for _ = 1, command.args.rounds do end print(command.team) end) end) end) "
            "on.tick(function() for _ = 1, level.tick == 3 and 950000 or 0 do end end)");
    tape recording;
    tape_start(&recording, match);
    for (int i = 0; i < 3; i++)
        submit_work(match, RED, 600000);
    assert_prints(match, 3, "3 red; 3 red");
    work(match, BLUE, 600000);
    assert_prints(match, 2, "4 red; 6 blue");
    assert_tape_verifies(&recording, match);
}

static void a_seat_has_only_so_many_timers_waiting(void **state)
{
    tt_match *match = run("on.command('work', function(command) "
                          "  for _ = 1, command.args.rounds do level:after(0.2, type) end "
                          "  local spare = level:every(9, type) spare:cancel() spare:cancel() end)");
    assert_int_equal(work(match, RED, 1000), TT_ACCEPTED);
    assert_int_equal(work(match, RED, 999), TT_ACCEPTED);
    assert_int_equal(work(match, RED, 1), TT_ACCEPTED);
    submit_work(match, RED, 0);
    assert_int_equal(work(match, BLUE, 1), TT_ACCEPTED);
    assert_int_equal(verdict_of(match, 0), TT_REFUSED_TOO_MANY_TIMERS);
    advance(match, 1);
    assert_int_equal(work(match, RED, 0), TT_ACCEPTED);
    end_match(match);
}

static void the_fuel_of_a_tick_grows_with_the_crowd(void **state)
{
    tt_match *match =
        run("for i = 0, 1499 do level:spawn{unit = 'bird', team = 'red', at = {i % 50, i // 50}} end "
            "on.command('work', function(command) "
            "  local birds = command.team:entities('bird') "
            "  for i = 1, 700 do birds[i]:kill() end end) "
            "on.death(function() for _ = 1, 1800 do end end)");
    assert_int_equal(work(match, RED, 0), TT_ACCEPTED);
    assert_prints(match, 1, "");
    assert_int_equal(team_of(match, RED)->living, 801);
    end_match(match);
}

static void a_mistake_is_named_with_the_way_out(void **state)
{
    static const char *const mistakes[][2] = {
        {CAST "return ada.helth", "an entity has no \"helth\"; did you mean \"health\"?"},
        {CAST "return ada.team.glod", "a team has no \"glod\"; did you mean \"gold\"?"},
        {CAST "level:spawn{unit = 'scout', team = 'red', at = ada, seat = ada.team.seats[1]}",
         "a seat can have a unit only in a game with \"steering: true\""},
        {CAST "ada.strength = 1",
         "an entity has no \"strength\"; a field of your own goes under \"fields\" in the game file"},
        {CAST "ada.x = 1", "\"x\" of an entity cannot be set"},
        {CAST "ada.kill()", "call a method with a colon, as in entity:method()"},
        {CAST "ada.mana = 1.5", "mana must be a whole number, not 1.5"},
        {CAST "ada.plan = 'rnu'", "there is no plan \"rnu\"; did you mean \"run\"?"},
        {CAST "ada.team.gold = -1", "gold must be from 0 to 2147483647, not -1"},
        {CAST "ada:push(0 / 0, 0)", "x must be a number within 8388607 of 0, not nan"},
        {CAST "ada:place(5)", "the place must be {x, y}, an entity or a zone, not 5"},
        {CAST "ada:give_order('move')", "\"to\" must be {x, y}, an entity or a zone, not nil"},
        {"level:spawn{unit = 'scout', teem = 'red'}", "there is no option \"teem\"; did you mean \"team\"?"},
        {"on.enter('yrad', print)", "there is no zone \"yrad\"; did you mean \"yard\"?"},
        {CAST "return 'for ' .. ada.team", "attempt to concatenate the object red; pass it through tostring"},
        {"on.deth(print)", "there is no hook \"deth\"; did you mean \"death\"?"},
        {"function on.tick() end", "set a hook with a call, as in on.tick(function(...) end)"},
        {"require('li' .. 'b')",
         "\"lib\" is not among the game's files; write its name in quotes after require"},
        {"require(0 / 0)", "bad argument #1 to 'require' (string expected, got number)"},
        {"require 'rules'", "rules.lua is required again before it has finished"},
    };
    for (int i = 0; i < TT_COUNT_OF(mistakes); i++)
        assert_story(mistakes[i][0], 0, mistakes[i][1]);
}

/* Every hook does something at random to any entity that it has ever met. */
static const char meddler[] =
    "local met, depth = {}, 0\n"
    "local types = {'fort', 'lode', 'digger', 'medic', 'hero', 'raider', 'gift', 'bird', 'u0', 'u2'}\n"
    "local function any(list) return list[math.random(#list)] end\n"
    "local function place() return {math.random() * 44 - 2, math.random() * 44 - 2} end\n"
    "local function recent() return met[math.random(math.max(#met - 60, 1), #met)] end\n"
    "local deeds = {\n"
    "  function(unit) level:spawn{unit = any(types), team = unit.team, at = place()} end,\n"
    "  function(unit) level:spawn{unit = any(types), team = unit.team, at = unit.is_alive and unit or "
    "place()} end,\n"
    "  function(unit) unit:kill() end, function(unit) unit:remove() end,\n"
    "  function(unit) unit.health = math.random(-9, 99) end, function(unit) unit:heal(1e9) end,\n"
    "  function(unit) unit:damage(math.random(30), recent().team) end, function(unit) unit:shield(0.3) end,\n"
    "  function(unit) pcall(unit.place, unit, place()) end,\n"
    "  function(unit) pcall(unit.push, unit, math.random(-9, 9), math.random() - 0.5) end,\n"
    "  function(unit) unit.pal, unit.team.chief = recent(), unit end,\n"
    "  function(unit) unit.team.endures = math.random(2) == 1 end,\n"
    "  function(unit) level:emit('bell', {entity = unit, target = recent(), at = place()}) end,\n"
    "  function() for _, near in ipairs(level:within(place(), 6)) do assert(near.is_alive) end end,\n"
    "  function(unit) (math.random(2) == 1 and unit or unit.team):give_order(\n"
    "    any{'move', 'attack', 'patrol', 'follow', 'gather', 'build', 'train', 'cancel', 'assist', 'heal'},\n"
    "    {to = place(), target = recent(), unit = any(types), queue = math.random(2) == 1}) end,\n"
    "}\n"
    "local function meddle(unit)\n"
    "  met[#met + 1] = type(unit) == 'userdata' and unit or nil\n"
    "  if depth < 3 and #met > 0 and math.random(2) == 1 then\n"
    "    depth = depth + 1 any(deeds)(recent()) depth = depth - 1\n"
    "  end\n"
    "end\n"
    "for _, name in ipairs{'start', 'tick', 'spawn', 'damage', 'death', 'leave'} do on[name](meddle) end\n"
    "on.enter('hill', meddle) on.exit('hill', meddle)\n"
    "on.command('work', function() for _ = 1, 4 do meddle() end end)\n";

static void no_meddling_breaks_the_books_or_the_replay(void **state)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        tt_random random = {seed};
        tt_match *match = start_random_scripted_match(&random,
                                                      "\nfields: {entity: {pal: {type: entity, seen_by: "
                                                      "all}}, team: {chief: {type: entity, seen_by: all}}}\n"
                                                      "commands: {work: {}}\nevents: {bell: {}}",
                                                      meddler);
        tape recording;
        tape_start(&recording, match);
        for (int step = 0; step < 250 && !tt_sim_is_over(match->sim); step++) {
            give_random_command(match, &random);
            TRY(match, step % 2, NULL, .verb = "work");
            assert_books_balance(match);
            assert_out_of_walls(match);
            assert_true(ttp_scene_is_sound(scene_of(match, RED)));
        }
        const tt_fault *fault = &match->sim->level.fault;
        assert_string_equal(fault->reason ? fault->message : "", "");
        assert_tape_verifies(&recording, match);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_walks_the_chain),
        cmocka_unit_test(hooks_run_in_the_order_of_the_manual),
        cmocka_unit_test(a_zone_hears_of_each_crossing_once),
        cmocka_unit_test(timers_ring_in_play_until_they_are_cancelled),
        cmocka_unit_test(damage_hooks_weigh_the_whole_amount_in_turn),
        cmocka_unit_test(no_script_saves_a_unit_that_dies_on_contact),
        cmocka_unit_test(a_death_can_bring_about_others),
        cmocka_unit_test(a_newborn_takes_orders_and_is_seen_at_once),
        cmocka_unit_test(a_unit_that_is_moved_under_the_fog_leaves_the_view_at_once),
        cmocka_unit_test(a_push_stops_at_a_wall),
        cmocka_unit_test(a_building_stays_where_it_is),
        cmocka_unit_test(neither_team_always_comes_first),
        cmocka_unit_test(neither_teams_command_always_comes_first),
        cmocka_unit_test(a_script_ends_the_level),
        cmocka_unit_test(a_team_that_endures_needs_no_units),
        cmocka_unit_test(each_level_run_has_a_fresh_state_but_for_lasting_fields),
        cmocka_unit_test(fields_are_shown_to_those_who_may_see_them),
        cmocka_unit_test(a_link_follows_its_entity_and_ends_with_it),
        cmocka_unit_test(all_that_a_script_changes_is_hashed),
        cmocka_unit_test(unused_fields_and_choices_change_no_hash),
        cmocka_unit_test(an_event_reaches_those_that_the_manual_says),
        cmocka_unit_test(a_command_is_checked_before_its_hook),
        cmocka_unit_test(a_declined_command_is_recorded_since_its_hook_has_run),
        cmocka_unit_test(a_seat_that_runs_out_of_fuel_voids_nothing),
        cmocka_unit_test(a_file_that_was_cut_short_can_be_required_again),
        cmocka_unit_test(timers_that_a_seat_aims_at_one_tick_void_nothing),
        cmocka_unit_test(a_seat_has_only_so_many_timers_waiting),
        cmocka_unit_test(the_fuel_of_a_tick_grows_with_the_crowd),
        cmocka_unit_test(a_mistake_is_named_with_the_way_out),
        cmocka_unit_test(no_meddling_breaks_the_books_or_the_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
