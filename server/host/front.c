#include "server/host/front.h"

#include "server/store/results.h"
#include "server/util/json_wire.h"
#include "server/util/list.h"
#include "sim/chain/fields.h"

#include <stdlib.h>
#include <string.h>

#define NO_ROOM "the server has no room for another match"

void tt_patron_refuse(const tt_patron *patron, int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    patron->tell(patron->context, status, tt_error_body(format, arguments));
    va_end(arguments);
}

typedef struct {
    tt_front *front;
    tt_letter when_done;
    tt_store_work *work; /* if it is an errand to the store */
} errand;

static void end_errand(void *context)
{
    errand *self = context;
    self->front->errands--;
    if (self->when_done.call)
        self->when_done.call(self->when_done.context);
    free(self);
}

static tt_letter begin_errand(errand begun)
{
    begun.front->errands++;
    return (tt_letter){end_errand, memcpy(tt_allocate(1, sizeof begun), &begun, sizeof begun)};
}

static void work_in_store(sqlite3 *database, void *context)
{
    const errand *self = context;
    self->work(database, self->when_done.context);
}

void tt_front_ask(tt_front *front, tt_store_work *work, tt_letter when_done)
{
    tt_store_ask(front->venue->store, work_in_store, &front->venue->front,
                 begin_errand((errand){front, when_done, work}));
}

void tt_front_look_up(tt_front *front, tt_store_work *work, tt_letter when_done)
{
    tt_store_look_up(front->venue->store, work_in_store, &front->venue->front,
                     begin_errand((errand){front, when_done, work}));
}

typedef struct {
    tt_match_id match;
    tt_result_callback *then;
    void *context;
    json_t *found;
} inquiry;

static void find_result(sqlite3 *database, void *context)
{
    inquiry *asked = context;
    asked->found =
        tt_results_list(database, &(tt_result_filter){asked->match.text, .limit = 1}, &(tt_error){0});
}

static void on_result_found(void *context)
{
    inquiry *asked = context;
    asked->then(asked->context, asked->found);
    json_decref(asked->found);
    free(asked);
}

void tt_front_find_result(tt_front *front, tt_match_id match, tt_result_callback *then, void *context)
{
    inquiry *asked = tt_allocate(1, sizeof *asked);
    *asked = (inquiry){match, then, .context = context};
    tt_front_look_up(front, find_result, (tt_letter){on_result_found, asked});
}

tt_letter tt_front_expect(tt_front *front, tt_letter when_done)
{
    return begin_errand((errand){front, .when_done = when_done});
}

/* After a restart, a match plays the revision in its replay, and a lobby the one that is offered. */
static void note_revision(void *context)
{
    tt_listing *listing = context;
    const char *played = listing->entry.content_hash = listing->board.content_hash.text;
    if (listing->revision && strcmp(listing->revision->package->content_hash.text, played) != 0) {
        tt_revision_release(listing->revision);
        listing->revision = NULL;
    }
}

tt_listing *tt_listing_add(tt_front *front, const tt_match_entry *entry, tt_revision *revision)
{
    tt_listing *listing = tt_allocate(1, sizeof *listing);
    *listing = (tt_listing){
        front, .revision = tt_revision_hold(revision),
        .board = {.when_prepared = {note_revision, listing}, .when_gone = {tt_listing_remove, listing}}};
    listing->entry = tt_match_entry_copy(entry, &listing->arena);
    listing->cards = tt_arena_allocate(&listing->arena, entry->seats.count, sizeof *listing->cards);
    for (int seat = 0; seat < entry->seats.count; seat++)
        listing->cards[seat].promised_s = listing->entry.were_claimed[seat] ? TT_PROMISE_S : 0;
    TT_APPEND(front->listings, listing);
    return listing;
}

void tt_listing_remove(void *context)
{
    tt_listing *listing = context;
    tt_front *front = listing->front;
    TT_REMOVE(front->listings, listing);
    if (listing->hall)
        listing->hall->match_count--;
    tt_revision_release(listing->revision);
    tt_pass_return(&listing->pass);
    tt_arena_free(&listing->arena);
    free(listing);
}

