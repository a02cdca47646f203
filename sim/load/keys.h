/* Reads a YAML map into a struct, by a table of the keys that it may have. */
#ifndef TT_LOAD_KEYS_H
#define TT_LOAD_KEYS_H

#include "sim/load/decimal.h"
#include "sim/load/loader.h"

typedef enum {
    TT_KEY_WHOLE,  /* int32_t */
    TT_KEY_LENGTH, /* int32_t: tiles become length units */
    TT_KEY_TIME,   /* int32_t: seconds become ticks */
    TT_KEY_SPEED,  /* int32_t: tiles a second become fine units a tick */
    TT_KEY_FLAG,   /* bool */
    TT_KEY_POINT,  /* tt_vec of lengths */
    TT_KEY_SIZE,   /* tt_vec of whole numbers */
    TT_KEY_NAME,   /* const char *, owned by the game */
    TT_KEY_TEXT,   /* const tt_yaml *, and so are the rest */
    TT_KEY_LIST,
    TT_KEY_MAP,
    TT_KEY_ANY,
} tt_key_kind;

typedef struct {
    const char *name;
    tt_key_kind kind;
    size_t offset;
    bool is_required;
    tt_decimal least, most; /* for numbers, in the file's units */
} tt_key;

typedef struct {
    const tt_key *items;
    int count;
} tt_keys;

#define TT_KEYS(array) ((tt_keys){(array), TT_COUNT_OF(array)})

/* What a map describes, for messages: `unit "soldier"`. */
typedef struct {
    char text[TT_MAX_NAME_BYTES + 32];
} tt_subject;

tt_subject tt_subject_named(const char *what, const char *name);

bool tt_is_name(const char *text);

/* Absent keys leave `target` as it is. Returns false when it reported a problem. */
bool tt_read_keys(tt_loader *loader, const tt_yaml *map, const char *subject, tt_keys keys, void *target);

/* Reads one value into `target`, whatever the key's offset. */
bool tt_read_value(tt_loader *loader, const tt_yaml *node, const char *subject, const tt_key *key,
                   void *target);

/* The index of the name that a node refers to, or TT_NOT_FOUND with the problem reported. */
int tt_read_reference(tt_loader *loader, const tt_yaml *node, const char *subject, const char *what,
                      tt_names names);

#endif
