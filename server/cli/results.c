#include "server/cli/cli.h"
#include "server/store/store.h"

enum { DEFAULT_LIMIT = 100 };

static const char *text_in(const json_t *match, const char *key, const char *otherwise)
{
    const char *text = json_string_value(json_object_get(match, key));
    return text ? text : otherwise;
}

static void print_match(const json_t *match)
{
    ttp_buffer winners = {0};
    const json_t *names = json_object_get(match, "winners");
    for (size_t i = 0; i < json_array_size(names); i++)
        tt_text_add(&winners, "%s%s", i > 0 ? ", " : "", json_string_value(json_array_get(names, i)));
    tt_say(stdout, "%-16s  %-20s  %-12s  %-10s  %-14s  %7lld  %s", text_in(match, "id", ""),
           text_in(match, "started_at", ""), text_in(match, "game", ""), text_in(match, "outcome", "open"),
           text_in(match, "reason", "-"), json_integer_value(json_object_get(match, "ticks")),
           winners.size > 0 ? tt_text(&winners) : "-");
    ttp_buffer_free(&winners);
}

static void print_table(const json_t *matches, int64_t limit)
{
    printf("%-16s  %-20s  %-12s  %-10s  %-14s  %7s  %s\n", "MATCH", "STARTED", "GAME", "OUTCOME", "REASON",
           "TICKS", "WINNERS");
    for (size_t i = 0; i < json_array_size(matches); i++)
        print_match(json_array_get(matches, i));
    if (json_array_size(matches) == (size_t)limit)
        puts("These are the newest; a higher --limit lists any others.");
}

static int results(tt_call *call)
{
    const char *folder = tt_option_text(call, "--data", TT_DEFAULT_DATA_FOLDER);
    int64_t limit = DEFAULT_LIMIT;
    if (!tt_option_number(call, "--limit", 1, INT32_MAX, &limit))
        return TT_EXIT_BAD_INPUT;
    tt_error error;
    sqlite3 *database = tt_database_open(folder, false, &error);
    if (!database)
        return tt_fail(call, "%s; --data names the folder that a server has used", error.text);
    json_t *matches = tt_database_list(database, limit, &error);
    sqlite3_close(database);
    if (!matches)
        return tt_fail(call, "%s: %s", folder, error.text);

    for (size_t i = 0; i < json_array_size(matches); i++) {
        json_t *match = json_array_get(matches, i);
        json_object_set_new(match, "replay",
                            tt_json_text(tt_replay_path(&call->arena, folder, text_in(match, "id", ""))));
    }
    if (call->wants_json)
        tt_print_json(json_pack("{sO}", "matches", matches));
    else
        print_table(matches, limit);
    json_decref(matches);
    return TT_EXIT_FINE;
}

const tt_subcommand tt_results_subcommand = {"results",
                                             "",
                                             0,
                                             0,
                                             "List a server's matches, newest first.",
                                             results,
                                             {
                                                 TT_DATA_OPTION,
                                                 {"--limit", "N", "list at most this many (default: 100)"},
                                                 TT_JSON_OPTION,
                                             }};
