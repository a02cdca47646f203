/* A room's own life: it is made, gets its match from another thread, closes, and is freed. */
#include "server/host/room.h"
#include "server/util/list.h"
#include "server/util/log.h"

#include <stdlib.h>

static void take_chunk(void *context, ttp_chunk *chunk)
{
    tt_room *room = context;
    if (room->archive)
        tt_archive_append(room->archive, chunk);
}

static void on_recovery_durable(void *context)
{
    tt_room_reconsider(context);
}

static void post_revision(tt_room *room)
{
    tt_board *board = room->board;
    snprintf(board->content_hash.text, sizeof board->content_hash.text, "%s", room->entry.content_hash);
    tt_loop_post(&room->venue->front, board->when_prepared.call, board->when_prepared.context);
}

static void on_prepared(void *context)
{
    tt_room *room = context;
    const tt_preparation *prepared = &room->preparation;
    room->is_busy = false;
    post_revision(room);
    room->match = prepared->match;
    room->ending = prepared->ending.reason ? prepared->ending : room->ending;
    tt_room_enter(room, prepared->writer.size > 0 ? TT_ROOM_RETURNING : TT_ROOM_WAITING);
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

tt_room *tt_room_create(tt_hall *hall, const tt_match_entry *entry, const tt_package *offered, bool is_new,
                        tt_board *board)
{
    tt_room *room = tt_allocate(1, sizeof *room);
    *room = (tt_room){hall, hall->venue, board, .is_new = is_new, .is_busy = true};
    room->entry = tt_match_entry_copy(entry, &room->arena);
    room->preparation =
        (tt_preparation){room->venue, &room->entry, &room->arena, offered, .sink = {take_chunk, room}};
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
        tt_loop_post(&room->hall->recovery, prepare_again, room);
}

static void free_room(tt_room *room)
{
    TT_REMOVE(room->hall->rooms, room);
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

static void on_handle_closed(uv_handle_t *handle)
{
    tt_room_end_errand(handle->data);
}

void tt_room_close(tt_room *room, const tt_farewell *farewell)
{
    tt_room_enter(room, TT_ROOM_CLOSED);
    tt_seats_dismiss(room, farewell);
    tt_gallery_dismiss(room, farewell, false);
    for (int i = 0; i < room->in_queue.count; i++)
        tt_bid_farewell(room->in_queue.items[i].connection, farewell);
    room->in_queue.count = 0;
    room->errands += 2;
    uv_close((uv_handle_t *)&room->timer, on_handle_closed);
    uv_close((uv_handle_t *)&room->hurry, on_handle_closed);
}

void tt_room_close_until_restart(tt_room *room)
{
    static const char reason[] = "the server is stopping; the match goes on when it is back";
    tt_room_close(room, &(tt_farewell){.reason = reason, .may_return = true});
}
