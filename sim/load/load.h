/* File bytes in, game out. */
#ifndef TT_LOAD_LOAD_H
#define TT_LOAD_LOAD_H

#include "sim/chain/game.h"
#include "sim/load/problems.h"

typedef struct {
    const char *bytes;
    size_t size;
    const char *error; /* NULL when the file was read */
} tt_file;

/* The loader does no I/O: it asks for each file by the name that the game gives it, which is relative to
 * the main file's folder. The bytes must last until the load returns. */
typedef struct {
    tt_file (*read)(void *context, const char *name);
    void *context;
} tt_file_source;

/* NULL when there are problems. */
tt_game *tt_game_load(tt_file_source files, const char *main_file, tt_problems *problems);

/* A map on its own, as a game of one level with no teams and no units. It can be looked at, not played. */
tt_game *tt_game_load_map(tt_file_source files, const char *map, tt_problems *problems);

/* Whether the name ends as a map's does. */
bool tt_is_map_name(const char *name);

void tt_game_free(tt_game *game);

#endif
