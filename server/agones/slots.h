/* What the counter `matches` should say, with no I/O or clock.
 *
 * An allocation raises the count before the back end creates its match, and nothing ties the two together. So
 * each rise that the server did not make is a reservation, which a match takes, or which lapses. When in
 * doubt it counts too many, since that heals by itself and gives no slot out twice. */
#ifndef TT_AGONES_SLOTS_H
#define TT_AGONES_SLOTS_H

#include "server/agones/sidecar.h"
#include "sim/base/memory.h"

/* Zeroed at first, but for its settings. */
typedef struct {
    int64_t capacity, reservation_ms;

    int64_t known_count, known_opened;
    TT_LIST(int64_t) reservations; /* when each lapses, oldest first */
} tt_slots;

typedef struct {
    int64_t matches; /* that take up a slot now */
    int64_t opened;  /* since the start */
    bool takes_more, is_draining;
} tt_occupancy;

/* The counter must have been read after the occupancy was. Returns what it should be. */
tt_counter tt_slots_review(tt_slots *slots, tt_occupancy occupancy, tt_counter seen, int64_t now_ms);

/* After a request to change the count to this. One that got no answer may have been carried out or not. */
void tt_slots_note_change(tt_slots *slots, int64_t count, bool is_certain);

void tt_slots_free(tt_slots *slots);

#endif
