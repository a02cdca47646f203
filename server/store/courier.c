#include "server/store/courier.h"

#include "server/store/results.h"
#include "server/store/sql.h"
#include "server/store/store.h"
#include "server/util/log.h"
#include "server/util/web.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The wait between tries starts at a second. */
enum { TIMEOUT_S = 10, USUAL_DOUBLINGS = 12, HURRIED_DOUBLINGS = 2 };

struct tt_courier {
    tt_webhook webhook;
    int64_t kind;
    sqlite3 *database;
    tt_web *web;
    tt_loop loop;
    tt_patrol patrol;
    int64_t most_doublings;
    atomic_int backlog, unheeded_wakes;
    atomic_bool is_stopping;
};

static bool post(tt_courier *courier, const char *id, FILE *body, tt_error *error)
{
    bool is_replay = courier->kind == TT_REPLAY_PARCEL;
    char prefix[32], match[128], key[128], stamp[128], signature[128];
    long long now = time(NULL);
    snprintf(prefix, sizeof prefix, "%lld.", now);
    snprintf(match, sizeof match, "Truetick-Match: %s", id);
    snprintf(key, sizeof key, "Idempotency-Key: %s%s", id, is_replay ? ".ttr" : "");
    snprintf(stamp, sizeof stamp, "Truetick-Timestamp: %lld", now);
    snprintf(signature, sizeof signature, "Truetick-Signature: sha256=%s",
             tt_sign_file(courier->webhook.secret, prefix, body).text);
    if (ferror(body))
        return tt_error_set(error, "the replay cannot be read");
    const char *type =
        is_replay ? "Content-Type: application/octet-stream" : "Content-Type: application/json";
    const char *headers[] = {type, match, key, stamp, signature, NULL};
    return tt_is_success(tt_web_ask(
        courier->web, &(tt_web_request){"POST", courier->webhook.url, headers, .body = body}, error));
}

static bool post_and_close(tt_courier *courier, const char *id, FILE *body, tt_error *error)
{
    bool is_delivered = post(courier, id, body, error);
    fclose(body);
    return is_delivered;
}

static bool deliver_result(tt_courier *courier, const char *id, tt_error *error)
{
    json_t *matches =
        tt_results_list(courier->database, &(tt_result_filter){id, .limit = 1, .shows_private = true}, error);
    char *text = json_array_size(matches) > 0 ? json_dumps(json_array_get(matches, 0), JSON_COMPACT) : NULL;
    bool is_delivered =
        text && post_and_close(courier, id, ttp_or_abort(fmemopen(text, strlen(text), "r")), error);
    free(text);
    json_decref(matches);
    return is_delivered;
}

/* One that somebody has deleted leaves the queue, or no drain would ever end. */
static bool deliver_replay(tt_courier *courier, const char *id, tt_error *error)
{
    tt_arena scratch = {0};
    FILE *file = fopen(tt_replay_path(&scratch, courier->webhook.data_folder, id), "rbe");
    int cause = errno;
    tt_arena_free(&scratch);
    if (file)
        return post_and_close(courier, id, file, error);
    tt_error_set(error, "the replay cannot be opened: %s", strerror(cause));
    return cause == ENOENT;
}

static bool deliver(tt_courier *courier, const char *id, tt_error *error)
{
    static const char done_sql[] = "DELETE FROM deliveries WHERE is_replay = ? AND match_id = ?";
    static const char later_sql[] =
        "UPDATE deliveries SET tries = tries + 1, due_at = unixepoch() + (1 << min(tries, ?))"
        " WHERE is_replay = ? AND match_id = ?";
    sqlite3 *database = courier->database;
    bool is_done = (courier->kind == TT_REPLAY_PARCEL ? deliver_replay : deliver_result)(courier, id, error);
    sqlite3_stmt *note =
        is_done ? tt_sql_prepare(database, done_sql, "it", courier->kind, id)
                : tt_sql_prepare(database, later_sql, "iit", courier->most_doublings, courier->kind, id);
    return tt_sql_execute(database, note, error) && is_done;
}

