#include "sim/view/view.h"

#include "sim/chain/entity.h"

#include <assert.h>
#include <stdlib.h>

static bool is_replay(const tt_view *view)
{
    return view->eyes.team == 0;
}

static int32_t *resize(tt_view_table *table, int row_count)
{
    table->row_count = row_count;
    TT_RESERVE(table->cells, (row_count + 1) * table->width);
    return table->cells.items;
}

enum { COLUMNS_AT_ONCE = 4 };

static void copy_columns(const int32_t *const *columns, const int32_t *slots, int count,
                         int32_t *restrict out, ptrdiff_t width)
{
#pragma GCC unroll 4
    for (int row = 0; row < count; row++, out += width)
        for (int i = 0; i < COLUMNS_AT_ONCE; i++)
            out[i] = columns[i][slots[row]];
}

static void turn_into_handles(const tt_view *view, int32_t *restrict links, int count, ptrdiff_t width)
{
#pragma GCC unroll 4
    for (int row = 0; row < count; row++)
        links[row * width] = tt_view_handle_of(view, links[row * width]);
}

static void hide_secrets(const tt_view *view, const tt_view_table *shown, int cell)
{
    int32_t *row = shown->cells.items;
    for (int left = shown->row_count, width = shown->width, allies = view->eyes.allies; left > 0;
         left--, row += width)
        row[cell] &= -(allies >> row[1 + TT_TEAM] & 1);
}

/* `handles` is by slot. */
static void show_rows(const tt_view *view, tt_view_table *shown, const tt_table *table,
                      const int32_t *handles, const int32_t *slots, int count)
{
    int32_t *cells = resize(shown, count), width = shown->width;
    if (count == 0)
        return;
    assert(width >= COLUMNS_AT_ONCE); /* the handle, the team and the place */
    const int32_t *columns[1 + TT_MAX_FIELDS];
    for (int cell = 0; cell < width; cell++)
        columns[cell] = cell == 0 ? handles : table->columns[shown->fields[cell - 1]];
    for (int cell = 0; cell < width; cell += COLUMNS_AT_ONCE) {
        int first = tt_min(cell, width - COLUMNS_AT_ONCE);
        copy_columns(columns + first, slots, count, cells + first, width);
    }
    for (int cell = 1; cell < width; cell++) {
        const tt_field *field = &table->layout->fields[shown->fields[cell - 1]];
        if (field->kind == TT_KIND_ENTITY)
            turn_into_handles(view, cells + cell, count, width);
        if (field->audience == TT_FOR_ALLIES && !is_replay(view))
            hide_secrets(view, shown, cell);
    }
}

static void show_tracked(tt_view *view, tt_table_kind kind, tt_tracker *tracker, const tt_table *table,
                         int sort_field)
{
    tt_tracker_update(tracker, table, sort_field, view->eyes, &view->scratch);
    show_rows(view, &view->tables[kind], table, tracker->handle_of.items, tracker->shown.items,
              tracker->shown.count);
}

/* By kind, and then by what the viewer can tell apart. The game's own come last, as they were sent. */
static uint64_t order_of_event(const tt_view *view, const tt_table *events, int32_t slot)
{
    if (events->columns[TT_EVENT_KIND][slot] >= TT_FIRST_OWN_EVENT)
        return UINT64_MAX;
    uint64_t key = (uint64_t)events->columns[TT_EVENT_KIND][slot] << 60;
    int32_t entity = events->columns[TT_EVENT_ENTITY][slot];
    if (entity)
        return key | (uint64_t)tt_view_handle_of(view, entity);
    tt_vec at = tt_table_vec(events, TT_X, slot);
    return key | (uint64_t)events->columns[TT_TEAM][slot] << 54 |
           (uint64_t)events->columns[TT_EVENT_WEAPON][slot] << 44 | (uint64_t)at.y << 22 | (uint64_t)at.x;
}

static void show_events(tt_view *view, const tt_table *events)
{
    tt_ranking *order = &view->scratch;
    tt_ranking_clear(order);
    for (int32_t slot = 0; slot < events->count; slot++)
        if (tt_eyes_see(view->eyes, events->columns[TT_SEEN_BY][slot]))
            tt_ranking_add(order, order_of_event(view, events, slot), slot);
    tt_ranking_sort(order);
    TT_RESERVE(view->events, events->capacity);
    for (int i = 0; i < order->ranks.count; i++)
        view->events.items[i] = order->ranks.items[i].item;
    tt_fill(events->spare, events->count, 0); /* they have no handles */
    show_rows(view, &view->tables[TT_EVENTS], events, events->spare, view->events.items, order->ranks.count);
}

void tt_view_update(tt_view *view)
{
    const tt_level *level = &view->sim->level;
    if (view->level_run != level->run) {
        view->level_run = level->run;
        tt_tracker_forget(&view->entities);
        tt_tracker_forget(&view->projectiles);
    }
    show_tracked(view, TT_ENTITIES, &view->entities, &level->entities, TT_TYPE);
    show_tracked(view, TT_PROJECTILES, &view->projectiles, &level->projectiles, TT_SHELL_WEAPON);
    show_events(view, &level->events);
    tt_view_show_affairs(view);
}

tt_view *tt_view_create(tt_sim *sim, int viewer)
{
    tt_view *view = tt_allocate(1, sizeof *view);
    view->sim = sim;
    view->eyes = viewer == TT_REPLAY_VIEWER ? (tt_eyes){0, ~0}
                                            : (tt_eyes){tt_team_bit(viewer), sim->game->teams[viewer].allies};
    for (tt_table_kind kind = 0; kind < TT_TABLE_COUNT; kind++) {
        const tt_layout *layout = &sim->game->layouts[kind];
        tt_view_table *table = &view->tables[kind];
        table->width = 1;
        for (int field = 0; field < layout->field_count; field++)
            if (tt_field_is_shown(sim->game, &layout->fields[field], is_replay(view)))
                table->fields[table->width++ - 1] = (uint8_t)field;
    }
    tt_view_update(view);
    return view;
}

void tt_view_free(tt_view *view)
{
    for (tt_table_kind kind = 0; kind < TT_TABLE_COUNT; kind++)
        free(view->tables[kind].cells.items);
    tt_tracker_free(&view->entities);
    tt_tracker_free(&view->projectiles);
    free(view->events.items);
    tt_ranking_free(&view->scratch);
    free(view);
}

tt_id tt_view_resolve(const tt_view *view, int32_t handle)
{
    const tt_tracker *tracker = &view->entities;
    for (int low = 0, end = tracker->shown.count; low < end;) {
        int middle = low + (end - low) / 2;
        int32_t slot = tracker->shown.items[middle];
        if (tracker->handle_of.items[slot] == handle)
            return tt_entity_id((tt_entity){&view->sim->level, slot});
        if (tracker->handle_of.items[slot] < handle)
            low = middle + 1;
        else
            end = middle;
    }
    return TT_NO_ID;
}
