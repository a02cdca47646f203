#include "server/net/framing.h"

#include "proto/wire/unpack.h"
#include "server/util/json_wire.h"

#include <wslay/wslay.h>

enum { FINAL = 0x80, IN_TWO_BYTES = 126, IN_EIGHT_BYTES = 127 };

int tt_frame_length_bytes(uint64_t payload_bytes)
{
    return payload_bytes < IN_TWO_BYTES ? 0 : payload_bytes <= UINT16_MAX ? 2 : 8;
}

/* The header is written here and not by the library, so that all who watch a view can share a frame's bytes.
 */
static void add_frame(ttp_buffer *out, uint8_t opcode, ttp_bytes payload)
{
    int length_bytes = tt_frame_length_bytes(payload.size);
    uint8_t header[10] = {FINAL | opcode, length_bytes == 0   ? (uint8_t)payload.size
                                          : length_bytes == 2 ? IN_TWO_BYTES
                                                              : IN_EIGHT_BYTES};
    for (int i = 0; i < length_bytes; i++)
        header[2 + i] = (uint8_t)((uint64_t)payload.size >> 8 * (length_bytes - 1 - i));
    ttp_buffer_add(out, header, 2 + length_bytes);
    ttp_buffer_add(out, payload.data, payload.size);
}

/* It fails on text that is not UTF-8, as a forged replay can hold. */
static bool add_as_json(ttp_buffer *out, ttp_bytes message)
{
    ttp_buffer text = {0};
    bool is_json = tt_unpack_json_text(message, &text);
    if (is_json)
        add_frame(out, WSLAY_TEXT_FRAME, ttp_buffer_bytes(&text));
    ttp_buffer_free(&text);
    return is_json;
}

static void add_line(ttp_buffer *out, ttp_bytes message)
{
    if (tt_unpack_json_text(message, out))
        ttp_buffer_add(out, "\n", 1);
}

void tt_add_message(ttp_buffer *out, tt_framing framing, ttp_bytes message)
{
    bool is_binary_data = ttp_starts_binary(message.data[0]);
    if (framing == TT_BARE)
        ttp_buffer_add(out, message.data, message.size);
    else if (framing == TT_JSON_LINES)
        add_line(out, message);
    else if (framing == TT_BINARY_FRAMES || is_binary_data || !add_as_json(out, message))
        add_frame(out, WSLAY_BINARY_FRAME, message);
}

void tt_write_refusal(ttp_buffer *out, const ttp_shape *shape, ttp_refusal refusal)
{
    ttp_buffer printable = {0};
    tt_text_add(&printable, "%s", refusal.reason);
    refusal.reason = tt_text(&printable);
    ttp_write(out, shape, &refusal);
    ttp_buffer_free(&printable);
}
