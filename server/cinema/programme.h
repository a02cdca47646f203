/* The message `replay`: what a viewer is told of the whole, with a chart of each team's army and score. */
#ifndef TT_CINEMA_PROGRAMME_H
#define TT_CINEMA_PROGRAMME_H

#include "server/cinema/reel.h"

#include <jansson.h>

typedef struct tt_programme tt_programme;

/* It borrows the reel, which has been surveyed. */
tt_programme *tt_programme_create(tt_reel *reel);
void tt_programme_free(tt_programme *programme);

/* Does a step's work, and winds the reel for it. */
tt_progress tt_programme_compile(tt_programme *programme);

/* Once that is done. */
json_t *tt_programme_json(const tt_programme *programme);

#endif
