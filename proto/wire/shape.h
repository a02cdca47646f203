/* A shape says how a C value looks in MessagePack, so that one table serves both writing and reading. */
#ifndef TTP_WIRE_SHAPE_H
#define TTP_WIRE_SHAPE_H

#include "proto/wire/buffer.h"

#include <stdbool.h>

#define TTP_ARRAY(type)                                                                                      \
    struct {                                                                                                 \
        type *items;                                                                                         \
        int count;                                                                                           \
    }

typedef TTP_ARRAY(const char *) ttp_texts;

typedef struct {
    msgpack_zone *zone; /* owns what is read, except for ttp_bytes, which point into the input */
    char error[160];
} ttp_reader;

typedef struct ttp_shape ttp_shape;

typedef struct {
    const char *key;
    const ttp_shape *shape;
    size_t offset;
    bool is_optional; /* absent or nil reads as zero */
} ttp_member;

struct ttp_shape {
    const char *expected; /* for errors: "a whole number" */
    size_t size;
    void (*write)(msgpack_packer *out, const ttp_shape *shape, const void *value);
    bool (*read)(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value);
    bool (*is_absent)(const void *value); /* for optional members; without it, they are always written */
    const ttp_shape *element;
    const ttp_member *members;
    int member_count;
    const char *type; /* of a message: the value of its key "type" */
};

extern const ttp_shape ttp_int32_shape, ttp_int64_shape, ttp_uint64_shape, ttp_bool_shape;
extern const ttp_shape ttp_text_shape;        /* const char * */
extern const ttp_shape ttp_text_or_nil_shape; /* the same, or NULL */
extern const ttp_shape ttp_bytes_shape;       /* ttp_bytes */
extern const ttp_shape ttp_kept_bytes_shape;  /* the same, but copied into the zone */
extern const ttp_shape ttp_raw_map_shape;     /* ttp_bytes that hold any map, still packed */
extern const ttp_shape ttp_texts_shape;       /* ttp_texts */

void ttp_write(ttp_buffer *out, const ttp_shape *shape, const void *value);

/* Keys that the shape does not know are passed over. On failure, `in->error` names the key. */
bool ttp_read(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value);

/* NULL when it is not a map, or the key is absent or nil. */
const msgpack_object *ttp_lookup(const msgpack_object *map, const char *key);
bool ttp_is_text(const msgpack_object *object, const char *text);
void ttp_pack_text(msgpack_packer *out, const char *text);

#define TTP_MEMBER(type, name, shape)                                                                        \
    {                                                                                                        \
#name, &(shape), offsetof(type, name), false                                                         \
    }
#define TTP_OPTIONAL(type, name, shape)                                                                      \
    {                                                                                                        \
#name, &(shape), offsetof(type, name), true                                                          \
    }

/* A TTP_ARRAY, as an array. */
#define TTP_ARRAY_SHAPE(of)                                                                                  \
    {                                                                                                        \
        "a list", sizeof(ttp_texts), ttp_write_array, ttp_read_array, ttp_is_array_empty, .element = &(of)   \
    }

/* A TTP_ARRAY of structs with two members, as a map from the first to the second. */
#define TTP_PAIRS_SHAPE(of, looks)                                                                           \
    {                                                                                                        \
        (looks), sizeof(ttp_texts), ttp_write_pairs, ttp_read_pairs, ttp_is_array_empty, .element = &(of)    \
    }

/* A struct, as a map. */
#define TTP_MESSAGE_SHAPE(c_type, table, name)                                                               \
    {                                                                                                        \
        "a map", sizeof(c_type), ttp_write_map, ttp_read_map, NULL, NULL, (table), TTP_COUNT_OF(table),      \
            (name)                                                                                           \
    }
#define TTP_MAP_SHAPE(c_type, table) TTP_MESSAGE_SHAPE(c_type, table, NULL)

/* A struct, as an array of its members. */
#define TTP_TUPLE_SHAPE(c_type, table, looks)                                                                \
    {                                                                                                        \
        (looks), sizeof(c_type), ttp_write_tuple, ttp_read_tuple, NULL, NULL, (table), TTP_COUNT_OF(table),  \
            NULL                                                                                             \
    }

bool ttp_is_array_empty(const void *value);
void ttp_write_array(msgpack_packer *out, const ttp_shape *shape, const void *value);
void ttp_write_pairs(msgpack_packer *out, const ttp_shape *shape, const void *value);
void ttp_write_map(msgpack_packer *out, const ttp_shape *shape, const void *value);
void ttp_write_tuple(msgpack_packer *out, const ttp_shape *shape, const void *value);
bool ttp_read_array(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value);
bool ttp_read_pairs(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value);
bool ttp_read_map(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value);
bool ttp_read_tuple(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value);

#endif
