/* What lua-language-server needs to complete and check a game's scripts. */
#ifndef TT_GAMES_ANNOTATIONS_H
#define TT_GAMES_ANNOTATIONS_H

#include "proto/wire/buffer.h"
#include "sim/chain/game.h"

#define TT_ANNOTATIONS_FILE "truetick.d.lua"

/* editor/api.lua, and then the game's own names, fields and commands. With no game, any name will do. The
 * caller frees the text. */
ttp_buffer tt_annotations(const tt_game *game);

/* A .luarc.json. */
ttp_bytes tt_language_server_settings(void);

#endif
