/* One run of the hosting benchmark, from the server's start to the checks. */
#ifndef TT_CLI_BENCH_HOST_TRIAL_H
#define TT_CLI_BENCH_HOST_TRIAL_H

#include "server/cli/bench_host/audit.h"
#include "server/cli/bench_host/reading.h"

typedef struct {
    int64_t matches, units;
    int64_t clients, spectators; /* of each match. Clients who find no seat watch too. */
    int64_t seconds, warmup_s;
    int64_t core; /* the server's, or TT_ANY_CORE */
    bool has_fog;
} tt_workload;

typedef struct {
    tt_reading idle, before, after;
    tt_traffic traffic;
    int dropped;
    tt_findings player, spectator; /* the first of each in the first match */
    bool has_spectator, replay_verifies;
} tt_host_figures;

/* The crowd is the game without fog. A check that fails is among the figures, and is no error. */
bool tt_run_host_trial(const tt_package *crowd, tt_workload work, tt_host_figures *figures, tt_error *error);

#endif
