#include "sim/base/name.h"

#include "sim/base/fixed.h"
#include "sim/base/random.h"

#include <stdlib.h>
#include <string.h>

static int fold(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

int tt_name_compare(const char *a, const char *b)
{
    while (*a && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return fold(*a) - fold(*b);
}

int tt_name_compare_items(const void *a, const void *b)
{
    return tt_name_compare(*(const char *const *)a, *(const char *const *)b);
}

uint64_t tt_name_digest(const char *name)
{
    uint64_t digest = 0;
    for (; *name; name++)
        digest = tt_digest(digest, fold(*name));
    return digest;
}

const char *tt_names_at(tt_names names, int index)
{
    return *(const char *const *)((const char *)names.items + index * names.item_size);
}

int tt_names_find(tt_names names, const char *name)
{
    for (int i = 0; i < names.count; i++)
        if (tt_name_is(tt_names_at(names, i), name))
            return i;
    return TT_NOT_FOUND;
}

int tt_names_find_sorted(tt_names names, const char *name)
{
    if (names.count == 0)
        return TT_NOT_FOUND;
    const char *found = bsearch(&name, names.items, names.count, names.item_size, tt_name_compare_items);
    return found ? (int)((found - (const char *)names.items) / names.item_size) : TT_NOT_FOUND;
}

/* Letters added, dropped, changed, or swapped with a neighbour. Long texts count by their start. Any client
 * can ask for this, so it gives up at once where the lengths alone make too many. */
static int edits_between(const char *a, const char *b, int too_many)
{
    int a_length = tt_min((int32_t)strlen(a), TT_MAX_NAME_BYTES);
    int b_length = tt_min((int32_t)strlen(b), TT_MAX_NAME_BYTES);
    if (tt_abs(a_length - b_length) >= too_many)
        return too_many;
    uint8_t edits[TT_MAX_NAME_BYTES + 1][TT_MAX_NAME_BYTES + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            int least = i + j;
            if (i > 0 && j > 0)
                least = tt_min(tt_min(edits[i - 1][j], edits[i][j - 1]) + 1,
                               edits[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1])));
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) && fold(a[i - 2]) == fold(b[j - 1]))
                least = tt_min(least, edits[i - 2][j - 2] + 1);
            edits[i][j] = (uint8_t)least;
        }
    }
    return edits[a_length][b_length];
}

const char *tt_names_suggest(tt_names names, const char *typo)
{
    const char *closest = NULL;
    int too_many = tt_clamp((int32_t)strlen(typo) / 3, 1, 3) + 1;
    for (int i = 0; i < names.count; i++) {
        int edits = edits_between(typo, tt_names_at(names, i), too_many);
        if (edits < too_many) {
            too_many = edits;
            closest = tt_names_at(names, i);
        }
    }
    return closest;
}
