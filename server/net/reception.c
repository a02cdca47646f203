#include "server/net/reception.h"

#include <stdlib.h>

enum { MAX_MESSAGE_BYTES = 4096, TIME_TO_JOIN_S = 10, MAX_ROOMS = 2000 };

ttp_seed tt_random_seed(void)
{
    uint64_t bits;
    if (uv_random(NULL, NULL, &bits, sizeof bits, 0, NULL) < 0)
        abort();
    return (ttp_seed){bits & TT_MAX_SEED, true};
}

static const tt_package *choose_game(const tt_reception *reception, const char *name, tt_error *error)
{
    const char **names = tt_allocate(reception->game_count, sizeof *names);
    for (int i = 0; i < reception->game_count; i++)
        names[i] = reception->games[i]->game->name;
    int index = tt_choose(TT_NAMES(names, reception->game_count), "game", name, error);
    free(names);
    return index == TT_NOT_FOUND ? NULL : reception->games[index];
}

static void send_tickets(tt_room *room, tt_connection *connection)
{
    ttp_created created = {room->id,
                           {tt_arena_allocate(&room->arena, room->seats.count, sizeof(ttp_ticket)), 0}};
    for (; created.seats.count < room->seats.count; created.seats.count++) {
        const tt_seat *seat = &room->seats.items[created.seats.count];
        created.seats.items[created.seats.count] = (ttp_ticket){seat->record->team, seat->token};
    }
    ttp_write(tt_connection_outbox(connection), &ttp_created_shape, &created);
}

static bool create(const tt_reception *reception, tt_connection *connection, ttp_create *request,
                   tt_error *error)
{
    const tt_package *package = choose_game(reception, request->game, error);
    if (!request->seed.is_given)
        request->seed = tt_random_seed();
    tt_match_plan plan;
    if (!package || !tt_match_plan_make(&plan, package, request, error))
        return false;
    if (reception->venue->rooms.count >= MAX_ROOMS)
        return tt_error_set(error, "the server has no room for another match");
    send_tickets(tt_room_open(reception->venue, &plan), connection);
    return true;
}

static bool join(const tt_reception *reception, tt_connection *connection, const ttp_join *request,
                 tt_error *error)
{
    tt_seat *seat = tt_seat_with_token(reception->venue, request->token);
    return seat ? tt_seat_take(seat, connection, request, error)
                : tt_error_set(error, "no open match has a seat with this token");
}

static bool attend(const tt_reception *reception, tt_connection *connection, const msgpack_object *message,
                   tt_error *error)
{
    ttp_reader reader = {.error = "the first message has the type \"create\" or \"join\""};
    ttp_create creation;
    ttp_join joining;
    if (ttp_message_is(message, &ttp_create_shape) &&
        tt_connection_read(connection, &reader, &ttp_create_shape, message, &creation))
        return create(reception, connection, &creation, error);
    if (ttp_message_is(message, &ttp_join_shape) &&
        tt_connection_read(connection, &reader, &ttp_join_shape, message, &joining))
        return join(reception, connection, &joining, error);
    return tt_error_set(error, "%s", reader.error);
}

static void on_message(void *reception, tt_connection *connection, const msgpack_object *message)
{
    tt_error error;
    if (!attend(reception, connection, message, &error))
        tt_connection_refuse(connection, error.text);
}

tt_listener tt_reception_listener(tt_reception *reception)
{
    return (tt_listener){on_message, NULL, reception, MAX_MESSAGE_BYTES, TIME_TO_JOIN_S};
}
