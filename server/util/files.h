#ifndef TT_UTIL_FILES_H
#define TT_UTIL_FILES_H

#include "server/util/text.h"
#include "sim/base/memory.h"

/* Reads all of a file into an empty buffer. The error does not repeat the path. */
bool tt_read_file(const char *path, size_t limit_bytes, ttp_buffer *content, tt_error *error);

/* Closes a file, and returns whether all that was written to it got there. */
bool tt_close_written(FILE *file);

/* At any moment the file is wholly old or wholly new. It keeps its mode, and links to it. Sets errno on
 * failure. */
bool tt_replace_file(const char *path, ttp_bytes content);

bool tt_is_folder(const char *path);
bool tt_is_same_file(const char *path, const char *other_path);

/* A failure shows when the path is used. */
void tt_make_folders_above(const char *path);

/* Makes the folder and those above it. Sets errno on failure. */
bool tt_make_folders(const char *path);

/* `name` as seen from `folder`. */
const char *tt_path_join(tt_arena *arena, const char *folder, const char *name);

#endif
