#include "tests/unit/support.h"

#include "server/verify/report.h"
#include "server/verify/verify.h"

#include <stdlib.h>
#include <string.h>

static ttp_file file_of(const char *name, const char *text)
{
    return (ttp_file){name, {(const uint8_t *)text, text ? strlen(text) : 0}};
}

tt_package *try_game(const char *yaml, const char *map, ttp_buffer *errors)
{
    ttp_file files[] = {file_of("game.yaml", yaml), file_of("field.map", map)};
    return tt_package_from_files((ttp_files){files, map ? 2 : 1}, errors);
}

tt_package *open_game(const char *yaml, const char *map)
{
    ttp_buffer errors = {0};
    tt_package *package = try_game(yaml, map, &errors);
    assert_string_equal(tt_text(&errors), "");
    return package;
}

static tt_match *start(const tt_package *package, ttp_seats seats)
{
    tt_match_plan plan;
    assert_true(
        tt_match_plan_make(&plan, package, &(ttp_create){.seed.value = 1, .seats = seats}, &(tt_error){0}));
    tt_match *match = tt_match_create(&plan);
    for (int team = 0; team < match->sim->game->team_count; team++)
        tt_match_viewpoint(match, team);
    return match;
}

tt_match *start_match(const char *yaml, const char *map)
{
    return start(open_game(yaml, map), (ttp_seats){0});
}

tt_match *start_seated(const char *yaml, ttp_seats seats)
{
    return start(open_game(yaml, NULL), seats);
}

tt_match *start_scripted(const char *yaml, const char *map, const char *rules)
{
    ttp_file files[] = {file_of("game.yaml", yaml), file_of("rules.lua", rules), file_of("field.map", map)};
    ttp_buffer errors = {0};
    tt_package *package = tt_package_from_files((ttp_files){files, map ? 3 : 2}, &errors);
    assert_string_equal(tt_text(&errors), "");
    return start(package, (ttp_seats){0});
}

void end_match(tt_match *match)
{
    tt_package *package = (tt_package *)match->plan.package;
    tt_match_free(match);
    tt_package_free(package);
}

void advance(tt_match *match, int steps)
{
    while (steps-- > 0)
        tt_match_advance(match);
}

tt_result play_out(tt_match *match, int step_limit)
{
    while (!tt_sim_is_over(match->sim)) {
        assert_true(match->sim->step < step_limit);
        tt_match_advance(match);
    }
    return match->sim->level.mode.result;
}

void assert_result(tt_match *match, tt_outcome outcome, tt_reason reason, tt_team_set winners, int tick)
{
    tt_result result = play_out(match, 5000);
    assert_int_equal(result.outcome, outcome);
    assert_int_equal(result.reason, reason);
    assert_int_equal(result.winners, winners);
    assert_int_equal(match->sim->level.tick, tick);
    end_match(match);
}

static void submit(tt_match *match, int team, int seat, const char *units, ttp_command command)
{
    ttp_unit listed = {.text = units};
    if (units)
        command.units = strcmp(units, "all") == 0 ? (ttp_selection){.is_all = true}
                                                  : (ttp_selection){.listed = {&listed, 1}};
    assert_true(tt_match_submit(match, team, seat, &command, 0, &(tt_error){0}));
}

tt_verdict try_command(tt_match *match, int team, int seat, const char *units, ttp_command command)
{
    submit(match, team, seat, units, command);
    advance(match, 1);
    return verdict_of(match, match->applied.commands.count - 1);
}

ttp_point point(double x, double y)
{
    return (ttp_point){at(x, y).x, at(x, y).y, true};
}

void order_to(tt_match *match, int team, const char *verb, const char *units, double x, double y)
{
    submit(match, team, 0, units, (ttp_command){.verb = verb, .to = point(x, y)});
}

void order_on(tt_match *match, int team, const char *verb, const char *units, const char *target)
{
    submit(match, team, 0, units, (ttp_command){.verb = verb, .target.text = target});
}

static void assert_team_balances(const tt_team *team)
{
    const tt_game *game = tt_team_level(team)->game;
    int32_t living = 0, used = 0, provided = 0, finished = 0, queued = 0;
    for (tt_entity entity = {tt_team_level(team), 0}; entity.slot < entity.level->entities.count;
         entity.slot++) {
        const tt_unit_type *type = tt_entity_type(entity);
        if (!tt_entity_is_alive(entity) || tt_entity_team(entity) != team)
            continue;
        assert_in_range(tt_get(entity, TT_HEALTH), 1, type->health);
        living++;
        used += type->supply;
        provided += tt_entity_is_finished(entity) ? type->provides : 0;
        finished += tt_entity_is_finished(entity);
        queued += tt_get(entity, TT_QUEUED);
    }
    for (int i = 0; i < team->economy.jobs.count; i++) {
        used += game->types[team->economy.jobs.items[i].type].supply;
        queued -= tt_entity_exists(tt_level_find(tt_team_level(team), team->economy.jobs.items[i].producer));
    }
    for (int type = 0; type < game->type_count; type++)
        finished -= team->economy.finished[type];
    assert_int_equal(team->living, living);
    assert_in_range(team->vital, 0, living + team->awaited + team->endures);
    assert_int_equal(team->economy.supply_used, used);
    assert_int_equal(team->economy.supply_provided, provided);
    assert_true(finished == 0 && queued == 0 && tt_can_pay(&team->economy, &(tt_amounts){0}));
}

