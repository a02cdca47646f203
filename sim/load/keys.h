/* Reads a YAML map into a struct, by a table of the keys that it may have. The same tables give the JSON
 * Schema of a game file, so they also describe the values that the loader walks by itself. */
#ifndef TT_LOAD_KEYS_H
#define TT_LOAD_KEYS_H

#include "sim/load/decimal.h"
#include "sim/load/loader.h"

typedef enum {
    TT_KEY_WHOLE,  /* int32_t */
    TT_KEY_LENGTH, /* int32_t: tiles become length units */
    TT_KEY_TIME,   /* int32_t: seconds become ticks */
    TT_KEY_SPEED,  /* int32_t: tiles a second become fine units a tick */
    TT_KEY_NUMBER, /* int32_t: in 1/TT_MILLI */
    TT_KEY_FLAG,   /* bool */
    TT_KEY_POINT,  /* tt_vec of lengths */
    TT_KEY_SIZE,   /* tt_vec of whole numbers */
    TT_KEY_NAME,   /* const char *, owned by the game */
    TT_KEY_LINE,   /* the same, of text for people */
    TT_KEY_COLOUR, /* the same, as "#rrggbb" */
    TT_KEY_CHOICE, /* an enum: the index of one of `choices` */
    /* For these, a key with no value is as good as absent. */
    TT_KEY_AMOUNTS, /* tt_amounts */
    TT_KEY_GROUP,   /* a struct, read by the keys of `inner` */
    TT_KEY_TEXT,    /* const tt_yaml *, and so are the rest */
    TT_KEY_NAMES,   /* one name or a list of them, perhaps of `choices` */
    TT_KEY_LIST,    /* of what `inner` describes */
    TT_KEY_MAP,     /* from names to the same */
    TT_KEY_ONE_OF,  /* any of `inner` */
} tt_key_kind;

typedef struct tt_key tt_key;

typedef struct {
    const tt_key *items;
    int count;
} tt_keys;

struct tt_key {
    const char *name, *help;
    tt_key_kind kind;
    size_t offset;
    bool is_required;
    tt_decimal least, most; /* for numbers, in the file's units */
    tt_keys inner;
    tt_names choices;
};

#define TT_KEYS(array) ((tt_keys){(array), TT_COUNT_OF(array)})

/* For the tables. Bounds are in thousandths where they are not whole. */
#define TT_WITHIN(from, to) .least = TT_ONE * (from), .most = TT_ONE * (to)
#define TT_FROM_MILLI(from, to) .least = TT_ONE / TT_MILLI * (from), .most = TT_ONE * (to)
#define TT_ANY_TIME TT_WITHIN(0, TT_DAY_S)
#define TT_SOME_TIME TT_FROM_MILLI(1, TT_DAY_S)
#define TT_ANY_POINTS TT_WITHIN(0, TT_MOST_POINTS)
#define TT_ON_A_MAP TT_WITHIN(0, TT_MAX_MAP_TILES)
#define TT_HAVING(keys) .inner = {(keys), TT_COUNT_OF(keys)}
#define TT_OF(key) .inner = {&(key), 1}
#define TT_AMONG(names) .choices = {(names), TT_COUNT_OF(names), sizeof *(names)}

enum { TT_DAY_S = 86400, TT_MOST_POINTS = 100000000, TT_FURTHEST_TILES = 1024, TT_MAX_LINE_BYTES = 200 };

/* The forms of a game file's parts. Each file of the loader holds those that it reads. */
extern const tt_key tt_game_form, tt_team_form, tt_alliance_form, tt_weapon_form, tt_unit_form, tt_level_form,
    tt_zone_form, tt_spawn_form, tt_rule_form, tt_scroll_form, tt_point_form, tt_when_form, tt_parameter_form,
    tt_unit_look_form, tt_level_look_form, tt_fields_form, tt_argument_form, tt_command_form, tt_event_form;

/* What a map describes, for messages: `unit "soldier"`. */
typedef struct {
    char text[2 * TT_MAX_NAME_BYTES + 32];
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

/* The same for a value of kind TT_KEY_NAMES, which may be NULL. It leaves out what it reports. */
tt_choices tt_read_references(tt_loader *loader, const tt_yaml *node, const char *subject, const char *what,
                              tt_names names);

/* The entries of a map of definitions, sorted by name. Returns how many there are. */
int tt_list_definitions(tt_loader *loader, const tt_yaml *map, const char *what, int limit,
                        tt_definition **list);

#endif
