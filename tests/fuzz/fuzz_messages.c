/* The input is the bytes of a connection, or parts: JSON texts, and the bytes of a WebSocket. Each message is
 * read by every shape, and those that a client may send go to a real match. */
#include "proto/wire/unpack.h"
#include "server/net/websocket.h"
#include "server/util/json_wire.h"
#include "sim/base/random.h"
#include "tests/fuzz/harness.h"
#include "tests/fuzz/play.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { SIZE_LIMIT = 8192, LONGEST_SPLIT = 64, STEPS_FOR_NEXT = 4, MOST_STEPS = 60 };

static const ttp_shape *const shapes[] = {
    &ttp_create_shape,      &ttp_created_shape,       &ttp_join_shape,
    &ttp_welcome_shape,     &ttp_level_shape,         &ttp_command_shape,
    &ttp_next_shape,        &ttp_ack_shape,           &ttp_refused_shape,
    &ttp_error_shape,       &ttp_ping_shape,          &ttp_pong_shape,
    &ttp_chat_shape,        &ttp_result_shape,        &ttp_recorded_command_shape,
    &ttp_step_record_shape, &ttp_replay_header_shape, &ttp_replay_index_shape,
};

/* Whatever a shape reads, it writes in a form that it reads back the same. */
static void check_shape(const ttp_shape *shape, const msgpack_object *message, msgpack_zone *zone)
{
    void *value = ttp_zone_allocate(zone, 1, shape->size);
    ttp_reader in = {.zone = zone};
    if (!ttp_read(&in, shape, message, value)) {
        assert(in.error[0]);
        return;
    }
    ttp_buffer first = {0}, second = {0};
    ttp_write(&first, shape, value);
    ttp_bytes written = ttp_buffer_bytes(&first);
    assert(fuzz_read(&written, zone, shape, value) && written.size == 0);
    ttp_write(&second, shape, value);
    assert(fuzz_are_equal(&first, &second));
    ttp_buffer_free(&first);
    ttp_buffer_free(&second);
}

static const tt_package *playground(void)
{
    static const tt_package *package;
    ttp_buffer errors = {0};
    if (!package && !(package = tt_package_open("tests/fuzz/playground.yaml", &errors))) {
        tt_say(stderr, "%s", tt_text(&errors));
        exit(EXIT_FAILURE);
    }
    return package;
}

/* The match begins with the first command. A "join" moves on to the next team. */
typedef struct {
    tt_match_plan plan;
    msgpack_zone *requests; /* from which plans borrow */
    tt_match *match;
    fuzz_tape tape;
    int team;
} session;

static void take_create(session *self, const ttp_create *create)
{
    tt_match_plan plan;
    tt_error error = {0};
    if (tt_match_plan_make(&plan, playground(), create, &error))
        self->plan = plan;
    else
        assert(error.text[0]);
}

static void take_command(session *self, const ttp_command *command)
{
    if (!self->match)
        self->match = fuzz_match_begin(&self->plan, &self->tape);
    int waiting = self->match->waiting.commands.count;
    tt_error error = {0};
    bool is_queued = tt_match_submit(self->match, self->team, 0, command, command->id, &error);
    assert(is_queued == !error.text[0] && self->match->waiting.commands.count == waiting + is_queued);
}

static void advance(tt_match *match)
{
    for (int i = 0; match && i < STEPS_FOR_NEXT && match->sim->step < MOST_STEPS; i++)
        tt_match_advance(match);
}

static bool is_a(const ttp_shape *shape, const msgpack_object *message, msgpack_zone *zone, void *value)
{
    return ttp_message_is(message, shape) && ttp_read(&(ttp_reader){.zone = zone}, shape, message, value);
}

static void take_message(session *self, const msgpack_object *message, msgpack_zone *zone)
{
    for (int i = 0; i < TTP_COUNT_OF(shapes); i++)
        check_shape(shapes[i], message, zone);
    ttp_create create;
    ttp_command command;
    if (is_a(&ttp_create_shape, message, self->requests, &create))
        take_create(self, &create);
    else if (is_a(&ttp_command_shape, message, zone, &command))
        take_command(self, &command);
    else if (ttp_message_is(message, &ttp_join_shape))
        self->team = (self->team + 1) % playground()->game->team_count;
    else if (ttp_message_is(message, &ttp_next_shape))
        advance(self->match);
}

/* The next message of bytes that arrive a few at a time. */
static ttp_unpack_status trickle(ttp_inbox *inbox, ttp_bytes *rest, tt_random *random,
                                 msgpack_object *message)
{
    ttp_unpack_status status;
    while ((status = ttp_inbox_next(inbox, SIZE_LIMIT, message)) == TTP_NEEDS_MORE && rest->size > 0) {
        size_t size = tt_random_below(random, tt_min(LONGEST_SPLIT, (int32_t)rest->size) + 1);
        ttp_inbox_add(inbox, rest->data, size);
        *rest = (ttp_bytes){rest->data + size, rest->size - size};
    }
    return status;
}

