/* What a match is to be: the game, the seed, the level, and who sits where. */
#ifndef TT_MATCH_PLAN_H
#define TT_MATCH_PLAN_H

#include "proto/message/session.h"
#include "server/bots/bot.h"
#include "server/games/package.h"
#include "server/util/text.h"
#include "sim/stage/batch.h"
#include "sim/stage/sim.h"

/* The largest that every JSON reader holds exactly. */
#define TT_MAX_SEED ((INT64_C(1) << 53) - 1)

enum { TT_MAX_TICKS = 2000000000 };

typedef struct {
    const tt_package *package;
    tt_setup setup;
    const tt_bot_kind *bots[TT_MAX_TEAMS][TT_MAX_SEATS]; /* a team without seats can have one, too */
    const ttp_seat *records[TT_MAX_TEAMS][TT_MAX_SEATS]; /* borrowed; NULL for a usual seat */
    ttp_bytes parameters[TT_MAX_TEAMS][TT_MAX_SEATS];    /* borrowed, until the match is created */
    ttp_fork fork; /* zeroed unless it is one; borrowed, until the match is created and recording */
} tt_match_plan;

/* With each team's usual seats, and no bot. */
tt_match_plan tt_match_plan_usual(const tt_package *package, uint64_t seed, int level);

/* The plan of a recorded match. It has no bots, since their commands are on record. */
bool tt_match_plan_recall(tt_match_plan *plan, const tt_package *package, const ttp_replay_header *header,
                          tt_error *error);

/* Checks a request against its game. The request's `game` is not looked at. */
bool tt_match_plan_make(tt_match_plan *plan, const tt_package *package, const ttp_create *request,
                        tt_error *error);

/* By team and seat. Release the items with free(). */
ttp_seats tt_match_plan_seats(const tt_match_plan *plan);

/* Whether it has just these seats. It would not if the game had changed since they were given out. */
bool tt_match_plan_has_seats(const tt_match_plan *plan, ttp_seats seats, tt_error *error);

/* Whether any seat is not a bot's. */
bool tt_match_plan_has_players(const tt_match_plan *plan);

/* The step after which that seat's bot came, or 0. */
int32_t tt_handover_step(const ttp_fork *fork, const char *team, int seat);

static inline int32_t tt_match_plan_voices(const tt_match_plan *plan, int team)
{
    return tt_voices_of(&plan->package->game->teams[team], plan->setup.seats[team]);
}

/* NULL with an error that tells what there is. It knows only the built-in ones. */
const tt_bot_kind *tt_choose_bot(const char *name, tt_error *error);

/* Whether it is "exec:COMMAND". */
#define TT_OUTSIDE_BOT "exec"
bool tt_is_outside_bot(const char *name);

static inline int64_t tt_ticks_in_an_hour(const tt_game *game)
{
    return INT64_C(3600) * game->tick_rate;
}

#endif
