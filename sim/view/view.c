#include "sim/view/view.h"

#include "sim/chain/entity.h"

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

/* Some rows of a table, and where their next column goes. */
typedef struct {
    const tt_table *table;
    const int32_t *slots, *end;
    int32_t *out;
    ptrdiff_t width;
} selection;

static void copy_column(selection rows, const int32_t *column)
{
    for (; rows.slots < rows.end; rows.slots++, rows.out += rows.width)
        *rows.out = column[*rows.slots];
}

static void copy_field(const tt_view *view, selection rows, int field)
{
    const tt_field *about = &rows.table->layout->fields[field];
    const int32_t *column = rows.table->columns[field], *teams = rows.table->columns[TT_TEAM];
    tt_team_set owners = about->audience == TT_FOR_ALLIES ? view->eyes.allies : ~0;
    if (about->kind == TT_KIND_ENTITY) {
        for (; rows.slots < rows.end; rows.slots++, rows.out += rows.width)
            *rows.out = tt_view_handle_of(
                view, owners == ~0 || owners & tt_team_bit(teams[*rows.slots]) ? column[*rows.slots] : 0);
    } else if (owners != ~0) {
        for (; rows.slots < rows.end; rows.slots++, rows.out += rows.width)
            *rows.out = owners & tt_team_bit(teams[*rows.slots]) ? column[*rows.slots] : 0;
    } else {
        copy_column(rows, column);
    }
}

static selection show_rows(const tt_view *view, tt_view_table *shown, const tt_table *table,
                           const int32_t *slots, int count)
{
    selection rows = {table, slots, slots + count, resize(shown, count), shown->width}, cursor = rows;
    for (int i = 0; count > 0 && i < shown->width - 1; i++) {
        cursor.out++;
        copy_field(view, cursor, shown->fields[i]);
    }
    return rows;
}

static void show_tracked(tt_view *view, tt_table_kind kind, tt_tracker *tracker, const tt_table *table,
                         int sort_field)
{
    tt_tracker_update(tracker, table, sort_field, view->eyes, &view->scratch);
    copy_column(show_rows(view, &view->tables[kind], table, tracker->shown.items, tracker->shown.count),
                tracker->handle_of.items);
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
    /* The column of handles is never written, and stays 0. */
    show_rows(view, &view->tables[TT_EVENTS], events, view->events.items, order->ranks.count);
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
