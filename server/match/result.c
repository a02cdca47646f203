#include "server/match/result.h"

#include "server/match/match.h"

#include <inttypes.h>
#include <string.h>

static ttp_outcome outcome_of(const tt_game *game, const tt_level_run *run, tt_arena *arena)
{
    ttp_hash_text hash = ttp_hash_format(run->hash);
    ttp_outcome outcome = {.level = run->rules->name,
                           .outcome = tt_value_name(game, TT_KIND_OUTCOME, run->result.outcome),
                           .reason = tt_value_name(game, TT_KIND_REASON, run->result.reason),
                           .winners.items = tt_arena_allocate(arena, game->team_count, sizeof(char *)),
                           .ticks = run->ticks,
                           .unit_ticks = run->unit_ticks,
                           .hash = tt_arena_text(arena, hash.text, strlen(hash.text))};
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

ttp_result tt_match_finish(tt_match *match, tt_interruption interruption, tt_arena *arena)
{
    const tt_sim *sim = match->sim;
    ttp_result result = {
        .levels = {tt_arena_allocate(arena, sim->runs.count, sizeof(ttp_outcome)), sim->runs.count}};
    for (int i = 0; i < sim->runs.count; i++) {
        ttp_outcome *level = &result.levels.items[i], earlier = result.overall;
        *level = outcome_of(sim->game, &sim->runs.items[i], arena);
        if (sim->runs.items[i].result.outcome == TT_UNFINISHED)
            interrupt(level, interruption);
        result.overall = *level;
        result.overall.ticks += earlier.ticks;
        result.overall.unit_ticks += earlier.unit_ticks;
    }
    if (!tt_sim_is_over(sim))
        interrupt(&result.overall, interruption);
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

static json_t *outcome_json(const ttp_outcome *outcome)
{
    return json_pack("{so so so so sI sI so}", "level", tt_json_text(outcome->level), "outcome",
                     tt_json_text(outcome->outcome), "winners", tt_texts_json(outcome->winners), "reason",
                     tt_json_text(outcome->reason), "ticks", (json_int_t)outcome->ticks, "unit_ticks",
                     (json_int_t)outcome->unit_ticks, "hash", tt_json_text(outcome->hash));
}

json_t *tt_result_json(const ttp_result *result)
{
    json_t *whole = outcome_json(&result->overall), *levels = json_array();
    for (int i = 0; i < result->levels.count; i++)
        json_array_append_new(levels, outcome_json(&result->levels.items[i]));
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
    fprintf(stream, "%s\n", tt_text(&text));
    ttp_buffer_free(&text);
}
