#include "server/match/result.h"

#include "server/match/match.h"
#include "server/util/files.h"

#include <inttypes.h>
#include <string.h>

static ttp_amounts scores_of(const tt_sim *sim, const int32_t *points, tt_arena *arena)
{
    const tt_game *game = sim->game;
    ttp_amounts scores = {tt_arena_allocate(arena, game->team_count, sizeof *scores.items), 0};
    for (int team = 0; team < game->team_count; team++)
        if (sim->level.players & tt_team_bit(team))
            scores.items[scores.count++] = (ttp_amount){game->teams[team].name, points[team]};
    return scores;
}

static ttp_outcome outcome_of(const tt_sim *sim, const tt_level_run *run, tt_arena *arena)
{
    const tt_game *game = sim->game;
    ttp_hash_text hash = ttp_hash_format(run->hash);
    ttp_outcome outcome = {.level = run->rules->name,
                           .outcome = tt_value_name(game, TT_KIND_OUTCOME, run->result.outcome),
                           .reason = tt_value_name(game, TT_KIND_REASON, run->result.reason),
                           .winners.items = tt_arena_allocate(arena, game->team_count, sizeof(char *)),
                           .scores = scores_of(sim, run->scores, arena),
                           .ticks = run->ticks,
                           .unit_ticks = run->unit_ticks,
                           .hash = tt_arena_string(arena, hash.text)};
    for (int team = 0; team < game->team_count; team++)
        if (run->result.winners & tt_team_bit(team))
            outcome.winners.items[outcome.winners.count++] = game->teams[team].name;
    return outcome;
}

static void interrupt(ttp_outcome *outcome, tt_interruption interruption)
{
    outcome->outcome = interruption.outcome;
    outcome->reason = interruption.reason;
    outcome->winners.count = 0;
}

tt_interruption tt_interruption_claimed_by(const ttp_result *result, tt_arena *arena)
{
    /* A script's fault is not taken on trust: the re-run meets it again. */
    bool is_aborted = strcmp(result->overall.outcome, "aborted") == 0 &&
                      strncmp(result->overall.reason, "script", strlen("script")) != 0;
    return is_aborted ? (tt_interruption){"aborted", tt_arena_string(arena, result->overall.reason)}
                      : TT_AT_TICK_LIMIT;
}

ttp_script_error tt_script_error_of(const tt_fault *fault, tt_arena *arena)
{
    ttp_script_error error = {
        tt_arena_string(arena, fault->message),
        tt_arena_string(arena, fault->file),
        fault->line,
        {tt_arena_allocate(arena, fault->call_count, sizeof(char *)), fault->call_count}};
    for (int i = 0; i < fault->call_count; i++)
        error.traceback.items[i] = tt_arena_string(arena, fault->calls[i]);
    return error;
}

ttp_result tt_match_finish(tt_match *match, tt_interruption interruption, tt_arena *arena)
{
    const tt_sim *sim = match->sim;
    int count = match->past_runs.count + 1;
    ttp_result result = {.levels = {tt_arena_allocate(arena, count, sizeof(ttp_outcome)), count},
                         .content_hash = tt_arena_string(arena, match->plan.package->content_hash.text)};
    int32_t totals[TT_MAX_TEAMS] = {0};
    for (int i = 0; i < count; i++) {
        const tt_level_run *run = i + 1 < count ? &match->past_runs.items[i] : &sim->run;
        ttp_outcome *level = &result.levels.items[i], earlier = result.overall;
        *level = outcome_of(sim, run, arena);
        if (run->result.outcome == TT_UNFINISHED)
            interrupt(level, interruption);
        result.overall = *level;
        result.overall.ticks += earlier.ticks;
        result.overall.unit_ticks += earlier.unit_ticks;
        for (int team = 0; team < sim->game->team_count && !(run->is_retried && i + 1 < count); team++)
            totals[team] = tt_add_capped(totals[team], run->scores[team]);
    }
    result.overall.scores = scores_of(sim, totals, arena);
    if (!tt_sim_is_decided(sim))
        interrupt(&result.overall, interruption);
    if (sim->run.result.outcome == TT_ABORTED)
        result.error = tt_script_error_of(&sim->level.fault, arena);
    if (match->recorder)
        tt_recorder_finish(match->recorder, &result);
    return result;
}

