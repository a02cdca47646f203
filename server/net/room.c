#include "server/net/room.h"

#include "server/match/result.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_WAIT_S = 600, MAX_DESERTED_S = 60, LOCKSTEP_ALLOWANCE_MS = 5000 };

static void write_random_digits(char *digits, size_t count)
{
    if (uv_random(NULL, NULL, digits, count, 0, NULL) < 0)
        abort();
    for (size_t i = 0; i < count; i++)
        digits[i] = "0123456789abcdef"[digits[i] & 15];
}

static void add_seats(tt_room *room)
{
    ttp_seats records = room->archive.match.seats;
    for (int i = 0, number = 0; i < records.count; i++) {
        ttp_seat *record = &records.items[i];
        number = i > 0 && record[-1].team == record->team ? number + 1 : 0;
        if (record->bot)
            continue;
        tt_seat seat = {room, tt_names_find(tt_game_team_names(room->match->sim->game), record->team), number,
                        .record = record};
        memcpy(seat.token, room->id, TT_MATCH_ID_LENGTH);
        write_random_digits(seat.token + TT_MATCH_ID_LENGTH, TT_TOKEN_LENGTH - TT_MATCH_ID_LENGTH);
        tt_match_viewpoint(room->match, seat.team);
        TT_APPEND(room->seats, seat);
    }
}

static void on_handle_closed(uv_handle_t *handle)
{
    tt_room *room = handle->data;
    if (--room->open_handles > 0)
        return;
    tt_venue *venue = room->venue;
    for (int i = 0; i < venue->rooms.count; i++)
        if (venue->rooms.items[i] == room)
            venue->rooms.items[i] = venue->rooms.items[--venue->rooms.count];
    for (int team = 0; team < TT_MAX_TEAMS; team++)
        for (int encoding = 0; encoding < TT_ENCODING_COUNT; encoding++)
            tt_channel_free(room->channels[team][encoding]);
    tt_match_free(room->match);
    free(room->archive.match.seats.items);
    free(room->seats.items);
    tt_arena_free(&room->arena);
    free(room);
}

static void vacate(tt_room *room, const ttp_result *result, const char *reason)
{
    tt_seats_dismiss(room, result, reason);
    uv_close((uv_handle_t *)&room->timer, on_handle_closed);
    uv_close((uv_handle_t *)&room->hurry, on_handle_closed);
}

/* Clients get the result only once it is stored. */
static void on_archived(tt_archive *archive)
{
    ttp_buffer text = {0};
    tt_outcome_describe(&archive->result.overall, &text);
    tt_log("match %s ended: %s", archive->match.id, tt_text(&text));
    ttp_buffer_free(&text);
    vacate(archive->owner, archive->has_failed ? NULL : &archive->result,
           "the server could not store the match");
}

void tt_room_close(tt_room *room, tt_interruption interruption)
{
    bool was_playing = room->phase == TT_ROOM_PLAYING, was_waiting = room->phase == TT_ROOM_WAITING;
    room->phase = TT_ROOM_CLOSING;
    if (was_waiting)
        vacate(room, NULL, "the match was called off before it began");
    if (!was_playing)
        return;
    uv_timer_stop(&room->timer);
    uv_idle_stop(&room->hurry);
    room->archive.result = tt_match_finish(room->match, interruption, &room->arena);
    tt_archive_close(&room->archive);
}

static void step(tt_room *room)
{
    const tt_venue *venue = room->venue;
    tt_match *match = room->match;
    if (room->archive.has_failed) {
        tt_room_close(room, (tt_interruption){"aborted", "storage_failed"});
        return;
    }
    if (tt_store_is_congested(venue->store))
        return;
    tt_match_advance(match);
    tt_seats_broadcast(room);
    int64_t limit = venue->tick_limit ? venue->tick_limit : tt_ticks_in_an_hour(match->sim->game);
    if (tt_match_has_run_out(match, limit))
        tt_room_close(room, TT_AT_TICK_LIMIT);
}

