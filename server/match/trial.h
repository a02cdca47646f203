#ifndef TT_MATCH_TRIAL_H
#define TT_MATCH_TRIAL_H

#include "server/games/package.h"

/* Starts the scripts of each level, with the usual seats and no parameters. It tells of the first that fails.
 */
bool tt_try_scripts(const tt_package *package, ttp_buffer *problems);

#endif
