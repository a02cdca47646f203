/* What the server counts, from any thread. All of it is summed over matches, so it shows no game's state. */
#ifndef TT_NET_METRICS_H
#define TT_NET_METRICS_H

#include "proto/wire/buffer.h"

#include <stdatomic.h>

enum { TT_BUCKETS = 20 };

typedef struct {
    atomic_llong counts[TT_BUCKETS], sum_ns;
} tt_histogram;

typedef enum {
    TT_REFUSED_CONNECTION,
    TT_REFUSED_REQUEST,
    TT_REFUSED_MATCH,
    TT_REFUSED_COMMAND,
    TT_REFUSED_MESSAGE,
    TT_REFUSED_SLOW_READER,
    TT_REFUSAL_KINDS
} tt_refusal_kind;

typedef struct {
    tt_histogram step_time, lateness;
    atomic_llong players, spectators;
    atomic_llong sent_bytes, received_bytes, ended_matches;
    atomic_llong refusals[TT_REFUSAL_KINDS];
} tt_metrics;

static inline void tt_count(atomic_llong *counter, int64_t change)
{
    atomic_fetch_add_explicit(counter, change, memory_order_relaxed);
}

void tt_observe(tt_histogram *histogram, uint64_t time_ns);

/* These add Prometheus text. A sample's `labels` may be empty. */
void tt_metrics_write(const tt_metrics *metrics, ttp_buffer *text);
void tt_metric_begin(ttp_buffer *text, const char *name, const char *type, const char *help);
void tt_metric_sample(ttp_buffer *text, const char *name, const char *labels, double value);

#endif
