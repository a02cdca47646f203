/* The files of the games that are built into the program. embed.sh writes their definitions. */
#ifndef TT_GAMES_BUNDLED_H
#define TT_GAMES_BUNDLED_H

#include "proto/replay/records.h"

extern const ttp_file tt_bundled_files[];
extern const int tt_bundled_file_count;

#endif
