#include "server/match/plan.h"

#include "sim/load/problems.h"
#include "sim/stage/sim.h"

#include <inttypes.h>

int tt_choose(tt_names names, const char *what, const char *name, tt_error *error)
{
    int index = tt_names_find(names, name);
    if (index == TT_NOT_FOUND)
        tt_error_set(error, "there is no %s \"%.64s\"; %s", what, name, tt_hint_for(names, name).text);
    return index;
}

const tt_bot_kind *tt_choose_bot(const char *name, tt_error *error)
{
    int index = tt_choose(tt_bot_names(), "bot", name, error);
    return index == TT_NOT_FOUND ? NULL : tt_bot_kind_at(index);
}

static bool seat_bot(tt_match_plan *plan, const ttp_bot_choice *choice, tt_error *error)
{
    int team = tt_choose_team(plan->package->game, choice->team, error);
    const tt_bot_kind *bot = team == TT_NOT_FOUND ? NULL : tt_choose_bot(choice->bot, error);
    if (!bot)
        return false;
    if (plan->bots[team])
        return tt_error_set(error, "team \"%s\" is given two bots", choice->team);
    plan->bots[team] = bot;
    return true;
}

bool tt_match_plan_make(tt_match_plan *plan, const tt_package *package, const ttp_create *request,
                        tt_error *error)
{
    *plan = (tt_match_plan){package, request->seed.value, .level = TT_ALL_LEVELS};
    if (plan->seed > TT_MAX_SEED)
        return tt_error_set(error, "a seed is at most %" PRId64, TT_MAX_SEED);
    if (request->level) {
        plan->level = tt_choose(tt_game_level_names(package->game), "level", request->level, error);
        if (plan->level == TT_NOT_FOUND)
            return false;
    }
    for (int i = 0; i < request->bots.count; i++)
        if (!seat_bot(plan, &request->bots.items[i], error))
            return false;
    return true;
}

ttp_seats tt_match_plan_seats(const tt_match_plan *plan)
{
    const tt_game *game = plan->package->game;
    TT_LIST(ttp_seat) seats = {0};
    for (int team = 0; team < game->team_count; team++) {
        const tt_bot_kind *bot = plan->bots[team];
        for (int seat = 0; seat < (bot ? 1 : game->teams[team].seats); seat++)
            TT_APPEND(seats, (ttp_seat){game->teams[team].name, .bot = bot ? bot->name : NULL});
    }
    return (ttp_seats){seats.items, seats.count};
}
