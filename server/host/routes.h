/* The handlers of the HTTP routes. docs/openapi.yaml describes them. */
#ifndef TT_HOST_ROUTES_H
#define TT_HOST_ROUTES_H

#include "server/host/front.h"

typedef struct {
    tt_front *front;
    tt_request *request;
    tt_match_id match; /* where the path has one */
} tt_routed;

typedef void tt_handler(const tt_routed *call);

/* These ask the store. */
tt_handler tt_get_matches, tt_get_match, tt_get_replay, tt_get_results, tt_get_scores;

tt_handler tt_get_replay_stream;

#endif
