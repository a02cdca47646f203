#include "server/cli/cli.h"
#include "server/net/reception.h"
#include "server/net/server.h"

static bool open_games(tt_call *call, tt_server_settings *settings)
{
    ttp_texts names = call->operands.count > 0 ? call->operands : tt_bundled_games(&call->arena);
    tt_package **games = settings->games.items =
        tt_arena_allocate(&call->arena, names.count, sizeof(tt_package *));
    for (int i = 0; i < names.count; i++) {
        games[i] = tt_open_game(call, names.items[i]);
        if (!games[i])
            return false;
        settings->games.count++;
        for (int earlier = 0; earlier < i; earlier++) {
            if (tt_name_is(games[earlier]->game->name, games[i]->game->name)) {
                tt_fail(call, "%s and %s both have the name \"%s\"", names.items[earlier], names.items[i],
                        games[i]->game->name);
                return false;
            }
        }
    }
    return true;
}

static bool plan_bot_match(const tt_package *package, ttp_create *request, tt_match_plan *plan,
                           tt_error *error)
{
    request->seed = tt_random_seed();
    if (!tt_match_plan_make(plan, package, request, error))
        return false;
    for (int team = 0; team < package->game->team_count; team++)
        if (!plan->bots[team][0] && plan->setup.seats[team] > 0)
            return tt_error_set(error, "the opening match needs a --bot for team \"%s\" too",
                                package->game->teams[team].name);
    return true;
}

/* When no game has the team, the first one is left to say so. */
static const tt_package *first_game_with(const tt_server_settings *settings, const char *team)
{
    for (int i = 0; i < settings->games.count; i++)
        if (tt_choose_team(settings->games.items[i]->game, team, &(tt_error){0}) != TT_NOT_FOUND)
            return settings->games.items[i];
    return settings->games.items[0];
}

static int serve_games(tt_call *call, tt_server_settings settings)
{
    ttp_create request = {0};
    tt_match_plan plan;
    tt_error error;
    if (!tt_option_match(call, &request) ||
        !tt_option_address(call, "--listen", &settings.host, &settings.port) ||
        !tt_option_number(call, "--ticks", 1, TT_MAX_TICKS, &settings.tick_limit))
        return TT_EXIT_BAD_INPUT;
    settings.opening_match = request.seats.count > 0 ? &plan : NULL;
    if (settings.opening_match &&
        !plan_bot_match(first_game_with(&settings, request.seats.items[0].team), &request, &plan, &error))
        return tt_fail(call, "%s", error.text);
    return tt_serve(&settings, &error) ? TT_EXIT_FINE : tt_fail(call, "%s", error.text);
}

static int serve(tt_call *call)
{
    tt_server_settings settings = {.data_folder = tt_option_text(call, "--data", TT_DEFAULT_DATA_FOLDER),
                                   .is_lockstep = tt_option_text(call, "--lockstep", NULL)};
    int status = open_games(call, &settings) ? serve_games(call, settings) : TT_EXIT_BAD_INPUT;
    for (int i = 0; i < settings.games.count; i++)
        tt_package_free(settings.games.items[i]);
    return status;
}

const tt_subcommand tt_serve_subcommand = {
    "serve",
    "[GAME...]",
    0,
    INT32_MAX,
    "Host matches of these games, or of the bundled ones.",
    serve,
    {
        {"--listen", "HOST:PORT",
         "where to listen; port 0 picks a free one (default: " TT_DEFAULT_ADDRESS ")"},
        TT_DATA_OPTION,
        {"--lockstep", NULL, "tick as soon as every client is ready, not by the clock"},
        {"--ticks", "N", "stop each match after this many ticks (default: one game hour)"},
        {"--bot", "TEAM=BOT", "open with a bot match of a game with that team; repeat it for each team"},
    }};
