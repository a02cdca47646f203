/* Who takes part in a series of games, and where each sits in each game of a seed. A side is a team with its
 * allies, and a contestant is all that the request seats on one side. */
#ifndef TT_SERIES_ROSTER_H
#define TT_SERIES_ROSTER_H

#include "server/outside/outside.h"

/* A contestant or a team: whatever has a win rate. */
typedef struct {
    const char *name;
    bool is_team;
    tt_team_set teams[TT_MAX_TEAMS]; /* by seating */
} tt_party;

enum { TT_MAX_PARTIES = 2 * TT_MAX_TEAMS };

typedef struct {
    ttp_seats seats; /* the request's, in its order, each with the team that it has here */
    tt_outside_plan plan;
    const char *contestants[TT_MAX_TEAMS]; /* by team, or NULL */
} tt_seating;

typedef struct {
    const tt_game *game;
    tt_seating *seatings;
    int seating_count;
    tt_party parties[TT_MAX_PARTIES]; /* contestants first; no two have one name */
    int party_count;
} tt_roster;

/* With `swaps`, contestants move on by one side until all are back. The arena owns the roster. */
bool tt_roster_make(tt_roster *roster, const tt_package *package, const ttp_create *request, bool swaps,
                    tt_arena *arena, tt_error *error);

/* An index, or TT_ALL_LEVELS. */
static inline int tt_roster_level(const tt_roster *roster)
{
    return roster->seatings[0].plan.match.setup.level;
}

/* Adds a name, with '_' for whatever a shell or a file system could take amiss. */
void tt_text_add_plain_name(ttp_buffer *text, const char *name);

#endif
