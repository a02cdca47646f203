#include "server/cinema/screening.h"
#include "server/net/pace.h"
#include "server/util/list.h"
#include "server/util/mapping.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { TURN_MS = 1, NAP_MS = 5, NICENESS = 10 };

static void on_nap_over(uv_timer_t *nap)
{
    tt_cinema_wake(nap->data);
}

/* One turn for each time round the loop, so that sockets are served in between. Nothing tells when a client
 * has caught up with its answers, so while one has not, it looks again after a nap. */
static void give_turn(uv_idle_t *shift)
{
    tt_cinema *cinema = shift->data;
    bool has_seeks = false;
    for (int tries = cinema->screenings.count; tries > 0; tries--) {
        cinema->turn = (cinema->turn + 1) % cinema->screenings.count;
        tt_screening *screening = cinema->screenings.items[cinema->turn];
        has_seeks |= screening->seek_count > 0;
        if (tt_screening_can_work(screening)) {
            tt_screening_work(screening, uv_hrtime() + TURN_MS * TT_NS_PER_MS);
            return;
        }
    }
    uv_idle_stop(shift);
    if (has_seeks)
        uv_timer_start(&cinema->nap, on_nap_over, NAP_MS, 0);
}

void tt_cinema_wake(tt_cinema *cinema)
{
    uv_idle_start(&cinema->shift, give_turn);
}

void tt_cinema_remove(tt_cinema *cinema, const tt_screening *screening)
{
    TT_REMOVE(cinema->screenings, screening);
}

static bool has_its_share(const tt_cinema *cinema, tt_address address)
{
    tt_address subscriber = tt_address_subscriber(address);
    int count = 0;
    for (int i = 0; i < cinema->screenings.count; i++) {
        tt_address other =
            tt_address_subscriber(tt_connection_address(cinema->screenings.items[i]->viewer.connection));
        count += memcmp(&other, &subscriber, sizeof other) == 0;
    }
    return tt_gate_limits_address(cinema->venue->gate, address) &&
           count >= cinema->venue->settings.limits.viewers_per_address;
}

/* A page that was left open keeps its place only until somebody else needs it. */
static bool makes_room(tt_cinema *cinema)
{
    const tt_limits *limits = &cinema->venue->settings.limits;
    if (cinema->screenings.count < limits->replay_viewers)
        return true;
    for (int i = 0; i < cinema->screenings.count; i++) {
        tt_screening *screening = cinema->screenings.items[i];
        if (screening->idle_s > limits->replay_idle_s) {
            tt_connection_refuse(screening->viewer.connection,
                                 "you were idle, and another viewer has your place");
            tt_screening_end(screening);
            return true;
        }
    }
    return false;
}

static void receive(void *context)
{
    tt_ticket *ticket = context;
    if (ticket->cinema->venue->is_stopping)
        tt_connection_put_off(ticket->connection, "the server is stopping");
    else if (has_its_share(ticket->cinema, tt_connection_address(ticket->connection)))
        tt_connection_put_off(ticket->connection, "your address views all the replays that it may");
    else if (!makes_room(ticket->cinema))
        tt_connection_put_off(ticket->connection, "the server has all the viewers of replays that it may");
    else
        tt_screening_start(ticket);
    free(ticket);
}

void tt_cinema_receive(const tt_ticket *ticket)
{
    tt_connection_move(ticket->connection, &ticket->cinema->connections,
                       (tt_letter){receive, memcpy(tt_allocate(1, sizeof *ticket), ticket, sizeof *ticket)});
}

static void dismiss(void *context)
{
    tt_cinema *cinema = context;
    tt_connections_dismiss_visitors(&cinema->connections);
    for (int i = cinema->screenings.count; i-- > 0;) {
        tt_connection_put_off(cinema->screenings.items[i]->viewer.connection, "the server is stopping");
        tt_screening_end(cinema->screenings.items[i]);
    }
}

void tt_cinema_dismiss(tt_cinema *cinema)
{
    tt_loop_post(&cinema->loop, dismiss, cinema);
}

static void patrol(void *context)
{
    tt_cinema *cinema = context;
    tt_connections_patrol(&cinema->connections);
    for (int i = 0; i < cinema->screenings.count; i++)
        cinema->screenings.items[i]->idle_s++;
}

/* On Linux this is the calling thread's own, so matches come first on a core that they share with it. */
static void lower_priority(void *unused)
{
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
}

tt_cinema *tt_cinema_start(tt_venue *venue)
{
    tt_cinema *cinema = tt_allocate(1, sizeof *cinema);
    tt_mappings_watch();
    tt_loop_init(&cinema->loop);
    cinema->venue = venue;
    cinema->connections.loop = &cinema->loop;
    cinema->connections.limits = &venue->settings.limits;
    cinema->connections.metrics = &venue->metrics;
    uv_idle_init(&cinema->loop.uv, &cinema->shift);
    uv_timer_init(&cinema->loop.uv, &cinema->nap);
    cinema->shift.data = cinema->nap.data = cinema;
    tt_patrol_start(&cinema->patrol, &cinema->loop, patrol, cinema);
    if (tt_venue_hosts_matches(venue))
        tt_loop_post(&cinema->loop, lower_priority, NULL);
    tt_loop_start(&cinema->loop);
    return cinema;
}

void tt_cinema_stop(tt_cinema *cinema)
{
    tt_loop_stop(&cinema->loop);
    free(cinema->screenings.items);
    free(cinema);
}
