/* Which cells and objects of a Tiled map are walls. */
#ifndef TT_LOAD_TILED_WALLS_H
#define TT_LOAD_TILED_WALLS_H

#include "sim/load/findings.h"
#include "sim/load/tiled/map.h"
#include "sim/load/yaml.h"

/* Blocks the ground, and tells the findings why. `chosen` is a level's list of wall layers, or NULL. */
void tt_tiled_walls(const tt_tiled_map *map, const tt_yaml *chosen, tt_game *game, tt_ground *ground,
                    tt_findings *findings);

/* The unit type that an object spawns, or TT_NOT_FOUND. Such an object is neither a wall nor a zone. */
static inline int tt_object_unit_type(const tt_game *game, const tt_tiled_object *object)
{
    return tt_names_find_sorted(tt_game_type_names(game), tt_object_class(object));
}

#endif
