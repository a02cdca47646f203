/* Creating a match. Its tokens go out only once it is on record. */
#include "server/host/front.h"
#include "server/match/plan.h"
#include "server/store/register.h"
#include "server/util/json_wire.h"
#include "server/util/log.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_KEY = 255, MAX_PARAMETER_BYTES = 4096 };

typedef struct {
    int status;
    tt_error reason;
} refusal;

typedef struct {
    tt_front *front;
    tt_patron patron;
    tt_listing *listing; /* without one, it can only repeat an earlier answer, or else is refused */
    json_t *answer;
    refusal refused;
    const char *key;
    tt_fingerprint request;
    tt_match_entries earlier; /* the one with the same key, if any */
    tt_arena arena;
    tt_error error;
} booking;

bool tt_check_name(const char *key, const char *name, tt_error *error)
{
    return !name || (strlen(name) <= TT_MAX_NAME_BYTES && tt_is_printable(name)) ||
           tt_error_set(error, "a %s is at most %d bytes of UTF-8, with no control character", key,
                        TT_MAX_NAME_BYTES);
}

static bool check_parameters(ttp_bytes parameters, tt_error *error)
{
    json_t *value =
        parameters.size > 0 && parameters.size <= MAX_PARAMETER_BYTES ? tt_unpack_json(parameters) : NULL;
    bool is_sound = parameters.size == 0 || json_is_object(value);
    json_decref(value);
    return is_sound ||
           tt_error_set(error, "a seat's \"parameters\" are a JSON object of at most %d bytes as MessagePack",
                        MAX_PARAMETER_BYTES);
}

static bool check_texts(const ttp_create *request, tt_error *error)
{
    const char *key = request->idempotency_key;
    if (key && (!*key || strlen(key) > LONGEST_KEY || !tt_is_printable(key)))
        return tt_error_set(error, "an idempotency key is 1 to %d bytes of UTF-8, with no control character",
                            LONGEST_KEY);
    for (const ttp_seat *seat = request->seats.items; seat != request->seats.items + request->seats.count;
         seat++)
        if (!tt_check_name("name", seat->name, error) || !tt_check_name("player id", seat->player, error) ||
            !check_parameters(seat->parameters, error))
            return false;
    return true;
}

/* A back end trusts what a result says of these, so only it may set them. */
static bool needs_admin(const ttp_create *request)
{
    bool is_vouched_for = request->idempotency_key;
    for (int i = 0; i < request->seats.count; i++)
        is_vouched_for |= request->seats.items[i].player || request->seats.items[i].parameters.size > 0;
    return is_vouched_for;
}

static tt_fingerprint fingerprint_of(ttp_create request)
{
    ttp_buffer packed = {0};
    request.admin_token = NULL;
    ttp_write(&packed, &ttp_create_shape, &request);
    tt_fingerprint fingerprint = tt_fingerprint_of_bytes(ttp_buffer_bytes(&packed));
    ttp_buffer_free(&packed);
    return fingerprint;
}

/* Only hashes are stored, so the tokens of a request that may be repeated follow from the admin token. */
static tt_token token_of(const tt_venue *venue, const tt_match_entry *entry, int seat)
{
    tt_token token = tt_token_for(entry->id);
    char subject[LONGEST_KEY + 64];
    if (entry->idempotency_key) {
        snprintf(subject, sizeof subject, "%s %d %s", entry->id.text, seat, entry->idempotency_key);
        memcpy(token.text + TT_MATCH_ID_LENGTH, tt_sign(venue->admin_token, subject).text,
               TT_TOKEN_LENGTH - TT_MATCH_ID_LENGTH);
    }
    return token;
}

/* Returns the answer that tells them. */
static json_t *issue_tokens(const tt_venue *venue, tt_match_entry *entry)
{
    json_t *seats = json_array();
    for (int i = 0; i < entry->seats.count; i++) {
        const ttp_seat *seat = &entry->seats.items[i];
        if (seat->bot)
            continue;
        tt_token token = token_of(venue, entry, i);
        entry->tokens[i] = tt_fingerprint_of(token.text);
        json_array_append_new(seats, json_pack("{ss si ss* ss}", "team", seat->team, "seat",
                                               tt_seat_number(entry->seats, i), "player", seat->player,
                                               "token", token.text));
    }
    tt_token invitation = token_of(venue, entry, entry->seats.count);
    entry->invitation = tt_fingerprint_of(invitation.text);
    return json_pack("{ss so ss}", "id", entry->id.text, "seats", seats, "invitation", invitation.text);
}

static void record(sqlite3 *database, void *context)
{
    booking *self = context;
    if (self->key && !tt_register_find_key(database, self->key, &self->arena, &self->earlier, &self->error))
        return;
    if (self->listing && self->earlier.count == 0)
        tt_register_add(database, &self->listing->entry, &self->error);
}

static void refuse(tt_front *front, const tt_patron *patron, int status, const char *reason)
{
    if (status != TT_BAD_REQUEST)
        tt_count(&front->venue->metrics.refusals[TT_REFUSED_MATCH], 1);
    tt_patron_refuse(patron, status, "%s", reason);
}

