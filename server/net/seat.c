/* The talk between a room and the client in one of its seats. */
#include "server/net/room.h"

#include <string.h>

enum {
    MAX_MESSAGE_BYTES = 1 << 20,
    MAX_COMMANDS_IN_STEP = 64,
    BEHIND_BYTES = 256 * 1024,
};

/* Takes the same time wherever the two differ. */
static bool is_same_token(const char *a, const char *b)
{
    volatile int difference = 0;
    for (int i = 0; i < TT_TOKEN_LENGTH; i++)
        difference |= a[i] ^ b[i];
    return difference == 0;
}

tt_seat *tt_seat_with_token(const tt_venue *venue, const char *token)
{
    for (int i = 0; strlen(token) == TT_TOKEN_LENGTH && i < venue->rooms.count; i++) {
        const tt_room *room = venue->rooms.items[i];
        if (room->phase == TT_ROOM_CLOSING || memcmp(room->id, token, TT_MATCH_ID_LENGTH) != 0)
            continue;
        for (int seat = 0; seat < room->seats.count; seat++)
            if (is_same_token(room->seats.items[seat].token, token))
                return &room->seats.items[seat];
    }
    return NULL;
}

static void send_refusal(tt_connection *connection, int32_t id, const char *reason)
{
    tt_connection_add_refusal(connection, &ttp_refused_shape, id, reason);
}

static void take_command(tt_seat *seat, const msgpack_object *message)
{
    tt_room *room = seat->room;
    ttp_command command;
    ttp_reader reader;
    tt_error error;
    if (!tt_connection_read(seat->connection, &reader, &ttp_command_shape, message, &command))
        send_refusal(seat->connection, command.id, reader.error);
    else if (room->phase == TT_ROOM_CLOSING)
        send_refusal(seat->connection, command.id, tt_verdict_text(TT_REFUSED_LEVEL_IS_OVER));
    else if (seat->command_count == MAX_COMMANDS_IN_STEP)
        send_refusal(seat->connection, command.id, "you have sent too many commands for one tick");
    else if (!tt_match_submit(room->match, seat->team, seat->number, &command, command.id, &error))
        send_refusal(seat->connection, command.id, error.text);
    else
        seat->command_count++;
}

static void on_gone(void *context)
{
    tt_seat *seat = context;
    seat->connection = NULL;
    tt_room_reconsider(seat->room);
}

static void on_message(void *context, tt_connection *connection, const msgpack_object *message)
{
    tt_seat *seat = context;
    ttp_next next;
    if (ttp_message_is(message, &ttp_command_shape)) {
        take_command(seat, message);
    } else if (ttp_message_is(message, &ttp_next_shape) &&
               tt_connection_read(connection, &(ttp_reader){0}, &ttp_next_shape, message, &next)) {
        seat->done_step = next.step;
        tt_room_reconsider(seat->room);
    } else {
        tt_connection_refuse(connection,
                             "in a match, a message has the type \"command\", or \"next\" and a \"step\"");
        on_gone(seat);
    }
}

static void send_welcome(tt_seat *seat, tt_encoding encoding)
{
    const tt_room *room = seat->room;
    const tt_package *package = room->match->plan.package;
    ttp_welcome welcome = {.protocol = TTP_PROTOCOL_VERSION,
                           .match = room->id,
                           .team = seat->record->team,
                           .seat = seat->number,
                           .encoding = tt_names_at(tt_encoding_names(), encoding),
                           .lockstep = room->venue->is_lockstep,
                           .game = package->briefing,
                           .tables = package->team_tables};
    ttp_write(tt_connection_outbox(seat->connection), &ttp_welcome_shape, &welcome);
}

