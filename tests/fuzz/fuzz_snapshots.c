/* The input is what a client receives: a welcome, a level, and then snapshots in either encoding. */
#include "tests/fuzz/frames.h"
#include "tests/fuzz/harness.h"

#include <assert.h>

typedef struct {
    msgpack_zone *zone;
    ttp_scene scene;
    bool is_bound;
    ttp_packed packed;
    ttp_plain_decoder plain;
    fuzz_echo echo;
} receiver;

/* NULL when it does not decode. */
static const ttp_frame *decode(receiver *self, const msgpack_object *message)
{
    if (message->type != MSGPACK_OBJECT_BIN)
        return ttp_plain_decode(&self->plain, message, self->zone) ? &self->plain.frame : NULL;
    ttp_bytes bytes = {(const uint8_t *)message->via.bin.ptr, message->via.bin.size};
    bool can_decode = self->packed.has_frame || ttp_packed_is_keyframe(bytes);
    if (!ttp_packed_decode(&self->packed, bytes))
        return NULL;
    assert(can_decode);
    return &self->packed.frame;
}

static void take_snapshot(receiver *self, const msgpack_object *message)
{
    self->scene.frame = decode(self, message);
    if (!self->scene.frame)
        return;
    fuzz_echo_frame(&self->echo, self->scene.frame);
    if (self->is_bound && ttp_scene_is_sound(&self->scene))
        fuzz_read_scene(&self->scene);
}

static void take_snapshots(ttp_bytes input, msgpack_zone *zone, const ttp_welcome *welcome,
                           const ttp_level *level)
{
    receiver self = {zone, .scene = {&welcome->game, &welcome->tables, .level = level}};
    self.is_bound = ttp_scene_bind(&self.scene);
    ttp_packed_init(&self.packed, &welcome->tables);
    ttp_plain_decoder_init(&self.plain, &welcome->tables);
    fuzz_echo_init(&self.echo, &welcome->tables);
    for (msgpack_object message; fuzz_unpack(&input, zone, &message);)
        take_snapshot(&self, &message);
    fuzz_echo_free(&self.echo);
    ttp_plain_decoder_free(&self.plain);
    ttp_packed_free(&self.packed);
}

void fuzz_one(ttp_bytes input)
{
    msgpack_zone *zone = ttp_zone_create();
    ttp_welcome welcome;
    ttp_level level;
    if (fuzz_read(&input, zone, &ttp_welcome_shape, &welcome) &&
        fuzz_read(&input, zone, &ttp_level_shape, &level))
        take_snapshots(input, zone, &welcome, &level);
    msgpack_zone_free(zone);
}
