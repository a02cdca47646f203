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
    const char *player;     /* a back end's own id, or NULL */
    ttp_bytes parameters;   /* a packed map, or empty */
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
    ttp_seats seats, bots;                     /* a team that neither names has its usual seats */
    bool open;                                 /* anybody may take a free seat */
    const char *admin_token, *idempotency_key; /* either may be NULL */
} ttp_create;

typedef struct {
    const char *team, *token;
} ttp_ticket;

typedef struct {
    const char *id;
    TTP_ARRAY(ttp_ticket) seats;
    const char *invitation;
} ttp_created;

typedef struct {
    const char *token;    /* NULL for a spectator */
    const char *encoding; /* "plain" (also when NULL) or "packed" */
    const char *name;     /* may be NULL */
    const char *match;    /* needed only where there is no token */
} ttp_join;

typedef struct {
    int32_t protocol;
    const char *match;
    const char *team; /* NULL for a spectator */
    int32_t seat;
    const char *encoding;
    bool lockstep;
    int32_t delay; /* the steps by which a spectator is behind */
    ttp_briefing game;
    ttp_schema tables;
} ttp_welcome;

/* In lockstep: the client has sent all that it has to say after this step. A seek has the same form. */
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
    bool retry; /* of an error: the same may succeed later */
} ttp_refusal;

/* A pong gives back its ping's id. */
typedef struct {
    int32_t id;
} ttp_ping;

typedef struct {
    const char *text;
    const char *to; /* "all" (also when NULL) or "team" */
    int32_t id;
} ttp_chat;

extern const ttp_shape ttp_seat_shape, ttp_seats_shape, ttp_create_shape, ttp_created_shape, ttp_join_shape,
    ttp_welcome_shape, ttp_next_shape, ttp_ack_shape, ttp_refused_shape, ttp_error_shape, ttp_ping_shape,
    ttp_pong_shape, ttp_chat_shape, ttp_seek_shape;

/* Whether a message's "type" is that of the shape. */
static inline bool ttp_message_is(const msgpack_object *message, const ttp_shape *shape)
{
    return ttp_is_text(ttp_lookup(message, "type"), shape->type);
}

#endif
