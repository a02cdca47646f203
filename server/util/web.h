/* Requests to other HTTP servers, and the only user of libcurl. A request blocks its thread, so no loop that
 * runs matches or answers visitors may make one. */
#ifndef TT_UTIL_WEB_H
#define TT_UTIL_WEB_H

#include "server/util/text.h"

#include <stdatomic.h>

typedef struct tt_web tt_web;

typedef struct {
    int timeout_s;               /* for a whole request; a long body gets more, for as long as it moves */
    bool is_local;               /* whatever the environment says, no proxy is used */
    const atomic_bool *gives_up; /* may be NULL; a request ends within a second of its being set */
} tt_web_settings;

typedef struct {
    const char *method, *url;
    const char *const *headers; /* whole lines, and then NULL */
    FILE *body;                 /* may be NULL; all of it is sent, a piece at a time */
    ttp_buffer *answer;         /* may be NULL; the answer's body is added to it */
} tt_web_request;

enum { TT_NO_ANSWER = 0 };

/* On the main thread, before any of the others. It fails on a machine without libcurl. */
bool tt_web_prepare(tt_error *error);

bool tt_is_web_address(const char *url);

/* Both on the main thread. In between, one thread at a time may use it. It keeps its connection open. */
tt_web *tt_web_create(tt_web_settings settings);
void tt_web_free(tt_web *web);

/* Returns the status or TT_NO_ANSWER, and sets the error unless that is a success. It follows no redirect. */
int tt_web_ask(tt_web *web, const tt_web_request *request, tt_error *error);

static inline bool tt_is_success(int status)
{
    return status / 100 == 2;
}

#endif
