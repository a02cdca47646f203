/* How a match leaves its room: with a result, called off, or suspended. */
#include "server/host/crashes.h"
#include "server/host/room.h"
#include "server/store/register.h"
#include "server/store/results.h"
#include "server/util/log.h"

#include <sys/stat.h>

static void ask_store(tt_room *room, tt_store_work *work, tt_callback *then)
{
    room->store_error.text[0] = '\0';
    tt_store_ask(room->venue->store, work, &room->hall->loop, tt_room_await(room, then));
}

static void add_result(sqlite3 *database, void *context)
{
    tt_room *room = context;
    const tt_venue *venue = room->venue;
    tt_arena scratch = {0};
    struct stat replay;
    bool has_replay =
        stat(tt_replay_path(&scratch, venue->settings.data_folder, room->entry.id.text), &replay) == 0;
    tt_results_add(database,
                   &(tt_ending){&room->entry, &room->result, has_replay ? replay.st_size : 0,
                                venue->couriers[TT_RESULT_PARCEL] != NULL,
                                venue->couriers[TT_REPLAY_PARCEL] != NULL},
                   &room->store_error);
    tt_arena_free(&scratch);
}

/* Clients get the result only once it is stored. If that has failed, a patrol tries again. */
static void on_result_stored(void *context)
{
    tt_room *room = context;
    const ttp_outcome *outcome = &room->result.overall;
    if (room->store_error.text[0]) {
        TT_LOG_ERROR("writing_failed", "match", room->entry.id.text, "cause", room->store_error.text);
    } else {
        TT_LOG_INFO("match_ended", "match", room->entry.id.text, "outcome", outcome->outcome, "reason",
                    outcome->reason, "content_hash", room->entry.content_hash);
        tt_count(&room->venue->metrics.ended_matches, 1);
        tt_venue_tell_couriers(room->venue, tt_courier_wake);
        tt_room_enter(room, TT_ROOM_ENDED);
        tt_seats_dismiss(room, &(tt_farewell){.result = &room->result});
        tt_gallery_dismiss(room, &(tt_farewell){.result = &room->result}, room->archive != NULL);
        if (room->spectators.count > 0)
            tt_clock_start(room);
    }
    tt_room_reconsider(room);
}

void tt_room_store_result(tt_room *room)
{
    ask_store(room, add_result, on_result_stored);
}

/* For a match that has no replay to prove any more than this. */
static void store_bare_result(tt_room *room, tt_interruption why)
{
    room->result = (ttp_result){
        .overall = {room->entry.level ? room->entry.level : "", why.outcome, why.reason, .hash = ""},
        .content_hash = room->entry.content_hash};
    tt_room_enter(room, TT_ROOM_ENDING);
    tt_room_store_result(room);
}

/* The replay is durable before the result that it proves. */
static void on_replay_finished(void *context)
{
    tt_room *room = context;
    if (tt_archive_is_stuck(room->archive))
        tt_room_close_until_restart(room);
    else if (tt_archive_is_lost(room->archive))
        store_bare_result(room, (tt_interruption){"aborted", "storage_failed"});
    else
        tt_room_store_result(room);
}

static void log_script_error(const tt_room *room)
{
    const ttp_script_error *error = &room->result.error;
    TT_LOG_ERROR("script_failed", "match", room->entry.id.text, "cause", error->message, "place",
                 error->traceback.count > 0 ? error->traceback.items[0] : NULL);
}

void tt_room_finish(tt_room *room, tt_interruption why)
{
    tt_room_enter(room, TT_ROOM_ENDING);
    tt_clock_stop(room);
    tt_crashes_suspect(&room->entry.id);
    room->result = tt_match_finish(room->match, why, &room->arena);
    tt_crashes_suspect(NULL);
    if (room->result.error.message)
        log_script_error(room);
    tt_room_sync(room, on_replay_finished);
}

static void remove_entry(sqlite3 *database, void *context)
{
    tt_room *room = context;
    tt_register_remove(database, room->entry.id.text, &room->store_error);
}

static void on_called_off(void *context)
{
    tt_room *room = context;
    TT_LOG_INFO("match_called_off", "match", room->entry.id.text, "reason", room->ending.reason);
    tt_room_close(room, &(tt_farewell){.reason = "the match was called off before it began"});
}

/* A back end hears what became of each of its matches. Anybody else's lobby leaves no trace. */
void tt_room_call_off(tt_room *room)
{
    if (room->entry.is_official || room->entry.simulation)
        store_bare_result(room, room->ending);
    else
        ask_store(room, remove_entry, on_called_off);
}

static void on_suspended(void *context)
{
    tt_room *room = context;
    TT_LOG_INFO("match_suspended", "match", room->entry.id.text);
    tt_room_close_until_restart(room);
}

void tt_room_suspend(tt_room *room)
{
    tt_room_sync(room, on_suspended);
}
