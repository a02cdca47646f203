/* Seeded games with walls, alliances, reinforcements and every kind of weapon, and commands for them. */
#ifndef TT_TESTS_RANDOM_GAME_H
#define TT_TESTS_RANDOM_GAME_H

#include "tests/unit/support.h"

tt_match *start_random_match(tt_random *random);

/* `settings` are more lines of the game file, each after a line end. */
tt_match *start_random_scripted_match(tt_random *random, const char *settings, const char *rules);

/* Now and then, gives a command as a client would: by the handles of a team's view. */
void give_random_command(tt_match *match, tt_random *random);

#endif
