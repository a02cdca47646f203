/* The report is made as JSON, and the text is printed from that, so the two cannot disagree. */
#include "server/cli/series.h"
#include "server/series/report.h"
#include "server/util/json_wire.h"

#include <string.h>

static void add_option(json_t *words, const char *name, const char *value)
{
    json_array_append_new(words, json_string(name));
    json_array_append_new(words, tt_json_text(value));
}

static void add_seat(json_t *words, const ttp_seat *seat, bool is_from_bot_option)
{
    ttp_buffer packed = {0}, text = {0};
    if (is_from_bot_option) {
        tt_text_add(&text, "%s=", seat->team);
        ttp_buffer_add(&text, seat->bot, strlen(seat->bot));
    } else {
        ttp_write(&packed, &ttp_seat_shape, seat);
        tt_unpack_json_text(ttp_buffer_bytes(&packed), &text);
    }
    ttp_buffer_add(&text, "", 1);
    add_option(words, is_from_bot_option ? "--bot" : "--seat", tt_text(&text));
    ttp_buffer_free(&packed);
    ttp_buffer_free(&text);
}

/* With --seed, they make plain `run` play one game of the series. */
static json_t *arguments_of(const tt_call *call, const tt_seating *seating)
{
    static const char *const passed_on[] = {"--level", "--ticks", "--commands", "--bot-step-ms",
                                            "--bot-reserve-ms"};
    json_t *words = json_pack("[s o]", "run", tt_json_text(call->operands.items[0]));
    for (int i = 0; i < TT_COUNT_OF(passed_on); i++)
        if (tt_option_text(call, passed_on[i], NULL))
            add_option(words, passed_on[i], tt_option_text(call, passed_on[i], NULL));
    for (int i = 0; i < seating->seats.count; i++)
        add_seat(words, &seating->seats.items[i], i >= tt_option_values(call, "--seat").count);
    return words;
}

static json_t *seatings_json(const tt_series *series)
{
    const tt_roster *roster = &series->roster;
    json_t *list = json_array();
    for (const tt_seating *each = roster->seatings; each < roster->seatings + roster->seating_count; each++) {
        json_t *teams = json_object();
        for (int team = 0; team < roster->game->team_count; team++)
            if (each->contestants[team])
                json_object_set_new(teams, roster->game->teams[team].name,
                                    tt_json_text(each->contestants[team]));
        json_array_append_new(
            list, json_pack("{so so}", "teams", teams, "arguments", arguments_of(series->call, each)));
    }
    return list;
}

static json_t *troubles_json(tt_troubles troubles)
{
    return json_pack("{sI so}", "count", (json_int_t)troubles.count, "first",
                     troubles.first ? json_incref(troubles.first) : json_array());
}

static json_t *kept_json(const tt_series *series)
{
    if (series->wanted.count == 0)
        return json_null();
    return json_pack("{so sI sI}", "folder", tt_json_text(series->folder), "count",
                     (json_int_t)series->kept_count, "matching", (json_int_t)series->wanted_count);
}

static json_t *expectations_json(const tt_series *series, bool *are_met)
{
    json_t *list = json_array();
    for (int i = 0; i < series->expectations.count; i++) {
        json_t *verdict = tt_expectation_json(&series->expectations.items[i], &series->tally);
        *are_met &= json_is_true(json_object_get(verdict, "passed"));
        json_array_append_new(list, verdict);
    }
    return list;
}

bool tt_series_report(const tt_series *series)
{
    const tt_roster *roster = &series->roster;
    bool has_passed = series->troubles[TT_ABORTED_GAMES].count == 0;
    json_t *report = json_pack("{ss ss sI sI sI so}", "game", roster->game->name, "content_hash",
                               roster->seatings[0].plan.match.package->content_hash.text, "games",
                               (json_int_t)series->seed_count * roster->seating_count, "first_seed",
                               (json_int_t)series->first_seed, "seeds", (json_int_t)series->seed_count,
                               "seatings", seatings_json(series));
    tt_tally_add_json(&series->tally, report);
    json_object_set_new(report, "aborted", troubles_json(series->troubles[TT_ABORTED_GAMES]));
    json_object_set_new(report, "bot_failures", troubles_json(series->troubles[TT_GAMES_WITH_FAILED_BOT]));
    json_object_set_new(report, "refused_commands", json_integer(series->refused_commands));
    json_object_set_new(report, "kept", kept_json(series));
    json_object_set_new(report, "expectations", expectations_json(series, &has_passed));
    json_object_set_new(report, "passed", json_boolean(has_passed));
    if (series->call->wants_json)
        tt_print_json(json_incref(report));
    else
        tt_series_print(report);
    json_decref(report);
    return has_passed;
}
