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

#endif
