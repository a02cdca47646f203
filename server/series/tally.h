/* The counts of a series: a table for each level, and one for the whole. It does not grow as games come. */
#ifndef TT_SERIES_TALLY_H
#define TT_SERIES_TALLY_H

#include "server/series/rate.h"
#include "server/series/roster.h"

/* One entry in one table: a level run, or a whole campaign. */
typedef struct {
    int16_t table;
    uint8_t seating, outcome, reason;
    tt_team_set winners;
    int32_t ticks;
    uint32_t likeness; /* of its result, without the hash, which differs with the seed whatever happens */
} tt_round;

typedef TT_LIST(tt_round) tt_rounds;

static inline int tt_whole_table(const tt_game *game)
{
    return game->level_count;
}

static inline bool tt_round_is_decided(const tt_round *round)
{
    return round->outcome == TT_WIN || round->outcome == TT_LOSS;
}

static inline bool tt_round_is_won_by(const tt_round *round, const tt_party *party)
{
    return tt_round_is_decided(round) && (round->winners & party->teams[round->seating]);
}

/* Adds those of a match that has run out. */
void tt_rounds_add(tt_rounds *rounds, const tt_match *match, int seating);

typedef struct {
    int64_t played, ticks;
    int64_t outcomes[TT_ABORTED + 1];
    int64_t *reasons;
    tt_rate rates[TT_MAX_PARTIES];

    int64_t seeds;
    uint64_t first_likeness;
    bool do_seeds_differ;
    struct {
        int32_t played, decided, wins[TT_MAX_PARTIES];
        uint64_t likeness;
    } this_seed;
} tt_standings;

typedef struct {
    const tt_roster *roster;
    tt_standings *tables;
    int reason_count;
} tt_tally;

/* The arena owns it. */
tt_tally tt_tally_begin(const tt_roster *roster, tt_arena *arena);
void tt_tally_add(tt_tally *tally, const tt_round *round);
void tt_tally_end_seed(tt_tally *tally);

static inline int64_t tt_standings_decided(const tt_standings *table)
{
    return table->outcomes[TT_WIN] + table->outcomes[TT_LOSS];
}

/* Then more seeds have told nothing that one would not. */
static inline bool tt_seeds_are_alike(const tt_standings *table)
{
    return table->seeds > 1 && !table->do_seeds_differ;
}

#endif
