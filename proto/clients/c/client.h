/* A client that fits into a game's own frame loop. Nothing here blocks, except ttp_client_wait() and the
 * look-up of a host name. It needs msgpack-c and POSIX sockets. docs/client.md has an example. */
#ifndef TTP_CLIENT_H
#define TTP_CLIENT_H

#include "proto/clients/c/smoothing.h"
#include "proto/message/command.h"
#include "proto/message/presence.h"
#include "proto/message/result.h"
#include "proto/message/session.h"
#include "proto/snapshot/scene.h"

enum { TTP_USUAL_PATIENCE_S = 600 };

typedef struct ttp_client ttp_client;

typedef enum {
    TTP_NOTICE_CREATED,      /* `created` */
    TTP_NOTICE_WELCOME,      /* ttp_client_welcome() is new, and what pointed into the last one has ended */
    TTP_NOTICE_SNAPSHOT,     /* ttp_client_scene() has moved on a step, and holds that step's events */
    TTP_NOTICE_ACK,          /* `ack` */
    TTP_NOTICE_REFUSED,      /* `refusal` */
    TTP_NOTICE_STATUS,       /* `status` */
    TTP_NOTICE_CHAT,         /* `chat` */
    TTP_NOTICE_COUNTDOWN,    /* `countdown` */
    TTP_NOTICE_PONG,         /* `round_trip_ms` */
    TTP_NOTICE_RESULT,       /* `result` */
    TTP_NOTICE_RECONNECTING, /* `refusal.reason`; what has no answer yet will get none */
    TTP_NOTICE_CLOSED,       /* `refusal.reason`; always the last notice */
} ttp_notice_kind;

/* What it points to lasts until the next poll. */
typedef struct {
    ttp_notice_kind kind;
    union {
        ttp_created created;
        ttp_ack ack;
        ttp_refusal refusal;
        ttp_status status;
        ttp_chat_line chat;
        ttp_countdown countdown;
        double round_trip_ms;
        ttp_result result;
    };
} ttp_notice;

/* Starts to connect. It never returns NULL: a failure comes as TTP_NOTICE_CLOSED. Messages can be sent at
 * once, and go out when the connection stands. */
ttp_client *ttp_client_connect(const char *host, const char *port);
void ttp_client_free(ttp_client *client);

void ttp_client_create(ttp_client *client, const ttp_create *request);

/* Once it has been welcomed or told to retry, the client joins again by itself whenever the line is lost. */
void ttp_client_join(ttp_client *client, const ttp_join *request);

/* For how long it tries that. With 0, a loss is TTP_NOTICE_CLOSED at once. */
void ttp_client_set_patience(ttp_client *client, int seconds);

/* Returns the id that its acknowledgement or refusal will carry. From TTP_NOTICE_RECONNECTING to the next
 * welcome, nothing is sent and the id is 0. */
int32_t ttp_client_command(ttp_client *client, const ttp_command *command);

/* `to` is "all" (also when NULL) or "team". It comes back as TTP_NOTICE_CHAT, or is refused by its id. */
int32_t ttp_client_chat(ttp_client *client, const char *text, const char *to);

/* Asks for a TTP_NOTICE_PONG. The client's own pings of a silent line make no notice. */
void ttp_client_ping(ttp_client *client);

/* Tells a server in lockstep to go on from the latest snapshot. Otherwise it does nothing. */
void ttp_client_next(ttp_client *client);

/* Sends and receives what it can, and gives the next notice. Call it each frame until it returns false. */
bool ttp_client_poll(ttp_client *client, ttp_notice *notice);

/* For programs with no loop of their own: sleeps until a poll is worthwhile. -1 waits without limit. */
void ttp_client_wait(ttp_client *client, int timeout_ms);

/* NULL before the welcome. */
const ttp_welcome *ttp_client_welcome(const ttp_client *client);

/* The latest snapshot, or NULL until the first of each level run has come. */
const ttp_scene *ttp_client_scene(const ttp_client *client);

/* Call it each frame, after the polls, with the time by any steady clock. */
void ttp_client_interpolate(ttp_client *client, double now_ms);

/* Where to draw a row of the scene's TTP_ENTITIES or TTP_PROJECTILES; for TTP_PROGRESS, the window. */
ttp_place ttp_client_place(const ttp_client *client, ttp_scene_part part, int index);

#endif
