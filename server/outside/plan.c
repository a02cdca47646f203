#include "server/outside/outside.h"

#include <string.h>

static const char *command_of(const ttp_seat *seat)
{
    return seat->bot && tt_is_outside_bot(seat->bot) ? seat->bot + strlen(TT_OUTSIDE_BOT ":") : NULL;
}

static bool check_seat(const tt_package *package, const ttp_seat *seat, tt_error *error)
{
    const char *command = command_of(seat);
    if (!command[strspn(command, " \t")])
        return tt_error_set(error, "\"exec:\" needs a command, as in red='exec:python3 bot.py'");
    int team = tt_choose_team(package->game, seat->team, error);
    return team != TT_NOT_FOUND &&
           (package->game->teams[team].max_seats > 0 ||
            tt_error_set(error, "team \"%s\" has no seats, and an outside bot needs one", seat->team));
}

static bool lacks_prefix(const ttp_seat *seat)
{
    return seat->bot && !command_of(seat) && strpbrk(seat->bot, " ./");
}

static void give_seat(tt_outside_plan *plan, const ttp_seat *record, const char *command)
{
    for (int team = 0; team < TT_MAX_TEAMS; team++)
        for (int seat = 0; seat < TT_MAX_SEATS; seat++)
            if (plan->match.records[team][seat] == record)
                plan->commands[team][seat] = command;
}

/* The seats are planned as players', which is what they are to the match. */
bool tt_outside_plan_make(tt_outside_plan *plan, const tt_package *package, const ttp_create *request,
                          tt_arena *arena, tt_error *error)
{
    const ttp_seat *asked = request->seats.items;
    ttp_create planned = *request;
    ttp_seat *records = planned.seats.items =
        tt_arena_copy(arena, asked, request->seats.count, sizeof *asked);
    for (int i = 0; i < request->seats.count; i++) {
        if (lacks_prefix(&asked[i]))
            return tt_error_set(
                error, "there is no bot \"%.200s\"; to run a program, put \"exec:\" before it", asked[i].bot);
        if (!command_of(&asked[i]))
            continue;
        if (!check_seat(package, &asked[i], error))
            return false;
        records[i].bot = NULL;
    }
    *plan = (tt_outside_plan){0};
    if (!tt_match_plan_make(&plan->match, package, &planned, error))
        return false;
    for (int i = 0; i < request->seats.count; i++) {
        if (command_of(&asked[i])) {
            records[i].bot = TT_OUTSIDE_BOT;
            give_seat(plan, &records[i], command_of(&asked[i]));
        }
    }
    return true;
}
