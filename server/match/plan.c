#include "server/match/plan.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool tt_is_outside_bot(const char *name)
{
    return strncmp(name, TT_OUTSIDE_BOT ":", strlen(TT_OUTSIDE_BOT ":")) == 0;
}

const tt_bot_kind *tt_choose_bot(const char *name, tt_error *error)
{
    if (tt_is_outside_bot(name)) {
        tt_error_set(error,
                     "only \"truetick run\" starts an \"exec:\" bot; on a server it joins as a client");
        return NULL;
    }
    int index = tt_choose(tt_bot_names(), "bot", name, error);
    return index == TT_NOT_FOUND ? NULL : tt_bot_kind_at(index);
}

tt_match_plan tt_match_plan_usual(const tt_package *package, uint64_t seed, int level)
{
    tt_match_plan plan = {package, .setup = {seed, .level = level}};
    for (int team = 0; team < package->game->team_count; team++)
        plan.setup.seats[team] = package->game->teams[team].seats;
    return plan;
}

static bool begin_plan(tt_match_plan *plan, const tt_package *package, uint64_t seed, const char *level,
                       tt_error *error)
{
    *plan = tt_match_plan_usual(package, seed, TT_ALL_LEVELS);
    if (seed > TT_MAX_SEED)
        return tt_error_set(error, "a seed is at most %" PRId64, TT_MAX_SEED);
    if (level)
        plan->setup.level = tt_choose(tt_game_level_names(package->game), "level", level, error);
    return !level || plan->setup.level != TT_NOT_FOUND;
}

/* `taken` counts the seats that the request has given to each team so far. */
static bool add_seat(tt_match_plan *plan, const ttp_seat *seat, int32_t *taken, tt_error *error)
{
    const tt_game *game = plan->package->game;
    int team = tt_choose_team(game, seat->team, error);
    const tt_bot_kind *bot = team != TT_NOT_FOUND && seat->bot ? tt_choose_bot(seat->bot, error) : NULL;
    if (team == TT_NOT_FOUND || (seat->bot && !bot))
        return false;
    int32_t most = game->teams[team].max_seats;
    if (taken[team] >= tt_max(most, bot != NULL))
        return tt_refuse_seat(&game->teams[team], error);
    plan->records[team][taken[team]] = seat;
    plan->parameters[team][taken[team]] = seat->parameters;
    plan->bots[team][taken[team]++] = bot;
    plan->setup.seats[team] = tt_min(taken[team], most);
    return true;
}

bool tt_match_plan_make(tt_match_plan *plan, const tt_package *package, const ttp_create *request,
                        tt_error *error)
{
    int32_t taken[TT_MAX_TEAMS] = {0};
    bool is_sound = begin_plan(plan, package, request->seed.value, request->level, error);
    for (int i = 0; is_sound && i < request->seats.count; i++)
        is_sound = add_seat(plan, &request->seats.items[i], taken, error);
    for (int i = 0; is_sound && i < request->bots.count; i++)
        is_sound = add_seat(plan, &request->bots.items[i], taken, error);
    return is_sound;
}

bool tt_match_plan_recall(tt_match_plan *plan, const tt_package *package, const ttp_replay_header *header,
                          tt_error *error)
{
    if (!begin_plan(plan, package, header->seed, header->level, error))
        return false;
    const tt_game *game = package->game;
    tt_setup *setup = &plan->setup;
    setup->is_played_once = header->once;
    plan->fork = header->fork;
    memset(setup->seats, 0, sizeof setup->seats);
    for (int i = 0; i < header->seats.count; i++) {
        const ttp_seat *seat = &header->seats.items[i];
        int team = tt_choose_team(game, seat->team, error);
        if (team == TT_NOT_FOUND)
            return false;
        if (setup->seats[team] < game->teams[team].max_seats)
            plan->parameters[team][setup->seats[team]++] = seat->parameters;
    }
    return true;
}

ttp_seats tt_match_plan_seats(const tt_match_plan *plan)
{
    const tt_game *game = plan->package->game;
    TT_LIST(ttp_seat) seats = {0};
    for (int team = 0; team < game->team_count; team++) {
        for (int seat = 0; seat < tt_match_plan_voices(plan, team); seat++) {
            const tt_bot_kind *bot = plan->bots[team][seat];
            ttp_seat record = plan->records[team][seat] ? *plan->records[team][seat] : (ttp_seat){0};
            record.team = game->teams[team].name;
            record.bot = bot ? bot->name : record.bot;
            if (bot || seat < plan->setup.seats[team])
                TT_APPEND(seats, record);
        }
    }
    return (ttp_seats){seats.items, seats.count};
}

bool tt_match_plan_has_seats(const tt_match_plan *plan, ttp_seats seats, tt_error *error)
{
    ttp_seats own = tt_match_plan_seats(plan);
    bool is_same = own.count == seats.count;
    for (int i = 0; is_same && i < own.count; i++)
        is_same = strcmp(own.items[i].team, seats.items[i].team) == 0;
    free(own.items);
    return is_same || tt_error_set(error, "the game no longer has the teams and seats that were given out");
}

int32_t tt_handover_step(const ttp_fork *fork, const char *team, int seat)
{
    for (int i = 0; i < fork->handovers.count; i++)
        if (fork->handovers.items[i].seat == seat && tt_name_is(fork->handovers.items[i].team, team))
            return fork->handovers.items[i].step;
    return 0;
}

bool tt_match_plan_has_players(const tt_match_plan *plan)
{
    for (int team = 0; team < plan->package->game->team_count; team++)
        for (int seat = 0; seat < plan->setup.seats[team]; seat++)
            if (!plan->bots[team][seat])
                return true;
    return false;
}
