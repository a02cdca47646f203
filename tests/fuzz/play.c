#include "tests/fuzz/play.h"

#include "server/verify/report.h"
#include "server/verify/verify.h"
#include "sim/base/random.h"
#include "sim/path/graph.h"
#include "tests/fuzz/frames.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TILES = 128 * 128, MOST_SPAWNS = 200 };

static bool is_large(const tt_ground *ground)
{
    return ground->width * ground->height > MOST_TILES;
}

/* The graphs take most of the time in which a large level loads, so the linker sends the loader here. */
const tt_graph *real_graph_build(tt_arena *, const tt_ground *, int) __asm__("__real_tt_graph_build");
const tt_graph *build_small_graph(tt_arena *, const tt_ground *, int) __asm__("__wrap_tt_graph_build");

const tt_graph *build_small_graph(tt_arena *arena, const tt_ground *ground, int span)
{
    return is_large(ground) ? NULL : real_graph_build(arena, ground, span);
}

static bool is_quick_to_play(const tt_game *game)
{
    for (const tt_level_rules *level = game->levels; level < game->levels + game->level_count; level++)
        if (is_large(&level->terrain->ground) || level->spawn_count > MOST_SPAWNS)
            return false;
    return true;
}

tt_package *fuzz_load(ttp_files files)
{
    if (files.count == 0)
        return NULL;
    ttp_buffer errors = {0};
    tt_package *package = tt_package_from_files(files, &errors);
    assert(!package == (errors.size > 0));
    ttp_buffer_free(&errors);
    if (!package || is_quick_to_play(package->game))
        return package;
    tt_package_free(package);
    return NULL;
}

void fuzz_tape_add(void *tape, ttp_chunk *chunk)
{
    static ZSTD_CCtx *zstd;
    fuzz_tape *self = tape;
    if (!zstd)
        zstd = ttp_or_abort(ZSTD_createCCtx());
    ttp_replay_write(&self->writer, chunk, zstd, &self->file);
}

void fuzz_tape_free(fuzz_tape *tape)
{
    ttp_replay_writer_free(&tape->writer);
    ttp_buffer_free(&tape->file);
}

tt_match *fuzz_match_begin(const tt_match_plan *plan, fuzz_tape *tape)
{
    tt_match *match = tt_match_create(plan);
    for (int team = 0; team < plan->package->game->team_count; team++)
        tt_match_viewpoint(match, team);
    ttp_seats seats = tt_match_plan_seats(plan);
    tt_match_record(match, (tt_chunk_sink){fuzz_tape_add, tape}, NULL, seats);
    free(seats.items);
    return match;
}

void fuzz_match_end(tt_match *match, fuzz_tape *tape)
{
    tt_arena arena = {0};
    tt_match_finish(match, TT_AT_TICK_LIMIT, &arena);
    json_t *report = tt_verify(ttp_buffer_bytes(&tape->file), match->plan.package);
    if (strcmp(tt_report_text(report, "status"), "ok") != 0) {
        json_dumpf(report, stderr, JSON_INDENT(2));
        abort();
    }
    json_decref(report);
    tt_arena_free(&arena);
    tt_match_free(match);
    fuzz_tape_free(tape);
}

static ttp_unit any_entity(const ttp_scene *scene, tt_random *random)
{
    int count = ttp_scene_count(scene, TTP_ENTITIES);
    return (ttp_unit){.handle = count ? ttp_scene_entity(scene, tt_random_below(random, count)).handle : 1};
}

static ttp_point any_point(tt_random *random, int32_t low, int32_t width, int32_t height)
{
    int32_t x = low + tt_random_below(random, width + 1), y = low + tt_random_below(random, height + 1);
    return (ttp_point){x, y, true};
}

/* Any but the last few, with which play would stop. */
static const char *any_verb(tt_random *random)
{
    return tt_verb_rules_of(tt_random_below(random, TT_DO_READY))->name;
}

static ttp_value value_for(const ttp_argument_form *form, const ttp_command *command)
{
    if (form->choices.count > 0)
        return (ttp_value){TTP_A_TEXT, .text = form->choices.items[command->to.x % form->choices.count]};
    if (tt_name_is(form->type, "point") || tt_name_is(form->type, "direction"))
        return (ttp_value){TTP_A_POINT, .point = command->to};
    if (tt_name_is(form->type, "flag"))
        return (ttp_value){TTP_A_FLAG, .number = command->queue};
    return (ttp_value){TTP_A_NUMBER,
                       .number = tt_name_is(form->type, "entity") ? command->target.handle : form->max};
}

static void make_it_own(ttp_command *command, ttp_argument *arguments, const ttp_own_command *own)
{
    for (int i = 0; i < own->args.count; i++)
        arguments[i] = (ttp_argument){own->args.items[i].name, value_for(&own->args.items[i], command)};
    command->verb = own->name;
    command->args = (ttp_arguments){arguments, own->args.count};
}

static void submit_any_command(tt_match *match, int team, tt_random *random)
{
    const ttp_scene *scene = &match->viewpoints[team]->scene;
    int32_t scale = scene->game->scale;
    bool is_playing = tt_sim_is_about_to_tick(match->sim);
    ttp_command command = {.verb = is_playing ? any_verb(random) : "ready", .units.is_all = true};
    command.to = any_point(random, 0, scene->level->width * scale, scene->level->height * scale);
    command.direction = any_point(random, -scale, 2 * scale, 2 * scale);
    command.target = any_entity(scene, random);
    if (scene->game->units.count > 0)
        command.unit = scene->game->units.items[tt_random_below(random, scene->game->units.count)].name;
    command.queue = tt_random_below(random, 2);
    ttp_argument arguments[TT_MAX_ARGUMENTS];
    if (scene->game->commands.count > 0 && tt_random_below(random, 2))
        make_it_own(&command, arguments,
                    &scene->game->commands.items[tt_random_below(random, scene->game->commands.count)]);
    tt_match_submit(match, team, 0, &command, 0, &(tt_error){0});
}

static void check_view(fuzz_echo *echo, const ttp_scene *scene)
{
    assert(ttp_scene_is_sound(scene));
    fuzz_read_scene(scene);
    fuzz_echo_frame(echo, scene->frame);
}

void fuzz_play(const tt_package *package, uint64_t seed, int steps)
{
    const tt_game *game = package->game;
    tt_random random = {seed};
    int level = tt_random_below(&random, game->level_count);
    tt_match_plan plan = tt_match_plan_usual(package, seed & TT_MAX_SEED, level ? level : TT_ALL_LEVELS);
    fuzz_tape tape = {0};
    tt_match *match = fuzz_match_begin(&plan, &tape);
    fuzz_echo echo;
    fuzz_echo_init(&echo, &package->team_tables);
    for (int step = 0; step < steps && !tt_sim_is_over(match->sim); step++) {
        for (int team = 0; team < game->team_count; team++)
            submit_any_command(match, team, &random);
        tt_match_advance(match);
        if (step % 8 == 0)
            check_view(&echo, &match->viewpoints[0]->scene);
    }
    fuzz_echo_free(&echo);
    fuzz_match_end(match, &tape);
}