json_t *tt_texts_json(ttp_texts texts)
{
    json_t *list = json_array();
    for (int i = 0; i < texts.count; i++)
        json_array_append_new(list, tt_json_text(texts.items[i]));
    return list;
}

json_t *tt_scores_json(ttp_amounts scores)
{
    json_t *map = json_object();
    for (int i = 0; i < scores.count; i++)
        json_object_set_new(map, scores.items[i].name, json_integer(scores.items[i].amount));
    return map;
}

static json_t *outcome_json(const ttp_outcome *outcome)
{
    return json_pack("{so so so so so sI sI so}", "level", tt_json_text(outcome->level), "outcome",
                     tt_json_text(outcome->outcome), "winners", tt_texts_json(outcome->winners), "reason",
                     tt_json_text(outcome->reason), "scores", tt_scores_json(outcome->scores), "ticks",
                     (json_int_t)outcome->ticks, "unit_ticks", (json_int_t)outcome->unit_ticks, "hash",
                     tt_json_text(outcome->hash));
}

json_t *tt_script_error_json(const ttp_script_error *error)
{
    return json_pack("{so so si so}", "message", tt_json_text(error->message), "file",
                     tt_json_text(error->file), "line", error->line, "traceback",
                     tt_texts_json(error->traceback));
}

json_t *tt_result_json(const ttp_result *result)
{
    json_t *whole = outcome_json(&result->overall), *levels = json_array();
    for (int i = 0; i < result->levels.count; i++)
        json_array_append_new(levels, outcome_json(&result->levels.items[i]));
    json_object_set_new(whole, "content_hash", tt_json_text(result->content_hash));
    if (result->error.message)
        json_object_set_new(whole, "error", tt_script_error_json(&result->error));
    json_object_set_new(whole, "levels", levels);
    return whole;
}

void tt_outcome_describe(const ttp_outcome *outcome, ttp_buffer *text)
{
    for (int i = 0; i < outcome->winners.count; i++)
        tt_text_add(text, "%s%s", outcome->winners.items[i], i + 1 < outcome->winners.count ? ", " : " won");
    if (strcmp(outcome->outcome, "win") != 0)
        tt_text_add(text, "%s%s", outcome->winners.count > 0 ? ", a " : "", outcome->outcome);
    tt_text_add(text, " (%s) after %" PRId64 " tick%s", outcome->reason, outcome->ticks,
                outcome->ticks == 1 ? "" : "s");
    for (int i = 0; i < outcome->scores.count; i++)
        if (outcome->scores.items[i].amount != 0)
            tt_text_add(text, ", %s scored %d", outcome->scores.items[i].name,
                        outcome->scores.items[i].amount);
}

void tt_script_error_describe(const ttp_script_error *error, const char *folder, ttp_buffer *text)
{
    tt_arena scratch = {0};
    if (error->file)
        tt_text_add_line(text, "%s:%d: %s", tt_path_join(&scratch, folder, error->file), error->line,
                         error->message);
    else
        tt_text_add_line(text, "%s", error->message);
    for (int i = 0; i < error->traceback.count; i++)
        tt_text_add_line(text, "    %s", error->traceback.items[i]);
    tt_arena_free(&scratch);
}

void tt_result_print(const ttp_result *result, FILE *stream)
{
    ttp_buffer text = {0};
    for (int i = 0; result->levels.count > 1 && i < result->levels.count; i++) {
        tt_text_add_line(&text, "level \"%s\": ", result->levels.items[i].level);
        tt_outcome_describe(&result->levels.items[i], &text);
    }
    tt_text_add_line(&text, "result: ");
    tt_outcome_describe(&result->overall, &text);
    tt_text_add(&text, ", hash %s", result->overall.hash);
    if (result->content_hash)
        tt_text_add(&text, ", revision %s", result->content_hash);
    if (result->error.message)
        tt_script_error_describe(&result->error, "", &text);
    fprintf(stream, "%s\n", tt_text(&text));
    ttp_buffer_free(&text);
}
