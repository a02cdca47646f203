#include "server/net/framing.h"

#include "server/util/json_wire.h"

#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

/* The header is written here and not by the library, so that all who watch a view can share a frame's bytes.
 */
static void add_frame(ttp_buffer *out, uint8_t opcode, ttp_bytes payload)
{
    enum { FINAL = 0x80, IN_TWO_BYTES = 126, IN_EIGHT_BYTES = 127 };
    int length_bytes = payload.size < IN_TWO_BYTES ? 0 : payload.size <= UINT16_MAX ? 2 : 8;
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
    json_t *value = tt_unpack_json(message);
    if (!value)
        return false;
    char *text = ttp_or_abort(json_dumps(value, JSON_COMPACT));
    add_frame(out, WSLAY_TEXT_FRAME, (ttp_bytes){(const uint8_t *)text, strlen(text)});
    free(text);
    json_decref(value);
    return true;
}

void tt_add_message(ttp_buffer *out, tt_framing framing, ttp_bytes message)
{
    bool is_binary_data = message.data[0] >= 0xc4 && message.data[0] <= 0xc6;
    if (framing == TT_BARE)
        ttp_buffer_add(out, message.data, message.size);
    else if (framing == TT_BINARY_FRAMES || is_binary_data || !add_as_json(out, message))
        add_frame(out, WSLAY_BINARY_FRAME, message);
}
