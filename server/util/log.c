#include "server/util/log.h"

#include "server/util/text.h"

#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MAX_WAITING_BYTES = 1 << 20 };

/* A process has one standard error. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ttp_buffer waiting;
static bool has_gap, takes_only_errors;

static void add_line(const char *level, const char *event, const char *const *pairs)
{
    char stamp[32];
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    json_t *entry = json_pack("{ss ss ss}", "time", stamp, "level", level, "event", event);
    for (; *pairs; pairs += 2)
        json_object_set_new(entry, pairs[0], tt_json_text(pairs[1]));
    char *line = ttp_or_abort(json_dumps(entry, JSON_COMPACT | JSON_ENSURE_ASCII));
    tt_text_add(&waiting, "%s", line);
    ttp_buffer_add(&waiting, "\n", 1);
    free(line);
    json_decref(entry);
}

/* O_NONBLOCK would change the stream for all who share it. A pipe that is ready takes PIPE_BUF at once. */
static void write_waiting(int patience_ms)
{
    while (waiting.size > 0 && poll(&(struct pollfd){STDERR_FILENO, .events = POLLOUT}, 1, patience_ms) > 0) {
        ssize_t written =
            write(STDERR_FILENO, waiting.data, waiting.size < PIPE_BUF ? waiting.size : PIPE_BUF);
        if (written <= 0)
            return;
        ttp_buffer_drop_front(&waiting, written);
        if (has_gap && waiting.size == 0) {
            has_gap = false;
            add_line("error", "log_lines_dropped", (const char *[]){NULL});
        }
    }
}

void tt_log_errors_only(void)
{
    takes_only_errors = true;
}

void tt_log(const char *level, const char *event, const char *const *pairs)
{
    if (takes_only_errors && strcmp(level, "error") != 0)
        return;
    pthread_mutex_lock(&lock);
    has_gap |= waiting.size > MAX_WAITING_BYTES;
    if (!has_gap)
        add_line(level, event, pairs);
    write_waiting(0);
    pthread_mutex_unlock(&lock);
}

void tt_log_flush(int patience_ms)
{
    pthread_mutex_lock(&lock);
    write_waiting(patience_ms);
    pthread_mutex_unlock(&lock);
}
