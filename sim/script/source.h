/* Lua source in, bytecode out. */
#ifndef TT_SCRIPT_SOURCE_H
#define TT_SCRIPT_SOURCE_H

#include "sim/chain/game.h"
#include "sim/load/problems.h"

/* Hears of each `require "name"`. */
typedef struct {
    void (*hear)(void *context, const char *name, tt_place place);
    void *context;
} tt_require_listener;

/* The code goes to the arena. There is none after a problem. */
tt_module tt_compile(const char *file, const char *source, size_t size, tt_require_listener listener,
                     tt_arena *arena, tt_problems *problems);

tt_module tt_compile_prelude(tt_arena *arena, tt_problems *problems);

/* The file that `require` means by a name. It is empty when that is no name of a file within the game. */
typedef struct {
    char text[256];
} tt_module_file;

tt_module_file tt_module_file_of(const char *name);

#endif
