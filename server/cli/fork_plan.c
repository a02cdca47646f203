#include "server/cli/fork_plan.h"

#include <string.h>

ttp_fork tt_fork_of(const ttp_replay_header *source, const char *path, ttp_fork place, tt_arena *arena)
{
    const char *slash = strrchr(path, '/');
    ttp_buffer name = {0};
    tt_text_add(&name, "%s", slash ? slash + 1 : path);
    place.file = tt_arena_string(arena, tt_text(&name));
    ttp_buffer_free(&name);
    place.match = source->match;
    place.seats.items = tt_arena_allocate(arena, source->seats.count, sizeof(ttp_seat));
    for (const ttp_seat *seat = source->seats.items; place.seats.count < source->seats.count; seat++)
        place.seats.items[place.seats.count++] = (ttp_seat){seat->team, seat->name, .bot = seat->bot};
    return place;
}

static bool is_built_in(const char *bot)
{
    return bot && tt_names_find(tt_bot_names(), bot) != TT_NOT_FOUND;
}

/* The index of a team's seat of that number, or TT_NOT_FOUND. */
static int find_seat(ttp_seats seats, const char *team, int32_t number)
{
    for (int i = 0; i < seats.count; i++)
        if (tt_name_is(seats.items[i].team, team) && number-- == 0)
            return i;
    return TT_NOT_FOUND;
}

/* Nobody's name or id stays on a game that they did not play. Parameters are part of the game. */
static ttp_seats seats_after(ttp_seats before, ttp_seats choices, tt_arena *arena)
{
    ttp_seats after = {tt_arena_allocate(arena, before.count + choices.count, sizeof(ttp_seat)),
                       before.count};
    for (int i = 0; i < before.count; i++)
        after.items[i] = (ttp_seat){before.items[i].team,
                                    .bot = is_built_in(before.items[i].bot) ? before.items[i].bot : NULL,
                                    .parameters = before.items[i].parameters};
    for (const ttp_seat *choice = choices.items; choice != choices.items + choices.count; choice++) {
        int32_t number = 0;
        for (const ttp_seat *earlier = choices.items; earlier != choice; earlier++)
            number += tt_name_is(earlier->team, choice->team);
        int index = find_seat(before, choice->team, number);
        ttp_seat *seat = &after.items[index == TT_NOT_FOUND ? after.count++ : index];
        *seat = (ttp_seat){choice->team, choice->name, choice->bot, .parameters = seat->parameters};
    }
    return after;
}

static bool check_choices(ttp_seats choices, tt_error *error)
{
    for (int i = 0; i < choices.count; i++)
        if (choices.items[i].player || choices.items[i].parameters.size > 0)
            return tt_error_set(error,
                                "a fork's seats keep their recorded \"parameters\", and have no \"player\"");
    return true;
}

static bool check_seat_counts(const tt_match_plan *plan, const tt_match_plan *recorded, tt_error *error)
{
    const tt_game *game = plan->package->game;
    for (int team = 0; team < game->team_count; team++) {
        int32_t count = recorded->setup.seats[team];
        if (plan->setup.seats[team] != count)
            return tt_error_set(error, "team \"%s\" has %d seat%s in this replay, and a fork cannot add any",
                                game->teams[team].name, count, count == 1 ? "" : "s");
    }
    return true;
}

/* A bot that keeps its seat thinks along from where it first did, and so gets its memories back. */
static int32_t first_step_of(const tt_match_plan *plan, const ttp_replay_header *source, int team, int seat)
{
    const char *name = plan->package->game->teams[team].name;
    int index = find_seat(source->seats, name, seat);
    const char *bot = index == TT_NOT_FOUND ? NULL : source->seats.items[index].bot;
    bool is_kept = bot && tt_name_is(bot, plan->bots[team][seat]->name);
    return is_kept ? tt_min(tt_handover_step(&source->fork, name, seat), plan->fork.step) : plan->fork.step;
}

static void list_handovers(tt_match_plan *plan, const ttp_replay_header *source, int seat_count,
                           tt_arena *arena)
{
    const tt_game *game = plan->package->game;
    ttp_fork *fork = &plan->fork;
    fork->handovers.items = tt_arena_allocate(arena, seat_count, sizeof(ttp_handover));
    for (int team = 0; team < game->team_count; team++) {
        for (int seat = 0; seat < TT_MAX_SEATS; seat++) {
            int32_t step = plan->bots[team][seat] ? first_step_of(plan, source, team, seat) : 0;
            if (step > 0)
                fork->handovers.items[fork->handovers.count++] =
                    (ttp_handover){game->teams[team].name, seat, step};
        }
    }
}

bool tt_fork_plan_make(tt_outside_plan *plan, const tt_package *package, const ttp_replay_header *source,
                       ttp_fork fork, ttp_seats choices, tt_arena *arena, tt_error *error)
{
    tt_match_plan recorded;
    ttp_create request = {.level = source->level,
                          .seed.value = source->seed,
                          .seats = seats_after(source->seats, choices, arena)};
    if (!check_choices(choices, error) || !tt_match_plan_recall(&recorded, package, source, error) ||
        !tt_outside_plan_make(plan, package, &request, arena, error) ||
        !check_seat_counts(&plan->match, &recorded, error))
        return false;
    plan->match.setup.is_played_once = source->once;
    plan->match.fork = fork;
    list_handovers(&plan->match, source, request.seats.count, arena);
    return true;
}
