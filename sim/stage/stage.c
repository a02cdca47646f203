#include "sim/stage/stage.h"

#include "sim/chain/team.h"
#include "sim/control/controllers.h"
#include "sim/control/lifecycle.h"

#include <assert.h>

/* clang-format off */
#define RUN(name)    {#name, tt_control_##name, false}
#define SET_UP(name) {#name, tt_control_##name, true}

/* A tick of play. Everything has moved before anyone looks, and everyone has fired before anyone dies. */
static const tt_controller play[] = {
    /* Who is there. */
    RUN(construction), RUN(production), SET_UP(roster), SET_UP(eviction), RUN(spawn_hooks),
    /* What they want. */
    RUN(commands), RUN(steering), RUN(waves), RUN(wandering), RUN(orders),
    /* Where they get to. */
    RUN(navigation), RUN(movement), RUN(separation), RUN(crowding), RUN(confinement),
    /* Whom they see and hit. */
    SET_UP(vision), RUN(targeting), RUN(projectiles), RUN(triggers), RUN(weapons), RUN(touch),
    /* What comes of it. */
    SET_UP(tick_hooks), RUN(damage_hooks), RUN(damage), RUN(pickups), RUN(healing), RUN(gathering),
    RUN(departures), SET_UP(death_hooks), SET_UP(survey), SET_UP(objectives), RUN(victory),
};

static const tt_controller timed[]   = {RUN(countdown), RUN(commands)};
static const tt_controller waiting[] = {RUN(countdown), RUN(commands), RUN(readiness)};
static const tt_controller paused[]  = {RUN(countdown), RUN(commands), RUN(resumption)};

static const tt_stage stages[TT_STAGE_KINDS] = {
    [TT_STAGE_LOBBY]  = {waiting, TT_COUNT_OF(waiting), TT_STAGE_INTRO},
    [TT_STAGE_INTRO]  = {timed,   TT_COUNT_OF(timed),   TT_STAGE_PLAY},
    [TT_STAGE_PLAY]   = {play,    TT_COUNT_OF(play),    TT_STAGE_PLAY},
    [TT_STAGE_PAUSE]  = {paused,  TT_COUNT_OF(paused),  TT_STAGE_PLAY},
    [TT_STAGE_OUTRO]  = {timed,   TT_COUNT_OF(timed),   TT_STAGE_SCORES},
    [TT_STAGE_SCORES] = {waiting, TT_COUNT_OF(waiting), TT_STAGE_PLAY},
};
/* clang-format on */

const tt_stage *tt_stage_of(tt_stage_kind kind)
{
    return &stages[kind];
}

const tt_controller *tt_stage_controller(const tt_stage *stage, const char *kind)
{
    int index = tt_names_find(TT_NAMES(stage->controllers, stage->controller_count), kind);
    return index == TT_NOT_FOUND ? NULL : &stage->controllers[index];
}

static void run_with_embedder(tt_level *level, bool is_set_up)
{
    for (int i = 0; i < TT_COUNT_OF(play); i++) {
        if (is_set_up && !play[i].sets_up)
            continue;
        level->embedder->visit(level->embedder, level, 2 * i);
        play[i].run(level);
        level->embedder->visit(level->embedder, level, 2 * i + 1);
    }
}

static void run(tt_level *level, tt_stage_kind kind, bool is_set_up)
{
    const tt_stage *stage = &stages[kind];
    if (kind == TT_STAGE_PLAY && level->embedder) {
        run_with_embedder(level, is_set_up);
        return;
    }
    for (int i = 0; i < stage->controller_count; i++)
        if (!is_set_up || stage->controllers[i].sets_up)
            stage->controllers[i].run(level);
}

static void push(tt_level *level, tt_stage_kind kind)
{
    tt_mode *mode = &level->mode;
    assert(mode->depth < TT_MAX_STAGE_DEPTH);
    mode->stages[mode->depth++] = (tt_open_stage){kind, level->game->stage_steps[kind]};
    run(level, kind, true);
}

/* A stage to which the game gives no time is left out. */
static void lay_on_play(tt_level *level, tt_stage_kind kind)
{
    while (kind != TT_STAGE_PLAY && level->game->stage_steps[kind] == 0)
        kind = stages[kind].next;
    if (kind != TT_STAGE_PLAY)
        push(level, kind);
}

void tt_stages_open(tt_level *level)
{
    tt_expect_spawns(level);
    push(level, TT_STAGE_PLAY);
    lay_on_play(level, level->run == 1 ? TT_STAGE_LOBBY : TT_STAGE_INTRO);
}

static void end_tick(tt_level *level)
{
    TT_EACH_TEAM (team, level)
        team->recent_verbs = 0;
    if (tt_level_is_decided(level)) {
        level->mode.paused_by = 0;
        lay_on_play(level, TT_STAGE_OUTRO);
    } else if (level->mode.paused_by) {
        push(level, TT_STAGE_PAUSE);
    }
}

static void end_stage(tt_level *level, const tt_stage *stage)
{
    level->mode.depth--;
    level->mode.paused_by = 0;
    TT_EACH_TEAM (team, level)
        for (int seat = 0; seat < team->player_count; seat++)
            team->players[seat].is_ready = false;
    lay_on_play(level, stage->next);
}

void tt_stages_run(tt_level *level)
{
    tt_stage_kind kind = tt_mode_stage(&level->mode);
    const tt_stage *stage = &stages[kind];
    level->tick += kind == TT_STAGE_PLAY;
    level->is_on_beat = level->tick % level->beat == 0;
    run(level, kind, false);
    if (kind == TT_STAGE_PLAY)
        end_tick(level);
    else if (tt_mode_top(&level->mode)->steps_left == 0)
        end_stage(level, stage);
}
