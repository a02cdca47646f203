/* Loads a game through the caller's functions. */
#include "sim/embed/embed.h"
#include "sim/load/load.h"

#include <stdlib.h>

typedef struct {
    const truetick_loader *loader;
    tt_arena copies;
} reader;

static tt_file read_copy(void *context, const char *name)
{
    reader *self = context;
    truetick_file file = self->loader->read(self->loader->context, name);
    if (file.error)
        return (tt_file){.error = tt_arena_string(&self->copies, file.error)};
    return (tt_file){file.size > 0 ? tt_arena_text(&self->copies, file.bytes, file.size) : "",
                     .size = file.size};
}

static void report(const truetick_loader *loader, const tt_problem *problem)
{
    tt_place place = problem->place;
    loader->report(loader->context,
                   &(truetick_problem){place.file, place.line, place.column, problem->message});
}

truetick_game *truetick_load(const truetick_loader *loader, const char *file)
{
    reader files = {.loader = loader};
    tt_problems problems = {0};
    truetick_game game = {tt_game_load((tt_file_source){read_copy, &files}, tt_or_empty(file), &problems)};
    for (int i = 0; loader->report && i < problems.count; i++)
        report(loader, &problems.items[i]);
    tt_problems_free(&problems);
    tt_arena_free(&files.copies);
    return game.rules ? memcpy(tt_allocate(1, sizeof game), &game, sizeof game) : NULL;
}

void truetick_free_game(truetick_game *game)
{
    if (game)
        tt_game_free(game->rules);
    free(game);
}
