/* Real matches for the fuzz targets. */
#ifndef TT_FUZZ_PLAY_H
#define TT_FUZZ_PLAY_H

#include "server/match/match.h"

/* NULL for a game with problems, and for one that is within the limits but too large to play quickly. */
tt_package *fuzz_load(ttp_files files);

/* A replay in memory. */
typedef struct {
    ttp_replay_writer writer;
    ttp_buffer file;
} fuzz_tape;

void fuzz_tape_add(void *tape, ttp_chunk *chunk);
void fuzz_tape_free(fuzz_tape *tape);

/* A match in which every team has its view, and which is recorded on an empty tape. */
tt_match *fuzz_match_begin(const tt_match_plan *plan, fuzz_tape *tape);

/* Plays it a second time, from its replay, and asserts the same hashes, pictures and result. Frees both. */
void fuzz_match_end(tt_match *match, fuzz_tape *tape);

/* Plays a level with random commands, and checks what a team is shown. */
void fuzz_play(const tt_package *package, uint64_t seed, int steps);

#endif
