#include "proto/clients/c/client.h"

#include "proto/clients/c/link.h"
#include "proto/snapshot/packed.h"
#include "proto/snapshot/plain.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_MESSAGE_BYTES = 64 << 20 };

struct ttp_client {
    ttp_link link;
    ttp_inbox inbox;
    int32_t last_command_id;
    bool is_welcomed, has_scene, is_broken, has_told_closure;

    msgpack_zone *lasting, *per_level;
    ttp_welcome welcome;
    ttp_level level;
    ttp_packed packed;
    ttp_plain_decoder plain;
    ttp_scene scene;
};

ttp_client *ttp_client_connect(const char *host, const char *port)
{
    ttp_client *client = ttp_or_abort(calloc(1, sizeof *client));
    client->lasting = ttp_zone_create();
    client->per_level = ttp_zone_create();
    ttp_inbox_init(&client->inbox);
    ttp_link_open(&client->link, host, port);
    ttp_buffer_add(&client->link.outbox, TTP_MAGIC, TTP_MAGIC_BYTES);
    return client;
}

void ttp_client_free(ttp_client *client)
{
    ttp_link_free(&client->link);
    ttp_inbox_free(&client->inbox);
    ttp_packed_free(&client->packed);
    ttp_plain_decoder_free(&client->plain);
    msgpack_zone_free(client->lasting);
    msgpack_zone_free(client->per_level);
    free(client);
}

static void send_message(ttp_client *client, const ttp_shape *shape, const void *message)
{
    ttp_write(&client->link.outbox, shape, message);
    ttp_link_flush(&client->link);
}

void ttp_client_create(ttp_client *client, const ttp_create *request)
{
    send_message(client, &ttp_create_shape, request);
}

void ttp_client_join(ttp_client *client, const ttp_join *request)
{
    send_message(client, &ttp_join_shape, request);
}

int32_t ttp_client_command(ttp_client *client, const ttp_command *command)
{
    ttp_command numbered = *command;
    numbered.id = ++client->last_command_id;
    send_message(client, &ttp_command_shape, &numbered);
    return numbered.id;
}

void ttp_client_next(ttp_client *client)
{
    if (client->has_scene && client->welcome.lockstep)
        send_message(client, &ttp_next_shape, &(ttp_next){ttp_scene_step(&client->scene)});
}

const ttp_welcome *ttp_client_welcome(const ttp_client *client)
{
    return client->is_welcomed ? &client->welcome : NULL;
}

const ttp_scene *ttp_client_scene(const ttp_client *client)
{
    return client->has_scene ? &client->scene : NULL;
}

void ttp_client_wait(ttp_client *client, int timeout_ms)
{
    ttp_link_wait(&client->link, timeout_ms);
}

static bool give_up(ttp_client *client, const char *cause)
{
    client->is_broken = true;
    ttp_link_fail(&client->link, cause);
    return false;
}

static bool read_message(ttp_client *client, msgpack_zone *zone, const ttp_shape *shape,
                         const msgpack_object *message, void *value)
{
    ttp_reader in = {.zone = zone};
    return ttp_read(&in, shape, message, value) || give_up(client, in.error);
}

static int32_t find_team(const ttp_briefing *game, const char *name)
{
    for (int32_t team = 0; name && team < game->teams.count; team++)
        if (strcmp(game->teams.items[team].name, name) == 0)
            return team;
    return TTP_NOT_FOUND;
}

static bool take_welcome(ttp_client *client, const msgpack_object *message)
{
    ttp_welcome *welcome = &client->welcome;
    if (client->is_welcomed)
        return give_up(client, "the server sent a second welcome");
    if (!read_message(client, client->lasting, &ttp_welcome_shape, message, welcome))
        return false;
    client->scene = (ttp_scene){&welcome->game, &welcome->tables, .level = &client->level,
                                .team = find_team(&welcome->game, welcome->team)};
    if (welcome->protocol != TTP_PROTOCOL_VERSION || (welcome->team && client->scene.team == TTP_NOT_FOUND) ||
        !ttp_scene_bind(&client->scene))
        return give_up(client, "the server speaks another version of the protocol");
    ttp_packed_init(&client->packed, &welcome->tables);
    ttp_plain_decoder_init(&client->plain, &welcome->tables);
    return client->is_welcomed = true;
}

static bool take_snapshot(ttp_client *client, const msgpack_object *message)
{
    bool is_packed = message->type == MSGPACK_OBJECT_BIN;
    client->scene.frame = is_packed ? &client->packed.frame : &client->plain.frame;
    client->has_scene =
        client->is_welcomed && client->level.name &&
        (is_packed ? ttp_packed_decode(&client->packed, (ttp_bytes){(const uint8_t *)message->via.bin.ptr,
                                                                    message->via.bin.size})
                   : ttp_plain_decode(&client->plain, message, client->inbox.zone)) &&
        ttp_scene_is_sound(&client->scene);
    return client->has_scene || give_up(client, "the server sent a snapshot that does not decode");
}

/* The last snapshot does not fit the new level. */
static void take_level(ttp_client *client, const msgpack_object *message)
{
    client->has_scene = false;
    msgpack_zone_clear(client->per_level);
    read_message(client, client->per_level, &ttp_level_shape, message, &client->level);
}

/* Returns whether the message makes a notice. Those of an unknown type are passed over. */
static bool take_message(ttp_client *client, const msgpack_object *message, ttp_notice *notice)
{
    static const ttp_shape *const shapes[] = {[TTP_NOTICE_CREATED] = &ttp_created_shape,
                                              [TTP_NOTICE_ACK] = &ttp_ack_shape,
                                              [TTP_NOTICE_REFUSED] = &ttp_refused_shape,
                                              [TTP_NOTICE_RESULT] = &ttp_result_shape,
                                              [TTP_NOTICE_CLOSED] = &ttp_error_shape};
    if (message->type == MSGPACK_OBJECT_BIN || ttp_is_text(ttp_lookup(message, "type"), "snapshot")) {
        notice->kind = TTP_NOTICE_SNAPSHOT;
        return take_snapshot(client, message);
    }
    if (ttp_message_is(message, &ttp_welcome_shape)) {
        notice->kind = TTP_NOTICE_WELCOME;
        return take_welcome(client, message);
    }
    if (ttp_message_is(message, &ttp_level_shape))
        take_level(client, message);
    for (int kind = 0; kind < TTP_COUNT_OF(shapes); kind++) {
        if (!shapes[kind] || !ttp_message_is(message, shapes[kind]))
            continue;
        notice->kind = kind;
        /* The members of the union share one address. */
        return read_message(client, client->inbox.zone, shapes[kind], message, &notice->result) &&
               (kind != TTP_NOTICE_CLOSED || give_up(client, notice->refusal.reason));
    }
    return false;
}

bool ttp_client_poll(ttp_client *client, ttp_notice *notice)
{
    ttp_link_flush(&client->link);
    while (!client->is_broken) {
        msgpack_object message;
        ttp_unpack_status status = ttp_inbox_next(&client->inbox, MAX_MESSAGE_BYTES, &message);
        if (status == TTP_UNPACKED && take_message(client, &message, notice))
            return true;
        if (status == TTP_NEEDS_MORE && !ttp_link_receive(&client->link, &client->inbox))
            break;
        if (status == TTP_TOO_LARGE || status == TTP_MALFORMED)
            give_up(client, "the server sent something that is not a message");
    }
    if (client->link.socket >= 0 || client->has_told_closure)
        return false;
    *notice = (ttp_notice){TTP_NOTICE_CLOSED, .refusal = {.reason = client->link.failure}};
    return client->has_told_closure = true;
}
