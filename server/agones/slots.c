#include "server/agones/slots.h"

#include <stdlib.h>

static int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static void reserve(tt_slots *slots, int64_t count, int64_t now_ms)
{
    for (; count > 0 && slots->reservations.count < slots->capacity; count--)
        TT_APPEND(slots->reservations, now_ms + slots->reservation_ms);
}

/* If a match took the oldest, one that is never used would be handed on for as long as others come. */
static void take_newest(tt_slots *slots, int64_t count)
{
    slots->reservations.count -= (int)lesser(count, slots->reservations.count);
}

static void drop_lapsed(tt_slots *slots, int64_t now_ms)
{
    int kept = 0;
    for (int i = 0; i < slots->reservations.count; i++)
        if (slots->reservations.items[i] > now_ms)
            slots->reservations.items[kept++] = slots->reservations.items[i];
    slots->reservations.count = kept;
}

tt_counter tt_slots_review(tt_slots *slots, tt_occupancy occupancy, tt_counter seen, int64_t now_ms)
{
    reserve(slots, seen.count - slots->known_count, now_ms);
    take_newest(slots, occupancy.opened - slots->known_opened);
    drop_lapsed(slots, occupancy.is_draining ? INT64_MAX : now_ms); /* a drain would refuse their matches */
    slots->known_count = seen.count;
    slots->known_opened = occupancy.opened;
    int64_t count = lesser(occupancy.matches + slots->reservations.count, slots->capacity);
    return (tt_counter){count, occupancy.takes_more ? slots->capacity : count};
}

void tt_slots_note_change(tt_slots *slots, int64_t count, bool is_certain)
{
    slots->known_count = is_certain ? count : lesser(slots->known_count, count);
}

void tt_slots_free(tt_slots *slots)
{
    free(slots->reservations.items);
}
