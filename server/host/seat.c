/* The talk between a room and the client in one of its seats. */
#include "server/host/room.h"
#include "server/match/talk.h"

void tt_seats_add(tt_room *room)
{
    tt_match *match = room->match;
    ttp_seats records = room->entry.seats;
    for (int i = 0; i < records.count; i++) {
        int team = tt_names_find(tt_game_team_names(match->sim->game), records.items[i].team);
        TT_APPEND(room->seats,
                  (tt_seat){room, &records.items[i], team, .number = tt_seat_number(records, i)});
        room->feeds[team].scene = &tt_match_viewpoint(match, team)->scene;
        if (room->venue->settings.sole_match && !records.items[i].bot)
            tt_match_let_go_of_keys(match, team, tt_seat_number(records, i));
    }
    room->picture.scene = &tt_match_viewpoint(match, TT_REPLAY_VIEWER)->scene;
}

static bool take_command(tt_seat *seat, const ttp_command *command, tt_error *error)
{
    tt_match *match = seat->room->match;
    if (seat->room->phase >= TT_ROOM_ENDING)
        return tt_error_set(error, "%s", tt_verdict_text(TT_REFUSED_LEVEL_IS_OVER));
    bool is_taken = tt_talk_check_command(match, command, seat->command_count, error) &&
                    tt_talk_submit(match, seat->team, seat->number, command, error);
    seat->command_count += is_taken;
    return is_taken;
}

/* It is passed on, and kept nowhere. */
static bool take_chat(tt_seat *seat, const ttp_chat *chat, tt_error *error)
{
    tt_room *room = seat->room;
    if (!tt_talk_check_chat(chat, &seat->chat, uv_now(&room->hall->loop.uv), error))
        return false;
    tt_chat_delivery delivery =
        tt_talk_deliver(room->match, seat->team, seat->number, seat->record->name, chat);
    tt_seats_tell(room, delivery.hearers, &ttp_chat_line_shape, &delivery.line);
    if (delivery.is_to_all)
        tt_gallery_tell(room, &ttp_chat_line_shape, &delivery.line);
    return true;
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
    if (seat->room->phase < TT_ROOM_ENDING) /* keys that were held when the line broke would stay held */
        tt_match_let_go_of_keys(seat->room->match, seat->team, seat->number);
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
    tt_remark said;
    tt_error error;
    bool is_read = tt_talk_read(message, tt_connection_zone(connection), &said, &error);
    switch (said.kind) {
    case TT_SAID_COMMAND:
        if (!is_read || !take_command(seat, &said.command, &error))
            tt_connection_add_refusal(connection, said.command.id, error.text);
        break;
    case TT_SAID_CHAT:
        if (!is_read || !take_chat(seat, &said.chat, &error))
            tt_connection_add_refusal(connection, said.chat.id, error.text);
        break;
    case TT_SAID_NEXT:
        seat->done_step = said.next.step;
        tt_room_reconsider(seat->room);
        break;
    case TT_SAID_PING: tt_connection_add(connection, &ttp_pong_shape, &said.ping); break;
    case TT_SAID_NONSENSE:
        tt_count(&seat->room->venue->metrics.refusals[TT_REFUSED_MESSAGE], 1);
        tt_seat_vacate(seat, error.text);
    }
}

void tt_room_welcome(const tt_room *room, const tt_viewer *viewer, const char *team, int seat, int32_t delay)
{
    ttp_welcome welcome = tt_talk_welcome(room->match->plan.package, room->entry.id.text, team, seat);
    welcome.encoding = tt_names_at(tt_encoding_names(), viewer->encoding);
    welcome.lockstep = room->venue->settings.is_lockstep;
    welcome.delay = delay;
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
                                                             .message_limit_bytes = TT_MAX_MESSAGE_BYTES});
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
    for (int i = 0; i < batch->commands.count; i++) {
        if (!tt_talk_awaits_answer(batch->tags.items[i]))
            continue;
        tt_seat *seat = sender_of(room, &batch->commands.items[i]);
        bool is_stale = seat->stale_commands > 0;
        seat->stale_commands -= is_stale;
        seat->command_count--;
        if (is_stale || !seat->viewer.connection)
            continue;
        tt_answer answer = tt_talk_answer(room->match, batch, i);
        if (answer.refusal)
            tt_connection_add_refusal(seat->viewer.connection, answer.ack.id, answer.refusal);
        else
            tt_connection_add(seat->viewer.connection, &ttp_ack_shape, &answer.ack);
    }
}

void tt_seats_broadcast(tt_room *room)
{
    answer_commands(room, &room->match->applied);
    for (tt_seat *seat = room->seats.items; seat != room->seats.items + room->seats.count; seat++)
        if (seat->viewer.connection)
            tt_viewer_show(&seat->viewer, &room->feeds[seat->team], false);
}

void tt_seats_flush(tt_room *room)
{
    for (int i = 0; i < room->seats.count; i++)
        if (room->seats.items[i].viewer.connection)
            tt_connection_flush(room->seats.items[i].viewer.connection);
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
