#include "server/net/burst.h"

enum { LONGEST_NS = 500 * 1000 };

static void send_all(uv_prepare_t *before_sleep)
{
    tt_burst *burst = before_sleep->data;
    for (int i = 0; i < burst->count; i++)
        burst->sends[i].call(burst->sends[i].context);
    burst->count = 0;
}

void tt_burst_init(tt_burst *burst, tt_loop *loop)
{
    *burst = (tt_burst){.before_sleep.data = burst};
    uv_prepare_init(&loop->uv, &burst->before_sleep);
    uv_prepare_start(&burst->before_sleep, send_all);
}

void tt_burst_add(tt_burst *burst, tt_letter send, uint64_t start_ns)
{
    if (burst->count == 0)
        burst->start_ns = start_ns;
    burst->sends[burst->count++] = send;
    if (burst->count == TT_COUNT_OF(burst->sends) || uv_hrtime() - burst->start_ns > LONGEST_NS)
        send_all(&burst->before_sleep);
}
