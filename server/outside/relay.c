#include "server/outside/relay.h"

#include "server/util/text.h"

#include <string.h>

/* The charge for each line bounds a flood of empty ones. */
enum { START_BYTES = 4 << 20, END_BYTES = 8 << 10, LONGEST_LINE = 4096, LINE_CHARGE_BYTES = 16 };

int tt_tidy_line(char *line, size_t size)
{
    size -= size > 0 && line[size - 1] == '\r';
    for (size_t i = 0; i < size; i++)
        line[i] = (char)(line[i] == '\t' ? ' ' : line[i] == '\0' ? '?' : line[i]);
    return (int)size;
}

static void say_line(tt_relay *relay, char *line, size_t size)
{
    int length = tt_tidy_line(line, size);
    tt_say(relay->stream, "[%s] %.*s", relay->label, length, line);
    relay->spent_bytes += length + LINE_CHARGE_BYTES;
}

static void say_lines(tt_relay *relay, bool is_last)
{
    ttp_buffer *waiting = &relay->waiting;
    size_t at = 0;
    while (at < waiting->size && (is_last || relay->spent_bytes < START_BYTES)) {
        size_t most = waiting->size - at < LONGEST_LINE ? waiting->size - at : LONGEST_LINE;
        char *line = (char *)waiting->data + at, *end = memchr(line, '\n', most);
        if (!end && most < LONGEST_LINE && !is_last)
            break;
        say_line(relay, line, end ? (size_t)(end - line) : most);
        at += end ? (size_t)(end - line) + 1 : most;
    }
    ttp_buffer_drop_front(waiting, at);
}

void tt_relay_pass_on(tt_relay *relay)
{
    say_lines(relay, false);
    size_t excess = relay->waiting.size > END_BYTES ? relay->waiting.size - END_BYTES : 0;
    ttp_buffer_drop_front(&relay->waiting, excess);
    relay->dropped_bytes += excess;
}

void tt_relay_finish(tt_relay *relay)
{
    if (relay->dropped_bytes > 0)
        tt_say(relay->stream, "[%s] (%zu bytes are left out here)", relay->label, relay->dropped_bytes);
    say_lines(relay, true);
    ttp_buffer_free(&relay->waiting);
    relay->dropped_bytes = 0;
}
