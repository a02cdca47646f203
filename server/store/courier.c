#include "server/store/courier.h"

#include "server/store/database.h"
#include "server/store/results.h"
#include "server/store/sql.h"
#include "server/util/log.h"
#include "server/util/loop.h"

#include <curl/curl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { TIMEOUT_S = 10 };

struct tt_courier {
    tt_loop loop;
    tt_patrol patrol;
    sqlite3 *database;
    CURL *curl;
    const char *secret;
    atomic_bool is_stopping;
};

static size_t ignore_answer(char *bytes, size_t size, size_t count, void *unused)
{
    return size * count;
}

static int should_give_up(void *courier, curl_off_t to_receive, curl_off_t received, curl_off_t to_send,
                          curl_off_t sent)
{
    return ((tt_courier *)courier)->is_stopping;
}

static TT_PRINTF(2) void add_header(struct curl_slist **headers, const char *format, ...)
{
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    *headers = ttp_or_abort(curl_slist_append(*headers, line));
}

static struct curl_slist *headers_for(const tt_courier *courier, const char *id, const char *body)
{
    long long now = time(NULL);
    ttp_buffer signed_text = {0};
    signed_text.size = snprintf((char *)ttp_buffer_room(&signed_text, 32), 32, "%lld.", now);
    ttp_buffer_add(&signed_text, body, strlen(body) + 1);
    struct curl_slist *headers = NULL;
    add_header(&headers, "Content-Type: application/json");
    add_header(&headers, "Expect:");
    add_header(&headers, "Idempotency-Key: %s", id);
    add_header(&headers, "Truetick-Timestamp: %lld", now);
    add_header(&headers, "Truetick-Signature: sha256=%s",
               tt_sign(courier->secret, tt_text(&signed_text)).text);
    ttp_buffer_free(&signed_text);
    return headers;
}

static bool post(tt_courier *courier, const char *id, const char *body, tt_error *error)
{
    struct curl_slist *headers = headers_for(courier, id, body);
    long status = 0;
    curl_easy_setopt(courier->curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(courier->curl, CURLOPT_POSTFIELDS, body);
    CURLcode outcome = curl_easy_perform(courier->curl);
    curl_easy_getinfo(courier->curl, CURLINFO_RESPONSE_CODE, &status);
    curl_slist_free_all(headers);
    if (outcome != CURLE_OK)
        return tt_error_set(error, "%s", curl_easy_strerror(outcome));
    return status / 100 == 2 || tt_error_set(error, "the answer had status %ld", status);
}

static bool deliver(tt_courier *courier, const char *id, tt_error *error)
{
    json_t *matches =
        tt_results_list(courier->database, &(tt_result_filter){id, .limit = 1, .shows_private = true}, error);
    char *body = json_array_size(matches) > 0 ? json_dumps(json_array_get(matches, 0), JSON_COMPACT) : NULL;
    bool is_delivered = body && post(courier, id, body, error);
    free(body);
    json_decref(matches);
    return is_delivered;
}

/* Returns whether to go on at once. The wait doubles with each failure, up to about an hour. */
static bool deliver_next(tt_courier *courier)
{
    static const char next_sql[] =
        "SELECT json_array(match_id) FROM deliveries WHERE due_at <= unixepoch() ORDER BY due_at LIMIT 1";
    static const char done_sql[] = "DELETE FROM deliveries WHERE match_id = ?";
    static const char later_sql[] = "UPDATE deliveries SET tries = tries + 1, due_at = unixepoch() + (1 << "
                                    "min(tries, 12)) WHERE match_id = ?";
    sqlite3 *database = courier->database;
    tt_error error = {0};
    json_t *next = tt_sql_collect(database, tt_sql_prepare(database, next_sql, ""), &error);
    const char *id = json_string_value(json_array_get(json_array_get(next, 0), 0));
    bool goes_on =
        id &&
        tt_sql_execute(database,
                       tt_sql_prepare(database, deliver(courier, id, &error) ? done_sql : later_sql, "t", id),
                       &error);
    if (error.text[0])
        TT_LOG_ERROR("webhook_failed", "match", id, "cause", error.text);
    json_decref(next);
    return goes_on;
}

static void deliver_all(void *context)
{
    tt_courier *courier = context;
    while (!courier->is_stopping && deliver_next(courier))
        continue;
}

static bool is_web_address(const char *url)
{
    CURLU *parts = ttp_or_abort(curl_url());
    char *scheme = NULL;
    bool is_sound = curl_url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK &&
                    curl_url_get(parts, CURLUPART_SCHEME, &scheme, 0) == CURLUE_OK &&
                    (strcmp(scheme, "http") == 0 || strcmp(scheme, "https") == 0);
    curl_free(scheme);
    curl_url_cleanup(parts);
    return is_sound;
}

static CURL *handle_for(const char *url, tt_courier *courier)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
    CURL *curl = ttp_or_abort(curl_easy_init());
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "truetick");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)TIMEOUT_S);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, ignore_answer);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, should_give_up);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, courier);
    return curl;
}

tt_courier *tt_courier_start(const char *data_folder, const char *url, const char *secret, tt_error *error)
{
    if (!is_web_address(url)) {
        tt_error_set(error, "--webhook takes a URL that starts with http:// or https://");
        return NULL;
    }
    sqlite3 *database = tt_database_open(data_folder, false, error);
    if (!database)
        return NULL;
    /* A restart is a reason to think that the receiver has been mended. */
    tt_sql_run(database, "UPDATE deliveries SET due_at = 0", error);
    tt_courier *courier = tt_allocate(1, sizeof *courier);
    *courier = (tt_courier){.database = database, .curl = handle_for(url, courier), .secret = secret};
    tt_loop_init(&courier->loop);
    tt_patrol_start(&courier->patrol, &courier->loop, deliver_all, courier);
    tt_loop_start(&courier->loop);
    return courier;
}

void tt_courier_wake(tt_courier *courier)
{
    tt_loop_post(&courier->loop, deliver_all, courier);
}

void tt_courier_stop(tt_courier *courier)
{
    courier->is_stopping = true;
    tt_loop_stop(&courier->loop);
    curl_easy_cleanup(courier->curl);
    curl_global_cleanup();
    sqlite3_close(courier->database);
    free(courier);
}
