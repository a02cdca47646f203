/* The server's log: one JSON object a line, on standard error, from any thread. Nobody waits for its reader:
 * lines wait instead, within a bound. */
#ifndef TT_UTIL_LOG_H
#define TT_UTIL_LOG_H

/* The rest are pairs of a key and its text, which may be NULL. */
#define TT_LOG_INFO(event, ...) tt_log("info", event, (const char *[]){__VA_ARGS__, NULL})
#define TT_LOG_ERROR(event, ...) tt_log("error", event, (const char *[]){__VA_ARGS__, NULL})

void tt_log(const char *level, const char *event, const char *const *pairs);

/* Before there are threads. */
void tt_log_errors_only(void);

/* Writes the lines that wait, until the reader has taken nothing for so long. */
void tt_log_flush(int patience_ms);

#endif
