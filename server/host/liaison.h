/* The front's side of Agones. It sends the agent on its rounds, on a thread of their own, so that no loop
 * waits for the sidecar, and a front that hangs reports no health. */
#ifndef TT_HOST_LIAISON_H
#define TT_HOST_LIAISON_H

#include "server/host/front.h"

typedef struct tt_liaison tt_liaison;

/* Once the front takes matches. */
tt_liaison *tt_liaison_start(tt_front *front);

/* Once the front's loop is closed. */
void tt_liaison_stop(tt_liaison *liaison, bool shuts_pod_down);

#endif
