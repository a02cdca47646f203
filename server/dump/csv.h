/* A replay's values as RFC 4180 CSV. Each cell ends with a comma, until its row is ended. */
#ifndef TT_DUMP_CSV_H
#define TT_DUMP_CSV_H

#include "server/dump/dump.h"

/* It must stay at its address. */
typedef struct {
    ttp_buffer *text;
    const ttp_scene *scene;
    ttp_scene before; /* the last step's entities, among which are those that have just died */
    ttp_frame kept;
    ttp_buffer scratch;
} tt_csv;

void tt_csv_init(tt_csv *csv, tt_dump *dump);
void tt_csv_free(tt_csv *csv);

/* At the end of each step. */
void tt_csv_keep_entities(tt_csv *csv);

/* Of the living, or else as it was a step ago. Its handle is 0 if it was never in the picture. */
ttp_entity tt_csv_find(const tt_csv *csv, int32_t handle);

/* No spreadsheet takes it for a formula. NULL leaves the cell empty. */
void tt_csv_text(tt_csv *csv, const char *text);

void tt_csv_number(tt_csv *csv, int64_t number);
void tt_csv_length(tt_csv *csv, int32_t length);
void tt_csv_id(tt_csv *csv, const ttp_entity *entity);
void tt_csv_field(tt_csv *csv, const ttp_field *field, int32_t value);

/* The cells under TT_CSV_TIME. */
void tt_csv_time(tt_csv *csv);
#define TT_CSV_TIME "level", "level_run", "tick"

void tt_csv_end_row(tt_csv *csv);

#endif
