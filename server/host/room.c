#include "server/host/room.h"

#include "server/store/register.h"
#include "server/util/log.h"

void tt_room_enter(tt_room *room, tt_room_phase phase)
{
    room->board->phase = room->phase = phase;
    room->phase_s = 0;
}

void tt_room_post_progress(tt_room *room)
{
    const tt_level *level = &room->match->sim->level;
    room->board->stage = tt_mode_stage(&level->mode);
    room->board->tick = level->tick;
}

static void carry_on(void *context)
{
    tt_room *room = context;
    room->is_busy = false;
    room->when_free(room);
}

tt_letter tt_room_await(tt_room *room, tt_callback *then)
{
    room->is_busy = true;
    room->when_free = then;
    return (tt_letter){carry_on, room};
}

void tt_room_sync(tt_room *room, tt_callback *then)
{
    tt_letter when_durable = tt_room_await(room, then);
    tt_recorder_flush(room->match->recorder);
    tt_archive_sync(room->archive, when_durable);
}

static void note_start(sqlite3 *database, void *context)
{
    const tt_room *room = context;
    tt_register_start(database, &room->entry, &(tt_error){0}); /* the result notes it again */
}

static void on_start_noted(void *room)
{
    tt_room_end_errand(room);
}

static void play(tt_room *room)
{
    TT_LOG_INFO(room->archive ? "match_resumed" : "match_started", "match", room->entry.id.text, "game",
                room->entry.game);
    if (!room->archive) {
        room->entry.simulation = TT_SIMULATION_VERSION;
        room->archive = tt_archive_open(room->venue->store, &room->hall->loop, room->entry.id.text,
                                        (ttp_replay_writer){0});
        tt_match_record(room->match, room->preparation.sink, room->entry.id.text, room->entry.seats);
        tt_recorder_flush(room->match->recorder);
    }
    room->errands++;
    tt_store_ask(room->venue->store, note_start, &room->hall->loop, (tt_letter){on_start_noted, room});
    tt_room_post_progress(room);
    tt_room_enter(room, TT_ROOM_PLAYING);
    tt_presence_announce(room);
    tt_clock_start(room);
}

/* Only the outro is left, and nobody need come back for that. */
static bool is_as_good_as_over(const tt_room *room)
{
    return tt_sim_is_decided(room->match->sim) &&
           (room->venue->is_stopping || room->phase == TT_ROOM_RETURNING);
}

static void reconsider_play(tt_room *room)
{
    if (tt_archive_is_lost(room->archive))
        tt_room_finish(room, (tt_interruption){"aborted", "storage_failed"});
    else if (room->ending.reason)
        tt_room_finish(room, room->ending);
    else if (tt_clock_has_run_out(room) || is_as_good_as_over(room))
        tt_room_finish(room, TT_AT_TICK_LIMIT);
    else if (room->venue->is_stopping)
        tt_room_suspend(room);
    else if (room->phase == TT_ROOM_RETURNING && tt_presence_is_complete(room))
        play(room);
    if (room->phase == TT_ROOM_PLAYING && !room->is_busy)
        tt_clock_hurry_if_all_are_done(room);
}

static void reconsider_lobby(tt_room *room)
{
    if (room->ending.reason) {
        tt_room_call_off(room);
    } else if (room->venue->is_stopping) {
        tt_room_close_until_restart(room);
    } else if (tt_presence_is_complete(room)) {
        play(room);
        reconsider_play(room);
    }
}

void tt_room_reconsider(tt_room *room)
{
    if (room->is_busy || room->phase == TT_ROOM_CLOSED)
        return;
    tt_room_admit_queue(room);
    switch (room->phase) {
    case TT_ROOM_WAITING: reconsider_lobby(room); break;
    case TT_ROOM_ENDING:
        if (room->venue->is_stopping)
            tt_room_close_until_restart(room);
        break;
    case TT_ROOM_ENDED:
        if (room->spectators.count == 0 || room->venue->is_stopping)
            tt_room_close(room, &(tt_farewell){.result = &room->result});
        break;
    default: reconsider_play(room); break;
    }
}

void tt_room_interrupt(tt_room *room, tt_interruption why)
{
    if (!room->ending.reason)
        room->ending = why;
    tt_room_reconsider(room);
}

void tt_room_patrol(tt_room *room)
{
    if (room->phase == TT_ROOM_ENDING && !room->is_busy)
        tt_room_store_result(room);
    else if (room->phase > TT_ROOM_PREPARING && room->phase < TT_ROOM_ENDING)
        tt_presence_patrol(room);
}
