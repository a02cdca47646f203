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
    tt_patron patron;
    tt_listing *listing;
    const char *obstacle; /* with one, it can only repeat an earlier answer */
    json_t *answer;
    tt_match_id earlier_id;
    tt_fingerprint earlier_request;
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
static tt_token token_of(const tt_listing *listing, int seat)
{
    const tt_match_entry *entry = &listing->entry;
    tt_token token = tt_token_for(entry->id);
    char subject[LONGEST_KEY + 64];
    if (entry->idempotency_key) {
        snprintf(subject, sizeof subject, "%s %d %s", entry->id.text, seat, entry->idempotency_key);
        memcpy(token.text + TT_MATCH_ID_LENGTH, tt_sign(listing->front->venue->admin_token, subject).text,
               TT_TOKEN_LENGTH - TT_MATCH_ID_LENGTH);
    }
    return token;
}

/* Returns the answer that tells them. */
static json_t *issue_tokens(tt_listing *listing)
{
    tt_match_entry *entry = &listing->entry;
    json_t *seats = json_array();
    for (int i = 0; i < entry->seats.count; i++) {
        const ttp_seat *seat = &entry->seats.items[i];
        if (seat->bot)
            continue;
        tt_token token = token_of(listing, i);
        entry->tokens[i] = tt_fingerprint_of(token.text);
        json_array_append_new(seats, json_pack("{ss si ss* ss}", "team", seat->team, "seat",
                                               tt_seat_number(entry->seats, i), "player", seat->player,
                                               "token", token.text));
    }
    tt_token invitation = token_of(listing, entry->seats.count);
    entry->invitation = tt_fingerprint_of(invitation.text);
    return json_pack("{ss so ss}", "id", entry->id.text, "seats", seats, "invitation", invitation.text);
}

static void record(sqlite3 *database, void *context)
{
    booking *self = context;
    const tt_match_entry *entry = &self->listing->entry;
    if (entry->idempotency_key && !tt_register_find_key(database, entry->idempotency_key, &self->earlier_id,
                                                        &self->earlier_request, &self->error))
        return;
    if (!self->earlier_id.text[0] && !self->obstacle)
        tt_register_add(database, entry, &self->error);
}

static void refuse(tt_front *front, const tt_patron *patron, int status, const char *reason)
{
    tt_count(&front->venue->metrics.refusals[TT_REFUSED_MATCH], 1);
    tt_patron_refuse(patron, status, "%s", reason);
}

static void answer_otherwise(const booking *self)
{
    tt_listing *listing = self->listing;
    if (self->error.text[0]) {
        TT_LOG_ERROR("writing_failed", "match", listing->entry.id.text, "cause", self->error.text);
        refuse(listing->front, &self->patron, TT_UNAVAILABLE, "the server could not store the match");
    } else if (!self->earlier_id.text[0]) {
        refuse(listing->front, &self->patron, TT_UNAVAILABLE, self->obstacle);
    } else if (!tt_fingerprints_match(&self->earlier_request, &listing->entry.request)) {
        tt_patron_refuse(&self->patron, TT_CONFLICT, "this idempotency key was used for another request");
    } else {
        listing->entry.id = self->earlier_id;
        json_t *answer = issue_tokens(listing);
        listing->entry.id = (tt_match_id){0};
        self->patron.tell(self->patron.context, TT_OK, answer);
    }
}

static void on_recorded(void *context)
{
    booking *self = context;
    tt_listing *listing = self->listing;
    if (self->error.text[0] || self->earlier_id.text[0] || self->obstacle) {
        answer_otherwise(self);
        tt_listing_remove(listing);
        json_decref(self->answer);
    } else {
        TT_LOG_INFO("match_created", "match", listing->entry.id.text, "game", listing->entry.game);
        tt_listing_open(listing, true);
        self->patron.tell(self->patron.context, TT_CREATED, self->answer);
    }
    free(self);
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
                        const tt_match_plan *plan)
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
    tt_listing *listing = tt_listing_add(front, &entry);
    free(entry.seats.items);
    return listing;
}

static void book_plan(tt_front *front, const tt_patron *patron, const ttp_create *request,
                      const tt_match_plan *plan)
{
    const char *obstacle = obstacle_to(front, patron, plan);
    tt_pass pass = {0};
    if (obstacle && !request->idempotency_key) {
        refuse(front, patron, TT_UNAVAILABLE, obstacle);
    } else if (!patron->is_admin &&
               !tt_gate_admit(front->venue->gate, TT_MATCH_PASS, patron->address, &pass)) {
        refuse(front, patron, TT_TOO_MANY, "your address has too many open matches");
    } else {
        booking *self = tt_allocate(1, sizeof *self);
        *self = (booking){*patron, list(front, patron, request, plan), .obstacle = obstacle};
        self->listing->pass = pass;
        self->answer = issue_tokens(self->listing);
        tt_front_ask(front, record, (tt_letter){on_recorded, self});
    }
}

void tt_book(tt_front *front, const tt_patron *patron, const ttp_create *request)
{
    const tt_package *package;
    tt_match_plan plan;
    tt_error error;
    if (!patron->is_admin && front->venue->settings.is_closed)
        tt_patron_refuse(patron, TT_UNAUTHORIZED, "on this server, creating a match needs the admin token");
    else if (!patron->is_admin && needs_admin(request))
        tt_patron_refuse(patron, TT_UNAUTHORIZED,
                         "an idempotency key, player ids and parameters need the admin token");
    else if (!(package = tt_venue_game(front->venue, request->game, &error)) ||
             !check_texts(request, &error) || !tt_match_plan_make(&plan, package, request, &error))
        tt_patron_refuse(patron, TT_BAD_REQUEST, "%s", error.text);
    else
        book_plan(front, patron, request, &plan);
}
