/* The front: the one loop that takes visitors, and has a listing for each open match. Its services answer in
 * JSON with an HTTP status, whichever way the visitor came. */
#ifndef TT_HOST_FRONT_H
#define TT_HOST_FRONT_H

#include "server/cinema/cinema.h"
#include "server/host/hall.h"
#include "server/host/reloader.h"
#include "server/net/http.h"

enum {
    TT_OK = 200,
    TT_CREATED = 201,
    TT_ACCEPTED_FOR_LATER = 202,
    TT_BAD_REQUEST = 400,
    TT_UNAUTHORIZED = 401,
    TT_FORBIDDEN = 403,
    TT_UNKNOWN = 404,
    TT_WRONG_METHOD = 405,
    TT_CONFLICT = 409,
    TT_UNPROCESSABLE = 422,
    TT_TOO_MANY = 429,
    TT_UNAVAILABLE = 503,
};

typedef struct tt_front tt_front;

enum { TT_PROMISE_S = 60 };

typedef struct {
    bool has_joined;
    int promised_s; /* for how much longer it is kept for whoever claimed it */
} tt_place_card;

typedef struct {
    tt_front *front;
    tt_match_entry entry;
    tt_revision *revision; /* held for its room; NULL if that has no use for one */
    tt_place_card *cards;  /* by seat */
    tt_arena arena;
    tt_pass pass;  /* its creator's */
    tt_hall *hall; /* NULL until it is on record */
    tt_board board;
} tt_listing;

struct tt_front {
    tt_venue *venue;
    tt_http *http;
    tt_hall *halls;
    tt_cinema *cinema;
    tt_reloader *reloader;
    TT_LIST(tt_listing *) listings; /* oldest first */
    int64_t opened_count;           /* of all that have got a room */
    tt_connection_list connections;
    int errands; /* answers that it waits for from other threads */

    bool is_draining, has_deadline;
    int64_t drained_s; /* since it got the deadline */
};

/* Somebody who waits for an answer. */
typedef struct {
    void (*tell)(void *context, int status, json_t *answer); /* takes over the answer */
    void *context;
    tt_address address;
    bool is_admin;
} tt_patron;

TT_PRINTF(3) void tt_patron_refuse(const tt_patron *patron, int status, const char *format, ...);

/* As the store's calls of these names. The call is made on the front, which does not stop before it. */
void tt_front_ask(tt_front *front, tt_store_work *work, tt_letter when_done);
void tt_front_look_up(tt_front *front, tt_store_work *work, tt_letter when_done);

/* `found` lists the match if it has ended, is empty if not, and is NULL if the database cannot be read. */
typedef void tt_result_callback(void *context, const json_t *found);
void tt_front_find_result(tt_front *front, tt_match_id match, tt_result_callback *then, void *context);

/* Returns a letter for another thread to post to the front, which does not stop before it. The call may be
 * NULL. */
tt_letter tt_front_expect(tt_front *front, tt_letter when_done);

/* It copies the entry, and holds the revision, which may be NULL. */
tt_listing *tt_listing_add(tt_front *front, const tt_match_entry *entry, tt_revision *revision);
void tt_listing_remove(void *listing);

/* Gives it a room in the hall that has most to spare. */
void tt_listing_open(tt_listing *listing, bool is_new);

/* Whether it has a room, and no result yet. */
static inline bool tt_listing_is_open(const tt_listing *listing)
{
    return listing->hall && listing->board.phase < TT_ROOM_ENDED;
}

/* One that is open, or NULL. Only the id's length of the text is looked at. */
tt_listing *tt_listing_find(const tt_front *front, const char *id);

bool tt_listing_is_lobby(const tt_listing *listing);
json_t *tt_listing_json(const tt_listing *listing, bool shows_private);

/* Once a second: frees the seats that were claimed and not taken. */
void tt_front_patrol(tt_front *front);

/* Why no match can be made now, or NULL. */
const char *tt_front_obstacle(const tt_front *front);

/* The same, were there no limit on their number. */
const char *tt_front_hindrance(const tt_front *front);

void tt_book(tt_front *front, const tt_patron *patron, const ttp_create *request);

/* Whether a name or a player's id is fit to keep and to show. */
bool tt_check_name(const char *key, const char *name, tt_error *error);

typedef struct {
    const char *invitation, *team;
    int32_t seat;
    bool caster;
} tt_seat_request;

extern const ttp_shape tt_claim_shape, tt_reissue_shape;

int tt_free_seat_count(const tt_listing *listing);

/* Both give a seat a new token, which ends the old one. */
void tt_claim_seat(tt_listing *listing, const tt_patron *patron, const tt_seat_request *request);
void tt_reissue_token(tt_listing *listing, const tt_patron *patron, const tt_seat_request *request);

typedef struct {
    char text[TT_TOKEN_LENGTH + 1];
} tt_token;

tt_token tt_token_for(tt_match_id match);

/* Talks to a connection that is in no match yet: it may create matches, and join one. */
tt_listener tt_reception_listener(tt_front *front);

/* For one that has joined the stream of a replay, and not of a match. */
bool tt_is_replay_stream(const tt_connection *connection);
void tt_admit_to_replay(tt_front *front, const tt_guest *guest);

/* Fits `on_request` of the HTTP server. */
void tt_answer_request(void *front, tt_request *request);

#endif
