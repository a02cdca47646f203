#include "proto/clients/c/client.h"

#include "proto/clients/c/link.h"
#include "proto/clients/c/mirror.h"
#include "proto/clients/c/watchdog.h"

#include <stdlib.h>
#include <time.h>

enum { MAX_MESSAGE_BYTES = 64 << 20 };

struct ttp_client {
    ttp_link link;
    ttp_inbox inbox;
    ttp_watchdog watchdog;
    ttp_mirror mirror;
    ttp_buffer join; /* kept to be sent again */
    int32_t last_id;
    bool may_rejoin;    /* once the link has failed */
    bool is_deaf;       /* what is left in the inbox is not to be read */
    bool has_told_loss; /* of the present link */
};

static int64_t clock_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000) + now.tv_nsec / 1000;
}

static int64_t clock_ms(void)
{
    return clock_us() / 1000;
}

ttp_client *ttp_client_connect(const char *host, const char *port)
{
    ttp_client *client = ttp_or_abort(calloc(1, sizeof *client));
    ttp_client_set_patience(client, TTP_USUAL_PATIENCE_S);
    ttp_mirror_init(&client->mirror);
    ttp_inbox_init(&client->inbox);
    ttp_link_open(&client->link, host, port);
    ttp_buffer_add(&client->link.outbox, TTP_MAGIC, TTP_MAGIC_BYTES);
    return client;
}

void ttp_client_free(ttp_client *client)
{
    ttp_link_free(&client->link);
    ttp_inbox_free(&client->inbox);
    ttp_mirror_free(&client->mirror);
    ttp_buffer_free(&client->join);
    free(client);
}

void ttp_client_set_patience(ttp_client *client, int seconds)
{
    client->watchdog.patience_ms = seconds * INT64_C(1000);
}

/* What is meant for one connection may be wrong on the next, where handles can differ. */
static bool send_message(ttp_client *client, const ttp_shape *shape, const void *message)
{
    if (client->has_told_loss || ttp_watchdog_is_reconnecting(&client->watchdog))
        return false;
    ttp_write(&client->link.outbox, shape, message);
    ttp_link_flush(&client->link);
    return true;
}

void ttp_client_create(ttp_client *client, const ttp_create *request)
{
    send_message(client, &ttp_create_shape, request);
}

void ttp_client_join(ttp_client *client, const ttp_join *request)
{
    client->join.size = 0;
    ttp_write(&client->join, &ttp_join_shape, request);
    send_message(client, &ttp_join_shape, request);
}

int32_t ttp_client_command(ttp_client *client, const ttp_command *command)
{
    ttp_command numbered = *command;
    numbered.id = ++client->last_id;
    return send_message(client, &ttp_command_shape, &numbered) ? numbered.id : 0;
}

int32_t ttp_client_chat(ttp_client *client, const char *text, const char *to)
{
    ttp_chat chat = {text, to, ++client->last_id};
    return send_message(client, &ttp_chat_shape, &chat) ? chat.id : 0;
}

/* The id is the time of sending, and never 0, which is for the watchdog's pings. */
void ttp_client_ping(ttp_client *client)
{
    send_message(client, &ttp_ping_shape, &(ttp_ping){(int32_t)(clock_us() % INT32_MAX) + 1});
}

static double round_trip_ms(ttp_ping pong)
{
    return (double)((clock_us() + 1 + INT32_MAX - pong.id) % INT32_MAX) / 1000;
}

void ttp_client_next(ttp_client *client)
{
    if (client->mirror.has_scene && client->mirror.welcome.lockstep)
        send_message(client, &ttp_next_shape, &(ttp_next){ttp_scene_step(&client->mirror.scene)});
}

const ttp_welcome *ttp_client_welcome(const ttp_client *client)
{
    return client->mirror.is_welcomed ? &client->mirror.welcome : NULL;
}

const ttp_scene *ttp_client_scene(const ttp_client *client)
{
    return client->mirror.has_scene ? &client->mirror.scene : NULL;
}

void ttp_client_interpolate(ttp_client *client, double now_ms)
{
    ttp_smoother_advance(&client->mirror.smoother, now_ms, client->mirror.welcome.game.tick_rate);
}

ttp_place ttp_client_place(const ttp_client *client, ttp_scene_part part, int index)
{
    return ttp_smoother_place(&client->mirror.smoother, part, index);
}

void ttp_client_wait(ttp_client *client, int timeout_ms)
{
    if (client->link.socket >= 0 || client->watchdog.awaits_dial)
        ttp_link_wait(&client->link, ttp_watchdog_timeout(&client->watchdog, clock_ms(), timeout_ms));
}

static void hang_up(ttp_client *client, const char *cause, bool may_rejoin)
{
    client->is_deaf = true;
    client->may_rejoin = may_rejoin && client->join.size > 0;
    ttp_link_fail(&client->link, cause);
}

/* Ends the connection for good, unless the fault is NULL. */
static bool is_faultless(ttp_client *client, const char *fault)
{
    if (fault)
        hang_up(client, fault, false);
    return !fault;
}

static bool read_message(ttp_client *client, const ttp_shape *shape, const msgpack_object *message,
                         void *value)
{
    ttp_reader in = {.zone = client->inbox.zone};
    return is_faultless(client, ttp_read(&in, shape, message, value) ? NULL : in.error);
}

