#include "server/net/websocket.h"

#include "server/util/json_wire.h"
#include "sim/base/memory.h"

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

struct tt_websocket {
    wslay_event_context_ptr events; /* NULL between messages, since it takes 8 KiB */
    uint64_t unframed_bytes;        /* those received, less the frames that have ended */
    uint64_t frame_bytes;           /* of the latest, with its header */
    bool is_in_message;
    ttp_inbox *inbox;
    ttp_buffer *outbox;
    tt_framing framing; /* TT_BARE until a message has begun */

    ttp_buffer message;
    bool is_in_control_frame;

    /* During tt_websocket_receive(). */
    ttp_bytes unread;
    size_t limit_bytes;
    tt_error *error;
};

static ssize_t give_bytes(wslay_event_context_ptr events, uint8_t *space, size_t size, int flags,
                          void *context)
{
    tt_websocket *self = context;
    size = size < self->unread.size ? size : self->unread.size;
    if (size == 0) {
        wslay_event_set_error(events, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(space, self->unread.data, size);
    self->unframed_bytes += size;
    self->unread = (ttp_bytes){self->unread.data + size, self->unread.size - size};
    return (ssize_t)size;
}

static ssize_t take_bytes(wslay_event_context_ptr events, const uint8_t *bytes, size_t size, int flags,
                          void *context)
{
    ttp_buffer_add(((tt_websocket *)context)->outbox, bytes, size);
    return (ssize_t)size;
}

/* The library takes only masked frames with the shortest form of their length. */
static uint64_t size_of_frame(uint64_t payload_bytes)
{
    enum { START_BYTES = 2, MASK_BYTES = 4 };
    return START_BYTES + tt_frame_length_bytes(payload_bytes) + MASK_BYTES + payload_bytes;
}

static void on_frame(wslay_event_context_ptr events, const struct wslay_event_on_frame_recv_start_arg *frame,
                     void *context)
{
    tt_websocket *self = context;
    self->frame_bytes = size_of_frame(frame->payload_length);
    self->is_in_control_frame = wslay_is_ctrl_frame(frame->opcode);
    if (self->is_in_control_frame)
        return;
    self->is_in_message = !frame->fin;
    if (self->framing == TT_BARE)
        self->framing = frame->opcode == WSLAY_TEXT_FRAME ? TT_TEXT_FRAMES : TT_BINARY_FRAMES;
    if (frame->payload_length > self->limit_bytes - self->message.size)
        tt_error_set(self->error, "the message is too large");
}

static void on_chunk(wslay_event_context_ptr events, const struct wslay_event_on_frame_recv_chunk_arg *chunk,
                     void *context)
{
    tt_websocket *self = context;
    if (!self->is_in_control_frame && !self->error->text[0])
        ttp_buffer_add(&self->message, chunk->data, chunk->data_length);
}

static void on_frame_end(wslay_event_context_ptr events, void *context)
{
    tt_websocket *self = context;
    self->unframed_bytes -= self->frame_bytes;
}

static void on_message(wslay_event_context_ptr events, const struct wslay_event_on_msg_recv_arg *message,
                       void *context)
{
    tt_websocket *self = context;
    if (wslay_is_ctrl_frame(message->opcode) || self->error->text[0])
        return;
    ttp_buffer converted = {0};
    const ttp_buffer *packed = message->opcode == WSLAY_TEXT_FRAME ? &converted : &self->message;
    if (packed == &self->message ||
        tt_pack_json_text(ttp_buffer_bytes(&self->message), &converted, self->error))
        ttp_inbox_add(self->inbox, packed->data, packed->size);
    ttp_buffer_free(&converted);
    self->message.size = 0;
}

static void wake(tt_websocket *self)
{
    static const struct wslay_event_callbacks callbacks = {.recv_callback = give_bytes,
                                                           .send_callback = take_bytes,
                                                           .on_frame_recv_start_callback = on_frame,
                                                           .on_frame_recv_chunk_callback = on_chunk,
                                                           .on_frame_recv_end_callback = on_frame_end,
                                                           .on_msg_recv_callback = on_message};
    if (self->events)
        return;
    if (wslay_event_context_server_init(&self->events, &callbacks, self) != 0)
        abort();
    /* The library would allocate for each fragment, however small. */
    wslay_event_config_set_no_buffering(self->events, true);
    wslay_event_config_set_max_recv_msg_length(self->events, UINT64_MAX);
}

static void rest_if_between_messages(tt_websocket *self)
{
    if (self->unframed_bytes > 0 || self->is_in_message || wslay_event_get_close_sent(self->events))
        return;
    wslay_event_context_free(self->events);
    self->events = NULL;
}

tt_websocket *tt_websocket_create(ttp_inbox *inbox, ttp_buffer *outbox)
{
    tt_websocket *self = tt_allocate(1, sizeof *self);
    *self = (tt_websocket){.inbox = inbox, .outbox = outbox};
    return self;
}

void tt_websocket_free(tt_websocket *websocket)
{
    if (!websocket)
        return;
    wslay_event_context_free(websocket->events);
    ttp_buffer_free(&websocket->message);
    free(websocket);
}

bool tt_websocket_receive(tt_websocket *websocket, ttp_bytes bytes, size_t message_limit_bytes,
                          tt_error *error)
{
    websocket->unread = bytes;
    websocket->limit_bytes = message_limit_bytes;
    websocket->error = error;
    error->text[0] = '\0';
    wake(websocket);
    bool is_sound = wslay_event_recv(websocket->events) == 0 && wslay_event_send(websocket->events) == 0;
    /* The library has answered a close or a breach of the protocol itself, and nothing may follow that. */
    if (!is_sound || tt_websocket_is_over(websocket)) {
        error->text[0] = '\0';
        return false;
    }
    rest_if_between_messages(websocket);
    return !error->text[0];
}

void tt_websocket_skip(tt_websocket *websocket, ttp_bytes bytes)
{
    websocket->unread = bytes;
    websocket->error = &(tt_error){"it is closing"};
    wake(websocket);
    if (wslay_event_recv(websocket->events) != 0)
        wslay_event_shutdown_read(websocket->events);
    websocket->error = NULL;
}

bool tt_websocket_is_over(const tt_websocket *websocket)
{
    return websocket->events && !wslay_event_want_read(websocket->events);
}

tt_framing tt_websocket_framing(const tt_websocket *websocket)
{
    return websocket->framing == TT_BARE ? TT_TEXT_FRAMES : websocket->framing;
}

void tt_websocket_close(tt_websocket *websocket, tt_close_code code)
{
    wake(websocket);
    if (wslay_event_queue_close(websocket->events, code, NULL, 0) == 0)
        wslay_event_send(websocket->events);
}

tt_websocket_accept tt_websocket_accept_key(const char *key)
{
    char salted[128];
    uint8_t digest[SHA_DIGEST_LENGTH];
    tt_websocket_accept accept;
    snprintf(salted, sizeof salted, "%.64s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key);
    EVP_EncodeBlock((uint8_t *)accept.text, SHA1((const uint8_t *)salted, strlen(salted), digest),
                    sizeof digest);
    return accept;
}
