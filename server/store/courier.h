/* The webhook. A result stays in the database's queue until the receiver has taken it, so each arrives at
 * least once, whatever becomes of this process. */
#ifndef TT_STORE_COURIER_H
#define TT_STORE_COURIER_H

#include "server/util/text.h"

typedef struct tt_courier tt_courier;

/* It borrows the texts, and has a thread and a connection to the database of its own. NULL on failure. */
tt_courier *tt_courier_start(const char *data_folder, const char *url, const char *secret, tt_error *error);

/* From any thread: there is something new in the queue. */
void tt_courier_wake(tt_courier *courier);

void tt_courier_stop(tt_courier *courier);

#endif
