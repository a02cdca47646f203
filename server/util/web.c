#include "server/util/web.h"

#include "server/util/curl.h"
#include "sim/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ANSWER_BYTES = 4 << 20, SLOWEST_BYTES_PER_S = 64 << 10, STALL_S = 30 };

struct tt_web {
    CURL *curl;
    tt_web_settings settings;
};

static tt_curl libcurl;
static bool is_loaded;

bool tt_web_prepare(tt_error *error)
{
    is_loaded = is_loaded || tt_curl_load(&libcurl, error);
    return is_loaded;
}

bool tt_is_web_address(const char *url)
{
    CURLU *parts = ttp_or_abort(libcurl.url());
    char *scheme = NULL;
    bool is_sound = libcurl.url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK &&
                    libcurl.url_get(parts, CURLUPART_SCHEME, &scheme, 0) == CURLUE_OK &&
                    (strcmp(scheme, "http") == 0 || strcmp(scheme, "https") == 0);
    libcurl.free(scheme);
    libcurl.url_cleanup(parts);
    return is_sound;
}

tt_web *tt_web_create(tt_web_settings settings)
{
    tt_web *web = tt_allocate(1, sizeof *web);
    libcurl.global_init(CURL_GLOBAL_DEFAULT);
    *web = (tt_web){ttp_or_abort(libcurl.easy_init()), settings};
    return web;
}

void tt_web_free(tt_web *web)
{
    libcurl.easy_cleanup(web->curl);
    libcurl.global_cleanup();
    free(web);
}

static size_t take_answer(char *bytes, size_t size, size_t count, void *context)
{
    ttp_buffer *answer = context;
    if (answer && answer->size + size * count > MAX_ANSWER_BYTES)
        return 0;
    if (answer)
        ttp_buffer_add(answer, bytes, size * count);
    return size * count;
}

static int should_give_up(void *context, curl_off_t to_receive, curl_off_t received, curl_off_t to_send,
                          curl_off_t sent)
{
    const tt_web *web = context;
    return web->settings.gives_up && *web->settings.gives_up;
}

static void set_manners(tt_web *web, curl_off_t body_bytes)
{
    CURL *curl = web->curl;
    libcurl.easy_setopt(curl, CURLOPT_USERAGENT, "truetick");
    libcurl.easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    libcurl.easy_setopt(curl, CURLOPT_PROXY, web->settings.is_local ? "" : NULL);
    libcurl.easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)web->settings.timeout_s);
    libcurl.easy_setopt(curl, CURLOPT_TIMEOUT,
                        (long)(web->settings.timeout_s + body_bytes / SLOWEST_BYTES_PER_S));
    libcurl.easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    libcurl.easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)STALL_S);
    libcurl.easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    libcurl.easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, should_give_up);
    libcurl.easy_setopt(curl, CURLOPT_XFERINFODATA, web);
}

/* Returns its size. */
static curl_off_t set_body(CURL *curl, FILE *body)
{
    curl_off_t size = fseeko(body, 0, SEEK_END) == 0 ? ftello(body) : -1;
    fseeko(body, 0, SEEK_SET);
    libcurl.easy_setopt(curl, CURLOPT_POST, 1L);
    libcurl.easy_setopt(curl, CURLOPT_READDATA, body);
    libcurl.easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, size);
    return size;
}

static struct curl_slist *list_of(const char *const *headers)
{
    struct curl_slist *list = ttp_or_abort(libcurl.slist_append(NULL, "Expect:"));
    for (; *headers; headers++)
        list = ttp_or_abort(libcurl.slist_append(list, *headers));
    return list;
}

static int perform(CURL *curl, tt_error *error)
{
    long status = TT_NO_ANSWER;
    CURLcode outcome = libcurl.easy_perform(curl);
    if (outcome != CURLE_OK)
        tt_error_set(error, "%s", libcurl.easy_strerror(outcome));
    else if (libcurl.easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status) != CURLE_OK ||
             !tt_is_success((int)status))
        tt_error_set(error, "the answer had status %ld", status);
    return (int)status;
}

int tt_web_ask(tt_web *web, const tt_web_request *request, tt_error *error)
{
    CURL *curl = web->curl;
    struct curl_slist *headers = list_of(request->headers);
    set_manners(web, request->body ? set_body(curl, request->body) : 0);
    libcurl.easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
    libcurl.easy_setopt(curl, CURLOPT_URL, request->url);
    libcurl.easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    libcurl.easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_answer);
    libcurl.easy_setopt(curl, CURLOPT_WRITEDATA, request->answer);
    int status = perform(curl, error);
    libcurl.easy_reset(curl);
    libcurl.slist_free_all(headers);
    return status;
}
