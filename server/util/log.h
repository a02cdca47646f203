/* The server's log: one JSON object a line, on standard error, from any thread. */
#ifndef TT_UTIL_LOG_H
#define TT_UTIL_LOG_H

/* The rest are pairs of a key and its text, which may be NULL. */
#define TT_LOG_INFO(event, ...) tt_log("info", event, (const char *[]){__VA_ARGS__, NULL})
#define TT_LOG_ERROR(event, ...) tt_log("error", event, (const char *[]){__VA_ARGS__, NULL})

void tt_log(const char *level, const char *event, const char *const *pairs);

#endif
