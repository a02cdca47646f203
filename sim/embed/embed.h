/* What stands behind the handles of truetick.h. */
#ifndef TT_EMBED_EMBED_H
#define TT_EMBED_EMBED_H

#include "sim/chain/entity.h"
#include "sim/stage/batch.h"
#include "sim/stage/sim.h"
#include "sim/truetick.h"

enum { TT_NO_PLACE = -1 };

struct truetick_game {
    tt_game *rules;
};

/* A controller with its names looked up. */
typedef struct {
    truetick_controller calls;
    int place;
    const tt_own_command *command;
} tt_added_controller;

struct truetick_match {
    tt_embedder embedder; /* first, so that it leads here */
    tt_sim *sim;          /* NULL while the first level starts */
    tt_level *level;      /* is there even then */
    tt_arena parameters;
    tt_batch waiting, applied;
    tt_error error;

    TT_LIST(tt_added_controller) controllers;
    int place; /* of the one that is running, or TT_NO_PLACE */
    TT_LIST(truetick_entity) doers;
    TT_LIST(tt_id) ordered;

    tt_arena texts; /* of this step */
    const char *printed, *traceback;
};

/* Each of these leaves the cause in `match->error` when it fails. */

tt_team *tt_embed_team(truetick_match *match, const char *name);
bool tt_embed_entity(truetick_match *match, truetick_entity handle, tt_entity *entity);
bool tt_embed_is_entity(truetick_match *match, const char *name, truetick_value value);
bool tt_embed_add_controller(truetick_match *match, const tt_game *game, const truetick_controller *calls);

/* The map that a JSON object stands for, or NULL. */
const tt_parameter *tt_embed_parameters(truetick_match *match, const char *json);

bool tt_embed_may_act(truetick_match *match);
bool tt_embed_may_act_on(truetick_match *match, truetick_entity handle, tt_entity *entity);
bool tt_embed_may_end_entities(truetick_match *match);

/* 0 for one that does not exist. */
truetick_entity tt_embed_handle(tt_entity entity);

/* TT_NO_ID for a handle from another level run. */
tt_id tt_embed_id(const tt_level *level, truetick_entity handle);

/* An entity is held as a link. */
truetick_value tt_embed_value(tt_level *level, const tt_variable *variable, int32_t held);

tt_given tt_embed_given(truetick_value value);

/* A name that is NULL is refused like any other that is unknown. */
static inline const char *tt_or_empty(const char *name)
{
    return name ? name : "";
}

static inline int tt_embed_choose(truetick_match *match, tt_names names, const char *what, const char *name)
{
    return tt_choose(names, what, tt_or_empty(name), &match->error);
}

static inline tt_vec tt_embed_vec(truetick_point point)
{
    return (tt_vec){point.x, point.y};
}

#endif
