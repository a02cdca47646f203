/* Notes which match a thread was running when it crashed, so that one match cannot keep a server down. */
#ifndef TT_HOST_CRASHES_H
#define TT_HOST_CRASHES_H

#include "server/store/entry.h"

/* Reads the notes of earlier crashes into the buffer, and adds to the file from now on. */
bool tt_crashes_watch(const char *path, ttp_buffer *earlier, tt_error *error);

int tt_crashes_count(const ttp_buffer *earlier, const tt_match_id *id);

/* What this thread is about to run, or NULL for no match. */
void tt_crashes_suspect(const tt_match_id *id);

#endif
