#include "server/cli/replay.h"

#include "server/util/files.h"
#include "server/verify/verify.h"

int tt_fail_on_replay(const tt_call *call, const ttp_replay *replay)
{
    return tt_fail(call, "%s: %s", call->operands.items[0],
                   replay->status == TTP_REPLAY_CUT ? "it is incomplete, and ends within its header"
                                                    : replay->error);
}

void tt_warn_if_cut(const tt_call *call, const ttp_replay *replay)
{
    if (replay->status == TTP_REPLAY_CUT)
        tt_say(stderr, "truetick: %s is incomplete; it ends after tick %d", call->operands.items[0],
               replay->record.tick);
}

int tt_fail_on_tick(const tt_call *call, int32_t level_run, int32_t tick)
{
    return tt_fail(call, "%s has no tick %d in level run %d; see truetick replay info",
                   call->operands.items[0], tick, level_run);
}

int tt_with_replay(tt_call *call, int (*use)(tt_call *call, ttp_replay *replay))
{
    return tt_with_replay_at(call, call->operands.items[0], use);
}

int tt_with_replay_at(tt_call *call, const char *path, int (*use)(tt_call *call, ttp_replay *replay))
{
    ttp_buffer content = {0};
    tt_error error;
    int status;
    if (tt_read_file(path, TT_MAX_REPLAY_BYTES, &content, &error)) {
        ttp_replay replay;
        status = ttp_replay_open(&replay, ttp_buffer_bytes(&content)) ? use(call, &replay)
                                                                      : tt_fail_on_replay(call, &replay);
        ttp_replay_close(&replay);
    } else {
        status = tt_fail(call, "%s: %s", path, error.text);
    }
    ttp_buffer_free(&content);
    return status;
}
