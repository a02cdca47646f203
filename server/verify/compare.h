/* Compares a recorded picture with a re-run's. Tables, fields and values are matched by name, so a game
 * that has gained a unit type still agrees with its old replays. */
#ifndef TT_VERIFY_COMPARE_H
#define TT_VERIFY_COMPARE_H

#include "server/verify/values.h"

/* A table that both have, and the fields of it that both have. */
typedef struct {
    int recorded, rerun;
    int fields[TTP_MAX_FIELDS];            /* by recorded field: the re-run's, or TTP_NOT_FOUND */
    const int32_t *values[TTP_MAX_FIELDS]; /* by recorded field of names: the re-run's value for each */
    bool is_alike;                         /* so that equal bytes mean equal rows */
} tt_table_pair;

typedef struct {
    const ttp_scene *recorded, *rerun;
    tt_table_pair tables[TTP_MAX_TABLES];
    int table_count;
} tt_comparison;

void tt_comparison_init(tt_comparison *comparison, const ttp_scene *recorded, const ttp_scene *rerun,
                        msgpack_zone *zone);

bool tt_pictures_agree(const tt_comparison *comparison);

/* For pictures that do not agree: a JSON array of {entity, field, recorded, rerun}. */
json_t *tt_picture_differences(const tt_comparison *comparison);

/* Takes over the three values. */
json_t *tt_difference(json_t *entity, const char *field, json_t *recorded, json_t *rerun);

#endif
