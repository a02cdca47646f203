#include "server/series/criteria.h"

#include "sim/load/problems.h"

#include <stdlib.h>
#include <string.h>

typedef TT_LIST(tt_criterion) choices;

static void offer_parties(choices *list, const tt_roster *roster)
{
    for (int i = 0; i < roster->party_count; i++)
        TT_APPEND(*list, (tt_criterion){roster->parties[i].name, .test = TT_IF_WON, i});
}

static void offer_endings(choices *list, const tt_game *game)
{
    static const tt_outcome undecided[] = {TT_DRAW, TT_UNFINISHED, TT_ABORTED};
    TT_APPEND(*list, (tt_criterion){"decided", .test = TT_IF_DECIDED});
    for (int i = 0; i < TT_COUNT_OF(undecided); i++)
        TT_APPEND(*list, (tt_criterion){tt_value_name(game, TT_KIND_OUTCOME, undecided[i]),
                                        .test = TT_IF_OUTCOME, undecided[i]});
    tt_names reasons = tt_kind_names(game, TT_KIND_REASON);
    for (int i = 0; i < reasons.count; i++) {
        int reason = tt_kind_first_value(TT_KIND_REASON) + i;
        if (reason != TT_BY_ALL && reason != TT_BY_ANY && reason != TT_BY_NOT)
            TT_APPEND(*list, (tt_criterion){tt_names_at(reasons, i), .test = TT_IF_REASON, reason});
    }
}

static int choose_level(const tt_roster *roster, const char *name, tt_error *error)
{
    int level = tt_choose(tt_game_level_names(roster->game), "level", name, error);
    if (level == TT_NOT_FOUND || tt_roster_level(roster) == TT_ALL_LEVELS || level == tt_roster_level(roster))
        return level;
    tt_error_set(error, "--level leaves out \"%s\"", name);
    return TT_NOT_FOUND;
}

/* Reads "[LEVEL/]NAME", and frees the list. */
static bool choose(tt_criterion *criterion, choices list, const char *what, const char *text,
                   const tt_roster *roster, tt_arena *arena, tt_error *error)
{
    const char *slash = strchr(text, '/');
    int table = slash ? choose_level(roster, tt_arena_text(arena, text, slash - text), error)
                      : tt_whole_table(roster->game);
    int index = table == TT_NOT_FOUND
                    ? TT_NOT_FOUND
                    : tt_choose(TT_NAMES(list.items, list.count), what, slash ? slash + 1 : text, error);
    if (index != TT_NOT_FOUND) {
        *criterion = list.items[index];
        criterion->table = table;
    }
    free(list.items);
    return index != TT_NOT_FOUND;
}

static bool read_ending(tt_criterion *criterion, const char *text, const tt_roster *roster, tt_arena *arena,
                        tt_error *error)
{
    if (tt_names_find(TT_NAMES(roster->parties, roster->party_count), text) != TT_NOT_FOUND)
        return tt_error_set(error, "say which games: %s=won or %s=lost", text, text);
    choices list = {0};
    TT_APPEND(list, (tt_criterion){"all", .test = TT_IF_PLAYED});
    TT_APPEND(list, (tt_criterion){"none", .test = TT_IF_NEVER});
    offer_endings(&list, roster->game);
    return choose(criterion, list, "ending", text, roster, arena, error);
}

bool tt_criterion_read(tt_criterion *criterion, const char *text, const tt_roster *roster, tt_arena *arena,
                       tt_error *error)
{
    const char *equals = strrchr(text, '=');
    if (!equals)
        return read_ending(criterion, text, roster, arena, error);
    if (!tt_name_is(equals, "=won") && !tt_name_is(equals, "=lost"))
        return tt_error_set(error, "after \"=\" comes \"won\" or \"lost\"");
    choices list = {0};
    offer_parties(&list, roster);
    bool is_read = choose(criterion, list, "contestant or team", tt_arena_text(arena, text, equals - text),
                          roster, arena, error);
    criterion->test = tt_name_is(equals, "=won") ? TT_IF_WON : TT_IF_LOST;
    return is_read;
}

bool tt_criterion_is_met(const tt_criterion *criterion, const tt_round *round, const tt_roster *roster)
{
    if (round->table != criterion->table)
        return false;
    switch (criterion->test) {
    case TT_IF_DECIDED: return tt_round_is_decided(round);
    case TT_IF_OUTCOME: return round->outcome == criterion->value;
    case TT_IF_REASON: return round->reason == criterion->value;
    case TT_IF_WON: return tt_round_is_won_by(round, &roster->parties[criterion->value]);
    case TT_IF_LOST:
        return tt_round_is_decided(round) && !tt_round_is_won_by(round, &roster->parties[criterion->value]);
    default: return criterion->test == TT_IF_PLAYED;
    }
}

/* An empty text leaves the bound as it is. */
static bool read_percent(const char *text, double *bound)
{
    if (!*text)
        return true;
    char *end;
    *bound = strtod(text, &end);
    return end == text + strspn(text, "0123456789.") && (!*end || strcmp(end, "%") == 0) && end > text &&
           *bound <= 100;
}

static bool read_range(tt_expectation *expectation, const char *text, tt_arena *arena)
{
    const char *dots = strstr(text, "..");
    return dots && strlen(text) > strlen("..") &&
           read_percent(tt_arena_text(arena, text, dots - text), &expectation->least_percent) &&
           read_percent(dots + strlen(".."), &expectation->most_percent) &&
           expectation->least_percent <= expectation->most_percent;
}

bool tt_expectation_read(tt_expectation *expectation, const char *text, const tt_roster *roster,
                         tt_arena *arena, tt_error *error)
{
    const char *equals = strrchr(text, '=');
    *expectation = (tt_expectation){text, .most_percent = 100};
    if (!equals || !read_range(expectation, equals + 1, arena))
        return tt_error_set(error, "it takes NAME=LEAST..MOST, from 0 to 100 percent, such as red=45..55");
    choices list = {0};
    offer_parties(&list, roster);
    offer_endings(&list, roster->game);
    return choose(&expectation->criterion, list, "contestant, team or ending",
                  tt_arena_text(arena, text, equals - text), roster, arena, error);
}

tt_share tt_expectation_share(const tt_expectation *expectation, const tt_tally *tally)
{
    const tt_criterion *criterion = &expectation->criterion;
    const tt_standings *table = &tally->tables[criterion->table];
    switch (criterion->test) {
    case TT_IF_DECIDED: return (tt_share){tt_standings_decided(table), table->played};
    case TT_IF_OUTCOME: return (tt_share){table->outcomes[criterion->value], table->played};
    case TT_IF_REASON: return (tt_share){table->reasons[criterion->value], table->played};
    default: return (tt_share){table->rates[criterion->value].wins, tt_standings_decided(table)};
    }
}

bool tt_expectation_is_met(const tt_expectation *expectation, tt_share share)
{
    return share.out_of > 0 && tt_percent(share) >= expectation->least_percent &&
           tt_percent(share) <= expectation->most_percent;
}
