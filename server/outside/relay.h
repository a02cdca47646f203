/* Passes a bot's standard error on, a line at a time, under its label and with nothing that a terminal would
 * obey. Of a flood it passes on the start and the end. */
#ifndef TT_OUTSIDE_RELAY_H
#define TT_OUTSIDE_RELAY_H

#include "proto/wire/buffer.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    const char *label;
    ttp_buffer waiting; /* add to this */
    size_t spent_bytes, dropped_bytes;
} tt_relay;

/* Readies a bot's line for "%.*s", which would stop at a zero. Returns its length without a last CR. */
int tt_tidy_line(char *line, size_t size);

void tt_relay_pass_on(tt_relay *relay);

/* Passes on all that it has kept back, and frees it. */
void tt_relay_finish(tt_relay *relay);

#endif
