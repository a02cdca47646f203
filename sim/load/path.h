/* One file has one name, however it is referred to, so that a replay can hold it under that name. */
#ifndef TT_LOAD_PATH_H
#define TT_LOAD_PATH_H

#include "sim/load/problems.h"

typedef struct {
    char text[1024];
} tt_file_name;

/* The name of the file that `path` means where it is written: with forward slashes, no ".", and ".." only
 * at its start. Returns false after reporting a problem. */
bool tt_resolve_path(tt_problems *problems, tt_place written, const char *path, tt_file_name *name);

/* From the last dot on, or empty. */
const char *tt_extension_of(const char *path);

#endif
