/* The files that one load of a game asked for, found or not, and how they stood just before each was read.
 * Looking at them by their paths sees what events from the system would miss: a folder that does not exist
 * yet or is swapped, a link's target, and a write from outside a container or over the network. */
#ifndef TT_HOST_TRAIL_H
#define TT_HOST_TRAIL_H

#include "sim/base/memory.h"

#include <stdint.h>

/* A zeroed one is empty. */
typedef struct {
    TT_LIST(const char *) paths;
    uint64_t stamp;
    tt_arena arena;
} tt_trail;

/* Fits a tt_file_witness. */
void tt_trail_add(void *trail, const char *path);

/* What the stamp would be now. It differs once any of the files has been written, replaced, made or removed.
 */
uint64_t tt_trail_look(const tt_trail *trail);

/* It is empty afterwards. */
void tt_trail_free(tt_trail *trail);

#endif
