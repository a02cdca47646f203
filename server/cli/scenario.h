/* Path problems in the format of the Moving AI benchmarks, and games made to walk them. */
#ifndef TT_CLI_SCENARIO_H
#define TT_CLI_SCENARIO_H

#include "server/match/match.h"

typedef struct {
    tt_vec start, goal; /* the centres of their tiles */
    double optimum;     /* in tiles, by steps between neighbouring tiles */
} tt_path_problem;

typedef struct {
    const char *map_path;
    ttp_buffer map;
    TT_LIST(tt_path_problem) problems;
} tt_scenario;

/* Free the scenario either way. */
bool tt_scenario_load(tt_scenario *scenario, const char *map_path, const char *path, ttp_buffer *errors);
void tt_scenario_free(tt_scenario *scenario);

/* A game on the map with `levels` levels, each with one unit of team 0 at each of `starts_each` starts.
 * They are the starts of the problems from `first` on, round and round. */
tt_package *tt_scenario_game(const tt_scenario *scenario, int first, int levels, int starts_each,
                             ttp_buffer *errors);

#endif
