/* What one team may see, as plain tables of numbers. Nothing in a view depends on hidden state. */
#ifndef TT_VIEW_VIEW_H
#define TT_VIEW_VIEW_H

#include "sim/stage/sim.h"
#include "sim/view/tracker.h"

enum { TT_REPLAY_VIEWER = -1 };

/* A row is a handle and then the fields that the viewer may know, in the layout's order. Rows are sorted
 * by handle. Events have handle 0. */
typedef struct {
    TT_LIST(int32_t) cells;
    int row_count;
    int width;
    uint8_t fields[TT_MAX_FIELDS]; /* those of its layout that it shows */
} tt_view_table;

typedef struct {
    tt_sim *sim;
    tt_eyes eyes;
    int32_t level_run;
    tt_view_table tables[TT_TABLE_COUNT];
    tt_tracker entities, projectiles;
    TT_LIST(int32_t) events; /* the slots of those in sight, in order */
    tt_ranking scratch;
} tt_view;

/* The viewer is a team's index or TT_REPLAY_VIEWER. A view starts with its simulation, at step 0, and is
 * updated after every step, so its handles never depend on who is looking. */
tt_view *tt_view_create(tt_sim *sim, int viewer);
void tt_view_update(tt_view *view);
void tt_view_free(tt_view *view);

/* TT_NO_ID unless the entity is in sight. */
tt_id tt_view_resolve(const tt_view *view, int32_t handle);

static inline bool tt_field_is_shown(const tt_game *game, const tt_field *field, bool is_replay)
{
    return field->audience <= (is_replay ? TT_FOR_REPLAY : TT_FOR_ALLIES) &&
           (field->trait & ~game->traits) == 0;
}

/* The handle that a view has for an entity, or 0 while that is out of sight. */
static inline int32_t tt_view_handle_of(const tt_view *view, int32_t link)
{
    const int32_t *seen_by = view->sim->level.entities.columns[TT_SEEN_BY];
    return link && tt_eyes_see(view->eyes, seen_by[link - 1]) ? view->entities.handle_of.items[link - 1] : 0;
}

/* Fills the tables that tell of the match, its teams and its seats. The entities must be up to date. */
void tt_view_show_affairs(tt_view *view);

#endif
