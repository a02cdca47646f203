/* A command as its sender puts it, by names, and all the checks on it that need only the game. */
#ifndef TT_STAGE_DRAFT_H
#define TT_STAGE_DRAFT_H

#include "sim/chain/command.h"
#include "sim/load/problems.h"

/* All but its sender, its entities and its arguments. */
typedef struct {
    const char *verb;
    const char *type, *cause; /* or NULL */
    bool is_queued, all_units;
    int unit_count;
    bool has_point, has_target, has_direction;
    tt_vec to, direction;
} tt_wording;

typedef enum { TT_GIVEN_NUMBER, TT_GIVEN_FLAG, TT_GIVEN_NAME, TT_GIVEN_POINT, TT_GIVEN_OTHER } tt_given_kind;

/* What is offered for an argument or a field. */
typedef struct {
    tt_given_kind kind;
    int32_t number; /* or a flag */
    const char *name;
    tt_vec point;
} tt_given;

/* Senders name entities in ways of their own, so those are left for the caller to fill in. */
typedef struct {
    tt_command command;
    tt_argument arguments[TT_MAX_ARGUMENTS];
} tt_draft;

/* NULL unless the game declares it. */
const tt_own_command *tt_find_own_command(const tt_game *game, const char *name);

/* Checks that the verb is known and has the parts that it needs, and takes those over. */
bool tt_draft_begin(tt_draft *draft, const tt_game *game, const tt_wording *wording, tt_error *error);

/* For one of the game's own commands. Without a value it only checks the name. Returns the argument's index,
 * or TT_NOT_FOUND. */
int tt_draft_argument(tt_draft *draft, const char *name, const tt_given *value, tt_error *error);

/* Whether it has every argument that it needs. */
bool tt_draft_is_complete(const tt_draft *draft, tt_error *error);

/* Checks a value against a variable's type and bounds. Any value passes for an entity. */
bool tt_admit_value(const tt_variable *variable, const tt_given *value, tt_argument *into, tt_error *error);

static inline int tt_choose_team(const tt_game *game, const char *name, tt_error *error)
{
    return tt_choose(TT_NAMES(game->teams, game->team_count), "team", name, error);
}

#endif