static bool is_full(const tt_hall *hall)
{
    const tt_server_settings *settings = &hall->venue->settings;
    return !settings->is_lockstep && hall->load_percent >= settings->limits.load_percent;
}

/* Load shows only seconds later, so until a hall is full they go by their number of matches. */
static tt_hall *roomiest_hall(const tt_front *front)
{
    tt_hall *best = front->halls;
    for (tt_hall *hall = best + 1; hall < front->halls + front->venue->settings.loop_count; hall++)
        if (is_full(hall) != is_full(best) ? is_full(best) : hall->match_count < best->match_count)
            best = hall;
    return best;
}

void tt_listing_open(tt_listing *listing, bool is_new)
{
    listing->hall = roomiest_hall(listing->front);
    listing->hall->match_count++;
    listing->front->opened_count++;
    tt_hall_open_room(listing->hall, &listing->entry, listing->revision ? listing->revision->package : NULL,
                      is_new, &listing->board);
}

tt_listing *tt_listing_find(const tt_front *front, const char *id)
{
    for (int i = 0; i < front->listings.count; i++) {
        tt_listing *listing = front->listings.items[i];
        if (strncmp(listing->entry.id.text, id, TT_MATCH_ID_LENGTH) == 0)
            return tt_listing_is_open(listing) ? listing : NULL;
    }
    return NULL;
}

bool tt_listing_is_lobby(const tt_listing *listing)
{
    tt_room_phase phase = listing->board.phase;
    return phase == TT_ROOM_WAITING || (phase == TT_ROOM_PREPARING && !listing->entry.simulation);
}

static const char *stage_of(const tt_listing *listing)
{
    tt_room_phase phase = listing->board.phase;
    if (tt_listing_is_lobby(listing))
        return "waiting";
    if (phase == TT_ROOM_PREPARING || phase == TT_ROOM_RETURNING)
        return "returning";
    /* A match is over only with its result. */
    int stage = listing->board.stage;
    return tt_value_name(NULL, TT_KIND_STAGE, stage == TT_STAGE_OVER ? TT_STAGE_OUTRO : stage);
}

static json_t *seat_json(const ttp_seat *seat, bool shows_private)
{
    json_t *shown = json_pack("{ss ss? ss?}", "team", seat->team, "name", seat->name, "bot", seat->bot);
    if (shows_private)
        json_object_update_new(
            shown, json_pack("{ss? so?}", "player", seat->player, "parameters",
                             seat->parameters.size > 0 ? tt_unpack_json(seat->parameters) : NULL));
    return shown;
}

json_t *tt_listing_json(const tt_listing *listing, bool shows_private)
{
    const tt_match_entry *entry = &listing->entry;
    json_t *seats = json_array();
    for (int i = 0; i < entry->seats.count; i++)
        json_array_append_new(seats, seat_json(&entry->seats.items[i], shows_private));
    return json_pack("{ss ss ss ss si sb si so}", "id", entry->id.text, "game", entry->game, "content_hash",
                     entry->content_hash, "stage", stage_of(listing), "tick", (int)listing->board.tick,
                     "open", entry->is_open, "free_seats", tt_free_seat_count(listing), "seats", seats);
}

void tt_front_patrol(tt_front *front)
{
    for (int i = 0; i < front->listings.count; i++) {
        tt_listing *listing = front->listings.items[i];
        for (int seat = 0; seat < listing->entry.seats.count; seat++)
            listing->cards[seat].promised_s -= listing->cards[seat].promised_s > 0;
    }
}

const char *tt_front_hindrance(const tt_front *front)
{
    const tt_venue *venue = front->venue;
    if (front->is_draining || venue->is_stopping)
        return "the server is about to stop, and takes no new match; ask another, or try again later";
    if (!tt_store_is_healthy(venue->store))
        return "the server's disk is full or too slow";
    return is_full(roomiest_hall(front)) ? NO_ROOM : NULL;
}

const char *tt_front_obstacle(const tt_front *front)
{
    const char *hindrance = tt_front_hindrance(front);
    return hindrance || front->listings.count < front->venue->settings.limits.matches ? hindrance : NO_ROOM;
}
