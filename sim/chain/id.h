/* An entity's lasting id: its team, its type, and its birth number within both, from 1.
 * Written out, it reads "red/soldier/3". Ids sort as entities are stored. */
#ifndef TT_CHAIN_ID_H
#define TT_CHAIN_ID_H

#include "sim/chain/game.h"

typedef uint64_t tt_id;

enum { TT_NO_ID = 0, TT_ID_TEXT_BYTES = 2 * TT_MAX_NAME_BYTES + 16 };

static inline tt_id tt_id_make(int32_t team, int32_t type, int32_t birth)
{
    return (tt_id)team << 48 | (tt_id)type << 32 | (uint32_t)birth;
}

static inline int32_t tt_id_team(tt_id id)
{
    return (int32_t)(id >> 48);
}

static inline int32_t tt_id_type(tt_id id)
{
    return (int32_t)(id >> 32 & 0xffff);
}

/* Stands for whatever entity will bear a spawn name. No entity has such an id. */
static inline tt_id tt_id_of_name(int name)
{
    return tt_id_make(UINT16_MAX, 0, name);
}

void tt_id_format(const tt_game *game, tt_id id, char text[TT_ID_TEXT_BYTES]);

/* TT_NO_ID when the text is not an id in this game. */
tt_id tt_id_parse(const tt_game *game, const char *text);

#endif
