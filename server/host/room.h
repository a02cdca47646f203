/* A hosted match, on its hall's loop. room.c takes it from phase to phase; tenancy.c opens and closes the
 * room, and ending.c stores how it ended. clock.c has its steps, door.c its guests, seat.c its players,
 * presence.c their comings and goings, and gallery.c its spectators. */
#ifndef TT_HOST_ROOM_H
#define TT_HOST_ROOM_H

#include "proto/message/presence.h"
#include "server/host/hall.h"
#include "server/host/playback.h"
#include "server/host/preparation.h"
#include "server/host/viewer.h"
#include "server/net/pace.h"

typedef struct {
    tt_room *room;
    ttp_seat *record;
    int team, number; /* the number counts within the team */
    tt_viewer viewer;
    bool has_joined;
    int absent_s;       /* of play, since it was last connected */
    int command_count;  /* for the coming step */
    int stale_commands; /* of those, sent over an earlier connection, whose ids mean nothing to this one */
    int32_t done_step;  /* in lockstep */
    tt_allowance chat;
} tt_seat;

typedef struct {
    tt_room *room;
    tt_viewer viewer;
    bool is_caster, is_delayed;
} tt_spectator;

struct tt_room {
    tt_hall *hall;
    tt_venue *venue;
    tt_board *board;
    tt_match_entry entry;
    tt_arena arena;
    bool is_new;

    tt_room_phase phase;
    bool is_busy; /* it waits for another thread, and meanwhile nothing of it may be shown or changed */
    tt_callback *when_free;
    int errands;                /* all answers that it waits for */
    int phase_s;                /* counted in patrols, so that a stall of the server counts against nobody */
    tt_interruption ending;     /* why it is to end, or zeroed */
    TT_LIST(tt_guest) in_queue; /* who came while it was busy */

    tt_preparation preparation;
    uv_work_t work;
    tt_match *match;
    tt_archive *archive; /* from the start of play */
    ttp_result result;
    tt_error store_error;

    TT_LIST(tt_seat) seats; /* as in the entry, bots' too */
    tt_feed feeds[TT_MAX_TEAMS];
    tt_team_set forfeited;
    bool was_held; /* as the clients were last told */

    TT_LIST(tt_spectator *) spectators;
    tt_feed picture;
    tt_playback *playback; /* while there are delayed spectators */
    int32_t steps_after_end;

    tt_pace pace;
    uv_timer_t timer;
    uv_idle_t hurry;
};

/* On the front. The rest are for the hall. A room frees itself once it has closed. */
tt_room *tt_room_create(tt_hall *hall, const tt_match_entry *entry, const tt_package *offered, bool is_new,
                        tt_board *board);
void tt_room_open(void *room);
void tt_room_receive(tt_room *room, const tt_guest *guest);
void tt_room_evict(tt_room *room, int seat);
void tt_room_interrupt(tt_room *room, tt_interruption why);
void tt_room_patrol(tt_room *room);

void tt_room_enter(tt_room *room, tt_room_phase phase);
void tt_room_admit_queue(tt_room *room);

/* Puts its stage and tick on the board. */
void tt_room_post_progress(tt_room *room);

/* Does whatever is due, after anything that may have changed that. */
void tt_room_reconsider(tt_room *room);

/* Makes the room busy until the letter that it returns is read in the hall, and then makes the call with the
 * room. The letter's context is the room too. */
tt_letter tt_room_await(tt_room *room, tt_callback *then);

/* The same until its replay is durable. */
void tt_room_sync(tt_room *room, tt_callback *then);
void tt_room_end_errand(tt_room *room);

/* Each makes the room busy, and leads on to its closing. */
void tt_room_finish(tt_room *room, tt_interruption why);
void tt_room_store_result(tt_room *room);
void tt_room_call_off(tt_room *room);
void tt_room_suspend(tt_room *room);

static inline const tt_limits *tt_room_limits(const tt_room *room)
{
    return &room->venue->settings.limits;
}

void tt_clock_start(tt_room *room);
void tt_clock_stop(tt_room *room);
void tt_clock_hurry_if_all_are_done(tt_room *room);

/* Whether play has to wait for the disk. */
bool tt_clock_is_held(const tt_room *room);
bool tt_clock_has_run_out(const tt_room *room);

#define TT_SEAT_WAS_TAKEN "another connection has taken this seat"

void tt_seats_add(tt_room *room);
void tt_seat_take(tt_seat *seat, const tt_guest *guest);
void tt_seat_vacate(tt_seat *seat, const char *reason);

void tt_seats_tell(tt_room *room, tt_team_set teams, const ttp_shape *shape, const void *message);

/* After a step: answers its commands, and adds each player's snapshot. They go out with the flush. */
void tt_seats_broadcast(tt_room *room);
void tt_seats_flush(tt_room *room);

/* How clients are sent away: with the result, or else with a reason. */
typedef struct {
    const ttp_result *result;
    const char *reason;
    bool may_return;
} tt_farewell;

void tt_bid_farewell(tt_connection *connection, const tt_farewell *farewell);
void tt_seats_dismiss(tt_room *room, const tt_farewell *farewell);
void tt_room_close(tt_room *room, const tt_farewell *farewell);
void tt_room_close_until_restart(tt_room *room);

/* `team` is NULL for a spectator. */
void tt_room_welcome(const tt_room *room, const tt_viewer *viewer, const char *team, int seat, int32_t delay);

/* Tells all clients, or just one, who is there and why play stands still, if it does. */
void tt_presence_announce(tt_room *room);
void tt_presence_tell(const tt_room *room, tt_connection *connection);
bool tt_presence_is_complete(const tt_room *room);
void tt_presence_patrol(tt_room *room);

void tt_gallery_admit(tt_room *room, const tt_guest *guest);
void tt_gallery_broadcast(tt_room *room);
void tt_gallery_tell(tt_room *room, const ttp_shape *shape, const void *message);
void tt_gallery_evict_casters(tt_room *room);

/* With a result, delayed spectators stay until they have seen the end. */
void tt_gallery_dismiss(tt_room *room, const tt_farewell *farewell, bool keeps_delayed);

#endif
