/* The messages that open a connection and keep it going. docs/protocol.md says when each is sent. */
#ifndef TTP_MESSAGE_SESSION_H
#define TTP_MESSAGE_SESSION_H

#include "proto/message/briefing.h"
#include "proto/message/level.h"
#include "proto/snapshot/schema.h"

#define TTP_MAGIC "TRUETICK"
enum { TTP_MAGIC_BYTES = 8, TTP_PROTOCOL_VERSION = 1 };

typedef struct {
    const char *team;
    const char *name, *bot; /* either may be NULL */
} ttp_seat;

typedef TTP_ARRAY(ttp_seat) ttp_seats;

typedef struct {
    uint64_t value;
    bool is_given;
} ttp_seed;

typedef struct {
    const char *game;
    const char *level; /* NULL plays all of them */
    ttp_seed seed;
    ttp_seats seats, bots; /* a team that neither names has its usual seats */
} ttp_create;

typedef struct {
    const char *team, *token;
} ttp_ticket;

typedef struct {
    const char *id;
    TTP_ARRAY(ttp_ticket) seats;
} ttp_created;

typedef struct {
    const char *token;
    const char *encoding; /* "plain" (also when NULL) or "packed" */
    const char *name;     /* may be NULL */
} ttp_join;

typedef struct {
    int32_t protocol;
    const char *match, *team;
    int32_t seat;
    const char *encoding;
    bool lockstep;
    ttp_briefing game;
    ttp_schema tables;
} ttp_welcome;

/* In lockstep: the client has sent all that it has to say after this step. */
typedef struct {
    int32_t step;
} ttp_next;

typedef struct {
    int32_t id;
    int32_t level_run, tick;
} ttp_ack;

/* A refusal answers one command. An error has no id, and ends the connection. */
typedef struct {
    const char *reason;
    int32_t id;
} ttp_refusal;

extern const ttp_shape ttp_seats_shape, ttp_create_shape, ttp_created_shape, ttp_join_shape,
    ttp_welcome_shape, ttp_next_shape, ttp_ack_shape, ttp_refused_shape, ttp_error_shape;

/* Whether a message's "type" is that of the shape. */
static inline bool ttp_message_is(const msgpack_object *message, const ttp_shape *shape)
{
    return ttp_is_text(ttp_lookup(message, "type"), shape->type);
}

#endif
