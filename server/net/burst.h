/* Gathers the sends of the matches that are due together. Made one after another, they find the kernel's code
 * in the cache, and cost much less than with a step between them. */
#ifndef TT_NET_BURST_H
#define TT_NET_BURST_H

#include "server/util/loop.h"

typedef struct {
    uv_prepare_t before_sleep;
    uint64_t start_ns;
    int count;
    tt_letter sends[16];
} tt_burst;

void tt_burst_init(tt_burst *burst, tt_loop *loop);

/* From a timer, after work that began at `start_ns`. The call is made before the loop waits or finishes
 * closing any handle, and at once if the burst's work has taken long already. */
void tt_burst_add(tt_burst *burst, tt_letter send, uint64_t start_ns);

#endif
