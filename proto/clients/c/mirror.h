/* The client's copy of what the server shows it: the welcome, the level and the latest scene. */
#ifndef TTP_CLIENT_MIRROR_H
#define TTP_CLIENT_MIRROR_H

#include "proto/clients/c/smoothing.h"
#include "proto/message/session.h"
#include "proto/snapshot/packed.h"
#include "proto/snapshot/plain.h"

typedef struct {
    bool is_welcomed, has_scene;
    ttp_reader lasting, per_level;
    ttp_welcome welcome;
    ttp_level level;
    ttp_packed packed;
    ttp_plain_decoder plain;
    ttp_scene scene;
    ttp_smoother smoother;
} ttp_mirror;

void ttp_mirror_init(ttp_mirror *mirror);
void ttp_mirror_free(ttp_mirror *mirror);

/* These return NULL, or what is wrong with the message. A welcome replaces all that was there. */
const char *ttp_mirror_take_welcome(ttp_mirror *mirror, const msgpack_object *message);
const char *ttp_mirror_take_level(ttp_mirror *mirror, const msgpack_object *message);
const char *ttp_mirror_take_snapshot(ttp_mirror *mirror, const msgpack_object *message,
                                     msgpack_zone *scratch);

#endif
