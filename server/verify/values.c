#include "server/verify/values.h"

json_t *tt_entity_id_json(const ttp_scene *scene, int index)
{
    ttp_entity entity = ttp_scene_entity(scene, index);
    char id[256];
    snprintf(id, sizeof id, "%s/%s/%d", scene->game->teams.items[entity.team].name, entity.type->name,
             entity.birth);
    return tt_json_text(id);
}

static json_t *teams_json(const ttp_scene *scene, uint32_t set)
{
    json_t *names = json_array();
    for (int team = 0; team < scene->game->teams.count; team++)
        if (set >> team & 1)
            json_array_append_new(names, tt_json_text(scene->game->teams.items[team].name));
    return names;
}

/* An entity that has just died is no longer in the picture. */
static json_t *handle_json(const ttp_scene *scene, int32_t handle)
{
    int index = ttp_scene_find(scene, handle);
    return index == TTP_NOT_FOUND ? json_null() : tt_entity_id_json(scene, index);
}

json_t *tt_value_json(const ttp_scene *scene, const ttp_field *field, int32_t value)
{
    switch (field->kind) {
    case TTP_POSITION: return json_real((double)value / scene->game->scale);
    case TTP_HANDLE: return handle_json(scene, value);
    case TTP_TEAM_SET: return teams_json(scene, value);
    case TTP_NAME: return tt_json_text(ttp_value_name(field, value));
    default: return json_integer(value);
    }
}
