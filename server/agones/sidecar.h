/* The REST interface of Agones's SDK server. Each call blocks, and what returns false has set the error.
 * A change is only queued there: it shows later, and is lost if the sidecar restarts first. */
#ifndef TT_AGONES_SIDECAR_H
#define TT_AGONES_SIDECAR_H

#include "server/util/web.h"

typedef struct {
    tt_web *web;
    int port;
    int last_status; /* or TT_NO_ANSWER */
} tt_sidecar;

typedef enum {
    TT_POD_STARTING,
    TT_POD_BECOMING_READY,
    TT_POD_READY,
    TT_POD_ALLOCATED,
    TT_POD_DOOMED, /* shut down, unhealthy, or being deleted */
} tt_pod_state;

typedef struct {
    tt_pod_state state;
    bool is_retired;         /* the fleet has labelled it as one too many, or as outdated */
    char last_allocated[64]; /* changes with each allocation */
} tt_pod;

typedef enum {
    TT_SAY_NOTHING,
    TT_SAY_HEALTH,
    TT_SAY_READY,
    TT_SAY_ALLOCATE,
    TT_SAY_SHUTDOWN
} tt_sidecar_word;

typedef struct {
    int64_t count, capacity;
} tt_counter;

bool tt_sidecar_say(tt_sidecar *sidecar, tt_sidecar_word word, tt_error *error);
bool tt_sidecar_read_pod(tt_sidecar *sidecar, tt_pod *pod, tt_error *error);

/* Of the counter `matches`, with the changes that are still queued. */
bool tt_sidecar_read_counter(tt_sidecar *sidecar, tt_counter *counter, tt_error *error);

/* It sends the difference of the counts, so that an allocation in the meantime is not overwritten. */
bool tt_sidecar_change_counter(tt_sidecar *sidecar, tt_counter from, tt_counter to, tt_error *error);

#endif
