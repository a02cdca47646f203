#include "server/agones/sidecar.h"

#include "sim/base/memory.h"

#include <string.h>

#define COUNTER_PATH "/v1beta1/counters/matches"

static json_t *parse(const ttp_buffer *text)
{
    return json_loadb(tt_text(text), text->size, 0, NULL);
}

/* Returns the answer, or NULL. The body may be NULL. */
static json_t *call(tt_sidecar *sidecar, const char *method, const char *path, const char *body,
                    tt_error *error)
{
    static const char *const headers[] = {"Content-Type: application/json", NULL};
    char url[128];
    snprintf(url, sizeof url, "http://localhost:%d%s", sidecar->port, path);
    FILE *stream = body ? ttp_or_abort(fmemopen((void *)body, strlen(body), "r")) : NULL;
    ttp_buffer text = {0};
    tt_error cause;
    sidecar->last_status =
        tt_web_ask(sidecar->web, &(tt_web_request){method, url, headers, stream, &text}, &cause);
    json_t *answer = parse(&text);
    if (stream)
        fclose(stream);
    ttp_buffer_free(&text);
    if (tt_is_success(sidecar->last_status))
        return answer ? answer : json_null();
    const char *message = json_string_value(json_object_get(answer, "message"));
    tt_error_set(error, "%s %s: %s", method, path, message ? message : cause.text);
    json_decref(answer);
    return NULL;
}

static bool send_change(tt_sidecar *sidecar, const char *method, const char *path, const char *body,
                        tt_error *error)
{
    json_t *answer = call(sidecar, method, path, body, error);
    json_decref(answer);
    return tt_is_success(sidecar->last_status);
}

bool tt_sidecar_say(tt_sidecar *sidecar, tt_sidecar_word word, tt_error *error)
{
    static const char *const paths[] = {[TT_SAY_HEALTH] = "/health",
                                        [TT_SAY_READY] = "/ready",
                                        [TT_SAY_ALLOCATE] = "/allocate",
                                        [TT_SAY_SHUTDOWN] = "/shutdown"};
    return word == TT_SAY_NOTHING || send_change(sidecar, "POST", paths[word], "{}", error);
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* A 64-bit number comes as a string, and a zero may be left out. */
static int64_t number_at(const json_t *object, const char *key)
{
    int64_t number = 0;
    return tt_parse_number(text_at(object, key), 0, INT64_MAX, &number) ? number : 0;
}

static tt_pod_state state_named(const char *name)
{
    static const struct {
        const char *name;
        tt_pod_state state;
    } states[] = {
        {"RequestReady", TT_POD_BECOMING_READY}, {"Ready", TT_POD_READY},     {"Reserved", TT_POD_READY},
        {"Allocated", TT_POD_ALLOCATED},         {"Shutdown", TT_POD_DOOMED}, {"Unhealthy", TT_POD_DOOMED}};
    for (int i = 0; i < TT_COUNT_OF(states); i++)
        if (strcmp(states[i].name, name) == 0)
            return states[i].state;
    return TT_POD_STARTING;
}

/* Returns an object, or NULL. */
static json_t *read_object(tt_sidecar *sidecar, const char *path, tt_error *error)
{
    json_t *answer = call(sidecar, "GET", path, NULL, error);
    if (!answer || json_is_object(answer))
        return answer;
    tt_error_set(error, "GET %s: the answer is not a JSON object", path);
    json_decref(answer);
    return NULL;
}

bool tt_sidecar_read_pod(tt_sidecar *sidecar, tt_pod *pod, tt_error *error)
{
    json_t *answer = read_object(sidecar, "/gameserver", error);
    if (!answer)
        return false;
    const json_t *meta = json_object_get(answer, "object_meta");
    pod->state = number_at(meta, "deletion_timestamp") > 0
                     ? TT_POD_DOOMED
                     : state_named(text_at(json_object_get(answer, "status"), "state"));
    pod->is_retired = strcmp(text_at(json_object_get(meta, "labels"), "truetick-retired"), "true") == 0;
    snprintf(pod->last_allocated, sizeof pod->last_allocated, "%s",
             text_at(json_object_get(meta, "annotations"), "agones.dev/last-allocated"));
    json_decref(answer);
    return true;
}

bool tt_sidecar_read_counter(tt_sidecar *sidecar, tt_counter *counter, tt_error *error)
{
    json_t *answer = read_object(sidecar, COUNTER_PATH, error);
    if (!answer)
        return false;
    *counter = (tt_counter){number_at(answer, "count"), number_at(answer, "capacity")};
    json_decref(answer);
    return true;
}

/* In one request, since a lower capacity alone would cut the count, and a lower count alone free a slot. */
bool tt_sidecar_change_counter(tt_sidecar *sidecar, tt_counter from, tt_counter to, tt_error *error)
{
    char body[128];
    snprintf(body, sizeof body, "{\"countDiff\":\"%lld\",\"capacity\":\"%lld\"}",
             (long long)(to.count - from.count), (long long)to.capacity);
    return (from.count == to.count && from.capacity == to.capacity) ||
           send_change(sidecar, "PATCH", COUNTER_PATH, body, error);
}
