/* A game as the server uses it: the loaded rules, the files that they came from, and what clients and
 * replays are told about it. It is immutable, and all matches of the game share it. */
#ifndef TT_GAMES_PACKAGE_H
#define TT_GAMES_PACKAGE_H

#include "proto/replay/records.h"
#include "sim/chain/game.h"

enum { TT_MAX_GAME_BYTES = 96 << 20 };

typedef struct {
    tt_game *game;
    ttp_files files;
    const char *path;   /* of the game file; NULL unless it was read from the disk */
    const char *beside; /* the folder from which its files are named */
    const char *folder; /* the same, but NULL unless it has one of its own */
    bool is_bundled;    /* the folder is then among the bundled files */
    ttp_hash_text content_hash;
    ttp_briefing briefing;
    ttp_schema team_tables, replay_tables;
    ttp_level *levels;
    tt_arena arena;
} tt_package;

/* Opens a game file, a folder with a game.yaml, or a bundled game, in that order.
 * On failure it returns NULL, and adds a line of text to `errors` for each problem. */
tt_package *tt_package_open(const char *game, ttp_buffer *errors);

/* Hears the path of each file just before it is read from the disk, whether or not it is there. */
typedef struct {
    void (*hear)(void *context, const char *path);
    void *context;
} tt_file_witness;

/* The same for a game file alone. The witness may be zeroed. */
tt_package *tt_package_open_file(const char *path, tt_file_witness witness, ttp_buffer *errors);

/* Opens a game from these files alone, of which the first is the game file. */
tt_package *tt_package_from_files(ttp_files files, ttp_buffer *errors);

/* Opens a map on its own, to be looked at. The package has only its `game` and its `files`. */
tt_package *tt_package_open_map(const char *path, ttp_buffer *errors);

void tt_package_free(tt_package *package);

/* NULL when there is none of that name. */
const ttp_file *tt_find_file(ttp_files files, const char *name);

/* The bundled games that are meant for play. */
ttp_texts tt_bundled_games(tt_arena *arena);

/* Fills in the briefing, the tables and the levels from the game. */
void tt_package_describe(tt_package *package);

#endif
