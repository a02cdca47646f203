/* Guests wait here until their room has something that it may show them. */
#include "server/host/room.h"

static void admit(tt_room *room, const tt_guest *guest)
{
    if (room->phase == TT_ROOM_ENDED)
        tt_bid_farewell(guest->connection, &(tt_farewell){.result = &room->result});
    else if (guest->seat >= 0)
        tt_seat_take(&room->seats.items[guest->seat], guest);
    else
        tt_gallery_admit(room, guest);
}

/* A sync may have come back without having stored a decision: when it failed, or the server is stopping. */
static bool can_be_shown(const tt_room *room)
{
    if (room->phase >= TT_ROOM_ENDING)
        return room->phase == TT_ROOM_ENDED;
    return room->match && !room->venue->is_stopping && !(room->archive && tt_archive_is_lost(room->archive));
}

/* A guest's first messages may lead here again, so the room is busy while it lets them in. */
void tt_room_admit_queue(tt_room *room)
{
    if (!can_be_shown(room))
        return;
    room->is_busy = true;
    for (int i = 0; i < room->in_queue.count; i++)
        admit(room, &room->in_queue.items[i]);
    room->in_queue.count = 0;
    room->is_busy = false;
}

static void turn_out_of_queue(tt_room *room, int seat, const char *reason)
{
    int kept = 0;
    for (int i = 0; i < room->in_queue.count; i++) {
        if (room->in_queue.items[i].seat == seat)
            tt_connection_refuse(room->in_queue.items[i].connection, reason);
        else
            room->in_queue.items[kept++] = room->in_queue.items[i];
    }
    room->in_queue.count = kept;
}

/* Those in the queue cannot be seen to hang up, so a player who keeps trying must not pile up there. */
void tt_room_receive(tt_room *room, const tt_guest *guest)
{
    if (guest->seat >= 0)
        turn_out_of_queue(room, guest->seat, TT_SEAT_WAS_TAKEN);
    if (room->phase == TT_ROOM_CLOSED)
        tt_connection_put_off(guest->connection, "the match has just closed");
    else
        TT_APPEND(room->in_queue, *guest);
    tt_room_reconsider(room);
}

void tt_room_evict(tt_room *room, int seat)
{
    static const char reason[] = "your token has been replaced";
    turn_out_of_queue(room, seat, reason);
    if (seat == TT_CASTER)
        tt_gallery_evict_casters(room);
    else if (seat < room->seats.count)
        tt_seat_vacate(&room->seats.items[seat], reason);
}
