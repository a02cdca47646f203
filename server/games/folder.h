/* All that a game's folder holds, such as the images of its tilesets, which the loader never opens. */
#ifndef TT_GAMES_FOLDER_H
#define TT_GAMES_FOLDER_H

#include "server/games/package.h"
#include "server/util/text.h"

typedef TT_LIST(ttp_file) tt_file_list;

/* Adds each file that the list lacks, but no link and nothing hidden. Names and contents go to the arena. */
bool tt_add_rest_of_folder(tt_file_list *files, const tt_package *package, tt_arena *arena, tt_error *error);

#endif
