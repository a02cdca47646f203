/* What all fuzz targets share. */
#ifndef TT_FUZZ_HARNESS_H
#define TT_FUZZ_HARNESS_H

#include "proto/replay/records.h"

/* Each target defines this, and checks its properties with assert(). */
void fuzz_one(ttp_bytes input);

/* Splits an input into named parts, each after a line "=== NAME". Release them with fuzz_parts_free(). */
ttp_files fuzz_parts(ttp_bytes input);
void fuzz_parts_free(ttp_files parts);

/* Takes one value off the front of the bytes. */
bool fuzz_unpack(ttp_bytes *bytes, msgpack_zone *zone, msgpack_object *value);
bool fuzz_read(ttp_bytes *bytes, msgpack_zone *zone, const ttp_shape *shape, void *value);

bool fuzz_are_equal(const ttp_buffer *a, const ttp_buffer *b);

#endif
