/* Whether a replay's commands still lead to the same winners. */
#include "server/match/result.h"
#include "server/verify/check.h"
#include "server/verify/commands.h"
#include "server/verify/compare.h"
#include "server/verify/reenact.h"

enum { COMMANDS_BEFORE = 5 };

/* Keeps the last few of the level run that has diverged, up to the step at which it did. */
static void note_commands(const tt_check *check, json_t *before)
{
    const json_t *report = check->report;
    const ttp_step_record *record = &check->replay.record;
    if (record->level_run != tt_report_number(report, "level_run") ||
        record->step > tt_report_number(report, "step"))
        return;
    for (int i = tt_max(record->commands.count - COMMANDS_BEFORE, 0); i < record->commands.count; i++)
        json_array_append_new(
            before, tt_command_json(&check->replay.header.game, record, &record->commands.items[i]));
    while (json_array_size(before) > COMMANDS_BEFORE)
        json_array_remove(before, 0);
}

/* A server's stop is no excuse for a script's error. */
static const char *ending_of(const ttp_outcome *outcome)
{
    return strcmp(outcome->outcome, "aborted") == 0 ? outcome->reason : outcome->outcome;
}

static bool have_same_winners(const ttp_outcome *a, const ttp_outcome *b)
{
    bool is_same = strcmp(ending_of(a), ending_of(b)) == 0 && a->winners.count == b->winners.count;
    for (int i = 0; is_same && i < a->winners.count; i++)
        is_same =
            tt_names_find(TT_NAMES(b->winners.items, b->winners.count), a->winners.items[i]) != TT_NOT_FOUND;
    return is_same;
}

/* The first recorded level run whose winners differ, or that the re-run lacks. From 1, or 0. */
static int first_upset(const ttp_result *recorded, const ttp_result *rerun)
{
    for (int i = 0; i < recorded->levels.count; i++)
        if (i == rerun->levels.count ||
            !have_same_winners(&recorded->levels.items[i], &rerun->levels.items[i]))
            return 1 + i;
    return 0;
}

static json_t *ending_json(const ttp_outcome *outcome, bool names_level)
{
    ttp_buffer text = {0};
    if (names_level)
        tt_text_add(&text, "on level \"%s\", ", outcome->level);
    tt_outcome_describe(outcome, &text);
    json_t *ending = json_pack("{so so so}", "outcome", tt_json_text(outcome->outcome), "winners",
                               tt_texts_json(outcome->winners), "text", tt_json_text(tt_text(&text)));
    ttp_buffer_free(&text);
    return ending;
}

static void diverge(tt_check *check, int level_run, const ttp_outcome *was, const ttp_outcome *is)
{
    bool has_winners = was->winners.count + is->winners.count > 0;
    json_t *difference = has_winners
                             ? tt_difference(json_string("result"), "winners", tt_texts_json(was->winners),
                                             tt_texts_json(is->winners))
                             : tt_difference(json_string("result"), "outcome", tt_json_text(ending_of(was)),
                                             tt_json_text(ending_of(is)));
    int32_t tick = level_run > 0 ? (int32_t)was->ticks : check->replay.record.tick;
    tt_report_divergence(check->report, was->level,
                         level_run > 0 ? level_run : check->replay.record.level_run, tick,
                         json_pack("[o]", difference));
}

/* Of a level run, or with 0, of the match. */
static const ttp_outcome *outcome_of(const ttp_result *result, int level_run)
{
    return level_run > 0 ? &result->levels.items[level_run - 1] : &result->overall;
}

static void compare_winners(tt_check *check, const ttp_result *rerun)
{
    const ttp_result *recorded = &check->replay.result;
    int upset = first_upset(recorded, rerun);
    const ttp_outcome *was = outcome_of(recorded, upset);
    ttp_outcome unplayed = {.level = was->level, .outcome = "unplayed", .reason = "the match ends before it"};
    const ttp_outcome *is = upset > rerun->levels.count ? &unplayed : outcome_of(rerun, upset);
    bool has_changed = !have_same_winners(was, is), names_level = upset && recorded->levels.count > 1;
    json_object_update_new(check->report, json_pack("{sb so so}", "winner_changed", has_changed,
                                                    "recorded_end", ending_json(was, names_level),
                                                    "rerun_end", ending_json(is, names_level)));
    if (has_changed && check->demands.demands_only_winners)
        diverge(check, upset, was, is);
}

void tt_check_outcome(tt_check *check)
{
    bool has_diverged = json_object_get(check->report, "tick");
    json_t *before = json_array();
    tt_reenactment play = tt_reenactment_begin(check->match);
    while (tt_check_next(check)) {
        note_commands(check, before);
        tt_reenact(&play, &check->replay);
    }
    tt_arena arena = {0};
    ttp_result result = tt_reenactment_finish(&play, &check->replay, &arena);
    json_object_update_new(check->report,
                           json_pack("{sI sI}", "skipped_commands", (json_int_t)play.skipped_commands,
                                     "dropped_units", (json_int_t)play.dropped_units));
    if (has_diverged)
        json_object_set(check->report, "commands_before", before);
    else
        tt_check_conclude(check);
    if (check->replay.status == TTP_REPLAY_ENDED)
        compare_winners(check, &result);
    tt_report_script_error(check->report, &result);
    json_decref(before);
    tt_arena_free(&arena);
}
