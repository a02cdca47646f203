/* A picture's values as people read them: ids for handles, tiles for positions, names for numbers. */
#ifndef TT_VERIFY_VALUES_H
#define TT_VERIFY_VALUES_H

#include "proto/snapshot/scene.h"
#include "server/util/text.h"

/* The lasting id of the entity at an index, as a JSON string. */
json_t *tt_entity_id_json(const ttp_scene *scene, int index);

json_t *tt_value_json(const ttp_scene *scene, const ttp_field *field, int32_t value);

#endif
