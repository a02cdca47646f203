/* A match's setup, its steps and its status. */
#include "sim/embed/embed.h"

#include <stdio.h>
#include <stdlib.h>

static bool add_seat(truetick_match *match, const tt_game *game, const truetick_seat *seat, tt_setup *setup)
{
    int team = tt_choose_team(game, tt_or_empty(seat->team), &match->error);
    if (team == TT_NOT_FOUND)
        return false;
    if (setup->seats[team] == game->teams[team].max_seats)
        return tt_refuse_seat(&game->teams[team], &match->error);
    const tt_parameter *parameters = seat->parameters ? tt_embed_parameters(match, seat->parameters) : NULL;
    setup->parameters[team][setup->seats[team]++] = parameters;
    return parameters || !seat->parameters;
}

static bool add_seats(truetick_match *match, const tt_game *game, const truetick_setup *given,
                      tt_setup *setup)
{
    for (int i = 0; i < given->seat_count; i++)
        if (!add_seat(match, game, &given->seats[i], setup))
            return false;
    for (int team = 0; team < game->team_count; team++)
        if (setup->seats[team] == 0)
            setup->seats[team] = game->teams[team].seats;
    return true;
}

static bool set_up(truetick_match *match, const tt_game *game, const truetick_setup *given, tt_setup *setup)
{
    *setup = (tt_setup){given->seed, TT_ALL_LEVELS, given->is_played_once, .cpu_ms = given->cpu_ms,
                        .embedder = given->controller_count > 0 ? &match->embedder : NULL};
    for (int i = 0; i < given->controller_count; i++)
        if (!tt_embed_add_controller(match, game, &given->controllers[i]))
            return false;
    if (given->level)
        setup->level = tt_embed_choose(match, tt_game_level_names(game), "level", given->level);
    return (!given->level || setup->level != TT_NOT_FOUND) && add_seats(match, game, given, setup);
}

static const char *printed_lines(const tt_level *level, tt_arena *arena)
{
    if (level->printed.count == 0)
        return "";
    char *lines = tt_arena_text(arena, level->printed.items, level->printed.count);
    TT_EACH_PRINTED (line, level)
        lines[line - level->printed.items + strlen(line)] = '\n';
    return lines;
}

static const char *traced_lines(const tt_fault *fault, tt_arena *arena)
{
    size_t size = 0;
    for (int i = 0; i < fault->call_count; i++)
        size += strlen(fault->calls[i]) + 1;
    char *lines = tt_arena_allocate(arena, size + 1, 1), *end = lines;
    for (int i = 0; i < fault->call_count; i++)
        end += snprintf(end, lines + size + 1 - end, "%s\n", fault->calls[i]);
    return lines;
}

static void gather_texts(truetick_match *match)
{
    match->printed = printed_lines(match->level, &match->texts);
    match->traceback = traced_lines(&match->level->fault, &match->texts);
}

static void clear_texts(truetick_match *match)
{
    tt_arena_clear(&match->texts);
    match->printed = match->traceback = "";
}

truetick_match *truetick_create(const truetick_game *game, const truetick_setup *setup, truetick_error *error)
{
    truetick_match *match = tt_allocate(1, sizeof *match);
    tt_setup settled;
    match->place = TT_NO_PLACE;
    if (!set_up(match, game->rules, setup, &settled)) {
        if (error)
            snprintf(error->text, sizeof error->text, "%s", match->error.text);
        truetick_free_match(match);
        return NULL;
    }
    clear_texts(match);
    match->sim = tt_sim_create(game->rules, &settled);
    match->level = &match->sim->level;
    gather_texts(match);
    return match;
}

void truetick_free_match(truetick_match *match)
{
    if (!match)
        return;
    if (match->sim)
        tt_sim_free(match->sim);
    tt_batch_free(&match->waiting);
    tt_batch_free(&match->applied);
    tt_arena_free(&match->parameters);
    tt_arena_free(&match->texts);
    free(match->controllers.items);
    free(match->doers.items);
    free(match->ordered.items);
    free(match);
}

bool truetick_step(truetick_match *match)
{
    if (match->place != TT_NO_PLACE)
        return tt_error_set(&match->error, "a controller cannot step its own match");
    bool was_over = tt_sim_is_over(match->sim);
    tt_batch_close(&match->waiting, &match->applied);
    clear_texts(match);
    tt_sim_step(match->sim, match->applied.commands.items, match->applied.commands.count);
    gather_texts(match);
    return !was_over || tt_error_set(&match->error, "the match is over");
}

uint64_t truetick_hash(const truetick_match *match)
{
    return match->sim ? tt_sim_hash(match->sim) : 0;
}

const char *truetick_why(const truetick_match *match)
{
    return match->error.text;
}

truetick_status truetick_status_of(const truetick_match *match)
{
    const tt_level *level = match->level;
    const tt_result *result = &level->mode.result;
    return (truetick_status){.step = match->sim ? match->sim->step : 0,
                             .tick = level->tick,
                             .level_run = level->run,
                             .level = level->rules->name,
                             .stage = tt_value_name(level->game, TT_KIND_STAGE, tt_mode_stage(&level->mode)),
                             .outcome = tt_value_name(level->game, TT_KIND_OUTCOME, result->outcome),
                             .reason = tt_value_name(level->game, TT_KIND_REASON, result->reason),
                             .printed = match->printed,
                             .error = {level->fault.file, level->fault.line, .message = level->fault.message},
                             .traceback = match->traceback};
}
