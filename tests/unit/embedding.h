/* Games and matches for the tests, through the public header. */
#ifndef TT_TESTS_EMBEDDING_H
#define TT_TESTS_EMBEDDING_H

#include "sim/truetick.h"
#include "tests/unit/support.h"

/* The context is a ttp_files. */
truetick_file read_from_list(void *context, const char *name);

/* The first is the game file. Fails the test if the game has problems. */
truetick_game *load_embedded(ttp_files files);
truetick_match *create_embedded(const truetick_game *game, truetick_setup setup);

#endif
