#include "server/store/register.h"

#include "server/store/sql.h"
#include "server/util/json_wire.h"

#include <stdlib.h>

static bool add_seat(sqlite3 *database, const tt_match_entry *match, int64_t index, tt_error *error)
{
    const ttp_seat *seat = &match->seats.items[index];
    char *parameters = seat->parameters.size > 0 ? tt_sql_json_text(tt_unpack_json(seat->parameters)) : NULL;
    bool is_added =
        tt_sql_execute(database,
                       tt_sql_prepare(database, "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)",
                                      "titttttt", match->id.text, index, seat->team, seat->name, seat->bot,
                                      seat->player, parameters, match->tokens[index].text),
                       error);
    free(parameters);
    return is_added;
}

bool tt_register_add(sqlite3 *database, const tt_match_entry *match, tt_error *error)
{
    static const char sql[] =
        "INSERT INTO matches (id, game, content_hash, level, seed, is_open, is_official,"
        " invitation_hash, idempotency_key, request_hash) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    bool is_sound =
        tt_sql_begin(database, error) &&
        tt_sql_execute(database,
                       tt_sql_prepare(database, sql, "ttttiiittt", match->id.text, match->game,
                                      match->content_hash, match->level, match->seed, (int64_t)match->is_open,
                                      (int64_t)match->is_official, match->invitation.text,
                                      match->idempotency_key, match->request.text),
                       error);
    for (int i = 0; is_sound && i < match->seats.count; i++)
        is_sound = add_seat(database, match, i, error);
    return tt_sql_end_transaction(database, is_sound, error);
}

bool tt_register_remove(sqlite3 *database, const char *id, tt_error *error)
{
    return tt_sql_execute(database, tt_sql_prepare(database, "DELETE FROM matches WHERE id = ?", "t", id),
                          error);
}

bool tt_register_note_start(sqlite3 *database, const tt_match_entry *match, tt_error *error)
{
    static const char sql[] = "UPDATE matches SET started_at = coalesce(started_at, " TT_SQL_NOW
                              "), simulation = ?, content_hash = ? WHERE id = ?";
    bool is_sound = tt_sql_execute(
        database,
        tt_sql_prepare(database, sql, "itt", (int64_t)match->simulation, match->content_hash, match->id.text),
        error);
    for (int64_t i = 0; is_sound && i < match->seats.count; i++)
        is_sound = tt_sql_execute(database,
                                  tt_sql_prepare(database,
                                                 "UPDATE seats SET name = ? WHERE match_id = ? AND seat = ?",
                                                 "tti", match->seats.items[i].name, match->id.text, i),
                                  error);
    return is_sound;
}

bool tt_register_start(sqlite3 *database, const tt_match_entry *match, tt_error *error)
{
    return tt_sql_end_transaction(
        database, tt_sql_begin(database, error) && tt_register_note_start(database, match, error), error);
}

bool tt_register_set_token(sqlite3 *database, const char *id, int seat, const tt_fingerprint *token,
                           tt_error *error)
{
    const char *sql =
        seat == TT_CASTER_SEAT
            ? "UPDATE matches SET caster_hash = ?1 WHERE id = ?2 AND ?3 < 0"
            : "UPDATE seats SET token_hash = ?1, was_claimed = 1 WHERE match_id = ?2 AND seat = ?3";
    return tt_sql_execute(database, tt_sql_prepare(database, sql, "tti", token->text, id, (int64_t)seat),
                          error);
}

static const char *text_in(const json_t *row, const char *key)
{
    return json_string_value(json_object_get(row, key));
}

static tt_fingerprint fingerprint_in(const json_t *row, const char *key)
{
    tt_fingerprint fingerprint = {0};
    snprintf(fingerprint.text, sizeof fingerprint.text, "%s", text_in(row, key) ? text_in(row, key) : "");
    return fingerprint;
}

static tt_match_id id_in(const json_t *row)
{
    tt_match_id id = {0};
    snprintf(id.text, sizeof id.text, "%s", text_in(row, "id"));
    return id;
}

