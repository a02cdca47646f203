/* What a seat asks of its team. Commands are the only input to a match. */
#ifndef TT_CHAIN_COMMAND_H
#define TT_CHAIN_COMMAND_H

#include "sim/chain/fields.h"
#include "sim/chain/id.h"
#include "sim/chain/level_rules.h"

typedef enum {
    TT_DO_MOVE,
    TT_DO_ATTACK_MOVE,
    TT_DO_ATTACK,
    TT_DO_PATROL,
    TT_DO_HOLD,
    TT_DO_FOLLOW,
    TT_DO_STOP,
    TT_DO_HEAL,
    TT_DO_GATHER,
    TT_DO_RETURN,
    TT_DO_BUILD,
    TT_DO_ASSIST,
    TT_DO_TRAIN,
    TT_DO_CANCEL,
    TT_DO_RALLY,
    TT_DO_STEER,
    TT_DO_FIRE,
    TT_DO_READY,
    TT_DO_PAUSE,
    TT_DO_RESUME,
    TT_DO_SURRENDER,
    TT_DO_FORFEIT,
    TT_DO_OWN, /* one that the game declares */
} tt_verb;

/* A verb's name, and the parts of a command that it needs. */
typedef struct {
    const char *name;
    bool takes_units, takes_point, takes_target, takes_type, takes_direction;
    tt_order order; /* that it gives to its units */
} tt_verb_rules;

const tt_verb_rules *tt_verb_rules_of(tt_verb verb);
tt_names tt_verb_names(void);

typedef enum {
    TT_ACCEPTED,
    /* A script has run for these three, and may have changed something. */
    TT_DECLINED,
    TT_CUT_SHORT,
    TT_FAULTED,
    TT_REFUSED_NO_SUCH_UNIT, /* one answer for missing, foreign and hidden units, so that it tells nothing */
    TT_REFUSED_OUTSIDE_MAP,
    TT_REFUSED_FRIENDLY_TARGET,
    TT_REFUSED_UNABLE,
    TT_REFUSED_QUEUE_IS_FULL,
    TT_REFUSED_TOO_DEAR,
    TT_REFUSED_NO_SUPPLY,
    TT_REFUSED_NO_PREREQUISITE,
    TT_REFUSED_NO_ROOM,
    TT_REFUSED_TOO_MANY_JOBS,
    TT_REFUSED_NOTHING_TO_STEER,
    TT_REFUSED_NO_SEAT,
    TT_REFUSED_PAUSED,
    TT_REFUSED_NO_PAUSE_LEFT,
    TT_REFUSED_NOT_YOUR_PAUSE,
    TT_REFUSED_WRONG_STAGE,
    TT_REFUSED_TEAM_IS_OUT,
    TT_REFUSED_LEVEL_IS_OVER,
    TT_REFUSED_NOT_READY,
    TT_REFUSED_NOT_HERE,
    TT_REFUSED_TOO_MUCH_WORK,
    TT_REFUSED_TOO_MANY_TIMERS,
} tt_verdict;

const char *tt_verdict_text(tt_verdict verdict);

/* The part that counts follows from its type. */
typedef struct {
    bool is_given;
    int32_t number; /* as a field would hold it */
    tt_vec vec;
    tt_id id;
} tt_argument;

/* Of an order from the game's own rules. */
enum { TT_NO_SEAT = -1 };

typedef struct {
    int32_t team, seat;
    tt_verb verb;
    bool is_queued; /* behind the orders that its units have, and not in their place */
    bool all_units;
    tt_id *units; /* the caller's; the step puts true ids in place of names */
    int unit_count;
    tt_vec to, direction;
    int32_t type;
    tt_id target;    /* TT_NO_ID unless the verb takes one */
    tt_reason cause; /* of a forfeit: the reason to give in place of the usual one */
    const tt_own_command *own;
    tt_argument *arguments; /* the caller's: one for each that `own` declares */

    /* Set by the step. */
    tt_verdict verdict;
    const char *refusal; /* a script's own words, or NULL. They last until the next step. */
} tt_command;

static inline tt_verb_rules tt_rules_of(const tt_command *command)
{
    const tt_own_command *own = command->own;
    return own ? (tt_verb_rules){own->name, .takes_units = own->units.count > 0}
               : *tt_verb_rules_of(command->verb);
}

/* Whether it is part of the match's record. */
static inline bool tt_was_heard(const tt_command *command)
{
    return command->verdict <= TT_FAULTED;
}

/* NULL when it was accepted. */
static inline const char *tt_refusal_of(const tt_command *command)
{
    return command->refusal || command->verdict == TT_ACCEPTED ? command->refusal
                                                               : tt_verdict_text(command->verdict);
}

#endif
