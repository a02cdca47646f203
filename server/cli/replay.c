#include "server/cli/replay.h"

#include "server/util/files.h"
#include "server/verify/verify.h"

int tt_fail_on_replay(const tt_call *call, const ttp_replay *replay)
{
    return tt_fail(call, "%s: %s", call->operands.items[0],
                   replay->status == TTP_REPLAY_CUT ? "it is incomplete, and ends within its header"
                                                    : replay->error);
}

int tt_with_replay(tt_call *call, int (*use)(tt_call *call, ttp_replay *replay))
{
    const char *path = call->operands.items[0];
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
