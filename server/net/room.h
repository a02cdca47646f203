/* A hosted match: its seats, its clock and its archive. It waits for its players, plays, and closes. */
#ifndef TT_NET_ROOM_H
#define TT_NET_ROOM_H

#include "proto/message/session.h"
#include "server/match/match.h"
#include "server/net/channel.h"
#include "server/net/connection.h"
#include "server/net/pace.h"
#include "server/store/store.h"

/* In hexadecimal digits. A token is its match's id and then a secret. */
enum { TT_MATCH_ID_LENGTH = 16, TT_TOKEN_LENGTH = TT_MATCH_ID_LENGTH + 32 };

typedef struct tt_room tt_room;

/* What the rooms of a server share. */
typedef struct {
    uv_loop_t *loop;
    tt_store *store;
    bool is_lockstep;
    int64_t tick_limit; /* 0 for one game hour */
    TT_LIST(tt_room *) rooms;
} tt_venue;

typedef struct {
    tt_room *room;
    int team, number; /* the number counts within the team */
    ttp_seat *record;
    char token[TT_TOKEN_LENGTH + 1];
    bool has_joined;

    tt_connection *connection;
    tt_channel *channel;
    tt_cursor cursor;
    bool is_behind;
    int command_count;  /* for the coming step */
    int stale_commands; /* of those, sent over an earlier connection, whose ids mean nothing to this one */
    int32_t done_step;  /* in lockstep */
} tt_seat;

struct tt_room {
    tt_venue *venue;
    char id[TT_MATCH_ID_LENGTH + 1];
    enum { TT_ROOM_WAITING, TT_ROOM_PLAYING, TT_ROOM_CLOSING } phase;
    tt_match *match;
    TT_LIST(tt_seat) seats; /* of players; bots need none */
    tt_channel *channels[TT_MAX_TEAMS][TT_ENCODING_COUNT];
    tt_archive archive;

    tt_pace pace;
    uv_timer_t timer;
    uv_idle_t hurry;
    int open_handles;
    int neglected_s;
    tt_arena arena;
};

/* A room with no seat for a player starts at once. A room frees itself once it has closed. */
tt_room *tt_room_open(tt_venue *venue, const tt_match_plan *plan);

/* A seat has been taken, left, or is ready for the next step. */
void tt_room_reconsider(tt_room *room);

void tt_room_close(tt_room *room, tt_interruption interruption);

/* Once a second: closes a room that nobody comes to, or that all have left. */
void tt_room_patrol(tt_room *room);

/* NULL when no open room has that token. */
tt_seat *tt_seat_with_token(const tt_venue *venue, const char *token);

/* Gives the seat to a connection, in place of any that has it. Returns false when the request is bad. */
bool tt_seat_take(tt_seat *seat, tt_connection *connection, const ttp_join *request, tt_error *error);

/* After a step: adds the answers to commands, and sends each client its snapshot. */
void tt_seats_broadcast(tt_room *room);

/* Sends the last snapshot and the result, or else the reason that there is none, and ends the connections. */
void tt_seats_dismiss(tt_room *room, const ttp_result *result, const char *reason);

#endif