/* They are compared as bytes, since a float may not equal itself. */
static void assert_same_value(msgpack_object a, msgpack_object b)
{
    ttp_buffer first = {0}, second = {0};
    msgpack_packer to_first = ttp_packer(&first), to_second = ttp_packer(&second);
    msgpack_pack_object(&to_first, a);
    msgpack_pack_object(&to_second, b);
    assert(fuzz_are_equal(&first, &second) && first.size <= SIZE_LIMIT);
    ttp_buffer_free(&first);
    ttp_buffer_free(&second);
}

/* However the bytes are split, the same messages come out, and the stream ends the same way. */
static void take_stream(session *self, ttp_bytes input)
{
    tt_random random = {XXH3_64bits(input.data, input.size)};
    ttp_inbox whole, split;
    ttp_inbox_init(&whole);
    ttp_inbox_init(&split);
    ttp_inbox_add(&whole, input.data, input.size);
    for (msgpack_object message, again;;) {
        ttp_unpack_status status = ttp_inbox_next(&whole, SIZE_LIMIT, &message);
        assert(trickle(&split, &input, &random, &again) == status);
        if (status != TTP_UNPACKED)
            break;
        assert_same_value(message, again);
        take_message(self, &again, split.zone);
    }
    ttp_inbox_free(&whole);
    ttp_inbox_free(&split);
}

/* What comes in as JSON can go out as JSON, and that comes in as the same message. */
static void check_json(const ttp_buffer *packed)
{
    json_t *value = tt_unpack_json(ttp_buffer_bytes(packed));
    assert(value);
    char *text = ttp_or_abort(json_dumps(value, JSON_COMPACT));
    ttp_buffer direct = {0}, again = {0};
    assert(tt_unpack_json_text(ttp_buffer_bytes(packed), &direct));
    assert(direct.size == strlen(text) && memcmp(direct.data, text, direct.size) == 0);
    ttp_buffer_free(&direct);
    assert(tt_pack_json_text((ttp_bytes){(const uint8_t *)text, strlen(text)}, &again, &(tt_error){0}));
    assert(fuzz_are_equal(packed, &again));
    ttp_buffer_free(&again);
    free(text);
    json_decref(value);
}

static void take_text(session *self, ttp_bytes text)
{
    msgpack_zone *zone = ttp_zone_create();
    ttp_buffer packed = {0};
    tt_error error = {0};
    assert(tt_read_json_text(text, &ttp_create_shape, zone, &(ttp_create){0}, &error) == !error.text[0]);
    bool is_json = tt_pack_json_text(text, &packed, &error);
    ttp_bytes bytes = ttp_buffer_bytes(&packed);
    msgpack_object message;
    if (is_json && fuzz_unpack(&bytes, zone, &message)) {
        check_json(&packed);
        take_message(self, &message, zone);
    }
    ttp_buffer_free(&packed);
    msgpack_zone_free(zone);
}

/* Fills the inbox from frames that arrive in pieces of at most that size, until they end the stream. */
static void unframe(ttp_inbox *inbox, ttp_bytes frames, size_t piece_bytes)
{
    ttp_buffer answers = {0};
    tt_websocket *websocket = tt_websocket_create(inbox, &answers);
    bool goes_on = true;
    for (size_t at = 0; goes_on && at < frames.size; at += piece_bytes) {
        ttp_bytes piece = {frames.data + at, tt_min((int32_t)piece_bytes, (int32_t)(frames.size - at))};
        goes_on = tt_websocket_receive(websocket, piece, SIZE_LIMIT, &(tt_error){0});
    }
    tt_websocket_close(websocket, TT_CLOSE_NORMAL);
    tt_websocket_free(websocket);
    ttp_buffer_free(&answers);
}

static void take_frames(session *self, ttp_bytes frames)
{
    ttp_inbox whole, split;
    ttp_inbox_init(&whole);
    ttp_inbox_init(&split);
    unframe(&whole, frames, frames.size);
    unframe(&split, frames, 1 + XXH3_64bits(frames.data, frames.size) % LONGEST_SPLIT);
    assert(fuzz_are_equal(&whole.received, &split.received));
    take_stream(self, ttp_buffer_bytes(&whole.received));
    ttp_inbox_free(&whole);
    ttp_inbox_free(&split);
}

void fuzz_one(ttp_bytes input)
{
    session self = {.plan = tt_match_plan_usual(playground(), 1, TT_ALL_LEVELS),
                    .requests = ttp_zone_create()};
    ttp_files parts = fuzz_parts(input);
    for (int i = 0; i < parts.count; i++)
        (strcmp(parts.items[i].name, "frames") == 0 ? take_frames : take_text)(&self, parts.items[i].content);
    if (parts.count == 0) {
        take_stream(&self, input);
        json_decref(tt_unpack_json(input));
    }
    fuzz_parts_free(parts);
    advance(self.match);
    if (self.match)
        fuzz_match_end(self.match, &self.tape);
    msgpack_zone_free(self.requests);
}
