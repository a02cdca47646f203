#include "server/store/sql.h"

bool tt_sql_fail(sqlite3 *database, tt_error *error)
{
    return tt_error_set(error, "%s", sqlite3_errmsg(database));
}

bool tt_sql_run(sqlite3 *database, const char *sql, tt_error *error)
{
    return sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK || tt_sql_fail(database, error);
}

sqlite3_stmt *tt_sql_prepare(sqlite3 *database, const char *sql, const char *types, ...)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(database, sql, -1, &statement, NULL) != SQLITE_OK)
        return NULL;
    va_list values;
    va_start(values, types);
    for (int i = 0; types[i]; i++) {
        if (types[i] == 't')
            sqlite3_bind_text(statement, i + 1, va_arg(values, const char *), -1, SQLITE_STATIC);
        else
            sqlite3_bind_int64(statement, i + 1, va_arg(values, int64_t));
    }
    va_end(values);
    return statement;
}

bool tt_sql_execute(sqlite3 *database, sqlite3_stmt *statement, tt_error *error)
{
    bool is_done = (statement && sqlite3_step(statement) == SQLITE_DONE) || tt_sql_fail(database, error);
    sqlite3_finalize(statement);
    return is_done;
}

json_t *tt_sql_collect(sqlite3 *database, sqlite3_stmt *query, tt_error *error)
{
    json_t *rows = json_array();
    int status = SQLITE_ERROR;
    while (query && (status = sqlite3_step(query)) == SQLITE_ROW)
        json_array_append_new(rows, json_loads((const char *)sqlite3_column_text(query, 0), 0, NULL));
    if (status != SQLITE_DONE) {
        tt_sql_fail(database, error);
        json_decref(rows);
        rows = NULL;
    }
    sqlite3_finalize(query);
    return rows;
}

char *tt_sql_json_text(json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    return text;
}

bool tt_sql_begin(sqlite3 *database, tt_error *error)
{
    return tt_sql_run(database, "BEGIN IMMEDIATE", error);
}

bool tt_sql_end_transaction(sqlite3 *database, bool is_sound, tt_error *error)
{
    if (is_sound && tt_sql_run(database, "COMMIT", error))
        return true;
    sqlite3_exec(database, "ROLLBACK", NULL, NULL, NULL);
    return false;
}
