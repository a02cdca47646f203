/* All that an operator can bound. docs/hosting.md lists them. */
#ifndef TT_NET_LIMITS_H
#define TT_NET_LIMITS_H

#include "sim/base/name.h"

/* clang-format off */
#define TT_LIMITS(LIMIT)                          \
    /*    name                     default least */ \
    LIMIT(connections,             16384,  1)     \
    LIMIT(connections_per_address, 128,    1)     \
    LIMIT(matches,                 2000,   1)     \
    LIMIT(matches_per_address,     16,     1)     \
    LIMIT(lobbies,                 500,    1)     \
    LIMIT(spectators,              1000,   0)     \
    LIMIT(spectator_sends_per_s,   2000,   1)     \
    LIMIT(replay_viewers,          64,     0)     \
    LIMIT(viewers_per_address,     8,      1)     \
    LIMIT(replay_idle_s,           60,     1)     \
    LIMIT(load_percent,            70,     1)     \
    LIMIT(requests_per_s,          20,     1)     \
    LIMIT(messages_per_s,          2000,   1)     \
    LIMIT(kib_per_s,               1024,   1)     \
    LIMIT(handshake_s,             10,     1)     \
    LIMIT(stall_s,                 10,     1)     \
    LIMIT(lobby_s,                 600,    1)     \
    LIMIT(grace_s,                 60,     1)     \
    LIMIT(return_s,                600,    1)     \
    LIMIT(spectator_delay_s,       120,    0)     \
    LIMIT(drain_s,                 3600,   1)     \
    LIMIT(reservation_s,           30,     1)     \
    LIMIT(replay_mib,              256,    1)     \
    LIMIT(free_mib,                100,    0)     \
    LIMIT(keep_days,               0,      0)     \
    LIMIT(keep_mib,                0,      0)

#define TT_LIMIT_MEMBER(name, ...) int64_t name;
typedef struct {
    TT_LIMITS(TT_LIMIT_MEMBER)
} tt_limits;
/* clang-format on */

/* A rate allows this many seconds' worth at once. */
enum { TT_BURST_S = 5, TT_LARGEST_LIMIT = 2000000000 };

tt_limits tt_default_limits(void);
tt_names tt_limit_names(void);

/* By its index among the names. */
int64_t *tt_limit_at(tt_limits *limits, int index, int64_t *least);

/* What may still be spent of a rate. A zeroed one is full. */
typedef struct {
    int64_t spent; /* in thousandths */
    uint64_t at_ms;
} tt_allowance;

/* Whether it is sure to be full again, whatever its rate. */
bool tt_allowance_is_rested(const tt_allowance *allowance, uint64_t now_ms);
bool tt_allowance_spend(tt_allowance *allowance, int64_t rate, uint64_t now_ms, int64_t amount);

#endif
