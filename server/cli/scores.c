#include "server/cli/listing.h"
#include "server/store/high_scores.h"

#include <string.h>

enum { DEFAULT_LIMIT = 10 };

static json_t *fetch(sqlite3 *database, const void *filter, tt_error *error)
{
    return tt_high_scores_list(database, filter, error);
}

static void print_heading(const json_t *entry)
{
    const char *game = tt_row_text(entry, "game", ""), *level = tt_row_text(entry, "level", NULL);
    if (level)
        tt_say(stdout, "%s, level \"%s\"", game, level);
    else
        tt_say(stdout, "%s, the whole game", game);
    printf("%4s  %10s  %-10s  %-10s  %-8s  %-16s  %-3s  %s\n", "RANK", "SCORE", "OUTCOME", "DATE", "REVISION",
           "MATCH", "BOT", "TEAM: PLAYERS");
}

static void add_players(ttp_buffer *names, const json_t *players)
{
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        tt_text_add(names, "%s%s", i > 0 ? ", " : "",
                    tt_row_text(player, "name", tt_row_text(player, "bot", "-")));
    }
}

static json_int_t number_in(const json_t *entry, const char *key)
{
    return json_integer_value(json_object_get(entry, key));
}

/* The names come last, where they can pass for no other column. */
static void print_entry(const json_t *entry)
{
    ttp_buffer names = {0};
    add_players(&names, json_object_get(entry, "players"));
    tt_say(stdout, "%4lld  %10lld  %-10s  %.10s  %.8s  %-16s  %-3s  %s: %s", number_in(entry, "rank"),
           number_in(entry, "score"), tt_row_text(entry, "outcome", ""), tt_row_text(entry, "started_at", ""),
           tt_row_text(entry, "content_hash", ""), tt_row_text(entry, "match", ""),
           json_is_true(json_object_get(entry, "has_bot")) ? "yes" : "no", tt_row_text(entry, "team", ""),
           tt_text(&names));
    ttp_buffer_free(&names);
}

static void print_boards(const json_t *entries, const void *filter)
{
    if (json_array_size(entries) == 0)
        puts("There are no such scores.");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        if (number_in(entry, "rank") == 1) {
            fputs(i > 0 ? "\n" : "", stdout);
            print_heading(entry);
        }
        print_entry(entry);
    }
}

/* Scores outlast a game's files, so whatever does not open as a game is taken for a name. */
static const char *name_of_game(tt_call *call, const char *game)
{
    ttp_buffer errors = {0};
    tt_package *package = tt_package_open(game, &errors);
    ttp_buffer_free(&errors);
    if (!package)
        return game;
    const char *name = tt_arena_text(&call->arena, package->game->name, strlen(package->game->name));
    tt_package_free(package);
    return name;
}

static int scores(tt_call *call)
{
    tt_score_filter filter = {.game = call->operands.count > 0 ? name_of_game(call, call->operands.items[0])
                                                               : NULL,
                              .level = tt_option_text(call, "--level", NULL),
                              .content_hash = tt_option_text(call, "--revision", ""),
                              .omits_bots = tt_option_text(call, "--no-bots", NULL) != NULL,
                              .limit = DEFAULT_LIMIT};
    if (!tt_option_number(call, "--limit", 1, INT32_MAX, &filter.limit))
        return TT_EXIT_BAD_INPUT;
    return tt_list(call, &(tt_listing){"scores", "match", fetch, print_boards}, &filter);
}

const tt_subcommand tt_scores_subcommand = {
    "scores",
    "[GAME]",
    0,
    1,
    "List a server's high scores, for each game and level.",
    scores,
    {
        {"--level", "NAME", "only this level's"},
        {"--limit", "N", "at most this many for each (default: 10)"},
        {"--no-bots", NULL, "leave out teams that had a bot"},
        {"--revision", "HASH", "only those made with a revision of the game that starts so"},
        TT_DATA_OPTION,
        TT_JSON_OPTION,
    },
    .examples = {"truetick scores raid --no-bots"},
};
