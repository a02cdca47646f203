#include "server/store/results.h"
#include "server/cli/listing.h"

enum { DEFAULT_LIMIT = 100 };

static json_t *fetch(sqlite3 *database, const void *limit, tt_error *error)
{
    return tt_results_summarize(database, *(const int64_t *)limit, error);
}

static void print_match(const json_t *match)
{
    ttp_buffer winners = {0};
    const json_t *names = json_object_get(match, "winners");
    for (size_t i = 0; i < json_array_size(names); i++)
        tt_text_add(&winners, "%s%s", i > 0 ? ", " : "", json_string_value(json_array_get(names, i)));
    tt_say(stdout, "%-16s  %-20s  %-12s  %-8.8s  %-10s  %-14s  %7lld  %s", tt_row_text(match, "id", ""),
           tt_row_text(match, "started_at", ""), tt_row_text(match, "game", ""),
           tt_row_text(match, "content_hash", ""), tt_row_text(match, "outcome", "open"),
           tt_row_text(match, "reason", "-"), json_integer_value(json_object_get(match, "ticks")),
           winners.size > 0 ? tt_text(&winners) : "-");
    ttp_buffer_free(&winners);
}

static void print_table(const json_t *matches, const void *limit)
{
    printf("%-16s  %-20s  %-12s  %-8s  %-10s  %-14s  %7s  %s\n", "MATCH", "STARTED", "GAME", "REVISION",
           "OUTCOME", "REASON", "TICKS", "WINNERS");
    for (size_t i = 0; i < json_array_size(matches); i++)
        print_match(json_array_get(matches, i));
    if ((int64_t)json_array_size(matches) == *(const int64_t *)limit)
        puts("These are the newest; a higher --limit lists any others.");
}

static int results(tt_call *call)
{
    int64_t limit = DEFAULT_LIMIT;
    if (!tt_option_number(call, "--limit", 1, INT32_MAX, &limit))
        return TT_EXIT_BAD_INPUT;
    return tt_list(call, &(tt_listing){"matches", "id", fetch, print_table}, &limit);
}

const tt_subcommand tt_results_subcommand = {
    "results",
    "",
    0,
    0,
    "List a server's matches, newest first.",
    results,
    {
        TT_DATA_OPTION,
        {"--limit", "N", "list at most this many (default: 100)"},
        TT_JSON_OPTION,
    },
    .examples = {"truetick results --data /var/lib/truetick --limit 10"},
};
