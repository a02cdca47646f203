/* When ticks are due. Each deadline is counted from one start, so lateness never adds up. */
#ifndef TT_NET_PACE_H
#define TT_NET_PACE_H

#include "sim/base/random.h"

#include <stdint.h>

#define TT_NS_PER_S UINT64_C(1000000000)
#define TT_NS_PER_MS UINT64_C(1000000)

typedef struct {
    uint64_t start_ns;
    uint64_t ticks; /* given out since then */
    uint32_t tick_rate;
} tt_pace;

/* Waking a thread costs as much as a small match's step, so a few share each point of the period. Points are
 * opened some at a time, so that the first matches, which may be large, wait for no other. */
static inline uint64_t tt_pace_point(uint64_t number)
{
    enum { OPENED_TOGETHER = 8, SHARERS = 8 };
    return number / OPENED_TOGETHER / SHARERS * OPENED_TOGETHER + number % OPENED_TOGETHER;
}

/* Each point is a golden section of the period after the last, so that however many there are, they spread.
 * It is on a whole millisecond, since timers know no others. */
static inline tt_pace tt_pace_begin(uint64_t number, uint32_t tick_rate, uint64_t now_ns)
{
    uint64_t period_ns = TT_NS_PER_S / tick_rate;
    uint64_t phase_ns = (tt_pace_point(number) * TT_GOLDEN_RATIO >> 32) * period_ns >> 32;
    phase_ns -= phase_ns % TT_NS_PER_MS;
    return (tt_pace){now_ns - (now_ns - phase_ns) % period_ns, .tick_rate = tick_rate};
}

static inline uint64_t tt_pace_deadline_ns(const tt_pace *pace)
{
    return pace->start_ns + ((pace->ticks + 1) * TT_NS_PER_S + pace->tick_rate - 1) / pace->tick_rate;
}

/* Takes the ticks that are due. After a stall it catches up on a quarter of a second at most, and lets the
 * rest of the time go, since players could not react to a longer burst. */
static inline int tt_pace_take(tt_pace *pace, uint64_t now_ns)
{
    uint64_t due = (now_ns - pace->start_ns) * pace->tick_rate / TT_NS_PER_S - pace->ticks;
    uint64_t most = (pace->tick_rate + 3) / 4;
    pace->ticks += due;
    return (int)(due < most ? due : most);
}

#endif
