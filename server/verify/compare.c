#include "server/verify/compare.h"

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

static json_t *label_of(const sides *both, int row)
{
    const ttp_scene *scene = both->comparison->recorded;
    char text[128];
    if (both->pair->recorded == scene->tables[TTP_TEAMS] && row < scene->game->teams.count)
        snprintf(text, sizeof text, "team %s", scene->game->teams.items[row].name);
    else
        snprintf(text, sizeof text, both->pair->recorded == scene->tables[TTP_PROGRESS] ? "%s" : "%s[%d]",
                 both->table->name, row);
    return tt_json_text(text);
}

static void compare_by_place(const sides *both, json_t *differences)
{
    const char *name = both->table->name;
    if (both->recorded->count != both->rerun->count) {
        json_array_append_new(differences,
                              tt_difference(tt_json_text(name), "count", json_integer(both->recorded->count),
                                            json_integer(both->rerun->count)));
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
        if (both.pair->recorded == comparison->recorded->tables[part])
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
        if (both.pair->recorded != comparison->recorded->tables[TTP_ENTITIES])
            compare_by_place(&both, differences);
    }
    return differences;
}
