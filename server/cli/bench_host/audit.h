/* Decodes all that a client got, and compares each snapshot with a match that is played here. */
#ifndef TT_CLI_BENCH_HOST_AUDIT_H
#define TT_CLI_BENCH_HOST_AUDIT_H

#include "server/cli/bench_host/swarm.h"
#include "server/match/plan.h"

/* Faults are counted over all snapshots, and the rest over those that were measured. */
typedef struct {
    int64_t wrong_units, wrong_steps, skipped_steps;
    int64_t steps, units; /* the units are summed over the steps */
    int64_t followed;     /* those of them that were also seen a step earlier */
    int64_t moved, changed_health;
} tt_findings;

/* The snapshots that were measured are those from number `first` up to `end`, counted from 0. */
bool tt_audit_transcript(tt_transcript *transcript, const tt_match_plan *plan, int64_t first, int64_t end,
                         tt_findings *findings, tt_error *error);

#endif
