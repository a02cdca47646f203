#ifndef TT_CLI_REPLAY_H
#define TT_CLI_REPLAY_H

#include "proto/replay/reader.h"
#include "server/cli/cli.h"

/* Opens the replay that the call's operand names, and returns what `use` returns. */
int tt_with_replay(tt_call *call, int (*use)(tt_call *call, ttp_replay *replay));
int tt_with_replay_at(tt_call *call, const char *path, int (*use)(tt_call *call, ttp_replay *replay));

/* Tells what is wrong with a damaged replay. */
int tt_fail_on_replay(const tt_call *call, const ttp_replay *replay);

/* Once it has been read to its end. */
void tt_warn_if_cut(const tt_call *call, const ttp_replay *replay);

/* Tells that the replay lacks it. */
int tt_fail_on_tick(const tt_call *call, int32_t level_run, int32_t tick);

#endif