static void on_deadline(uv_timer_t *timer)
{
    tt_room *room = timer->data;
    for (int due = tt_pace_take(&room->pace, uv_hrtime()); due > 0 && room->phase == TT_ROOM_PLAYING; due--)
        step(room);
    if (room->phase != TT_ROOM_PLAYING)
        return;
    /* Never 0 ms: libuv would run such a timer again before it looks at any socket. */
    uv_update_time(timer->loop);
    uint64_t due_ms = (tt_pace_deadline_ns(&room->pace) + TT_NS_PER_MS - 1) / TT_NS_PER_MS,
             now_ms = uv_now(timer->loop);
    uv_timer_start(timer, on_deadline, due_ms > now_ms ? due_ms - now_ms : 1, 0);
}

static bool is_deserted(const tt_room *room)
{
    for (int i = 0; i < room->seats.count; i++)
        if (room->seats.items[i].connection)
            return false;
    return room->seats.count > 0;
}

static bool is_everyone_done(const tt_room *room)
{
    for (int i = 0; i < room->seats.count; i++)
        if (room->seats.items[i].connection && room->seats.items[i].done_step < room->match->sim->step)
            return false;
    return !is_deserted(room);
}

static void on_allowance_spent(uv_timer_t *timer);

static void step_in_lockstep(tt_room *room)
{
    uv_timer_start(&room->timer, on_allowance_spent, LOCKSTEP_ALLOWANCE_MS, 0);
    step(room);
    tt_room_reconsider(room);
}

static void on_allowance_spent(uv_timer_t *timer)
{
    step_in_lockstep(timer->data);
}

static void on_hurry(uv_idle_t *hurry)
{
    step_in_lockstep(hurry->data);
}

static void start(tt_room *room)
{
    room->phase = TT_ROOM_PLAYING;
    room->neglected_s = 0;
    tt_log("match %s started: %s", room->id, room->archive.match.game);
    tt_archive_open(&room->archive);
    tt_match_record(room->match, (tt_chunk_sink){tt_archive_append, &room->archive}, room->id,
                    room->archive.match.seats);
    room->pace = (tt_pace){uv_hrtime(), .tick_rate = room->match->sim->game->tick_rate};
    if (room->venue->is_lockstep)
        uv_timer_start(&room->timer, on_allowance_spent, LOCKSTEP_ALLOWANCE_MS, 0);
    else
        uv_timer_start(&room->timer, on_deadline, 1, 0);
}

static bool has_everyone_joined(const tt_room *room)
{
    for (int i = 0; i < room->seats.count; i++)
        if (!room->seats.items[i].has_joined)
            return false;
    return true;
}

void tt_room_reconsider(tt_room *room)
{
    if (room->phase == TT_ROOM_WAITING && has_everyone_joined(room))
        start(room);
    if (room->phase != TT_ROOM_PLAYING || !room->venue->is_lockstep)
        return;
    if (is_everyone_done(room))
        uv_idle_start(&room->hurry, on_hurry);
    else
        uv_idle_stop(&room->hurry);
}

void tt_room_patrol(tt_room *room)
{
    bool is_waiting = room->phase == TT_ROOM_WAITING;
    room->neglected_s = is_waiting || is_deserted(room) ? room->neglected_s + 1 : 0;
    if (room->neglected_s > (is_waiting ? MAX_WAIT_S : MAX_DESERTED_S))
        tt_room_close(room, (tt_interruption){"aborted", "deserted"});
}

tt_room *tt_room_open(tt_venue *venue, const tt_match_plan *plan)
{
    tt_room *room = tt_allocate(1, sizeof *room);
    room->venue = venue;
    write_random_digits(room->id, TT_MATCH_ID_LENGTH);
    room->match = tt_match_create(plan);
    room->archive = (tt_archive){.store = venue->store,
                                 .match = {room->id, plan->package->game->name,
                                           plan->package->content_hash.text, (int64_t)plan->setup.seed,
                                           tt_match_plan_seats(plan), plan->setup.level == TT_ALL_LEVELS},
                                 .on_closed = on_archived,
                                 .owner = room};
    add_seats(room);
    uv_timer_init(venue->loop, &room->timer);
    uv_idle_init(venue->loop, &room->hurry);
    room->timer.data = room->hurry.data = room;
    room->open_handles = 2;
    TT_APPEND(venue->rooms, room);
    tt_room_reconsider(room);
    return room;
}