static bool take_welcome(ttp_client *client, const msgpack_object *message)
{
    client->may_rejoin = true;
    ttp_watchdog_note_welcome(&client->watchdog, clock_ms());
    return is_faultless(client, ttp_mirror_take_welcome(&client->mirror, message));
}

static bool take_pong(ttp_client *client, const msgpack_object *message, ttp_notice *notice)
{
    ttp_ping pong;
    if (!read_message(client, &ttp_pong_shape, message, &pong) || pong.id == 0)
        return false;
    *notice = (ttp_notice){TTP_NOTICE_PONG, .round_trip_ms = round_trip_ms(pong)};
    return true;
}

static void take_error(ttp_client *client, const msgpack_object *message)
{
    ttp_refusal error;
    if (read_message(client, &ttp_error_shape, message, &error))
        hang_up(client, error.reason, error.retry);
}

/* A message that is a notice just as it is. Those of an unknown type are passed over. */
static bool pass_on(ttp_client *client, const msgpack_object *message, ttp_notice *notice)
{
    static const ttp_shape *const shapes[] = {
        [TTP_NOTICE_CREATED] = &ttp_created_shape, [TTP_NOTICE_ACK] = &ttp_ack_shape,
        [TTP_NOTICE_REFUSED] = &ttp_refused_shape, [TTP_NOTICE_STATUS] = &ttp_status_shape,
        [TTP_NOTICE_CHAT] = &ttp_chat_line_shape,  [TTP_NOTICE_COUNTDOWN] = &ttp_countdown_shape,
        [TTP_NOTICE_RESULT] = &ttp_result_shape};
    for (int kind = 0; kind < TTP_COUNT_OF(shapes); kind++) {
        if (!shapes[kind] || !ttp_message_is(message, shapes[kind]))
            continue;
        notice->kind = kind;
        client->may_rejoin &= kind != TTP_NOTICE_RESULT;
        /* The members of the union share one address. */
        return read_message(client, shapes[kind], message, &notice->result);
    }
    return false;
}

/* Returns whether the message makes a notice. */
static bool take_message(ttp_client *client, const msgpack_object *message, ttp_notice *notice)
{
    if (message->type == MSGPACK_OBJECT_BIN || ttp_is_text(ttp_lookup(message, "type"), "snapshot")) {
        notice->kind = TTP_NOTICE_SNAPSHOT;
        return is_faultless(client, ttp_mirror_take_snapshot(&client->mirror, message, client->inbox.zone));
    }
    if (ttp_message_is(message, &ttp_welcome_shape)) {
        notice->kind = TTP_NOTICE_WELCOME;
        return take_welcome(client, message);
    }
    if (ttp_message_is(message, &ttp_pong_shape))
        return take_pong(client, message, notice);
    if (ttp_message_is(message, &ttp_level_shape))
        is_faultless(client, ttp_mirror_take_level(&client->mirror, message));
    if (ttp_message_is(message, &ttp_error_shape))
        take_error(client, message);
    return pass_on(client, message, notice);
}

static bool receive_notice(ttp_client *client, ttp_notice *notice)
{
    while (!client->is_deaf) {
        msgpack_object message;
        ttp_unpack_status status = ttp_inbox_next(&client->inbox, MAX_MESSAGE_BYTES, &message);
        if (status == TTP_UNPACKED && take_message(client, &message, notice))
            return true;
        if (status == TTP_TOO_LARGE || status == TTP_MALFORMED)
            hang_up(client, "the server sent something that is not a message", false);
        if (status != TTP_NEEDS_MORE)
            continue;
        if (!ttp_link_receive(&client->link, &client->inbox))
            break;
        ttp_watchdog_note_arrival(&client->watchdog);
    }
    return false;
}

static void rejoin(ttp_client *client)
{
    client->is_deaf = client->has_told_loss = false;
    ttp_inbox_free(&client->inbox);
    ttp_inbox_init(&client->inbox);
    ttp_link_reopen(&client->link);
    ttp_buffer_add(&client->link.outbox, TTP_MAGIC, TTP_MAGIC_BYTES);
    ttp_buffer_add(&client->link.outbox, client->join.data, client->join.size);
}

static void do_duty(ttp_client *client)
{
    switch (ttp_watchdog_duty(&client->watchdog, clock_ms())) {
    case TTP_DUTY_PING: send_message(client, &ttp_ping_shape, &(ttp_ping){0}); break;
    case TTP_DUTY_HANG_UP: hang_up(client, "the server does not answer", client->may_rejoin); break;
    case TTP_DUTY_DIAL: rejoin(client); break;
    case TTP_DUTY_NONE: break;
    }
}

static ttp_notice tell_loss(ttp_client *client)
{
    client->has_told_loss = true;
    client->watchdog.is_awake = client->may_rejoin && ttp_watchdog_note_loss(&client->watchdog, clock_ms());
    return (ttp_notice){client->watchdog.is_awake ? TTP_NOTICE_RECONNECTING : TTP_NOTICE_CLOSED,
                        .refusal = {.reason = client->link.failure}};
}

bool ttp_client_poll(ttp_client *client, ttp_notice *notice)
{
    ttp_link_flush(&client->link);
    if (receive_notice(client, notice))
        return true;
    do_duty(client);
    if (client->link.socket >= 0 || client->has_told_loss)
        return false;
    *notice = tell_loss(client);
    return true;
}
