#include "server/util/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The bytes in the printable character at the start, or 0. */
static size_t printable_length(const unsigned char *text)
{
    static const uint32_t smallest[] = {0, 0, 0xa0, 0x800, 0x10000};
    if (*text < 0x80)
        return *text >= ' ' && *text != 0x7f;
    size_t length = __builtin_clz(~((uint32_t)*text << 24));
    if (length < 2 || length > 4)
        return 0;
    uint32_t code = *text & 0x7f >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool is_character = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) && (code | 1) != 0xffff;
    return code >= smallest[length] && is_character ? length : 0;
}

bool tt_is_printable(const char *text)
{
    for (size_t length; (length = printable_length((const unsigned char *)text)) > 0;)
        text += length;
    return *text == '\0';
}

void tt_text_add_list(ttp_buffer *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t size = vsnprintf(NULL, 0, format, again);
    va_end(again);
    uint8_t *added = ttp_buffer_room(text, size + 1);
    vsnprintf((char *)added, size + 1, format, arguments);
    text->size += size;
    for (size_t at = 0, length; at < size; at += length ? length : 1)
        if ((length = printable_length(added + at)) == 0)
            added[at] = '?';
}

void tt_text_add(ttp_buffer *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tt_text_add_list(text, format, arguments);
    va_end(arguments);
}

void tt_text_add_line(ttp_buffer *text, const char *format, ...)
{
    if (text->size > 0)
        ttp_buffer_add(text, "\n", 1);
    va_list arguments;
    va_start(arguments, format);
    tt_text_add_list(text, format, arguments);
    va_end(arguments);
}

static void print_line(FILE *stream, const char *prefix, const char *format, va_list arguments)
{
    ttp_buffer line = {0};
    tt_text_add_list(&line, format, arguments);
    fprintf(stream, "%s%s\n", prefix, tt_text(&line));
    ttp_buffer_free(&line);
}

void tt_text_add_word(ttp_buffer *line, const char *start, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    tt_text_add(line, " %s%s", start, quote);
    for (size_t length; *word; word += length + (word[length] != '\0')) {
        length = strcspn(word, "'");
        tt_text_add(line, "%.*s%s", (int)length, word, word[length] ? "'\\''" : "");
    }
    tt_text_add(line, "%s", quote);
}

void tt_text_add_path(ttp_buffer *line, const char *path)
{
    tt_text_add_word(line, *path == '-' ? "./" : "", path);
}

void tt_say(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(stream, "", format, arguments);
    va_end(arguments);
}

bool tt_parse_number(const char *text, int64_t least, int64_t most, int64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoll(text, &end, 10);
    return errno == 0 && end > text && !*end && *number >= least && *number <= most;
}

void tt_write_xml_text(FILE *file, const ttp_buffer *text)
{
    for (const char *letter = tt_text(text); *letter; letter++) {
        if (strchr("<>&\"", *letter))
            fprintf(file, "&#%d;", *letter);
        else
            fputc(*letter, file);
    }
}

json_t *tt_json_text(const char *text)
{
    json_t *string = text ? json_string(text) : json_null();
    if (!string) {
        ttp_buffer mended = {0};
        tt_text_add(&mended, "%s", text);
        string = json_string(tt_text(&mended));
        ttp_buffer_free(&mended);
    }
    return string;
}
