/* The talk between a room and the client in one of its seats. */
#include "server/host/room.h"

#include <string.h>

enum { MAX_MESSAGE_BYTES = 1 << 20, MAX_COMMANDS_IN_STEP = 64 };

void tt_seats_add(tt_room *room)
{
    tt_match *match = room->match;
    ttp_seats records = room->entry.seats;
    for (int i = 0; i < records.count; i++) {
        int team = tt_names_find(tt_game_team_names(match->sim->game), records.items[i].team);
        TT_APPEND(room->seats,
                  (tt_seat){room, &records.items[i], team, .number = tt_seat_number(records, i)});
        room->feeds[team].scene = &tt_match_viewpoint(match, team)->scene;
    }
    room->picture.scene = &tt_match_viewpoint(match, TT_REPLAY_VIEWER)->scene;
}

static void take_command(tt_seat *seat, const msgpack_object *message)
{
    tt_room *room = seat->room;
    tt_connection *connection = seat->viewer.connection;
    ttp_command command;
    ttp_reader reader;
    tt_error error;
    if (!tt_connection_read(connection, &reader, &ttp_command_shape, message, &command))
        tt_connection_add_refusal(connection, command.id, reader.error);
    else if (room->phase >= TT_ROOM_ENDING)
        tt_connection_add_refusal(connection, command.id, tt_verdict_text(TT_REFUSED_LEVEL_IS_OVER));
    else if (seat->command_count == MAX_COMMANDS_IN_STEP)
        tt_connection_add_refusal(connection, command.id, "you have sent too many commands for one tick");
    else if (!tt_match_submit(room->match, seat->team, seat->number, &command, command.id, &error))
        tt_connection_add_refusal(connection, command.id, error.text);
    else
        seat->command_count++;
}

/* Keys that a player held when the line broke would stay held. */
static void let_go_of_keys(tt_seat *seat)
{
    static const char *const verbs[] = {"steer", "fire"};
    tt_room *room = seat->room;
    for (int i = 0; room->phase < TT_ROOM_ENDING && (room->match->sim->game->traits & TT_IS_STEERED) &&
                    i < TT_COUNT_OF(verbs);
         i++)
        tt_match_submit(room->match, seat->team, seat->number,
                        &(ttp_command){.verb = verbs[i], .direction.is_given = true}, TT_UNANSWERED,
                        &(tt_error){0});
}

static void leave(tt_seat *seat)
{
    seat->viewer.connection = NULL;
    tt_count(&seat->room->venue->metrics.players, -1);
}

static void on_gone(void *context)
{
    tt_seat *seat = context;
    leave(seat);
    let_go_of_keys(seat);
    tt_presence_announce(seat->room);
    tt_room_reconsider(seat->room);
}

void tt_seat_vacate(tt_seat *seat, const char *reason)
{
    if (!seat->viewer.connection)
        return;
    tt_connection_refuse(seat->viewer.connection, reason);
    on_gone(seat);
}

static void on_message(void *context, tt_connection *connection, const msgpack_object *message)
{
    tt_seat *seat = context;
    ttp_next next;
    if (ttp_message_is(message, &ttp_command_shape)) {
        take_command(seat, message);
    } else if (ttp_message_is(message, &ttp_chat_shape)) {
        tt_chat(seat, message);
    } else if (ttp_message_is(message, &ttp_next_shape) &&
               tt_connection_read(connection, &(ttp_reader){0}, &ttp_next_shape, message, &next)) {
        seat->done_step = next.step;
        tt_room_reconsider(seat->room);
    } else if (!tt_viewer_answer_ping(&seat->viewer, message)) {
        tt_count(&seat->room->venue->metrics.refusals[TT_REFUSED_MESSAGE], 1);
        tt_seat_vacate(
            seat, "in a match, a message is a \"command\", \"chat\", \"ping\", or \"next\" with a \"step\"");
    }
}

void tt_room_welcome(const tt_room *room, const tt_viewer *viewer, const char *team, int seat, int32_t delay)
{
    const tt_package *package = room->match->plan.package;
    ttp_welcome welcome = {.protocol = TTP_PROTOCOL_VERSION,
                           .match = room->entry.id.text,
                           .team = team,
                           .seat = seat,
                           .encoding = tt_names_at(tt_encoding_names(), viewer->encoding),
                           .lockstep = room->venue->settings.is_lockstep,
                           .delay = delay,
                           .game = package->briefing,
                           .tables = team ? package->team_tables : package->replay_tables};
    tt_connection_add(viewer->connection, &ttp_welcome_shape, &welcome);
}

