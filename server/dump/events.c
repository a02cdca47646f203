/* A row for each event. Events leave out what a client can look up, and here that is filled in. */
#include "server/dump/csv.h"

#include <string.h>

static const char *const columns[] = {TT_CSV_TIME, "kind", "team",   "entity", "target",
                                      "x",         "y",    "weapon", "amount"};

static const char *weapon_of(const ttp_scene *scene, const ttp_entity *shooter)
{
    for (int i = 0; shooter->seat > 0 && i < ttp_scene_count(scene, TTP_SEATS); i++) {
        ttp_seat_state seat = ttp_scene_seat(scene, i);
        if (seat.team == shooter->team && seat.seat == shooter->seat - 1 && seat.weapon)
            return seat.weapon;
    }
    return shooter->type->weapon;
}

static void add_place(tt_csv *csv, const ttp_event *event, const ttp_entity *entity)
{
    bool has_own = event->x != 0 || event->y != 0;
    if (has_own || entity->handle) {
        tt_csv_length(csv, has_own ? event->x : entity->x);
        tt_csv_length(csv, has_own ? event->y : entity->y);
    } else {
        tt_csv_text(csv, NULL);
        tt_csv_text(csv, NULL);
    }
}

static void add_event(tt_csv *csv, ttp_event event)
{
    ttp_entity entity = tt_csv_find(csv, event.entity), target = tt_csv_find(csv, event.target);
    bool is_shot = entity.handle && !event.weapon && strcmp(event.kind, "shot") == 0;
    tt_csv_time(csv);
    tt_csv_text(csv, event.kind);
    tt_csv_text(csv, csv->scene->game->teams.items[event.team].name);
    tt_csv_id(csv, &entity);
    tt_csv_id(csv, &target);
    add_place(csv, &event, &entity);
    tt_csv_text(csv, is_shot ? weapon_of(csv->scene, &entity) : event.weapon);
    tt_csv_number(csv, event.amount);
    tt_csv_end_row(csv);
}

void tt_dump_events(tt_dump *dump)
{
    tt_csv csv;
    tt_csv_init(&csv, dump);
    for (int i = 0; i < TT_COUNT_OF(columns); i++)
        tt_csv_text(&csv, columns[i]);
    tt_csv_end_row(&csv);
    for (tt_dump_skip_towards(dump, dump->tick); tt_dump_next(dump); tt_csv_keep_entities(&csv))
        for (int i = 0; tt_dump_includes(dump, dump->now) && i < ttp_scene_count(csv.scene, TTP_EVENTS); i++)
            add_event(&csv, ttp_scene_event(csv.scene, i));
    tt_csv_free(&csv);
}
