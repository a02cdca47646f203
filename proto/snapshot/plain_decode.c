#include "proto/snapshot/plain.h"

/* One table of one message on its way in. */
typedef struct {
    ttp_reader reader;
    const ttp_table *table;
    const ttp_name_index *names;
    const ttp_rows *before;
    ttp_rows *rows;
    int next;                  /* the first row of `before` that is not yet dealt with */
    msgpack_object_array gone; /* the handles that are still to be passed */
} table_reader;

void ttp_plain_decoder_init(ttp_plain_decoder *decoder, const ttp_schema *schema)
{
    *decoder = (ttp_plain_decoder){.schema = schema, .zone = ttp_zone_create()};
    for (int i = 0; i < schema->count; i++) {
        const ttp_table *table = &schema->items[i];
        decoder->names[i] = ttp_zone_allocate(decoder->zone, table->fields.count, sizeof(ttp_name_index));
        for (int field = 0; field < table->fields.count; field++)
            decoder->names[i][field] = ttp_name_index_create(&table->fields.items[field], decoder->zone);
    }
    ttp_frame_init(&decoder->frame, schema);
    ttp_frame_init(&decoder->spare, schema);
}

void ttp_plain_decoder_free(ttp_plain_decoder *decoder)
{
    msgpack_zone_free(decoder->zone);
    ttp_frame_free(&decoder->frame);
    ttp_frame_free(&decoder->spare);
}

static msgpack_object_array items_of(const msgpack_object *list)
{
    return list && list->type == MSGPACK_OBJECT_ARRAY ? list->via.array : (msgpack_object_array){0};
}

static bool read_value(table_reader *in, int field, const msgpack_object *object, int32_t *value)
{
    if (in->table->fields.items[field].kind != TTP_NAME)
        return ttp_read(&in->reader, &ttp_int32_shape, object, value);
    const char *name;
    return ttp_read(&in->reader, &ttp_text_or_nil_shape, object, &name) &&
           (*value = ttp_name_index_find(in->names[field], name)) != TTP_NOT_FOUND;
}

static bool read_fields(table_reader *in, const msgpack_object *map, int32_t *row)
{
    if (map->type != MSGPACK_OBJECT_MAP || ttp_rows_are_full(in->rows))
        return false;
    for (uint32_t i = 0; i < map->via.map.size; i++) {
        const msgpack_object_kv *pair = &map->via.map.ptr[i];
        int field = 0;
        while (field < in->table->fields.count &&
               !ttp_is_text(&pair->key, in->table->fields.items[field].name))
            field++;
        if (field < in->table->fields.count && !read_value(in, field, &pair->val, &row[1 + field]))
            return false;
    }
    return true;
}

/* Carries over the rows up to and including a handle, except those that are gone. */
static void keep_rows_through(table_reader *in, int32_t handle)
{
    for (; in->next < in->before->count && ttp_row(in->before, in->next)[0] <= handle; in->next++) {
        const int32_t *row = ttp_row(in->before, in->next);
        if (in->gone.size > 0 && in->gone.ptr->type == MSGPACK_OBJECT_POSITIVE_INTEGER &&
            in->gone.ptr->via.u64 == (uint64_t)row[0])
            in->gone = (msgpack_object_array){in->gone.size - 1, in->gone.ptr + 1};
        else
            ttp_rows_add(in->rows, row, 1);
    }
}

static bool read_set(table_reader *in, const msgpack_object *change)
{
    const msgpack_object *id = ttp_lookup(change, "id");
    int32_t handle;
    if (!id || !ttp_read(&in->reader, &ttp_int32_shape, id, &handle))
        return false;
    keep_rows_through(in, handle);
    int32_t last = in->rows->count > 0 ? ttp_row(in->rows, in->rows->count - 1)[0] : 0;
    if (handle < last || handle <= 0 || handle > TTP_MAX_HANDLE)
        return false;
    if (handle > last)
        ttp_rows_add(in->rows, NULL, 1)[0] = handle;
    return read_fields(in, change, ttp_row(in->rows, in->rows->count - 1));
}

static bool read_table(table_reader *in, const msgpack_object *news)
{
    bool is_transient = in->table->transient;
    msgpack_object_array items = items_of(is_transient ? news : ttp_lookup(news, "set"));
    in->gone = items_of(ttp_lookup(news, "gone"));
    for (uint32_t i = 0; i < items.size; i++)
        if (!(is_transient ? read_fields(in, &items.ptr[i], ttp_rows_add(in->rows, NULL, 1))
                           : read_set(in, &items.ptr[i])))
            return false;
    keep_rows_through(in, INT32_MAX);
    return in->gone.size == 0;
}

bool ttp_plain_decode(ttp_plain_decoder *decoder, const msgpack_object *message, msgpack_zone *zone)
{
    bool is_keyframe = ttp_lookup(message, "keyframe");
    for (int i = 0; i < decoder->schema->count; i++) {
        const ttp_table *table = &decoder->schema->items[i];
        ttp_rows *latest = &decoder->frame.tables[i], *spare = &decoder->spare.tables[i];
        if (is_keyframe || table->transient)
            latest->count = 0;
        spare->count = 0;
        table_reader in = {{.zone = zone}, table, decoder->names[i], latest, .rows = spare};
        if (!read_table(&in, ttp_lookup(message, table->name)))
            return false;
        ttp_rows_swap(latest, spare);
    }
    return true;
}
