/* Names in game files. The case of ASCII letters never matters, whatever the locale. */
#ifndef TT_BASE_NAME_H
#define TT_BASE_NAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { TT_MAX_NAME_BYTES = 64, TT_NOT_FOUND = -1 };

/* The names of an array of items, each of which is a name or begins with one. */
typedef struct {
    const void *items;
    int count;
    size_t item_size;
} tt_names;

#define TT_NAMES(items, count) ((tt_names){(items), (count), sizeof *(items)})

const char *tt_names_at(tt_names names, int index);
int tt_names_find(tt_names names, const char *name);
int tt_names_find_sorted(tt_names names, const char *name);

/* The name that `typo` most likely stands for, or NULL when none is close. */
const char *tt_names_suggest(tt_names names, const char *typo);

int tt_name_compare(const char *a, const char *b);

/* For qsort and bsearch, on items that begin with a name. */
int tt_name_compare_items(const void *a, const void *b);

static inline bool tt_name_is(const char *a, const char *b)
{
    return tt_name_compare(a, b) == 0;
}

/* Stands for a name in the state hash. */
uint64_t tt_name_digest(const char *name);

#endif
