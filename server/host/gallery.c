/* Spectators. They see everything, so where there is fog and a player, they see it late. */
#include "server/host/room.h"
#include "server/util/list.h"

#include <stdlib.h>

enum { MAX_MESSAGE_BYTES = 4096, LEAST_SENDS_PER_S = 4 };

static int32_t delay_of(const tt_room *room)
{
    const tt_game *game = room->match->sim->game;
    bool has_player = false;
    for (int i = 0; i < room->seats.count; i++)
        has_player |= !room->seats.items[i].record->bot;
    int64_t delay = game->fog && has_player ? tt_room_limits(room)->spectator_delay_s * game->tick_rate : 0;
    return delay < TT_MAX_TICKS ? (int32_t)delay : TT_MAX_TICKS;
}

/* Ticks count as well as steps, or a pause would let spectators catch up with the field. */
static tt_horizon horizon_of(const tt_room *room)
{
    const tt_sim *sim = room->match->sim;
    int32_t delay = delay_of(room);
    bool has_secrets = room->phase != TT_ROOM_ENDED && !tt_level_is_decided(&sim->level);
    return (tt_horizon){sim->step - delay + room->steps_after_end, sim->level.run,
                        has_secrets ? sim->level.tick - delay : INT32_MAX};
}

static void tell_countdown(const tt_spectator *spectator)
{
    int32_t rate = spectator->room->match->sim->game->tick_rate;
    tt_horizon horizon = horizon_of(spectator->room);
    int32_t wait = -tt_min(horizon.step, horizon.level_run == 1 ? horizon.tick : 0);
    if (spectator->is_delayed && wait > 0)
        tt_connection_add(spectator->viewer.connection, &ttp_countdown_shape,
                          &(ttp_countdown){(wait + rate - 1) / rate});
}

static void remove_spectator(tt_spectator *spectator)
{
    tt_room *room = spectator->room;
    TT_REMOVE(room->spectators, spectator);
    tt_count(&room->venue->metrics.spectators, -1);
    free(spectator);
}

static void on_gone(void *spectator)
{
    remove_spectator(spectator);
}

static void on_message(void *context, tt_connection *connection, const msgpack_object *message)
{
    tt_spectator *spectator = context;
    ttp_ping numbered = {0};
    if (ttp_message_is(message, &ttp_command_shape) || ttp_message_is(message, &ttp_chat_shape)) {
        tt_connection_read(connection, &(ttp_reader){0}, &ttp_ping_shape, message, &numbered);
        tt_connection_add_refusal(connection, numbered.id, "a spectator can only watch");
    } else if (!tt_viewer_answer_ping(&spectator->viewer, message) &&
               !ttp_message_is(message, &ttp_next_shape)) {
        tt_connection_refuse(connection, "a spectator can send nothing but a \"ping\"");
        remove_spectator(spectator);
    }
}

void tt_gallery_admit(tt_room *room, const tt_guest *guest)
{
    bool is_caster = guest->seat == TT_CASTER;
    if (room->spectators.count >= tt_room_limits(room)->spectators + (is_caster ? TT_MAX_SEATS : 0)) {
        tt_connection_refuse(guest->connection, "this match has all the spectators that it may");
        return;
    }
    int32_t delay = is_caster ? 0 : delay_of(room);
    tt_spectator *spectator = tt_allocate(1, sizeof *spectator);
    *spectator = (tt_spectator){room, tt_viewer_of(guest->connection, guest->encoding), is_caster, delay > 0};
    TT_APPEND(room->spectators, spectator);
    tt_count(&room->venue->metrics.spectators, 1);
    tt_room_welcome(room, &spectator->viewer, NULL, 0, delay);
    if (!spectator->is_delayed)
        tt_viewer_show(&spectator->viewer, &room->picture, true);
    else if (room->playback && room->playback->picture.has_frame)
        tt_viewer_show(&spectator->viewer, &room->playback->feed, true);
    tt_presence_tell(room, guest->connection);
    tell_countdown(spectator);
    tt_connection_hand_over(guest->connection, (tt_listener){on_message, on_gone, spectator,
                                                             .message_limit_bytes = MAX_MESSAGE_BYTES});
}

