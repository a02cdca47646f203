#include "tests/fuzz/numbers.h"

#include "sim/base/memory.h"
#include "sim/base/random.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

static const char *const edges[] = {
    "0",          "0.001", "0.05",  "0.1",      "0.5",         "1",       "2",         "4",
    "16",         "32",    "45",    "100",      "127",         "240",     "360",       "1000",
    "1024",       "4096",  "86400", "100000",   "1000000",     "4000000", "100000000", "2147483647",
    "4294967295", "-1",    "-4096", "-4000000", "-2147483648",
};

static bool is_in_number(uint8_t byte)
{
    return isdigit(byte) || byte == '.';
}

size_t fuzz_mutate_text(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    tt_random random = {seed};
    const char *edge = edges[tt_random_below(&random, TT_COUNT_OF(edges))];
    size_t length = strlen(edge), start = tt_random_below(&random, (int32_t)size);
    while (start < size && !isdigit(data[start]))
        start++;
    if (start == size || size + length > most || tt_random_below(&random, 2))
        return LLVMFuzzerMutate(data, size, most);
    size_t end = start;
    while (start > 0 && is_in_number(data[start - 1]))
        start--;
    while (end < size && is_in_number(data[end]))
        end++;
    memmove(data + start + length, data + end, size - end);
    while (*edge)
        data[start++] = *edge++;
    return start + size - end;
}
