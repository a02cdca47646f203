#ifndef TT_VERIFY_UPDATE_H
#define TT_VERIFY_UPDATE_H

#include "server/verify/verify.h"

/* Records a replay's commands afresh, under the given game or its own, and replaces the file unless nothing
 * would change. The report is that of verifying the old one, with `updated`. */
json_t *tt_update_file(const char *path, tt_demands demands);

#endif