/* Returns how many there are. */
static int show(tt_room *room, tt_feed *feed, bool to_delayed, bool to_newcomers)
{
    int count = 0;
    for (int i = 0; i < room->spectators.count; i++) {
        tt_spectator *spectator = room->spectators.items[i];
        count += spectator->is_delayed == to_delayed;
        if (spectator->is_delayed == to_delayed && (to_newcomers || spectator->viewer.cursor.level_run > 0))
            tt_viewer_show(&spectator->viewer, feed, false);
    }
    return count;
}

static void on_read(void *context)
{
    tt_room *room = context;
    room->playback->is_reading = false;
    tt_room_end_errand(room);
}

/* Those who have seen nothing yet start where it gets to, and not at its keyframe. */
static void play_back(tt_room *room)
{
    tt_horizon horizon = horizon_of(room);
    if (!room->playback)
        room->playback = tt_playback_create(room->match->plan.package, horizon.step);
    tt_playback *playback = room->playback;
    while (tt_playback_advance(playback, horizon))
        show(room, &playback->feed, true, false);
    if (playback->picture.has_frame)
        show(room, &playback->feed, true, true);
    room->errands += tt_playback_refill(playback, room->archive, (tt_letter){on_read, room});
    if (room->phase == TT_ROOM_ENDED && tt_playback_has_ended(playback))
        tt_gallery_dismiss(room, &(tt_farewell){.result = &room->result}, false);
}

static int32_t steps_shown(const tt_room *room)
{
    return room->match->sim->step + room->steps_after_end;
}

static void count_down(tt_room *room)
{
    bool is_due = steps_shown(room) % room->match->sim->game->tick_rate == 0;
    for (int i = 0; is_due && i < room->spectators.count; i++)
        tell_countdown(room->spectators.items[i]);
}

/* A send costs far more than its bytes, so a large gallery gets several steps in each. */
static int steps_per_send(const tt_room *room)
{
    int64_t rate = room->match->sim->game->tick_rate, sends = tt_room_limits(room)->spectator_sends_per_s;
    int needed = (int)((room->spectators.count * rate + sends - 1) / sends);
    return room->venue->settings.is_lockstep ? 1 : tt_max(tt_min(needed, (int)rate / LEAST_SENDS_PER_S), 1);
}

/* They take turns, so that no step has all the sends. */
static void send_to_some(tt_room *room)
{
    int stride = steps_per_send(room);
    for (int i = steps_shown(room) % stride; i < room->spectators.count; i += stride)
        tt_connection_flush(room->spectators.items[i]->viewer.connection);
}

void tt_gallery_broadcast(tt_room *room)
{
    if (show(room, &room->picture, false, true) < room->spectators.count) {
        count_down(room);
        play_back(room);
    } else if (room->playback && !room->playback->is_reading) {
        tt_playback_free(room->playback);
        room->playback = NULL;
    }
    send_to_some(room);
}

void tt_gallery_tell(tt_room *room, const ttp_shape *shape, const void *message)
{
    for (int i = 0; i < room->spectators.count; i++) {
        tt_connection_add(room->spectators.items[i]->viewer.connection, shape, message);
        tt_connection_flush(room->spectators.items[i]->viewer.connection);
    }
}

void tt_gallery_evict_casters(tt_room *room)
{
    for (int i = room->spectators.count; i-- > 0;) {
        if (room->spectators.items[i]->is_caster) {
            tt_connection_refuse(room->spectators.items[i]->viewer.connection,
                                 "your token has been replaced");
            remove_spectator(room->spectators.items[i]);
        }
    }
}

void tt_gallery_dismiss(tt_room *room, const tt_farewell *farewell, bool keeps_delayed)
{
    for (int i = room->spectators.count; i-- > 0;) {
        tt_spectator *spectator = room->spectators.items[i];
        if (spectator->is_delayed && keeps_delayed)
            continue;
        if (!spectator->is_delayed && farewell->result && farewell->result->levels.count > 0)
            tt_viewer_show(&spectator->viewer, &room->picture, true);
        tt_bid_farewell(spectator->viewer.connection, farewell);
        remove_spectator(spectator);
    }
}
