#ifndef TT_CLI_REPLAY_H
#define TT_CLI_REPLAY_H

#include "proto/replay/reader.h"
#include "server/cli/cli.h"

/* Opens the replay that the call's operand names, and returns what `use` returns. */
int tt_with_replay(tt_call *call, int (*use)(tt_call *call, ttp_replay *replay));

/* Tells what is wrong with a damaged replay. */
int tt_fail_on_replay(const tt_call *call, const ttp_replay *replay);

#endif
