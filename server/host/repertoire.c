#include "server/host/repertoire.h"

#include "server/host/validation.h"
#include "server/match/plan.h"

#include <stdlib.h>

tt_revision *tt_revision_hold(tt_revision *revision)
{
    if (revision)
        revision->holders++;
    return revision;
}

void tt_revision_release(tt_revision *revision)
{
    if (!revision || --revision->holders > 0)
        return;
    revision->repertoire->revision_count--;
    tt_package_free(revision->package);
    free(revision);
}

void tt_repertoire_switch(tt_repertoire *repertoire, int title, tt_package *package)
{
    tt_revision **current = &repertoire->titles.items[title].current;
    tt_revision_release(*current);
    *current = tt_allocate(1, sizeof **current);
    **current = (tt_revision){repertoire, package, .holders = 1};
    repertoire->revision_count++;
}

bool tt_repertoire_add(tt_repertoire *repertoire, const char *game, ttp_buffer *problems)
{
    tt_package *package = tt_package_open(game, problems);
    if (!package)
        return false;
    int title = repertoire->titles.count;
    TT_APPEND(repertoire->titles, (tt_title){.name = tt_arena_string(&repertoire->arena, package->game->name),
                                             .source = tt_arena_string(
                                                 &repertoire->arena, package->path ? package->path : game)});
    tt_repertoire_switch(repertoire, title, package);
    return tt_validate_package(package, repertoire, title, problems);
}

void tt_repertoire_free(tt_repertoire *repertoire)
{
    for (int i = 0; i < repertoire->titles.count; i++)
        tt_revision_release(repertoire->titles.items[i].current);
    free(repertoire->titles.items);
    tt_arena_free(&repertoire->arena);
}

tt_revision *tt_repertoire_find(const tt_repertoire *repertoire, const char *name, tt_error *error)
{
    int title = tt_choose(TT_NAMES(repertoire->titles.items, repertoire->titles.count), "game", name, error);
    return title == TT_NOT_FOUND ? NULL : repertoire->titles.items[title].current;
}
