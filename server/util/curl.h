/* libcurl is loaded when it is first needed. With the thirty libraries that it brings, linking it would
 * double the time in which every command starts. */
#ifndef TT_UTIL_CURL_H
#define TT_UTIL_CURL_H

#include "sim/base/error.h"

#include <curl/curl.h>

/* clang-format off */
#define TT_CURL_FUNCTIONS(FUNCTION)                                                            \
    FUNCTION(global_init) FUNCTION(global_cleanup) FUNCTION(free)                              \
    FUNCTION(url) FUNCTION(url_set) FUNCTION(url_get) FUNCTION(url_cleanup)                    \
    FUNCTION(slist_append) FUNCTION(slist_free_all)                                            \
    FUNCTION(easy_init) FUNCTION(easy_setopt) FUNCTION(easy_perform) FUNCTION(easy_getinfo)    \
    FUNCTION(easy_strerror) FUNCTION(easy_reset) FUNCTION(easy_cleanup)
/* clang-format on */

typedef struct {
#define TT_POINTER_TO(name) __typeof__(curl_##name) *(name);
    TT_CURL_FUNCTIONS(TT_POINTER_TO)
#undef TT_POINTER_TO
} tt_curl;

/* It stays loaded. */
bool tt_curl_load(tt_curl *curl, tt_error *error);

#endif
