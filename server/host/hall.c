#include "server/host/room.h"

#include <stdlib.h>
#include <string.h>

static void measure_load(tt_hall *hall)
{
    uint64_t now_ns = uv_hrtime(), idle_ns = uv_metrics_idle_time(&hall->loop.uv);
    int idle_percent = (int)(100 * (idle_ns - hall->idle_ns) / (now_ns - hall->measured_ns));
    hall->load_percent = (hall->load_percent + tt_max(100 - idle_percent, 0)) / 2;
    hall->measured_ns = now_ns;
    hall->idle_ns = idle_ns;
}

static void patrol(void *context)
{
    tt_hall *hall = context;
    measure_load(hall);
    tt_connections_patrol(&hall->connections);
    for (int i = 0; i < hall->rooms.count; i++)
        tt_room_patrol(hall->rooms.items[i]);
}

void tt_hall_start(tt_hall *hall, tt_venue *venue)
{
    tt_loop_init(&hall->loop);
    uv_loop_configure(&hall->loop.uv, UV_METRICS_IDLE_TIME);
    hall->venue = venue;
    hall->connections.loop = &hall->loop;
    hall->connections.limits = &venue->settings.limits;
    hall->connections.metrics = &venue->metrics;
    hall->connections.has_no_rates = venue->settings.is_lockstep;
    hall->measured_ns = uv_hrtime();
    tt_burst_init(&hall->burst, &hall->loop);
    tt_patrol_start(&hall->patrol, &hall->loop, patrol, hall);
    tt_loop_init(&hall->recovery);
    tt_loop_start(&hall->recovery);
    tt_loop_start(&hall->loop);
}

void tt_hall_stop(tt_hall *hall)
{
    tt_loop_stop(&hall->recovery);
    tt_loop_stop(&hall->loop);
    free(hall->rooms.items);
}

void tt_hall_open_room(tt_hall *hall, const tt_match_entry *entry, const tt_package *offered, bool is_new,
                       tt_board *board)
{
    tt_loop_post(&hall->loop, tt_room_open, tt_room_create(hall, entry, offered, is_new, board));
}

static tt_room *room_of(const tt_guest *guest)
{
    for (int i = 0; i < guest->hall->rooms.count; i++)
        if (memcmp(&guest->hall->rooms.items[i]->entry.id, &guest->match, sizeof guest->match) == 0)
            return guest->hall->rooms.items[i];
    return NULL;
}

static tt_guest *copy_of(const tt_guest *guest)
{
    return memcpy(tt_allocate(1, sizeof *guest), guest, sizeof *guest);
}

static void receive(void *context)
{
    tt_guest *guest = context;
    tt_room *room = room_of(guest);
    if (room)
        tt_room_receive(room, guest);
    else
        tt_connection_put_off(guest->connection, "the match has just closed");
    free(guest);
}

void tt_hall_receive(const tt_guest *guest)
{
    tt_connection_move(guest->connection, &guest->hall->connections, (tt_letter){receive, copy_of(guest)});
}

typedef struct {
    tt_guest where;
    const char *reason;
} abort_order;

static void abort_match(void *context)
{
    abort_order *order = context;
    tt_room *room = room_of(&order->where);
    if (room)
        tt_room_interrupt(room, (tt_interruption){"aborted", order->reason});
    free(order);
}

void tt_hall_abort(tt_hall *hall, tt_match_id match, const char *reason)
{
    abort_order *order = tt_allocate(1, sizeof *order);
    *order = (abort_order){{hall, .match = match}, reason};
    tt_loop_post(&hall->loop, abort_match, order);
}

static void evict(void *context)
{
    tt_guest *guest = context;
    tt_room *room = room_of(guest);
    if (room)
        tt_room_evict(room, guest->seat);
    free(guest);
}

void tt_hall_evict(tt_hall *hall, tt_match_id match, int seat)
{
    tt_loop_post(&hall->loop, evict, copy_of(&(tt_guest){hall, match, .seat = seat}));
}

static void suspend(void *context)
{
    tt_hall *hall = context;
    tt_connections_dismiss_visitors(&hall->connections);
    for (int i = 0; i < hall->rooms.count; i++)
        tt_room_reconsider(hall->rooms.items[i]);
}

void tt_hall_suspend(tt_hall *hall)
{
    tt_loop_post(&hall->loop, suspend, hall);
}
