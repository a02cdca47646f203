/* The field tables, as the server sends them before any snapshot. A decoder needs to know nothing else. */
#ifndef TTP_SNAPSHOT_SCHEMA_H
#define TTP_SNAPSHOT_SCHEMA_H

#include "proto/wire/shape.h"

enum { TTP_MAX_TABLES = 16, TTP_MAX_FIELDS = 128, TTP_NOT_FOUND = -1 };

typedef enum { TTP_NUMBER, TTP_COUNTER, TTP_POSITION, TTP_HANDLE, TTP_TEAM_SET, TTP_NAME } ttp_kind;

typedef struct {
    const char *name;
    ttp_kind kind;
    ttp_texts names; /* of kind TTP_NAME: what each value stands for. NULL is none. */
    const char *own; /* of a field that the game declares: its type. Else NULL. */
} ttp_field;

typedef struct {
    const char *name;
    bool transient; /* its rows have no handle and last one frame */
    TTP_ARRAY(ttp_field) fields;
} ttp_table;

typedef TTP_ARRAY(ttp_table) ttp_schema;

extern const ttp_shape ttp_schema_shape;

int ttp_find_table(const ttp_schema *schema, const char *name);
int ttp_find_field(const ttp_table *table, const char *name);

/* Whether the packed encoding expects it to repeat its last step. */
static inline bool ttp_field_moves(const ttp_field *field)
{
    return field->kind == TTP_COUNTER || field->kind == TTP_POSITION;
}

/* NULL for none, and for a value that has no name. */
static inline const char *ttp_value_name(const ttp_field *field, int32_t value)
{
    return value >= 0 && value < field->names.count ? field->names.items[value] : NULL;
}

/* Finds values by their names, however many names there are. */
typedef TTP_ARRAY(struct ttp_named_value) ttp_name_index;

ttp_name_index ttp_name_index_create(const ttp_field *field, msgpack_zone *zone);
int32_t ttp_name_index_find(ttp_name_index index, const char *name);

#endif
