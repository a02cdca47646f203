#include "server/cli/listing.h"

#include "server/store/store.h"

const char *tt_row_text(const json_t *row, const char *key, const char *otherwise)
{
    const char *text = json_string_value(json_object_get(row, key));
    return text ? text : otherwise;
}

static void add_replays(tt_call *call, json_t *rows, const char *folder, const char *match_key)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        const char *path = tt_replay_path(&call->arena, folder, tt_row_text(row, match_key, ""));
        json_object_set_new(row, "replay", tt_json_text(path));
    }
}

int tt_list(tt_call *call, const tt_listing *listing, const void *request)
{
    const char *folder = tt_option_text(call, "--data", TT_DEFAULT_DATA_FOLDER);
    tt_error error;
    sqlite3 *database = tt_database_open(folder, false, &error);
    if (!database)
        return tt_fail(call, "%s; --data names the folder that a server has used", error.text);
    json_t *rows = listing->fetch(database, request, &error);
    sqlite3_close(database);
    if (!rows)
        return tt_fail(call, "%s: %s", folder, error.text);

    add_replays(call, rows, folder, listing->match_key);
    if (call->wants_json)
        tt_print_json(json_pack("{sO}", listing->key, rows));
    else
        listing->print(rows, request);
    json_decref(rows);
    return TT_EXIT_FINE;
}
