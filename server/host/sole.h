/* A server for just one match, which is under way. It recovers the match from a data folder that is made for
 * the purpose, takes no other, and stops when that one has ended. */
#ifndef TT_HOST_SOLE_H
#define TT_HOST_SOLE_H

#include "server/host/front.h"
#include "server/match/plan.h"

struct tt_sole_match {
    tt_match_entry entry;
    tt_token *tokens; /* by seat */
};

/* The replay is that of the plan so far, and the server writes on at its end. Of the settings it takes the
 * address and the tick limit. It fails only if it cannot start, and returns with the signals that would end
 * the process blocked. */
bool tt_serve_sole_match(const tt_server_settings *settings, const tt_match_plan *plan,
                         const char *replay_path, tt_error *error);

/* Prints an address for each player, and one to watch. */
void tt_sole_match_announce(const tt_sole_match *match, const char *address);

/* While the server does not handle them, a signal would leave the folder behind. */
void tt_sole_match_block_signals(bool are_blocked);

#endif
