/* Holds what a server's database says of its matches against their replays. It changes nothing, and the
 * server may be running. */
#ifndef TT_STORE_AUDIT_H
#define TT_STORE_AUDIT_H

#include "server/verify/verify.h"

/* An object with `ids`, the matches that have a replay or ought to, and `without_replay`, a count of the
 * other ended ones. NULL on failure. */
json_t *tt_audit_list(const char *data_folder, tt_error *error);

/* Verifies a match's replay, and then its rows. */
json_t *tt_audit_match(const char *data_folder, const char *id, tt_demands demands);

#endif
