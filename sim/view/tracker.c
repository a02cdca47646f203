#include "sim/view/tracker.h"

#include <stdlib.h>

void tt_tracker_forget(tt_tracker *tracker)
{
    tracker->known.count = tracker->handle_of.count = tracker->shown.count = 0;
}

void tt_tracker_free(tt_tracker *tracker)
{
    free(tracker->known.items);
    free(tracker->handle_of.items);
    free(tracker->shown.items);
}

static void follow_slots(tt_tracker *tracker, const tt_table *table)
{
    int32_t *known = tracker->known.items, *handles = tracker->shown.items;
    int kept = 0;
#pragma GCC unroll 4
    for (int i = 0, count = tracker->known.count; i < count; i++) {
        handles[kept] = tracker->handle_of.items[known[i]];
        known[kept] = table->moved_to[known[i]];
        kept += known[kept] != TT_NO_SLOT;
    }
    tracker->known.count = kept;
    tracker->handle_of.count = table->count;
    tt_fill(tracker->handle_of.items, table->count, 0);
#pragma GCC unroll 4
    for (int i = 0; i < kept; i++)
        tracker->handle_of.items[known[i]] = handles[i];
}

/* Allies keep the order of their ids. Strangers go by place, since their birth order is a secret. */
static uint64_t order_of_sight(const tt_table *table, int32_t slot, int sort_field, tt_eyes eyes)
{
    int32_t team = table->columns[TT_TEAM][slot];
    uint64_t key = (uint64_t)team << 56 | (uint64_t)table->columns[sort_field][slot] << 44;
    tt_vec at = tt_table_vec(table, TT_X, slot);
    return eyes.allies & tt_team_bit(team) ? key : key | (uint64_t)at.y << 22 | (uint64_t)at.x;
}

static void meet_newcomers(tt_tracker *tracker, const tt_table *table, int sort_field, tt_eyes eyes,
                           tt_ranking *newcomers)
{
    const int32_t *seen_by = table->columns[TT_SEEN_BY], *handle_of = tracker->handle_of.items;
    tt_ranking_clear(newcomers);
    for (int32_t slot = 0, count = table->count; slot < count; slot++)
        if (!handle_of[slot] && tt_eyes_see(eyes, seen_by[slot]))
            tt_ranking_add(newcomers, order_of_sight(table, slot, sort_field, eyes), slot);
    tt_ranking_sort(newcomers);
    for (int i = 0; i < newcomers->ranks.count; i++) {
        int32_t slot = newcomers->ranks.items[i].item;
        tracker->handle_of.items[slot] = ++tracker->last_handle;
        tracker->known.items[tracker->known.count++] = slot;
    }
}

static void list_shown(tt_tracker *tracker, const tt_table *table, tt_eyes eyes)
{
    const int32_t *seen_by = table->columns[TT_SEEN_BY], *life = table->columns[TT_LIFE];
    int32_t *shown = tracker->shown.items;
#pragma GCC unroll 4
    for (const int32_t *slot = tracker->known.items, *end = slot + tracker->known.count; slot < end; slot++)
        if (life[*slot] > 0 && tt_eyes_see(eyes, seen_by[*slot]))
            *shown++ = *slot;
    tracker->shown.count = (int)(shown - tracker->shown.items);
}

void tt_tracker_update(tt_tracker *tracker, const tt_table *table, int sort_field, tt_eyes eyes,
                       tt_ranking *scratch)
{
    TT_RESERVE(tracker->known, table->capacity);
    TT_RESERVE(tracker->handle_of, table->capacity);
    TT_RESERVE(tracker->shown, table->capacity);
    if (table->was_rearranged)
        follow_slots(tracker, table);
    while (tracker->handle_of.count < table->count)
        tracker->handle_of.items[tracker->handle_of.count++] = 0;
    if (tracker->known.count < table->count)
        meet_newcomers(tracker, table, sort_field, eyes, scratch);
    list_shown(tracker, table, eyes);
}
