/* A game's files, made over into the start of a new game. */
#ifndef TT_GAMES_COPY_H
#define TT_GAMES_COPY_H

#include "server/games/package.h"
#include "server/util/text.h"

typedef struct {
    const char *name;
    ttp_files files; /* game.yaml first, and all inside the copy's folder */
} tt_game_copy;

/* The copy takes `name` if it can, and else keeps the original's. It borrows from the arena and from both. */
bool tt_game_copy_make(tt_game_copy *copy, const tt_package *original, const char *name, tt_arena *arena,
                       tt_error *error);

#endif
