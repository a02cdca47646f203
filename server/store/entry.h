/* All that is kept of a match from its creation on. With its replay, it is enough to take the match up again.
 */
#ifndef TT_STORE_ENTRY_H
#define TT_STORE_ENTRY_H

#include "proto/message/session.h"
#include "server/util/secret.h"

/* In hexadecimal digits. A token is its match's id and then a secret. */
enum { TT_MATCH_ID_LENGTH = 16, TT_TOKEN_LENGTH = TT_MATCH_ID_LENGTH + 32 };

typedef struct {
    char text[TT_MATCH_ID_LENGTH + 1];
} tt_match_id;

typedef struct {
    tt_match_id id;
    const char *game, *content_hash;
    const char *level; /* NULL when the game's levels are played in sequence */
    int64_t seed;
    ttp_seats seats;        /* by team */
    tt_fingerprint *tokens; /* for each seat; a bot's is empty */
    bool *were_claimed;     /* for each seat: whether it got a new token before the last restart */
    tt_fingerprint invitation, caster;
    bool is_open;       /* anybody may take a free seat */
    bool is_official;   /* the admin made it */
    int32_t simulation; /* the version that started it, or 0 */

    const char *idempotency_key; /* may be NULL */
    tt_fingerprint request;
} tt_match_entry;

/* The arena owns all that the copy points to. */
tt_match_entry tt_match_entry_copy(const tt_match_entry *entry, tt_arena *arena);

/* Which seat of its team one is, from 0. */
int32_t tt_seat_number(ttp_seats seats, int index);

#endif
