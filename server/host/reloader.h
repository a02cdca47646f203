/* The thread that reads the server's games again, when the admin asks or it sees their files change, and
 * hands the front each good new revision. */
#ifndef TT_HOST_RELOADER_H
#define TT_HOST_RELOADER_H

#include "server/host/venue.h"

typedef struct tt_reloader tt_reloader;

tt_reloader *tt_reloader_start(tt_venue *venue);

/* Reloads every game, and adds a report on each to the list. When it makes the call, on the front, the
 * switches have been made. */
void tt_reloader_ask(tt_reloader *reloader, json_t *reports, tt_letter when_done);

/* Ends its watch. After that call on the front, it says nothing more unless it is asked. */
void tt_reloader_dismiss(tt_reloader *reloader, tt_letter when_done);
void tt_reloader_stop(tt_reloader *reloader);

#endif
