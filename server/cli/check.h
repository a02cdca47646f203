/* The three ways in which `truetick check` shows a level. */
#ifndef TT_CLI_CHECK_H
#define TT_CLI_CHECK_H

#include "server/util/text.h"
#include "sim/load/findings.h"

void tt_check_print(const tt_game *game, const tt_level_rules *level);
json_t *tt_check_json(const tt_game *game, const tt_level_rules *level);
void tt_check_draw(const tt_game *game, const tt_level_rules *level, FILE *svg);

static inline const char *tt_spawn_name(const tt_game *game, const tt_spawn *spawn)
{
    return spawn->name ? game->spawn_names[spawn->name - 1] : NULL;
}

static inline double tt_in_tiles(int32_t length)
{
    return (double)length / TT_TILE;
}

/* A level's own zones, and then its map's. NULL past the last. */
static inline const tt_zone *tt_zone_at(const tt_level_rules *level, int index)
{
    const tt_zones *drawn = &level->terrain->zones;
    if (index < level->zones.count)
        return &level->zones.items[index];
    return index - level->zones.count < drawn->count ? &drawn->items[index - level->zones.count] : NULL;
}

#endif