/* For a query of one value about its own queue. NULL if there is none. */
static json_t *look_up(const tt_courier *courier, const char *sql, tt_error *error)
{
    json_t *rows =
        tt_sql_collect(courier->database, tt_sql_prepare(courier->database, sql, "i", courier->kind), error);
    json_t *value = json_incref(json_array_get(json_array_get(rows, 0), 0));
    json_decref(rows);
    return value;
}

/* Returns whether to go on at once. A failure ends the round, so that a receiver in trouble is not flooded.
 */
static bool deliver_next(tt_courier *courier)
{
    static const char sql[] = "SELECT json_array(match_id) FROM deliveries"
                              " WHERE is_replay = ? AND due_at <= unixepoch() ORDER BY due_at LIMIT 1";
    tt_error error = {0};
    json_t *next = look_up(courier, sql, &error);
    const char *id = json_string_value(next);
    bool goes_on = id && deliver(courier, id, &error);
    if (error.text[0])
        TT_LOG_ERROR(courier->kind == TT_REPLAY_PARCEL ? "replay_webhook_failed" : "webhook_failed", "match",
                     id, "cause", error.text);
    json_decref(next);
    return goes_on;
}

/* A queue that cannot be read is not taken for empty. */
static void count_backlog(tt_courier *courier)
{
    json_t *count =
        look_up(courier, "SELECT json_array(count(*)) FROM deliveries WHERE is_replay = ?", &(tt_error){0});
    courier->backlog = count ? (int)json_integer_value(count) : 1;
    json_decref(count);
}

static void deliver_all(void *context)
{
    tt_courier *courier = context;
    while (!courier->is_stopping && deliver_next(courier))
        continue;
    count_backlog(courier);
}

static void make_all_due(const tt_courier *courier)
{
    static const char sql[] = "UPDATE deliveries SET due_at = 0 WHERE is_replay = ?";
    tt_sql_execute(courier->database, tt_sql_prepare(courier->database, sql, "i", courier->kind),
                   &(tt_error){0});
}

tt_courier *tt_courier_start(tt_webhook webhook, tt_parcel_kind kind, tt_error *error)
{
    if (!tt_web_prepare(error))
        return NULL;
    if (!tt_is_web_address(webhook.url)) {
        tt_error_set(error, "--webhook takes a URL that starts with http:// or https://");
        return NULL;
    }
    sqlite3 *database = tt_database_open(webhook.data_folder, false, error);
    if (!database)
        return NULL;
    tt_courier *courier = tt_allocate(1, sizeof *courier);
    *courier = (tt_courier){webhook, kind, database, .most_doublings = USUAL_DOUBLINGS};
    courier->web = tt_web_create((tt_web_settings){TIMEOUT_S, .gives_up = &courier->is_stopping});
    make_all_due(courier); /* a restart is a reason to think that the receiver has been mended */
    count_backlog(courier);
    tt_loop_init(&courier->loop);
    tt_patrol_start(&courier->patrol, &courier->loop, deliver_all, courier);
    tt_loop_start(&courier->loop);
    return courier;
}

void tt_courier_stop(tt_courier *courier)
{
    courier->is_stopping = true;
    tt_loop_stop(&courier->loop);
    if (courier->backlog > 0)
        TT_LOG_ERROR(courier->kind == TT_REPLAY_PARCEL ? "replays_undelivered" : "results_undelivered",
                     "data", courier->webhook.data_folder);
    tt_web_free(courier->web);
    sqlite3_close(courier->database);
    free(courier);
}

static void heed_wake(void *context)
{
    tt_courier *courier = context;
    deliver_all(courier);
    courier->unheeded_wakes--;
}

void tt_courier_wake(tt_courier *courier)
{
    courier->unheeded_wakes++;
    tt_loop_post(&courier->loop, heed_wake, courier);
}

static void hurry(void *context)
{
    tt_courier *courier = context;
    courier->most_doublings = HURRIED_DOUBLINGS;
    make_all_due(courier);
    deliver_all(courier);
}

void tt_courier_hurry(tt_courier *courier)
{
    tt_loop_post(&courier->loop, hurry, courier);
}

int tt_courier_backlog(const tt_courier *courier)
{
    return courier->backlog;
}

/* In this order, since a wake is heeded only once the backlog shows what it was for. */
bool tt_courier_is_done(const tt_courier *courier)
{
    return courier->unheeded_wakes == 0 && courier->backlog == 0;
}
