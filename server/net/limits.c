#include "server/net/limits.h"

#define ROW(name, usual, least) {#name, offsetof(tt_limits, name), least},
#define DEFAULT(name, usual, least) .name = (usual),

static const struct {
    const char *name;
    size_t offset;
    int64_t least;
} rows[] = {TT_LIMITS(ROW)};

tt_limits tt_default_limits(void)
{
    return (tt_limits){TT_LIMITS(DEFAULT)};
}

tt_names tt_limit_names(void)
{
    return TT_NAMES(rows, sizeof rows / sizeof *rows);
}

int64_t *tt_limit_at(tt_limits *limits, int index, int64_t *least)
{
    *least = rows[index].least;
    return (int64_t *)((char *)limits + rows[index].offset);
}

bool tt_allowance_is_rested(const tt_allowance *allowance, uint64_t now_ms)
{
    return now_ms > allowance->at_ms + TT_BURST_S * UINT64_C(1000);
}

static void refill(tt_allowance *allowance, int64_t rate, uint64_t now_ms)
{
    uint64_t passed_ms = now_ms > allowance->at_ms ? now_ms - allowance->at_ms : 0;
    int64_t earned = tt_allowance_is_rested(allowance, now_ms) ? INT64_MAX : (int64_t)passed_ms * rate;
    allowance->spent = earned < allowance->spent ? allowance->spent - earned : 0;
    allowance->at_ms += passed_ms;
}

bool tt_allowance_spend(tt_allowance *allowance, int64_t rate, uint64_t now_ms, int64_t amount)
{
    refill(allowance, rate, now_ms);
    bool is_allowed = allowance->spent + amount * 1000 <= rate * TT_BURST_S * 1000;
    allowance->spent += is_allowed ? amount * 1000 : 0;
    return is_allowed;
}
