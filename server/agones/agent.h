/* Keeps a pod's GameServer true to its server. Each round reads it afresh and mends what differs, so a
 * sidecar that starts late, fails or restarts is no special case. A round blocks its thread. */
#ifndef TT_AGONES_AGENT_H
#define TT_AGONES_AGENT_H

#include "server/agones/slots.h"

typedef struct tt_agent tt_agent;

typedef struct {
    tt_occupancy occupancy;
    bool is_alive;
    bool owes_nothing; /* the pod's disk could go */
} tt_server_report;

/* Both on the main thread. */
tt_agent *tt_agent_create(int port, int64_t capacity, int64_t reservation_s);
void tt_agent_free(tt_agent *agent);

/* Returns whether Agones wants the pod gone. */
bool tt_agent_make_round(tt_agent *agent, tt_server_report report);

/* Has the pod deleted. It tries for a few seconds. */
void tt_agent_shut_down(tt_agent *agent);

#endif
