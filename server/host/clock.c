/* A room's steps, by the clock or in lockstep. */
#include "server/host/crashes.h"
#include "server/host/room.h"
#include "server/util/log.h"

enum { LOCKSTEP_ALLOWANCE_MS = 5000 };

bool tt_clock_is_held(const tt_room *room)
{
    return room->archive && (tt_archive_is_stuck(room->archive) || tt_store_is_congested(room->venue->store));
}

bool tt_clock_has_run_out(const tt_room *room)
{
    int64_t limit = room->venue->settings.tick_limit;
    return tt_match_has_run_out(room->match, limit ? limit : tt_ticks_in_an_hour(room->match->sim->game));
}

static void show_step(tt_room *room)
{
    tt_room_post_progress(room);
    tt_seats_broadcast(room);
    tt_gallery_broadcast(room);
}

static void on_decision_durable(void *context)
{
    tt_room *room = context;
    if (!tt_archive_is_stuck(room->archive) && !tt_archive_is_lost(room->archive))
        show_step(room);
    tt_seats_flush(room);
    tt_room_reconsider(room);
}

/* Only while games are being worked on, since a busy server's log could not take it. */
static void log_printed(const tt_room *room)
{
    if (room->venue->settings.watches_games)
        TT_EACH_PRINTED (line, &room->match->sim->level)
            TT_LOG_INFO("script_printed", "match", room->entry.id.text, "text", line);
}

/* Nobody sees a level decided until no crash can undo that. Otherwise the record is never half a second
 * behind. */
static void advance(tt_room *room)
{
    const tt_sim *sim = room->match->sim;
    bool was_decided = tt_level_is_decided(&sim->level);
    if (sim->step == 0)
        log_printed(room);
    tt_match_advance(room->match);
    log_printed(room);
    if (!was_decided && tt_level_is_decided(&sim->level)) {
        tt_room_sync(room, on_decision_durable);
        return;
    }
    if ((sim->step + 1) % sim->game->tick_rate == sim->game->tick_rate / 2)
        tt_recorder_flush(room->match->recorder);
    show_step(room);
    if (tt_archive_size(room->archive) > tt_room_limits(room)->replay_mib << 20)
        room->ending = (tt_interruption){"aborted", "replay_too_large"};
}

static void step(tt_room *room)
{
    if (room->phase == TT_ROOM_ENDED) {
        room->steps_after_end++;
        tt_gallery_broadcast(room);
    } else if (room->phase == TT_ROOM_PLAYING && !room->is_busy && !tt_clock_is_held(room)) {
        uint64_t start_ns = uv_hrtime();
        tt_crashes_suspect(&room->entry.id);
        advance(room);
        tt_crashes_suspect(NULL);
        tt_observe(&room->venue->metrics.step_time, uv_hrtime() - start_ns);
    }
    tt_room_reconsider(room);
}

static void on_deadline(uv_timer_t *timer);

/* Never 0 ms: libuv would run such a timer again before it looks at any socket. */
static void await_deadline(tt_room *room)
{
    uv_update_time(room->timer.loop);
    uint64_t due_ms = (tt_pace_deadline_ns(&room->pace) + TT_NS_PER_MS - 1) / TT_NS_PER_MS,
             now_ms = uv_now(room->timer.loop);
    uv_timer_start(&room->timer, on_deadline, due_ms > now_ms ? due_ms - now_ms : 1, 0);
}

static void flush_seats(void *room)
{
    tt_seats_flush(room);
}

static void on_deadline(uv_timer_t *timer)
{
    tt_room *room = timer->data;
    uint64_t now_ns = uv_hrtime(), due_ns = tt_pace_deadline_ns(&room->pace);
    int due = now_ns >= due_ns ? tt_pace_take(&room->pace, now_ns) : 0;
    for (int i = 0; i < due; i++) {
        tt_observe(&room->venue->metrics.lateness, uv_hrtime() - due_ns);
        step(room);
        due_ns += TT_NS_PER_S / room->pace.tick_rate;
    }
    if (due > 0)
        tt_burst_add(&room->hall->burst, (tt_letter){flush_seats, room}, now_ns);
    if (room->phase == TT_ROOM_PLAYING || room->phase == TT_ROOM_ENDED)
        await_deadline(room);
}

static void on_allowance_spent(uv_timer_t *timer);

static void step_in_lockstep(tt_room *room)
{
    uv_idle_stop(&room->hurry);
    uv_timer_start(&room->timer, on_allowance_spent, LOCKSTEP_ALLOWANCE_MS, 0);
    step(room);
    tt_seats_flush(room);
}

static void on_allowance_spent(uv_timer_t *timer)
{
    step_in_lockstep(timer->data);
}

static void on_hurry(uv_idle_t *hurry)
{
    step_in_lockstep(hurry->data);
}

static bool are_all_done(const tt_room *room)
{
    bool has_players = false, has_any_connected = false;
    for (const tt_seat *seat = room->seats.items; seat != room->seats.items + room->seats.count; seat++) {
        if (seat->viewer.connection && seat->done_step < room->match->sim->step)
            return false;
        has_players |= !seat->record->bot;
        has_any_connected |= seat->viewer.connection != NULL;
    }
    return has_any_connected || !has_players;
}

void tt_clock_hurry_if_all_are_done(tt_room *room)
{
    if (room->venue->settings.is_lockstep && !tt_clock_is_held(room) && are_all_done(room))
        uv_idle_start(&room->hurry, on_hurry);
    else
        uv_idle_stop(&room->hurry);
}

void tt_clock_start(tt_room *room)
{
    if (room->venue->settings.is_lockstep && room->phase == TT_ROOM_PLAYING) {
        uv_timer_start(&room->timer, on_allowance_spent, LOCKSTEP_ALLOWANCE_MS, 0);
        return;
    }
    room->pace = tt_pace_begin(room->hall->clocks_started++, room->match->sim->game->tick_rate, uv_hrtime());
    await_deadline(room);
}

void tt_clock_stop(tt_room *room)
{
    uv_timer_stop(&room->timer);
    uv_idle_stop(&room->hurry);
}
