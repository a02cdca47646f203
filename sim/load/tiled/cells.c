#include "sim/load/tiled/cells.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { CELL_BYTES = 4, ZLIB_OR_GZIP = MAX_WBITS + 32 };

/* No decoder writes past the room that the chunk's size gives it, so a bomb costs no more than a layer. */
typedef struct {
    uint8_t *bytes;
    size_t size, room;
    bool has_overflowed;
} output;

bool tt_packing_of(tt_problems *problems, const tt_element *layer, tt_packing *packing)
{
    static const struct {
        const char *name;
        tt_packing packing;
    } compressions[] = {{"", TT_BASE64}, {"zlib", TT_ZLIB}, {"gzip", TT_ZLIB}, {"zstd", TT_ZSTD}};
    const char *encoding = tt_child_text(layer, "encoding", "csv");
    const char *compression = tt_child_text(layer, "compression", "");
    int index = tt_names_find(TT_NAMES(compressions, TT_COUNT_OF(compressions)), compression);
    bool is_csv = tt_name_is(encoding, "csv");
    if (!is_csv && !tt_name_is(encoding, "base64")) {
        tt_problem_at(problems, tt_child(layer, "encoding")->place,
                      "the encoding must be csv or base64, not \"%.80s\"", encoding);
        return false;
    }
    if (index == TT_NOT_FOUND) {
        tt_problem_at(problems, tt_child(layer, "compression")->place,
                      "the compression must be zlib, gzip or zstd, not \"%.80s\"", compression);
        return false;
    }
    *packing = is_csv ? TT_CSV : compressions[index].packing;
    return true;
}

/* Puts the lowest `count` bytes, the lowest first. */
static bool put(output *out, uint32_t bytes, size_t count)
{
    out->has_overflowed = out->room - out->size < count;
    if (out->has_overflowed)
        return false;
    uint8_t *end = out->bytes + out->size;
    out->size += count;
    for (size_t i = 0; i < count; i++)
        end[i] = (uint8_t)(bytes >> 8 * i);
    return true;
}

static const char *past_spaces(const char *text)
{
    while (tt_is_space(*text))
        text++;
    return text;
}

static bool decode_csv(const char *text, output *out)
{
    while (*(text = past_spaces(text))) {
        const char *first = text;
        uint64_t gid = 0;
        for (; *text >= '0' && *text <= '9' && gid <= UINT32_MAX; text++)
            gid = gid * 10 + (*text - '0');
        if (text == first || gid > UINT32_MAX)
            return false;
        text = past_spaces(text);
        if ((*text && *text++ != ',') || !put(out, (uint32_t)gid, CELL_BYTES))
            return false;
    }
    return true;
}

static int base64_digit(char letter)
{
    if (letter >= 'A' && letter <= 'Z')
        return letter - 'A';
    if (letter >= 'a' && letter <= 'z')
        return letter - 'a' + 26;
    if (letter >= '0' && letter <= '9')
        return letter - '0' + 52;
    return letter == '+' ? 62 : letter == '/' ? 63 : TT_NOT_FOUND;
}

static bool decode_base64(const char *text, output *out)
{
    uint32_t bits = 0;
    for (int held = 0; *(text = past_spaces(text)) && *text != '='; text++) {
        int digit = base64_digit(*text);
        if (digit == TT_NOT_FOUND)
            return false;
        bits = bits << 6 | digit;
        held += 6;
        if (held >= 8 && !put(out, bits >> (held - 8), 1))
            return false;
        held %= 8;
    }
    return text[strspn(text, "= \t\r\n")] == '\0';
}

static bool decode_zlib(const output *packed, output *out)
{
    z_stream stream = {.next_in = packed->bytes,
                       .avail_in = (uInt)packed->size,
                       .next_out = out->bytes,
                       .avail_out = (uInt)out->room};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        abort();
    int status = inflate(&stream, Z_FINISH);
    out->size = stream.total_out;
    out->has_overflowed = status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0;
    inflateEnd(&stream);
    return status == Z_STREAM_END;
}

static bool decode_zstd(const output *packed, output *out)
{
    size_t size = ZSTD_decompress(out->bytes, out->room, packed->bytes, packed->size);
    out->has_overflowed = ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall;
    out->size = ZSTD_isError(size) ? 0 : size;
    return !ZSTD_isError(size);
}

static bool decode(tt_packing packing, const char *text, output *out)
{
    if (packing == TT_CSV || packing == TT_BASE64)
        return (packing == TT_CSV ? decode_csv : decode_base64)(text, out);
    output packed = {.room = strlen(text)};
    packed.bytes = tt_allocate(packed.room, 1);
    bool is_decoded =
        decode_base64(text, &packed) && (packing == TT_ZLIB ? decode_zlib : decode_zstd)(&packed, out);
    free(packed.bytes);
    return is_decoded;
}

static void report(tt_problems *problems, const tt_layer *layer, const tt_chunk_of_cells *chunk,
                   const output *out, bool is_decoded)
{
    tt_place place = chunk->data->place;
    tt_vec size = chunk->plot.size;
    int count = (int)(out->size / CELL_BYTES);
    if (out->has_overflowed)
        tt_problem_at(problems, place, "the data of layer \"%.80s\" holds more than its %d by %d cells",
                      layer->name, size.x, size.y);
    else if (is_decoded)
        tt_problem_at(problems, place, "the data of layer \"%.80s\" holds %d of its %d by %d cells",
                      layer->name, count, size.x, size.y);
    else if (layer->packing == TT_CSV)
        tt_problem_at(problems, place, "cell [%d, %d] of layer \"%.80s\" is not a tile id",
                      chunk->plot.corner.x + count % size.x, chunk->plot.corner.y + count / size.x,
                      layer->name);
    else
        tt_problem_at(problems, place, "the data of layer \"%.80s\" is damaged, and cannot be decoded",
                      layer->name);
}

uint32_t *tt_cells_decode(tt_problems *problems, const tt_layer *layer, const tt_chunk_of_cells *chunk)
{
    size_t count = (size_t)chunk->plot.size.x * chunk->plot.size.y;
    uint32_t *cells = tt_allocate(count, sizeof *cells);
    output out = {(uint8_t *)cells, .room = count * CELL_BYTES};
    bool is_decoded = decode(layer->packing, chunk->data->text, &out);
    if (!is_decoded || out.size != out.room) {
        report(problems, layer, chunk, &out, is_decoded);
        free(cells);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bytes = (const uint8_t *)&cells[i];
        cells[i] = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    }
    return cells;
}