static ttp_seat seat_of(const json_t *row, tt_arena *arena)
{
    ttp_buffer packed = {0};
    if (json_is_object(json_object_get(row, "parameters")))
        tt_pack_json(json_object_get(row, "parameters"), &packed);
    ttp_bytes parameters = {tt_arena_copy(arena, packed.data, packed.size, 1), packed.size};
    ttp_buffer_free(&packed);
    return (ttp_seat){text_in(row, "team"), text_in(row, "name"), text_in(row, "bot"), text_in(row, "player"),
                      parameters};
}

static tt_match_entry entry_of(const json_t *row, tt_arena *arena)
{
    const json_t *seats = json_object_get(row, "seats");
    int count = (int)json_array_size(seats);
    tt_match_entry entry = {.id = id_in(row),
                            .game = text_in(row, "game"),
                            .content_hash = text_in(row, "content_hash"),
                            .level = text_in(row, "level"),
                            .seed = json_integer_value(json_object_get(row, "seed")),
                            .seats = {tt_arena_allocate(arena, count, sizeof(ttp_seat)), count},
                            .tokens = tt_arena_allocate(arena, count, sizeof(tt_fingerprint)),
                            .were_claimed = tt_arena_allocate(arena, count, sizeof(bool)),
                            .invitation = fingerprint_in(row, "invitation"),
                            .caster = fingerprint_in(row, "caster"),
                            .is_open = json_integer_value(json_object_get(row, "is_open")),
                            .is_official = json_integer_value(json_object_get(row, "is_official")),
                            .simulation = (int32_t)json_integer_value(json_object_get(row, "simulation")),
                            .idempotency_key = text_in(row, "key"),
                            .request = fingerprint_in(row, "request")};
    for (int i = 0; i < count; i++) {
        entry.seats.items[i] = seat_of(json_array_get(seats, i), arena);
        entry.tokens[i] = fingerprint_in(json_array_get(seats, i), "token");
        entry.were_claimed[i] = json_integer_value(json_object_get(json_array_get(seats, i), "was_claimed"));
    }
    return tt_match_entry_copy(&entry, arena);
}

#define ENTRIES                                                                                              \
    "SELECT json_object('id', id, 'game', game, 'content_hash', content_hash, 'level', level,"               \
    "  'seed', seed, 'is_open', is_open, 'is_official', is_official, 'invitation', invitation_hash,"         \
    "  'caster', caster_hash, 'simulation', simulation, 'key', idempotency_key, 'request', request_hash,"    \
    "  'seats', json((SELECT json_group_array("                                                              \
    "    json_object('team', team, 'name', name, 'bot', bot, 'player', player,"                              \
    "      'parameters', json(parameters), 'token', token_hash, 'was_claimed', was_claimed))"                \
    "    FROM seats WHERE match_id = id)))"                                                                  \
    " FROM matches"

static bool read_entries(sqlite3 *database, sqlite3_stmt *query, tt_arena *arena, tt_match_entries *entries,
                         tt_error *error)
{
    json_t *rows = tt_sql_collect(database, query, error);
    entries->count = (int)json_array_size(rows);
    entries->items = tt_arena_allocate(arena, entries->count, sizeof *entries->items);
    for (int i = 0; i < entries->count; i++)
        entries->items[i] = entry_of(json_array_get(rows, i), arena);
    json_decref(rows);
    return rows;
}

bool tt_register_list(sqlite3 *database, tt_arena *arena, tt_match_entries *entries, tt_error *error)
{
    static const char sql[] = ENTRIES " WHERE ending IS NULL ORDER BY number";
    return read_entries(database, tt_sql_prepare(database, sql, ""), arena, entries, error);
}

bool tt_register_find_key(sqlite3 *database, const char *key, tt_arena *arena, tt_match_entries *entries,
                          tt_error *error)
{
    static const char sql[] = ENTRIES " WHERE idempotency_key = ?";
    return read_entries(database, tt_sql_prepare(database, sql, "t", key), arena, entries, error);
}
