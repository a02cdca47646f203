#include "server/verify/compare.h"

#include <stdlib.h>
#include <string.h>

/* Returns NULL when every value keeps its number. */
static const int32_t *pair_values(const ttp_field *recorded, const ttp_field *rerun, msgpack_zone *zone)
{
    ttp_name_index index = ttp_name_index_create(rerun, zone);
    int32_t *values = ttp_zone_allocate(zone, recorded->names.count, sizeof *values);
    bool is_alike = recorded->names.count == rerun->names.count;
    for (int32_t value = 0; value < recorded->names.count; value++) {
        values[value] = ttp_name_index_find(index, recorded->names.items[value]);
        is_alike &= values[value] == value;
    }
    return is_alike ? NULL : values;
}

static void pair_fields(tt_table_pair *pair, const ttp_table *recorded, const ttp_table *rerun,
                        msgpack_zone *zone)
{
    pair->is_alike = recorded->fields.count == rerun->fields.count;
    for (int i = 0; i < recorded->fields.count; i++) {
        int other = pair->fields[i] = ttp_find_field(rerun, recorded->fields.items[i].name);
        if (other != TTP_NOT_FOUND)
            pair->values[i] = pair_values(&recorded->fields.items[i], &rerun->fields.items[other], zone);
        pair->is_alike &= other == i && !pair->values[i];
    }
}

void tt_comparison_init(tt_comparison *comparison, const ttp_scene *recorded, const ttp_scene *rerun,
                        msgpack_zone *zone)
{
    *comparison = (tt_comparison){recorded, .rerun = rerun};
    for (int i = 0; i < recorded->schema->count; i++) {
        int other = ttp_find_table(rerun->schema, recorded->schema->items[i].name);
        if (other == TTP_NOT_FOUND)
            continue;
        tt_table_pair *pair = &comparison->tables[comparison->table_count++];
        *pair = (tt_table_pair){i, .rerun = other};
        pair_fields(pair, &recorded->schema->items[i], &rerun->schema->items[other], zone);
    }
}

/* One table of both pictures. */
typedef struct {
    const tt_comparison *comparison;
    const tt_table_pair *pair;
    const ttp_table *table; /* as recorded */
    const ttp_rows *recorded, *rerun;
} sides;

static sides sides_of(const tt_comparison *comparison, int index)
{
    const tt_table_pair *pair = &comparison->tables[index];
    return (sides){comparison, pair, &comparison->recorded->schema->items[pair->recorded],
                   &comparison->recorded->frame->tables[pair->recorded],
                   &comparison->rerun->frame->tables[pair->rerun]};
}

static bool field_agrees(const sides *both, int field, const int32_t *recorded, const int32_t *rerun)
{
    int other = both->pair->fields[field];
    const int32_t *values = both->pair->values[field];
    int32_t value = recorded[1 + field];
    if (values)
        value = (uint32_t)value < (uint32_t)both->table->fields.items[field].names.count ? values[value]
                                                                                         : TTP_NOT_FOUND;
    return other == TTP_NOT_FOUND || value == rerun[1 + other];
}

static bool table_agrees(const sides *both)
{
    if (both->pair->is_alike)
        return ttp_rows_are_equal(both->recorded, both->rerun);
    if (both->recorded->count != both->rerun->count)
        return false;
    for (int row = 0; row < both->recorded->count; row++)
        for (int field = 0; field < both->table->fields.count; field++)
            if (!field_agrees(both, field, ttp_row(both->recorded, row), ttp_row(both->rerun, row)))
                return false;
    return true;
}

bool tt_pictures_agree(const tt_comparison *comparison)
{
    for (int i = 0; i < comparison->table_count; i++) {
        sides both = sides_of(comparison, i);
        if (!table_agrees(&both))
            return false;
    }
    return true;
}

json_t *tt_difference(json_t *entity, const char *field, json_t *recorded, json_t *rerun)
{
    return json_pack("{so so so so}", "entity", entity, "field", tt_json_text(field), "recorded", recorded,
                     "rerun", rerun);
}

static void compare_rows(const sides *both, json_t *label, int recorded_row, int rerun_row,
                         json_t *differences)
{
    const tt_comparison *comparison = both->comparison;
    const int32_t *recorded = ttp_row(both->recorded, recorded_row), *rerun = ttp_row(both->rerun, rerun_row);
    const ttp_table *rerun_table = &comparison->rerun->schema->items[both->pair->rerun];
    for (int field = 0; field < both->table->fields.count; field++) {
        if (field_agrees(both, field, recorded, rerun))
            continue;
        int other = both->pair->fields[field];
        json_t *was =
            tt_value_json(comparison->recorded, &both->table->fields.items[field], recorded[1 + field]);
        json_t *is = tt_value_json(comparison->rerun, &rerun_table->fields.items[other], rerun[1 + other]);
        json_t *difference =
            tt_difference(json_incref(label), both->table->fields.items[field].name, was, is);
        /* Two handles can differ and still stand for one entity. */
        if (!json_equal(was, is))
            json_array_append(differences, difference);
        json_decref(difference);
    }
}

/* Entities are matched by their lasting ids. */
static void compare_entities(const sides *both, json_t *differences)
{
    json_t *unmatched = json_object(), *row;
    for (int i = 0; i < both->rerun->count; i++) {
        json_t *id = tt_entity_id_json(both->comparison->rerun, i);
        json_object_set_new(unmatched, json_string_value(id), json_integer(i));
        json_decref(id);
    }
    for (int i = 0; i < both->recorded->count; i++) {
        json_t *id = tt_entity_id_json(both->comparison->recorded, i);
        if ((row = json_object_get(unmatched, json_string_value(id))))
            compare_rows(both, id, i, (int)json_integer_value(row), differences);
        else
            json_array_append_new(differences,
                                  tt_difference(json_incref(id), "alive", json_true(), json_false()));
        json_object_del(unmatched, json_string_value(id));
        json_decref(id);
    }
    const char *id;
    json_object_foreach (unmatched, id, row)
        json_array_append_new(differences,
                              tt_difference(json_string(id), "alive", json_false(), json_true()));
    json_decref(unmatched);
}