/* A seat is one player's for the whole match, so its name is settled before play. */
void tt_seat_take(tt_seat *seat, const tt_guest *guest)
{
    tt_room *room = seat->room;
    if (*guest->name && !seat->record->name && room->phase == TT_ROOM_WAITING)
        seat->record->name = tt_arena_string(&room->arena, guest->name);
    if (seat->viewer.connection)
        tt_connection_refuse(seat->viewer.connection, TT_SEAT_WAS_TAKEN);
    else
        tt_count(&room->venue->metrics.players, 1);
    seat->viewer = tt_viewer_of(guest->connection, guest->encoding);
    seat->has_joined = true;
    seat->absent_s = 0;
    seat->done_step = -1;
    seat->stale_commands = seat->command_count;
    tt_room_welcome(room, &seat->viewer, seat->record->team, seat->number, 0);
    tt_viewer_show(&seat->viewer, &room->feeds[seat->team], true);
    tt_presence_announce(room);
    tt_connection_hand_over(guest->connection, (tt_listener){on_message, on_gone, seat,
                                                             .message_limit_bytes = MAX_MESSAGE_BYTES});
}

static tt_seat *sender_of(tt_room *room, const tt_command *command)
{
    tt_seat *seat = room->seats.items;
    while (seat->team != command->team || seat->number != command->seat)
        seat++;
    return seat;
}

static void answer_commands(tt_room *room, const tt_batch *batch)
{
    const tt_level *level = &room->match->sim->level;
    for (int i = 0; i < batch->commands.count; i++) {
        const tt_command *command = &batch->commands.items[i];
        if (batch->tags.items[i] == TT_UNANSWERED)
            continue;
        tt_seat *seat = sender_of(room, command);
        int32_t id = (int32_t)batch->tags.items[i];
        bool is_stale = seat->stale_commands > 0;
        seat->stale_commands -= is_stale;
        seat->command_count--;
        if (is_stale || !seat->viewer.connection)
            continue;
        if (command->verdict == TT_ACCEPTED)
            tt_connection_add(seat->viewer.connection, &ttp_ack_shape,
                              &(ttp_ack){id, level->run, level->tick});
        else
            tt_connection_add_refusal(seat->viewer.connection, id, tt_verdict_text(command->verdict));
    }
}

void tt_seats_broadcast(tt_room *room)
{
    answer_commands(room, &room->match->applied);
    for (tt_seat *seat = room->seats.items; seat != room->seats.items + room->seats.count; seat++) {
        if (seat->viewer.connection) {
            tt_viewer_show(&seat->viewer, &room->feeds[seat->team], false);
            tt_connection_flush(seat->viewer.connection);
        }
    }
}

void tt_seats_tell(tt_room *room, tt_team_set teams, const ttp_shape *shape, const void *message)
{
    for (const tt_seat *seat = room->seats.items; seat != room->seats.items + room->seats.count; seat++) {
        if (seat->viewer.connection && (teams & tt_team_bit(seat->team))) {
            tt_connection_add(seat->viewer.connection, shape, message);
            tt_connection_flush(seat->viewer.connection);
        }
    }
}

void tt_bid_farewell(tt_connection *connection, const tt_farewell *farewell)
{
    if (farewell->result) {
        tt_connection_add(connection, &ttp_result_shape, farewell->result);
        tt_connection_end(connection);
    } else if (farewell->may_return) {
        tt_connection_put_off(connection, farewell->reason);
    } else {
        tt_connection_refuse(connection, farewell->reason);
    }
}

void tt_seats_dismiss(tt_room *room, const tt_farewell *farewell)
{
    bool shows_end = farewell->result && farewell->result->levels.count > 0;
    if (room->match && farewell->result) {
        answer_commands(room, &room->match->waiting);
        tt_match_drop_waiting(room->match);
    }
    for (tt_seat *seat = room->seats.items; seat != room->seats.items + room->seats.count; seat++) {
        if (!seat->viewer.connection)
            continue;
        if (shows_end)
            tt_viewer_show(&seat->viewer, &room->feeds[seat->team], true);
        tt_bid_farewell(seat->viewer.connection, farewell);
        leave(seat);
    }
}
