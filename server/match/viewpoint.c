#include "server/match/viewpoint.h"

#include <stdlib.h>

static void present(tt_viewpoint *viewpoint)
{
    const tt_level *level = &viewpoint->view->sim->level;
    viewpoint->level = viewpoint->package->levels[level->rules - level->game->levels];
    viewpoint->level.level_run = level->run;
    for (int i = 0; i < TT_TABLE_COUNT; i++) {
        const tt_view_table *table = &viewpoint->view->tables[i];
        viewpoint->frame.tables[i] = (ttp_rows){table->cells.items, table->row_count, .width = table->width};
    }
}

tt_viewpoint *tt_viewpoint_create(const tt_package *package, tt_sim *sim, int viewer)
{
    tt_viewpoint *viewpoint = tt_allocate(1, sizeof *viewpoint);
    viewpoint->package = package;
    viewpoint->view = tt_view_create(sim, viewer);
    viewpoint->scene =
        (ttp_scene){.game = &package->briefing,
                    .schema = viewer == TT_REPLAY_VIEWER ? &package->replay_tables : &package->team_tables,
                    .frame = &viewpoint->frame,
                    .level = &viewpoint->level,
                    .team = viewer};
    if (!ttp_scene_bind(&viewpoint->scene))
        abort(); /* a field that scenes need has left the field table */
    present(viewpoint);
    return viewpoint;
}

void tt_viewpoint_update(tt_viewpoint *viewpoint)
{
    tt_view_update(viewpoint->view);
    present(viewpoint);
}

void tt_viewpoint_free(tt_viewpoint *viewpoint)
{
    if (viewpoint)
        tt_view_free(viewpoint->view);
    free(viewpoint);
}
