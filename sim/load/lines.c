#include "sim/load/lines.h"

#include <string.h>

tt_text_line tt_lines_begin(const char *text, size_t size)
{
    bool has_mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0;
    return (tt_text_line){.rest = has_mark ? text + 3 : text, .end = text + size};
}

bool tt_lines_next(tt_text_line *line)
{
    while (line->rest < line->end) {
        const char *margin = line->rest, *start = margin, *stop = margin;
        while (stop < line->end && *stop != '\n' && *stop != '\r')
            stop++;
        bool is_pair = line->end - stop > 1 && stop[0] == '\r' && stop[1] == '\n';
        const char *rest = stop + (stop < line->end) + is_pair;
        while (start < stop && tt_is_space(*start))
            start++;
        while (start < stop && tt_is_space(stop[-1]))
            stop--;
        *line = (tt_text_line){
            start, (int)(stop - start), line->number + 1, 1 + (int)(start - margin), rest, line->end};
        if (line->length > 0)
            return true;
    }
    return false;
}
