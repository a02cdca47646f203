#include "server/host/room.h"

#include "server/host/crashes.h"
#include "server/store/register.h"
#include "server/store/results.h"
#include "server/util/log.h"

#include <stdlib.h>
#include <sys/stat.h>

static const tt_farewell until_restart = {
    .reason = "the server is stopping; the match goes on when it is back", .may_return = true};

static void enter(tt_room *room, tt_room_phase phase)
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

static void on_handle_closed(uv_handle_t *handle)
{
    tt_room_end_errand(handle->data);
}

static void free_room(tt_room *room)
{
    tt_hall *hall = room->hall;
    for (int i = 0; i < hall->rooms.count; i++)
        if (hall->rooms.items[i] == room)
            hall->rooms.items[i] = hall->rooms.items[--hall->rooms.count];
    for (int team = 0; team < TT_MAX_TEAMS; team++)
        tt_feed_free(&room->feeds[team]);
    tt_feed_free(&room->picture);
    tt_playback_free(room->playback);
    if (room->archive)
        tt_archive_close(room->archive);
    if (room->match)
        tt_match_free(room->match);
    if (room->preparation.own_package)
        tt_package_free(room->preparation.own_package);
    tt_loop_post(&room->venue->front, room->board->when_gone.call, room->board->when_gone.context);
    free(room->in_queue.items);
    free(room->seats.items);
    free(room->spectators.items);
    tt_arena_free(&room->arena);
    free(room);
}

void tt_room_end_errand(tt_room *room)
{
    if (--room->errands == 0 && room->phase == TT_ROOM_CLOSED)
        free_room(room);
}

static void close_room(tt_room *room, const tt_farewell *farewell)
{
    enter(room, TT_ROOM_CLOSED);
    tt_seats_dismiss(room, farewell);
    tt_gallery_dismiss(room, farewell, false);
    for (int i = 0; i < room->in_queue.count; i++)
        tt_bid_farewell(room->in_queue.items[i].connection, farewell);
    room->in_queue.count = 0;
    room->errands += 2;
    uv_close((uv_handle_t *)&room->timer, on_handle_closed);
    uv_close((uv_handle_t *)&room->hurry, on_handle_closed);
}

void tt_room_carry_on(tt_room *room)
{
    room->is_busy = false;
}

void tt_room_sync(tt_room *room, tt_callback *then)
{
    room->is_busy = true;
    tt_recorder_flush(room->match->recorder);
    tt_archive_sync(room->archive, (tt_letter){then, room});
}

static void ask_store(tt_room *room, tt_store_work *work, tt_callback *then)
{
    room->is_busy = true;
    room->store_error.text[0] = '\0';
    tt_store_ask(room->venue->store, work, &room->hall->loop, (tt_letter){then, room});
}

static void add_result(sqlite3 *database, void *context)
{
    tt_room *room = context;
    const tt_venue *venue = room->venue;
    tt_arena scratch = {0};
    struct stat replay;
    bool has_replay =
        stat(tt_replay_path(&scratch, venue->settings.data_folder, room->entry.id.text), &replay) == 0;
    tt_results_add(
        database,
        &(tt_ending){&room->entry, &room->result, has_replay ? replay.st_size : 0, venue->courier != NULL},
        &room->store_error);
    tt_arena_free(&scratch);
}

/* Clients get the result only once it is stored. If that has failed, a patrol tries again. */
static void on_result_stored(void *context)
{
    tt_room *room = context;
    const ttp_outcome *outcome = &room->result.overall;
    tt_room_carry_on(room);
    if (room->store_error.text[0]) {
        TT_LOG_ERROR("writing_failed", "match", room->entry.id.text, "cause", room->store_error.text);
    } else {
        TT_LOG_INFO("match_ended", "match", room->entry.id.text, "outcome", outcome->outcome, "reason",
                    outcome->reason);
        tt_count(&room->venue->metrics.ended_matches, 1);
        if (room->venue->courier)
            tt_courier_wake(room->venue->courier);
        enter(room, TT_ROOM_ENDED);
        tt_seats_dismiss(room, &(tt_farewell){.result = &room->result});
        tt_gallery_dismiss(room, &(tt_farewell){.result = &room->result}, room->archive != NULL);
        if (room->spectators.count > 0)
            tt_clock_start(room);
    }
    tt_room_reconsider(room);
}

/* For a match that has no replay to prove any more than this. */
static void store_bare_result(tt_room *room, tt_interruption why)
{
    room->result = (ttp_result){
        .overall = {room->entry.level ? room->entry.level : "", why.outcome, why.reason, .hash = ""}};
    enter(room, TT_ROOM_ENDING);
    ask_store(room, add_result, on_result_stored);
}

/* The replay is durable before the result that it proves. */
static void on_replay_finished(void *context)
{
    tt_room *room = context;
    tt_room_carry_on(room);
    if (tt_archive_is_stuck(room->archive))
        close_room(room, &until_restart);
    else if (tt_archive_is_lost(room->archive))
        store_bare_result(room, (tt_interruption){"aborted", "storage_failed"});
    else
        ask_store(room, add_result, on_result_stored);
}

static void finish(tt_room *room, tt_interruption why)
{
    enter(room, TT_ROOM_ENDING);
    tt_clock_stop(room);
    tt_crashes_suspect(&room->entry.id);
    room->result = tt_match_finish(room->match, why, &room->arena);
    tt_crashes_suspect(NULL);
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
    close_room(room, &(tt_farewell){.reason = "the match was called off before it began"});
}

/* A back end hears what became of each of its matches. Anybody else's lobby leaves no trace. */
static void call_off(tt_room *room)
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
    close_room(room, &until_restart);
}

