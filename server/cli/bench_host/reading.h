/* What a server has used and done since its start. */
#ifndef TT_CLI_BENCH_HOST_READING_H
#define TT_CLI_BENCH_HOST_READING_H

#include "server/cli/bench_host/subject.h"
#include "server/net/metrics.h"

typedef struct {
    double at_s;
    double cpu_s, system_s; /* of all its threads */
    double resident_mib;
    double steps;
    struct {
        double up_to_ms, count; /* the count includes the buckets before */
    } lateness[TT_BUCKETS];
} tt_reading;

bool tt_reading_take(tt_reading *reading, tt_subject *subject, tt_error *error);

/* The lateness which that share of the steps between two readings kept within. As in Prometheus, steps are
 * taken to be spread evenly over their bucket. */
double tt_lateness_quantile_ms(const tt_reading *before, const tt_reading *after, double share);

#endif
