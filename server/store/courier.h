/* The webhook. A parcel stays in the database's queue until the receiver has taken it, so each arrives at
 * least once, whatever becomes of this process. Results and replays each have a courier, so that no result
 * waits behind a long upload. */
#ifndef TT_STORE_COURIER_H
#define TT_STORE_COURIER_H

#include "server/util/text.h"

typedef struct tt_courier tt_courier;

/* The values are those of `deliveries.is_replay`. */
typedef enum { TT_RESULT_PARCEL, TT_REPLAY_PARCEL, TT_PARCEL_KINDS } tt_parcel_kind;

typedef struct {
    const char *data_folder, *url, *secret;
} tt_webhook;

/* It borrows the texts, and has a thread and a connection to the database of its own. NULL on failure. */
tt_courier *tt_courier_start(tt_webhook webhook, tt_parcel_kind kind, tt_error *error);
void tt_courier_stop(tt_courier *courier);

/* The rest are for any thread. */

/* There may be something new in the queue. */
void tt_courier_wake(tt_courier *courier);

/* From now on a parcel waits seconds for its next try, and not up to an hour. */
void tt_courier_hurry(tt_courier *courier);

/* The length of its queue when it last looked. */
int tt_courier_backlog(const tt_courier *courier);

/* Whether it has delivered all that it was woken for. */
bool tt_courier_is_done(const tt_courier *courier);

#endif