bool tt_seat_take(tt_seat *seat, tt_connection *connection, const ttp_join *request, tt_error *error)
{
    tt_room *room = seat->room;
    int encoding =
        request->encoding ? tt_choose(tt_encoding_names(), "encoding", request->encoding, error) : TT_PLAIN;
    if (encoding == TT_NOT_FOUND)
        return false;
    if (request->name && (strlen(request->name) > TT_MAX_NAME_BYTES || !tt_is_printable(request->name)))
        return tt_error_set(error, "a name is at most %d bytes of UTF-8, with no control character",
                            TT_MAX_NAME_BYTES);
    if (request->name && !seat->has_joined)
        seat->record->name = tt_arena_text(&room->arena, request->name, strlen(request->name));

    if (seat->connection)
        tt_connection_refuse(seat->connection, "another connection has taken this seat");
    tt_channel **channel = &room->channels[seat->team][encoding];
    if (!*channel)
        *channel = tt_channel_create(tt_match_viewpoint(room->match, seat->team), encoding);
    seat->has_joined = true;
    seat->connection = connection;
    seat->channel = *channel;
    seat->cursor = (tt_cursor){0};
    seat->is_behind = false;
    seat->done_step = -1;
    seat->stale_commands = seat->command_count;
    tt_connection_hand_over(
        connection, (tt_listener){on_message, on_gone, seat, .message_limit_bytes = MAX_MESSAGE_BYTES});
    send_welcome(seat, encoding);
    tt_channel_send(seat->channel, &seat->cursor, tt_connection_outbox(connection));
    tt_room_reconsider(room);
    return true;
}

static tt_seat *sender_of(tt_room *room, const tt_command *command)
{
    for (int i = 0; i < room->seats.count; i++)
        if (room->seats.items[i].team == command->team && room->seats.items[i].number == command->seat)
            return &room->seats.items[i];
    return NULL;
}

static void answer_commands(tt_room *room, const tt_batch *batch)
{
    const tt_level *level = &room->match->sim->level;
    for (int i = 0; i < batch->commands.count; i++) {
        const tt_command *command = &batch->commands.items[i];
        tt_seat *seat = sender_of(room, command);
        int32_t id = batch->tags.items[i];
        if (!seat || seat->stale_commands-- > 0 || !seat->connection)
            continue;
        if (command->verdict == TT_ACCEPTED)
            ttp_write(tt_connection_outbox(seat->connection), &ttp_ack_shape,
                      &(ttp_ack){id, level->run, level->tick});
        else
            send_refusal(seat->connection, id, tt_verdict_text(command->verdict));
    }
}

/* A client that has fallen behind skips whole frames until it has taken all that was sent. */
static void send_snapshot(tt_seat *seat)
{
    tt_connection *connection = seat->connection;
    seat->is_behind = tt_connection_is_writing(connection) &&
                      (seat->is_behind || tt_connection_backlog(connection) > BEHIND_BYTES);
    if (!seat->is_behind)
        tt_channel_send(seat->channel, &seat->cursor, tt_connection_outbox(connection));
    tt_connection_flush(connection);
}

void tt_seats_broadcast(tt_room *room)
{
    answer_commands(room, &room->match->applied);
    for (int i = 0; i < room->seats.count; i++) {
        tt_seat *seat = &room->seats.items[i];
        seat->command_count = seat->stale_commands = 0;
        if (seat->connection)
            send_snapshot(seat);
    }
}

void tt_seats_dismiss(tt_room *room, const ttp_result *result, const char *reason)
{
    answer_commands(room, &room->match->waiting);
    for (int i = 0; i < room->seats.count; i++) {
        tt_seat *seat = &room->seats.items[i];
        if (seat->connection && result) {
            tt_channel_send(seat->channel, &seat->cursor, tt_connection_outbox(seat->connection));
            ttp_write(tt_connection_outbox(seat->connection), &ttp_result_shape, result);
            tt_connection_end(seat->connection);
        } else if (seat->connection) {
            tt_connection_refuse(seat->connection, reason);
        }
        seat->connection = NULL;
    }
}
