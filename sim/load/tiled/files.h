/* How Tiled's files refer to each other. */
#ifndef TT_LOAD_TILED_FILES_H
#define TT_LOAD_TILED_FILES_H

#include "sim/load/tiled/tree.h"

/* The tree of a file that must be a "map", a "tileset" or a "template". NULL after reporting a problem. */
const tt_element *tt_tiled_parse(tt_tiled_reader *reader, const char *name, tt_file file, const char *kind);

typedef const void *tt_tiled_interpreter(tt_tiled_reader *reader, const tt_element *root);

/* What `interpret` makes of the file whose path is the text of `reference`. NULL when that is broken. */
const void *tt_tiled_follow(tt_tiled_reader *reader, const tt_element *reference, const char *kind,
                            tt_tiled_interpreter *interpret);

#endif
