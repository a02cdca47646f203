/* A drain: the server takes no more matches, and stops once the last has ended and been delivered. */
#ifndef TT_HOST_DRAIN_H
#define TT_HOST_DRAIN_H

#include "server/host/front.h"

/* Begins one that takes as long as it needs. */
void tt_retire(tt_front *front);

/* Begins one that has `drain_s` from now, or gives that deadline to one that has none. */
void tt_drain(tt_front *front);

/* Once a second. Returns whether the server is to stop now. */
bool tt_drain_patrol(tt_front *front);

/* Whether the data folder holds no open match, and nothing that the webhook has yet to take. */
bool tt_front_owes_nothing(const tt_front *front);

#endif
