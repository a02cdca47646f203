/* Properties that every frame has, whether a match made it or a decoder. */
#ifndef TT_FUZZ_FRAMES_H
#define TT_FUZZ_FRAMES_H

#include "proto/snapshot/packed.h"
#include "proto/snapshot/plain.h"
#include "proto/snapshot/scene.h"

/* Sends a series of frames through both encodings. */
typedef struct {
    const ttp_schema *schema;
    ttp_packed encoder, decoder, latecomer;
    ttp_plain_decoder plain;
    bool has_plain_frame;
    ttp_buffer bytes;
    msgpack_zone *zone;
} fuzz_echo;

void fuzz_echo_init(fuzz_echo *echo, const ttp_schema *schema);
void fuzz_echo_free(fuzz_echo *echo);

/* Asserts that the frame comes back the same. */
void fuzz_echo_frame(fuzz_echo *echo, const ttp_frame *frame);

/* Reads all of a sound scene, and asserts what its readers rely on. */
void fuzz_read_scene(const ttp_scene *scene);

#endif
