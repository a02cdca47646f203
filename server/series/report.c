#include "server/series/report.h"

static json_t *percent_json(tt_share share)
{
    return share.out_of > 0 ? json_real(tt_percent(share)) : json_null();
}

static json_t *interval_json(const tt_standings *table, int party)
{
    if (tt_standings_decided(table) == 0 || tt_seeds_are_alike(table))
        return json_null();
    tt_interval interval = tt_rate_interval(&table->rates[party]);
    return json_pack("[f f]", 100 * interval.low, 100 * interval.high);
}

static json_t *parties_json(const tt_roster *roster, const tt_standings *table, bool are_teams)
{
    json_t *list = json_array();
    for (int i = 0; i < roster->party_count; i++) {
        tt_share won = {table->rates[i].wins, tt_standings_decided(table)};
        if (roster->parties[i].is_team == are_teams)
            json_array_append_new(
                list, json_pack("{so sI sI so so}", "name", tt_json_text(roster->parties[i].name), "wins",
                                (json_int_t)won.count, "losses", (json_int_t)(won.out_of - won.count),
                                "win_percent", percent_json(won), "interval", interval_json(table, i)));
    }
    return list;
}

static json_t *reasons_json(const tt_tally *tally, const tt_standings *table)
{
    json_t *counts = json_object();
    for (int reason = TT_NO_REASON + 1; reason < tally->reason_count; reason++)
        if (table->reasons[reason] > 0)
            json_object_set_new(counts, tt_value_name(tally->roster->game, TT_KIND_REASON, reason),
                                json_integer(table->reasons[reason]));
    return counts;
}

static json_t *table_json(const tt_tally *tally, int index)
{
    const tt_game *game = tally->roster->game;
    const tt_standings *table = &tally->tables[index];
    double mean_ticks = (double)table->ticks / (double)table->played;
    return json_pack(
        "{ss* sI sI sI sI sI so sf sf sb so so}", "level",
        index == tt_whole_table(game) ? NULL : game->levels[index].name, "played", (json_int_t)table->played,
        "decided", (json_int_t)tt_standings_decided(table), "draws", (json_int_t)table->outcomes[TT_DRAW],
        "unfinished", (json_int_t)table->outcomes[TT_UNFINISHED], "aborted",
        (json_int_t)table->outcomes[TT_ABORTED], "reasons", reasons_json(tally, table), "mean_ticks",
        mean_ticks, "mean_seconds", mean_ticks / game->tick_rate, "seeds_are_alike",
        tt_seeds_are_alike(table), "contestants", parties_json(tally->roster, table, false), "teams",
        parties_json(tally->roster, table, true));
}

void tt_tally_add_json(const tt_tally *tally, json_t *report)
{
    int whole = tt_whole_table(tally->roster->game);
    json_t *levels = json_array();
    for (int i = 0; i < whole; i++)
        if (tally->tables[i].played > 0)
            json_array_append_new(levels, table_json(tally, i));
    json_object_set_new(report, "whole", table_json(tally, whole));
    json_object_set_new(report, "levels", levels);
}

json_t *tt_expectation_json(const tt_expectation *expectation, const tt_tally *tally)
{
    const tt_criterion *criterion = &expectation->criterion;
    tt_share share = tt_expectation_share(expectation, tally);
    bool is_win_rate = criterion->test == TT_IF_WON;
    return json_pack("{so sb sb sI sI so so}", "expect", tt_json_text(expectation->text), "passed",
                     tt_expectation_is_met(expectation, share), "is_win_rate", is_win_rate, "count",
                     (json_int_t)share.count, "out_of", (json_int_t)share.out_of, "percent",
                     percent_json(share), "interval",
                     is_win_rate ? interval_json(&tally->tables[criterion->table], criterion->value)
                                 : json_null());
}