static bool is_part(const sides *both, ttp_scene_part part)
{
    return both->pair->recorded == both->comparison->recorded->tables[part];
}

static json_t *label_of(const sides *both, int row)
{
    const ttp_scene *scene = both->comparison->recorded;
    const ttp_team *teams = scene->game->teams.items;
    char text[192];
    if (is_part(both, TTP_TEAMS) && row < scene->game->teams.count) {
        snprintf(text, sizeof text, "team %s", teams[row].name);
    } else if (is_part(both, TTP_SEATS)) {
        ttp_seat_state seat = ttp_scene_seat(scene, row);
        snprintf(text, sizeof text, "seat %d of %s", seat.seat, teams[seat.team].name);
    } else if (is_part(both, TTP_OBJECTIVES)) {
        ttp_objective_state goal = ttp_scene_objective(scene, row);
        snprintf(text, sizeof text, "rule %s of %s", goal.objective->rule, teams[goal.team].name);
    } else {
        snprintf(text, sizeof text, is_part(both, TTP_PROGRESS) ? "%s" : "%s[%d]", both->table->name, row);
    }
    return tt_json_text(text);
}

/* Each row as an object, of the fields that both sides have. */
static json_t *rows_json(const sides *both, bool is_rerun)
{
    const ttp_scene *scene = is_rerun ? both->comparison->rerun : both->comparison->recorded;
    const ttp_rows *rows = is_rerun ? both->rerun : both->recorded;
    const ttp_table *table = is_rerun ? &scene->schema->items[both->pair->rerun] : both->table;
    json_t *objects = json_array();
    for (int row = 0; row < rows->count; row++) {
        json_t *object = json_object();
        for (int i = 0; i < both->table->fields.count; i++) {
            if (both->pair->fields[i] == TTP_NOT_FOUND)
                continue;
            int field = is_rerun ? both->pair->fields[i] : i;
            json_object_set_new(
                object, table->fields.items[field].name,
                tt_value_json(scene, &table->fields.items[field], ttp_row(rows, row)[1 + field]));
        }
        json_array_append_new(objects, object);
    }
    return objects;
}

/* Adds to the count of rows like this one, and returns the sum. */
static json_int_t tally(json_t *counts, const json_t *row, int amount)
{
    char *key = json_dumps(row, JSON_COMPACT);
    json_int_t sum = json_integer_value(json_object_get(counts, key)) + amount;
    json_object_set_new(counts, key, json_integer(sum));
    free(key);
    return sum;
}

static json_t *rows_lacking_in(const json_t *others, const json_t *rows)
{
    json_t *counts = json_object(), *lacking = json_array(), *row;
    size_t i;
    json_array_foreach (others, i, row)
        tally(counts, row, 1);
    json_array_foreach (rows, i, row)
        if (tally(counts, row, -1) < 0)
            json_array_append(lacking, row);
    json_decref(counts);
    return lacking;
}

/* Places mean nothing once a row is missing, so this gives the rows that only one side has. */
static void compare_by_content(const sides *both, json_t *differences)
{
    const char *name = both->table->name;
    json_t *recorded = rows_json(both, false), *rerun = rows_json(both, true), *row;
    json_t *lost = rows_lacking_in(rerun, recorded), *gained = rows_lacking_in(recorded, rerun);
    size_t i;
    json_array_foreach (lost, i, row)
        json_array_append_new(differences,
                              tt_difference(tt_json_text(name), "row", json_incref(row), json_null()));
    json_array_foreach (gained, i, row)
        json_array_append_new(differences,
                              tt_difference(tt_json_text(name), "row", json_null(), json_incref(row)));
    json_decref(gained);
    json_decref(lost);
    json_decref(rerun);
    json_decref(recorded);
}

static void compare_by_place(const sides *both, json_t *differences)
{
    if (both->recorded->count != both->rerun->count) {
        json_array_append_new(differences, tt_difference(tt_json_text(both->table->name), "count",
                                                         json_integer(both->recorded->count),
                                                         json_integer(both->rerun->count)));
        compare_by_content(both, differences);
        return;
    }
    for (int i = 0; i < both->recorded->count; i++) {
        json_t *label = label_of(both, i);
        compare_rows(both, label, i, i, differences);
        json_decref(label);
    }
}

static void compare_part(const tt_comparison *comparison, ttp_scene_part part, json_t *differences)
{
    for (int i = 0; i < comparison->table_count; i++) {
        sides both = sides_of(comparison, i);
        if (is_part(&both, part))
            (part == TTP_ENTITIES ? compare_entities : compare_by_place)(&both, differences);
    }
}

json_t *tt_picture_differences(const tt_comparison *comparison)
{
    json_t *differences = json_array();
    compare_part(comparison, TTP_ENTITIES, differences);
    compare_part(comparison, TTP_TEAMS, differences);
    compare_part(comparison, TTP_PROGRESS, differences);
    /* The other tables mostly echo those, so they speak only when those agree. */
    for (int i = 0; i < comparison->table_count && json_array_size(differences) == 0; i++) {
        sides both = sides_of(comparison, i);
        if (!is_part(&both, TTP_ENTITIES))
            compare_by_place(&both, differences);
    }
    return differences;
}
