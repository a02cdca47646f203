#include "proto/snapshot/schema.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const kind_names[] = {"number", "counter", "position", "handle", "team_set", "name"};

static void write_kind(msgpack_packer *out, const ttp_shape *shape, const void *value)
{
    ttp_pack_text(out, kind_names[*(const ttp_kind *)value]);
}

static bool read_kind(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    for (int kind = 0; kind < TTP_COUNT_OF(kind_names); kind++) {
        *(ttp_kind *)value = kind;
        if (ttp_is_text(object, kind_names[kind]))
            return true;
    }
    return false;
}

static const ttp_shape kind_shape = {"a kind of field", sizeof(ttp_kind), write_kind, .read = read_kind};
static const ttp_shape names_shape = TTP_ARRAY_SHAPE(ttp_text_or_nil_shape);

static const ttp_member field_members[] = {
    TTP_MEMBER(ttp_field, name, ttp_text_shape),
    TTP_MEMBER(ttp_field, kind, kind_shape),
    TTP_OPTIONAL(ttp_field, names, names_shape),
    TTP_OPTIONAL(ttp_field, own, ttp_text_shape),
};
static const ttp_shape field_shape = TTP_MAP_SHAPE(ttp_field, field_members);
static const ttp_shape fields_shape = TTP_ARRAY_SHAPE(field_shape);

static const ttp_member table_members[] = {
    TTP_MEMBER(ttp_table, name, ttp_text_shape),
    TTP_MEMBER(ttp_table, transient, ttp_bool_shape),
    TTP_MEMBER(ttp_table, fields, fields_shape),
};
static const ttp_shape table_shape = TTP_MAP_SHAPE(ttp_table, table_members);

/* The plain encoding has these names as keys, beside its own: "id" in a row, and two in a snapshot. */
static bool has_sound_fields(const ttp_table *table)
{
    bool is_sound = table->fields.count > 0 && table->fields.count <= TTP_MAX_FIELDS;
    for (int i = 0; is_sound && i < table->fields.count; i++)
        is_sound = ttp_find_field(table, table->fields.items[i].name) == i;
    return is_sound && ttp_find_field(table, "id") == TTP_NOT_FOUND;
}

static bool has_sound_tables(const ttp_schema *schema)
{
    bool is_sound = schema->count <= TTP_MAX_TABLES;
    for (int i = 0; is_sound && i < schema->count; i++)
        is_sound = ttp_find_table(schema, schema->items[i].name) == i && has_sound_fields(&schema->items[i]);
    return is_sound && ttp_find_table(schema, "type") == TTP_NOT_FOUND &&
           ttp_find_table(schema, "keyframe") == TTP_NOT_FOUND;
}

static bool read_schema(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    return ttp_read_array(in, shape, object, value) && has_sound_tables(value);
}

const ttp_shape ttp_schema_shape = {
    "a list of at most 16 tables of 1 to 128 fields, each with a name of its own", sizeof(ttp_schema),
    ttp_write_array, read_schema, .element = &table_shape};

int ttp_find_table(const ttp_schema *schema, const char *name)
{
    for (int i = 0; i < schema->count; i++)
        if (strcmp(schema->items[i].name, name) == 0)
            return i;
    return TTP_NOT_FOUND;
}

int ttp_find_field(const ttp_table *table, const char *name)
{
    for (int i = 0; i < table->fields.count; i++)
        if (strcmp(table->fields.items[i].name, name) == 0)
            return i;
    return TTP_NOT_FOUND;
}

struct ttp_named_value {
    const char *name; /* empty for none */
    int32_t value;
};

static int compare_names(const void *a, const void *b)
{
    return strcasecmp(((const struct ttp_named_value *)a)->name, ((const struct ttp_named_value *)b)->name);
}

ttp_name_index ttp_name_index_create(const ttp_field *field, msgpack_zone *zone)
{
    ttp_name_index index = {ttp_zone_allocate(zone, field->names.count, sizeof *index.items),
                            field->names.count};
    for (int32_t value = 0; value < index.count; value++) {
        const char *name = field->names.items[value];
        index.items[value] = (struct ttp_named_value){name ? name : "", value};
    }
    qsort(index.items, index.count, sizeof *index.items, compare_names);
    return index;
}

int32_t ttp_name_index_find(ttp_name_index index, const char *name)
{
    struct ttp_named_value wanted = {.name = name ? name : ""};
    const struct ttp_named_value *found =
        bsearch(&wanted, index.items, index.count, sizeof wanted, compare_names);
    return found ? found->value : TTP_NOT_FOUND;
}
