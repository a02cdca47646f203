/* The server as a whole: how it starts, drains and stops. */
#ifndef TT_HOST_SERVER_H
#define TT_HOST_SERVER_H

#include "server/host/venue.h"

/* Returns after a signal or a drain, when every match is stored or suspended; or at once, false, if it cannot
 * start. */
bool tt_serve(const tt_server_settings *settings, tt_error *error);

#endif