/* A repeated answer comes from the record, since the game may have other seats by now. */
static void answer_otherwise(const booking *self)
{
    tt_match_entry *earlier = self->earlier.items;
    if (self->error.text[0]) {
        TT_LOG_ERROR("writing_failed", "match", self->listing ? self->listing->entry.id.text : NULL, "cause",
                     self->error.text);
        refuse(self->front, &self->patron, TT_UNAVAILABLE, "the server could not store the match");
    } else if (self->earlier.count == 0) {
        refuse(self->front, &self->patron, self->refused.status, self->refused.reason.text);
    } else if (!tt_fingerprints_match(&earlier->request, &self->request)) {
        tt_patron_refuse(&self->patron, TT_CONFLICT, "this idempotency key was used for another request");
    } else {
        self->patron.tell(self->patron.context, TT_OK, issue_tokens(self->front->venue, earlier));
    }
}

static void on_recorded(void *context)
{
    booking *self = context;
    tt_listing *listing = self->listing;
    if (listing && !self->error.text[0] && self->earlier.count == 0) {
        TT_LOG_INFO("match_created", "match", listing->entry.id.text, "game", listing->entry.game,
                    "content_hash", listing->entry.content_hash);
        tt_listing_open(listing, true);
        self->patron.tell(self->patron.context, TT_CREATED, self->answer);
    } else {
        answer_otherwise(self);
        if (listing)
            tt_listing_remove(listing);
        json_decref(self->answer);
    }
    tt_arena_free(&self->arena);
    free(self);
}

static void take_to_store(booking begun, const ttp_create *request)
{
    booking *self = memcpy(tt_allocate(1, sizeof begun), &begun, sizeof begun);
    self->key = tt_arena_string(&self->arena, request->idempotency_key);
    self->request = fingerprint_of(*request);
    if (self->listing)
        self->answer = issue_tokens(self->front->venue, &self->listing->entry);
    tt_front_ask(self->front, record, (tt_letter){on_recorded, self});
}

/* A request that was granted once is granted again, though the server has filled up or the game has changed.
 */
static void refuse_unless_repeated(tt_front *front, const tt_patron *patron, const ttp_create *request,
                                   int status, const char *reason)
{
    booking begun = {front, *patron, .refused.status = status};
    tt_error_set(&begun.refused.reason, "%s", reason);
    if (request->idempotency_key)
        take_to_store(begun, request);
    else
        refuse(front, patron, status, reason);
}

/* The admin's lobbies are counted apart, so that visitors cannot crowd them out. */
static const char *obstacle_to(const tt_front *front, const tt_patron *patron, const tt_match_plan *plan)
{
    int64_t lobbies = 0;
    for (int i = 0; i < front->listings.count; i++)
        lobbies += tt_listing_is_lobby(front->listings.items[i]) &&
                   front->listings.items[i]->entry.is_official == patron->is_admin;
    if (lobbies >= front->venue->settings.limits.lobbies && tt_match_plan_has_players(plan))
        return "too many matches are waiting for their players";
    return tt_front_obstacle(front);
}

static tt_listing *list(tt_front *front, const tt_patron *patron, const ttp_create *request,
                        const tt_match_plan *plan, tt_revision *revision)
{
    const tt_game *game = plan->package->game;
    tt_match_entry entry = {.game = game->name,
                            .content_hash = plan->package->content_hash.text,
                            .level = request->level ? game->levels[plan->setup.level].name : NULL,
                            .seed = (int64_t)request->seed.value,
                            .seats = tt_match_plan_seats(plan),
                            .is_open = request->open,
                            .is_official = patron->is_admin,
                            .idempotency_key = request->idempotency_key,
                            .request = fingerprint_of(*request)};
    tt_random_digits(entry.id.text, TT_MATCH_ID_LENGTH);
    if (!request->seed.is_given) {
        tt_random_bytes(&entry.seed, sizeof entry.seed);
        entry.seed &= TT_MAX_SEED;
    }
    tt_listing *listing = tt_listing_add(front, &entry, revision);
    free(entry.seats.items);
    return listing;
}

/* The listing holds the revision from here on, so a switch meanwhile cannot unseat the plan. */
static void book_game(tt_front *front, const tt_patron *patron, const ttp_create *request)
{
    tt_error error;
    tt_revision *revision = tt_repertoire_find(front->venue->settings.games, request->game, &error);
    const char *obstacle;
    tt_match_plan plan;
    tt_pass pass = {0};
    if (!revision || !tt_match_plan_make(&plan, revision->package, request, &error)) {
        refuse_unless_repeated(front, patron, request, TT_BAD_REQUEST, error.text);
    } else if ((obstacle = obstacle_to(front, patron, &plan))) {
        refuse_unless_repeated(front, patron, request, TT_UNAVAILABLE, obstacle);
    } else if (!patron->is_admin &&
               !tt_gate_admit(front->venue->gate, TT_MATCH_PASS, patron->address, &pass)) {
        refuse(front, patron, TT_TOO_MANY, "your address has too many open matches");
    } else {
        tt_listing *listing = list(front, patron, request, &plan, revision);
        listing->pass = pass;
        take_to_store((booking){front, *patron, .listing = listing}, request);
    }
}

void tt_book(tt_front *front, const tt_patron *patron, const ttp_create *request)
{
    tt_error error;
    if (!patron->is_admin && front->venue->settings.is_closed)
        tt_patron_refuse(patron, TT_UNAUTHORIZED, "on this server, creating a match needs the admin token");
    else if (!patron->is_admin && needs_admin(request))
        tt_patron_refuse(patron, TT_UNAUTHORIZED,
                         "an idempotency key, player ids and parameters need the admin token");
    else if (!check_texts(request, &error))
        tt_patron_refuse(patron, TT_BAD_REQUEST, "%s", error.text);
    else
        book_game(front, patron, request);
}
