/* The files of the web page, which are built into the program. */
#ifndef TT_HOST_PAGES_H
#define TT_HOST_PAGES_H

#include "server/net/http.h"

/* Returns whether the request was for one of them, and so has its reply. */
bool tt_serve_page(tt_request *request);

#endif
