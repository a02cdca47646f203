/* What a fork is to be: where it leaves its source, and who plays on from there. */
#ifndef TT_CLI_FORK_PLAN_H
#define TT_CLI_FORK_PLAN_H

#include "server/outside/outside.h"

/* Adds to a step and its hash what the source was. The arena owns what it does not borrow. */
ttp_fork tt_fork_of(const ttp_replay_header *source, const char *path, ttp_fork place, tt_arena *arena);

/* The choices fill each team's seats from its first. A built-in bot keeps any other, and the rest are for
 * players. The plan borrows from all that it is given. */
bool tt_fork_plan_make(tt_outside_plan *plan, const tt_package *package, const ttp_replay_header *source,
                       ttp_fork fork, ttp_seats choices, tt_arena *arena, tt_error *error);

#endif
