/* Tokens that are given out after a match was made. */
#include "server/host/front.h"
#include "server/store/register.h"
#include "server/util/log.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)TT_CASTER == (int)TT_CASTER_SEAT, "rooms and the register number the caster alike");

static const ttp_member claim_members[] = {
    TTP_OPTIONAL(tt_seat_request, invitation, ttp_text_shape),
    TTP_OPTIONAL(tt_seat_request, team, ttp_text_shape),
};
const ttp_shape tt_claim_shape = TTP_MAP_SHAPE(tt_seat_request, claim_members);

static const ttp_member reissue_members[] = {
    TTP_OPTIONAL(tt_seat_request, team, ttp_text_shape),
    TTP_OPTIONAL(tt_seat_request, seat, ttp_int32_shape),
    TTP_OPTIONAL(tt_seat_request, caster, ttp_bool_shape),
};
const ttp_shape tt_reissue_shape = TTP_MAP_SHAPE(tt_seat_request, reissue_members);

tt_token tt_token_for(tt_match_id match)
{
    tt_token token;
    memcpy(token.text, match.text, TT_MATCH_ID_LENGTH);
    tt_random_digits(token.text + TT_MATCH_ID_LENGTH, TT_TOKEN_LENGTH - TT_MATCH_ID_LENGTH);
    return token;
}

typedef struct {
    tt_patron patron;
    tt_match_id match;
    int seat;
    tt_fingerprint token;
    json_t *answer;
    tt_error error;
} issue;

static void record(sqlite3 *database, void *context)
{
    issue *self = context;
    tt_register_set_token(database, self->match.text, self->seat, &self->token, &self->error);
}

static void on_recorded(void *context)
{
    issue *self = context;
    if (self->error.text[0]) {
        TT_LOG_ERROR("writing_failed", "match", self->match.text, "cause", self->error.text);
        tt_patron_refuse(&self->patron, TT_UNAVAILABLE, "the server could not store the token");
        json_decref(self->answer);
    } else {
        self->patron.tell(self->patron.context, TT_OK, self->answer);
    }
    free(self);
}

/* The old token ends at once, and the new one goes out when it is on record. */
static void issue_token(tt_listing *listing, const tt_patron *patron, int seat)
{
    tt_match_entry *entry = &listing->entry;
    tt_token token = tt_token_for(entry->id);
    issue *self = tt_allocate(1, sizeof *self);
    *self = (issue){*patron, entry->id, seat, tt_fingerprint_of(token.text),
                    .answer = json_pack("{ss}", "token", token.text)};
    if (seat != TT_CASTER)
        json_object_update_new(self->answer, json_pack("{ss si}", "team", entry->seats.items[seat].team,
                                                       "seat", tt_seat_number(entry->seats, seat)));
    *(seat == TT_CASTER ? &entry->caster : &entry->tokens[seat]) = self->token;
    tt_hall_evict(listing->hall, entry->id, seat);
    tt_front_ask(listing->front, record, (tt_letter){on_recorded, self});
}

static bool is_first_player(ttp_seats seats, int seat)
{
    while (seat-- > 0)
        if (!seats.items[seat].bot)
            return false;
    return true;
}

/* The first is its creator's, and one with a name or a player's id is spoken for. */
static bool is_free(const tt_listing *listing, int seat)
{
    const tt_match_entry *entry = &listing->entry;
    const ttp_seat *record = &entry->seats.items[seat];
    const tt_place_card *card = &listing->cards[seat];
    return tt_listing_is_lobby(listing) && !record->bot && !record->name && !record->player &&
           !card->has_joined && card->promised_s == 0 &&
           (entry->is_official || !is_first_player(entry->seats, seat));
}

int tt_free_seat_count(const tt_listing *listing)
{
    int count = 0;
    for (int seat = 0; seat < listing->entry.seats.count; seat++)
        count += is_free(listing, seat);
    return count;
}

void tt_claim_seat(tt_listing *listing, const tt_patron *patron, const tt_seat_request *request)
{
    const tt_match_entry *entry = &listing->entry;
    tt_fingerprint invitation =
        request->invitation ? tt_fingerprint_of(request->invitation) : (tt_fingerprint){0};
    if (!entry->is_open && !patron->is_admin && !tt_fingerprints_match(&entry->invitation, &invitation)) {
        tt_patron_refuse(patron, TT_FORBIDDEN, "this match is not open, so a seat needs its invitation");
        return;
    }
    for (int seat = 0; seat < entry->seats.count; seat++) {
        if (is_free(listing, seat) &&
            (!request->team || tt_name_is(request->team, entry->seats.items[seat].team))) {
            listing->cards[seat].promised_s = TT_PROMISE_S;
            issue_token(listing, patron, seat);
            return;
        }
    }
    tt_patron_refuse(patron, TT_CONFLICT, "this match has no free seat%s",
                     request->team ? " on that team" : "");
}

void tt_reissue_token(tt_listing *listing, const tt_patron *patron, const tt_seat_request *request)
{
    ttp_seats seats = listing->entry.seats;
    if (request->caster && !request->team) {
        issue_token(listing, patron, TT_CASTER);
        return;
    }
    for (int seat = 0; request->team && !request->caster && seat < seats.count; seat++) {
        if (!seats.items[seat].bot && tt_name_is(request->team, seats.items[seat].team) &&
            tt_seat_number(seats, seat) == request->seat) {
            issue_token(listing, patron, seat);
            return;
        }
    }
    tt_patron_refuse(
        patron, TT_BAD_REQUEST,
        "give the \"team\" and \"seat\" of one of this match's players, or else \"caster\": true");
}
