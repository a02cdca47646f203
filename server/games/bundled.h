/* The files that are built into the program: its games and its page. embed.sh writes their definitions. */
#ifndef TT_GAMES_BUNDLED_H
#define TT_GAMES_BUNDLED_H

#include "proto/replay/records.h"

extern const ttp_file tt_bundled_files[], tt_page_files[];
extern const int tt_bundled_file_count, tt_page_file_count;

#endif
