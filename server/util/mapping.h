/* A file as read-only memory, whose pages all its readers share. */
#ifndef TT_UTIL_MAPPING_H
#define TT_UTIL_MAPPING_H

#include "proto/wire/buffer.h"

#include <stdbool.h>

/* Sets errno on failure. */
bool tt_map_file(const char *path, ttp_bytes *mapping);
void tt_unmap_file(ttp_bytes mapping);

/* Reading a page that was cut off its file, or that the disk cannot give, would end the process. After this
 * call, which comes after those that install other signal handlers, a guarded mapping reads as zeros then. */
void tt_mappings_watch(void);

/* Names the one mapping that this thread is about to read. */
void tt_mapping_guard(ttp_bytes mapping);

#endif
