#ifndef TT_UTIL_NEW_FOLDER_H
#define TT_UTIL_NEW_FOLDER_H

#include "proto/replay/records.h"
#include "server/util/text.h"

/* Writes the files into a folder that is new or empty. It replaces nothing, and after a failure it removes
 * all that it has made. */
bool tt_fill_new_folder(const char *folder, ttp_files files, tt_error *error);

#endif
