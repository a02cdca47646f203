/* Who is there, and what becomes of a match when players are not. */
#include "server/host/room.h"
#include "server/util/log.h"

#include <stdlib.h>

/* Players who go within this of each other went together, and likely through no fault of their own. */
enum { TOGETHER_S = 5, DESERTED_AFTER_GRACE_S = 10 };

#define EACH_PLAYER(seat, room)                                                                              \
    for (tt_seat *seat = (room)->seats.items; seat != (room)->seats.items + (room)->seats.count; seat++)     \
        if (!seat->record->bot)

static const char *state_of(const tt_room *room)
{
    if (room->phase == TT_ROOM_WAITING || room->phase == TT_ROOM_RETURNING)
        return room->phase == TT_ROOM_WAITING || room->venue->settings.sole_match ? "waiting" : "returning";
    return room->was_held ? "held" : "playing";
}

/* Release its seats with free(). */
static ttp_status status_of(const tt_room *room)
{
    ttp_status status = {state_of(room),
                         {tt_allocate(room->seats.count, sizeof(ttp_presence)), room->seats.count}};
    for (int i = 0; i < room->seats.count; i++) {
        const tt_seat *seat = &room->seats.items[i];
        const ttp_seat *record = seat->record;
        status.seats.items[i] = (ttp_presence){record->team, seat->number, record->name, record->bot,
                                               record->bot || seat->viewer.connection};
    }
    return status;
}

void tt_presence_tell(const tt_room *room, tt_connection *connection)
{
    ttp_status status = status_of(room);
    tt_connection_add(connection, &ttp_status_shape, &status);
    free(status.seats.items);
}

void tt_presence_announce(tt_room *room)
{
    ttp_status status = status_of(room);
    tt_seats_tell(room, ~0, &ttp_status_shape, &status);
    tt_gallery_tell(room, &ttp_status_shape, &status);
    free(status.seats.items);
}

static bool has_forfeited(const tt_room *room, int team)
{
    return (room->forfeited & tt_team_bit(team)) || room->match->sim->level.teams.items[team].has_forfeited;
}

/* After a restart it does not wait for those who have forfeited, nor beyond the grace time for the rest. */
bool tt_presence_is_complete(const tt_room *room)
{
    EACH_PLAYER (seat, room) {
        if (!seat->has_joined && !has_forfeited(room, seat->team) &&
            seat->absent_s <= tt_room_limits(room)->grace_s)
            return false;
    }
    return true;
}

/* Since the last player of these teams was there; or -1 if none is left. A bot is always there. */
static int absence_of(const tt_room *room, tt_team_set teams, bool counts_bots)
{
    int least = -1;
    for (const tt_seat *seat = room->seats.items; seat != room->seats.items + room->seats.count; seat++)
        if ((teams & tt_team_bit(seat->team)) && (counts_bots || !seat->record->bot) &&
            !has_forfeited(room, seat->team))
            least = least < 0 ? seat->absent_s : tt_min(least, seat->absent_s);
    return least;
}

static void forfeit_if_gone(tt_room *room, int team)
{
    int own = absence_of(room, tt_team_bit(team), true), others = absence_of(room, ~tt_team_bit(team), false);
    if (own <= tt_room_limits(room)->grace_s || (others > 0 && others + TOGETHER_S > own))
        return;
    if (!tt_match_submit(room->match, team, 0, &(ttp_command){.verb = "forfeit"}, TT_UNANSWERED,
                         &(tt_error){0}))
        return;
    room->forfeited |= tt_team_bit(team);
    TT_LOG_INFO("team_forfeited", "match", room->entry.id.text, "team",
                room->match->sim->game->teams[team].name);
}

static void count_absence(tt_room *room)
{
    EACH_PLAYER (seat, room)
        seat->absent_s = seat->viewer.connection ? 0 : seat->absent_s + 1;
}

/* One who has forfeited must not start the others' grace time. */
static bool has_anyone_joined(const tt_room *room)
{
    EACH_PLAYER (seat, room) {
        if (seat->has_joined && !has_forfeited(room, seat->team))
            return true;
    }
    return false;
}

static void patrol_play(tt_room *room)
{
    bool is_held = tt_clock_is_held(room);
    if (is_held != room->was_held) {
        room->was_held = is_held;
        tt_presence_announce(room);
    }
    if (is_held || room->is_busy)
        return;
    count_absence(room);
    for (int team = 0; team < room->match->sim->game->team_count; team++)
        forfeit_if_gone(room, team);
    if (absence_of(room, ~0, false) > tt_room_limits(room)->grace_s + DESERTED_AFTER_GRACE_S)
        tt_room_interrupt(room, (tt_interruption){"aborted", "deserted"});
}

void tt_presence_patrol(tt_room *room)
{
    const tt_limits *limits = tt_room_limits(room);
    room->phase_s++;
    if (room->phase == TT_ROOM_PLAYING)
        patrol_play(room);
    else if (room->phase == TT_ROOM_RETURNING && has_anyone_joined(room))
        count_absence(room);
    else if (room->phase_s > (room->phase == TT_ROOM_WAITING ? limits->lobby_s : limits->return_s))
        tt_room_interrupt(room, (tt_interruption){"aborted", "deserted"});
    tt_room_reconsider(room);
}
