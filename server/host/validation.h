/* What a game must pass, beyond loading, before a server offers it: at the start, and at each reload. */
#ifndef TT_HOST_VALIDATION_H
#define TT_HOST_VALIDATION_H

#include "server/host/repertoire.h"

/* Whether the package may stand for that title. It adds a line to `problems` for each. It runs on no loop
 * that serves anybody, so it may take its time, but must not look at the current revisions. */
bool tt_validate_package(const tt_package *package, const tt_repertoire *repertoire, int title,
                         ttp_buffer *problems);

#endif