void assert_books_balance(tt_match *match)
{
    TT_EACH_TEAM (team, &match->sim->level)
        assert_team_balances(team);
}

void queue_last(tt_match *match)
{
    match->waiting.commands.items[match->waiting.commands.count - 1].is_queued = true;
}

tt_verdict verdict_of(const tt_match *match, int command)
{
    assert_true(command < match->applied.commands.count);
    return match->applied.commands.items[command].verdict;
}

tt_entity unit(tt_match *match, const char *name)
{
    tt_level *level = &match->sim->level;
    return tt_level_find(level, tt_level_true_id(level, tt_level_resolve(level, name)));
}

int32_t health_of(tt_match *match, const char *name)
{
    tt_entity found = unit(match, name);
    return tt_entity_exists(found) ? tt_get(found, TT_HEALTH) : 0;
}

tt_vec at(double x, double y)
{
    return (tt_vec){(int32_t)(x * TT_TILE), (int32_t)(y * TT_TILE)};
}

bool is_everyone_idle(tt_match *match)
{
    TT_EACH_TEAM (team, &match->sim->level)
        TT_EACH_ENTITY (entity, team)
            if (tt_get(entity, TT_ORDER) != TT_ORDER_IDLE)
                return false;
    return true;
}

int count_events(const ttp_scene *scene, const char *kind)
{
    int count = 0;
    for (int i = 0; i < ttp_scene_count(scene, TTP_EVENTS); i++)
        count += strcmp(ttp_scene_event(scene, i).kind, kind) == 0;
    return count;
}

ttp_buffer draw_map(int width, int height, bool (*is_wall)(int x, int y, void *context), void *context)
{
    ttp_buffer map = {0};
    tt_text_add_line(&map, "type octile");
    tt_text_add_line(&map, "height %d", height);
    tt_text_add_line(&map, "width %d", width);
    tt_text_add_line(&map, "map");
    for (int y = 0; y < height; y++) {
        ttp_buffer_add(&map, "\n", 1);
        for (int x = 0; x < width; x++)
            ttp_buffer_add(&map, is_wall(x, y, context) ? "@" : ".", 1);
    }
    ttp_buffer_add(&map, "\n", 2);
    return map;
}

tt_match *start_on(const char *yaml, int width, int height, bool (*is_wall)(int x, int y, void *context),
                   void *context)
{
    ttp_buffer map = draw_map(width, height, is_wall, context);
    tt_match *match = start_match(yaml, tt_text(&map));
    ttp_buffer_free(&map);
    return match;
}

void assert_out_of_walls(tt_match *match)
{
    tt_level *level = &match->sim->level;
    TT_EACH_TEAM (team, level)
        TT_EACH_ENTITY (entity, team)
            if (tt_entity_type(entity)->body == TT_ON_GROUND && tt_entity_is_alive(entity))
                assert_true(tt_ground_fits(tt_level_ground(level), tt_entity_position(entity),
                                           tt_entity_type(entity)->radius));
}

int walk_until_idle(tt_match *match, int tick_limit)
{
    int ticks = 0;
    do {
        assert_in_range(++ticks, 1, tick_limit);
        advance(match, 1);
        assert_out_of_walls(match);
    } while (!is_everyone_idle(match));
    return ticks;
}

static void take_chunk(void *context, ttp_chunk *chunk)
{
    tape *recording = context;
    ttp_replay_write(&recording->writer, chunk, recording->zstd, &recording->file);
}

void tape_start(tape *recording, tt_match *match)
{
    *recording = (tape){.zstd = ZSTD_createCCtx()};
    ttp_seats seats = tt_match_plan_seats(&match->plan);
    tt_match_record(match, (tt_chunk_sink){take_chunk, recording}, NULL, seats);
    free(seats.items);
}

void tape_finish(tape *recording, tt_match *match)
{
    tt_arena arena = {0};
    tt_match_finish(match, TT_AT_TICK_LIMIT, &arena);
    tt_arena_free(&arena);
    ZSTD_freeCCtx(recording->zstd);
    ttp_replay_writer_free(&recording->writer);
}

void assert_tape_verifies(tape *recording, tt_match *match)
{
    tape_finish(recording, match);
    json_t *report = tt_verify(ttp_buffer_bytes(&recording->file), NULL);
    assert_string_equal(tt_report_text(report, "status"), "ok");
    json_decref(report);
    ttp_buffer_free(&recording->file);
    end_match(match);
}