static void take_chunk(void *context, ttp_chunk *chunk)
{
    tt_room *room = context;
    if (room->archive)
        tt_archive_append(room->archive, chunk);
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
    enter(room, TT_ROOM_PLAYING);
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
        finish(room, (tt_interruption){"aborted", "storage_failed"});
    else if (room->ending.reason)
        finish(room, room->ending);
    else if (tt_clock_has_run_out(room) || is_as_good_as_over(room))
        finish(room, TT_AT_TICK_LIMIT);
    else if (room->venue->is_stopping)
        tt_room_sync(room, on_suspended);
    else if (room->phase == TT_ROOM_RETURNING && tt_presence_is_complete(room))
        play(room);
    if (room->phase == TT_ROOM_PLAYING && !room->is_busy)
        tt_clock_hurry_if_all_are_done(room);
}

static void reconsider_lobby(tt_room *room)
{
    if (room->ending.reason) {
        call_off(room);
    } else if (room->venue->is_stopping) {
        close_room(room, &until_restart);
    } else if (tt_presence_is_complete(room)) {
        play(room);
        reconsider_play(room);
    }
}

static void admit(tt_room *room, const tt_guest *guest)
{
    if (room->phase == TT_ROOM_ENDED)
        tt_bid_farewell(guest->connection, &(tt_farewell){.result = &room->result});
    else if (guest->seat >= 0)
        tt_seat_take(&room->seats.items[guest->seat], guest);
    else
        tt_gallery_admit(room, guest);
}

/* A guest's first messages may lead here again, so the room is busy while it lets them in. */
static void admit_queue(tt_room *room)
{
    room->is_busy = true;
    for (int i = 0; i < room->in_queue.count; i++)
        admit(room, &room->in_queue.items[i]);
    room->in_queue.count = 0;
    room->is_busy = false;
}

/* A sync may have come back without having stored a decision: when it failed, or the server is stopping. */
static bool can_be_shown(const tt_room *room)
{
    if (room->phase >= TT_ROOM_ENDING)
        return room->phase == TT_ROOM_ENDED;
    return room->match && !room->venue->is_stopping && !(room->archive && tt_archive_is_lost(room->archive));
}

void tt_room_reconsider(tt_room *room)
{
    if (room->is_busy || room->phase == TT_ROOM_CLOSED)
        return;
    if (can_be_shown(room))
        admit_queue(room);
    switch (room->phase) {
    case TT_ROOM_WAITING: reconsider_lobby(room); break;
    case TT_ROOM_ENDING:
        if (room->venue->is_stopping)
            close_room(room, &until_restart);
        break;
    case TT_ROOM_ENDED:
        if (room->spectators.count == 0 || room->venue->is_stopping)
            close_room(room, &(tt_farewell){.result = &room->result});
        break;
    default: reconsider_play(room); break;
    }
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

void tt_room_interrupt(tt_room *room, tt_interruption why)
{
    if (!room->ending.reason)
        room->ending = why;
    tt_room_reconsider(room);
}

void tt_room_patrol(tt_room *room)
{
    if (room->phase == TT_ROOM_ENDING && !room->is_busy)
        ask_store(room, add_result, on_result_stored);
    else if (room->phase > TT_ROOM_PREPARING && room->phase < TT_ROOM_ENDING)
        tt_presence_patrol(room);
}

static void on_recovery_durable(void *context)
{
    tt_room_carry_on(context);
    tt_room_reconsider(context);
}

static void on_prepared(void *context)
{
    tt_room *room = context;
    const tt_preparation *prepared = &room->preparation;
    tt_room_carry_on(room);
    room->match = prepared->match;
    room->ending = prepared->ending.reason ? prepared->ending : room->ending;
    enter(room, prepared->writer.size > 0 ? TT_ROOM_RETURNING : TT_ROOM_WAITING);
    if (room->match)
        tt_seats_add(room);
    else if (!prepared->ending.reason)
        room->ending = (tt_interruption){0}; /* the server is stopping, and has not looked at it */
    if (room->phase == TT_ROOM_WAITING) {
        tt_room_reconsider(room);
        return;
    }
    TT_LOG_INFO("match_recovered", "match", room->entry.id.text);
    tt_room_post_progress(room);
    room->archive =
        tt_archive_open(room->venue->store, &room->hall->loop, room->entry.id.text, prepared->writer);
    tt_room_sync(room, on_recovery_durable);
}

static void prepare_new(uv_work_t *work)
{
    tt_prepare_new(&((tt_room *)work->data)->preparation);
}

static void on_new_prepared(uv_work_t *work, int status)
{
    on_prepared(work->data);
}

static void prepare_again(void *context)
{
    tt_room *room = context;
    tt_prepare_again(&room->preparation);
    tt_loop_post(&room->hall->loop, on_prepared, room);
}

tt_room *tt_room_create(tt_hall *hall, const tt_match_entry *entry, bool is_new, tt_board *board)
{
    tt_room *room = tt_allocate(1, sizeof *room);
    *room = (tt_room){hall, hall->venue, board, .is_new = is_new, .is_busy = true};
    room->entry = tt_match_entry_copy(entry, &room->arena);
    room->preparation = (tt_preparation){room->venue, &room->entry, &room->arena, .sink = {take_chunk, room}};
    return room;
}

void tt_room_open(void *context)
{
    tt_room *room = context;
    uv_loop_t *loop = &room->hall->loop.uv;
    uv_timer_init(loop, &room->timer);
    uv_idle_init(loop, &room->hurry);
    room->timer.data = room->hurry.data = room->work.data = room;
    TT_APPEND(room->hall->rooms, room);
    if (room->is_new)
        uv_queue_work(loop, &room->work, prepare_new, on_new_prepared);
    else
        tt_loop_post(&room->venue->recovery, prepare_again, room);
}
