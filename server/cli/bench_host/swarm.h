/* WebSocket clients that join their matches, and then only count what they are sent. */
#ifndef TT_CLI_BENCH_HOST_SWARM_H
#define TT_CLI_BENCH_HOST_SWARM_H

#include "proto/wire/unpack.h"
#include "server/util/text.h"
#include "sim/base/memory.h"

#include <uv.h>

/* All the messages that one client got. */
typedef struct {
    ttp_inbox messages;
    int64_t snapshots;
    bool has_ended;
} tt_transcript;

typedef struct {
    int64_t payload_bytes, snapshots, reads;
} tt_traffic;

typedef struct {
    uv_loop_t loop;
    uv_timer_t alarm;
    uv_signal_t signals[3];
    bool is_interrupted;

    TT_LIST(struct tt_client *) clients;
    int waiting; /* for play to start */
    int dropped;
    tt_traffic traffic;
    char read_space[64 * 1024];
} tt_swarm;

tt_swarm *tt_swarm_create(void);
void tt_swarm_free(tt_swarm *swarm);

/* Joins on a port of 127.0.0.1. The token and the transcript may be NULL. */
bool tt_swarm_add(tt_swarm *swarm, int port, const char *match, const char *token, tt_transcript *transcript,
                  tt_error *error);

/* Lets the clients read for that long. It fails on a signal to stop. */
bool tt_swarm_listen(tt_swarm *swarm, uint64_t time_ms, tt_error *error);

#endif
