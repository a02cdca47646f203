#include "server/bots/general.h"
#include "server/bots/pilot.h"
#include "sim/base/memory.h"

#include <stdlib.h>
#include <string.h>

struct tt_bot {
    int32_t seat;
    tt_general *general;
    tt_pilot *pilot;
    TT_LIST(ttp_command) commands;
};

tt_bot *tt_bot_create(const tt_bot_kind *kind, int32_t seat, uint64_t seed)
{
    tt_bot *bot = tt_allocate(1, sizeof *bot);
    *bot =
        (tt_bot){seat, .general = tt_general_create(kind, seed), .pilot = tt_pilot_create(kind, seat, seed)};
    return bot;
}

void tt_bot_free(tt_bot *bot)
{
    tt_general_free(bot->general);
    tt_pilot_free(bot->pilot);
    free(bot->commands.items);
    free(bot);
}

static bool is_awaited(const tt_bot *bot, const ttp_scene *scene)
{
    for (int i = 0; i < ttp_scene_count(scene, TTP_SEATS); i++) {
        ttp_seat_state seat = ttp_scene_seat(scene, i);
        if (seat.team == scene->team && seat.seat == bot->seat)
            return !seat.is_ready;
    }
    return false;
}

static void add_commands(tt_bot *bot, tt_bot_commands commands)
{
    for (int i = 0; i < commands.count; i++)
        TT_APPEND(bot->commands, commands.items[i]);
}

tt_bot_commands tt_bot_think(tt_bot *bot, const ttp_scene *scene)
{
    ttp_progress now = ttp_scene_progress(scene);
    bot->commands.count = 0;
    if ((strcmp(now.stage, "lobby") == 0 || strcmp(now.stage, "scores") == 0) && is_awaited(bot, scene))
        TT_APPEND(bot->commands, (ttp_command){.verb = "ready"});
    if (strcmp(now.stage, "play") == 0 && strcmp(now.outcome, "unfinished") == 0) {
        add_commands(bot, tt_general_think(bot->general, scene));
        add_commands(bot, tt_pilot_think(bot->pilot, scene));
    }
    return (tt_bot_commands){bot->commands.items, bot->commands.count};
}
