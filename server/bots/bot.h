/* The built-in bots. A bot sees a scene and gives commands, as any client does, whether it runs inside a
 * match or behind a socket. It chooses by what units can do, so it plays any game. */
#ifndef TT_BOTS_BOT_H
#define TT_BOTS_BOT_H

#include "proto/message/command.h"
#include "proto/snapshot/scene.h"
#include "sim/base/name.h"

typedef struct tt_bot tt_bot;

typedef struct {
    const char *name;
    int32_t workers; /* that it wants at first */
    int32_t towers;

    int32_t wave;            /* the soldiers of its first attack */
    int32_t retreat_percent; /* an attack turns back when it has less than this of its opponents' might */
    int32_t tech_after_s;    /* when it starts to build for better soldiers than the first that it can get */
    int32_t patience_s;      /* how long an army that cannot grow waits at home for its opponents */
} tt_bot_kind;

typedef TTP_ARRAY(const ttp_command) tt_bot_commands;

tt_names tt_bot_names(void);
const tt_bot_kind *tt_bot_kind_at(int index);

/* `seat` counts within its team. */
tt_bot *tt_bot_create(const tt_bot_kind *kind, int32_t seat, uint64_t seed);
void tt_bot_free(tt_bot *bot);

/* Call it with each step's scene. The commands last until the next call. */
tt_bot_commands tt_bot_think(tt_bot *bot, const ttp_scene *scene);

#endif
