#include "server/host/drain.h"

#include "server/util/log.h"

void tt_retire(tt_front *front)
{
    if (front->is_draining)
        return;
    front->is_draining = true;
    TT_LOG_INFO("draining", "data", front->venue->settings.data_folder);
    tt_venue_tell_couriers(front->venue, tt_courier_hurry);
}

void tt_drain(tt_front *front)
{
    tt_retire(front);
    front->has_deadline = true;
}

/* Rooms first, since one wakes the couriers before it shows that it has ended. */
bool tt_front_owes_nothing(const tt_front *front)
{
    for (int i = 0; i < front->listings.count; i++)
        if (front->listings.items[i]->board.phase < TT_ROOM_ENDED)
            return false;
    for (int kind = 0; kind < TT_PARCEL_KINDS; kind++)
        if (front->venue->couriers[kind] && !tt_courier_is_done(front->venue->couriers[kind]))
            return false;
    return true;
}

static void abort_matches(const tt_front *front)
{
    for (int i = 0; i < front->listings.count; i++) {
        const tt_listing *listing = front->listings.items[i];
        if (tt_listing_is_open(listing))
            tt_hall_abort(listing->hall, listing->entry.id, "server_stopped");
    }
}

/* At the deadline, what is left waits on the disk for the next start. A pod has neither. */
bool tt_drain_patrol(tt_front *front)
{
    const tt_server_settings *settings = &front->venue->settings;
    if (!front->has_deadline || ++front->drained_s <= settings->limits.drain_s)
        return front->is_draining && front->listings.count == 0 && tt_front_owes_nothing(front);
    if (!settings->agones_port)
        return true;
    abort_matches(front);
    return tt_front_owes_nothing(front);
}
