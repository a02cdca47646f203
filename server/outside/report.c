#include "server/outside/state.h"

#include <inttypes.h>

static const char *reason_of(const tt_outside_bot *bot)
{
    return tt_value_name(bot->match->sim->game, TT_KIND_REASON, bot->failure.reason);
}

static int64_t in_ms(int64_t time_ns)
{
    return (int64_t)((time_ns + TT_NS_PER_MS / 2) / TT_NS_PER_MS);
}

void tt_outside_log_failure(const tt_outside *outside, const tt_outside_bot *bot)
{
    const tt_bot_failure *failure = &bot->failure;
    tt_say(outside->settings.log, "truetick: the bot of %s failed at step %d (%s): %s", bot->relay.label,
           failure->step, reason_of(bot), failure->detail.text);
    if (failure->reason == TT_BY_BOT_BAD_OUTPUT)
        tt_say(outside->settings.log, "  it wrote: %s", tt_text(&failure->line));
}

static json_t *failure_json(const tt_outside_bot *bot)
{
    const tt_bot_failure *failure = &bot->failure;
    json_t *told = json_pack("{ss si so}", "reason", reason_of(bot), "step", failure->step, "detail",
                             tt_json_text(failure->detail.text));
    if (failure->reason == TT_BY_BOT_BAD_OUTPUT)
        json_object_set_new(told, "line", tt_json_text(tt_text(&failure->line)));
    else if (failure->reason == TT_BY_BOT_CRASH && bot->process.signal)
        json_object_set_new(told, "signal", json_integer(bot->process.signal));
    else if (failure->reason == TT_BY_BOT_CRASH)
        json_object_set_new(told, "exit_status", json_integer(bot->process.exit_status));
    return told;
}

static json_t *bot_json(const tt_outside_bot *bot)
{
    return json_pack("{ss si sI sI sI so}", "team", bot->record->team, "seat", bot->seat, "time_ms",
                     (json_int_t)in_ms(bot->total_ns), "longest_step_ms", (json_int_t)in_ms(bot->longest_ns),
                     "reserve_left_ms", (json_int_t)in_ms(bot->reserve_ns), "failure",
                     tt_outside_bot_has_failed(bot) ? failure_json(bot) : json_null());
}

void tt_outside_add_json(const tt_outside *outside, json_t *result)
{
    if (outside->bots.count > 0)
        json_object_set_new(result, "bots", json_array());
    TT_EACH_OUTSIDE_BOT (bot, outside)
        json_array_append_new(json_object_get(result, "bots"), bot_json(bot));
}

void tt_outside_print(const tt_outside *outside, FILE *stream)
{
    TT_EACH_OUTSIDE_BOT (bot, outside)
        tt_say(stream,
               "the bot of %s took %" PRId64 " ms, at most %" PRId64 " in a step, and has %" PRId64
               " left in reserve",
               bot->relay.label, in_ms(bot->total_ns), in_ms(bot->longest_ns), in_ms(bot->reserve_ns));
}
