#include "server/cli/cli.h"
#include "server/host/server.h"
#include "server/util/web.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LOOPS = 256 };

static bool open_games(tt_call *call, tt_repertoire *games, ttp_buffer *problems)
{
    ttp_texts names = call->operands.count > 0 ? call->operands : tt_bundled_games(&call->arena);
    for (int i = 0; i < names.count; i++)
        if (!tt_repertoire_add(games, names.items[i], problems))
            return false;
    return true;
}

/* Whoever edits a bundled game's source would otherwise wait in vain. */
static bool check_watch(const tt_server_settings *settings, tt_error *error)
{
    for (int i = 0; i < settings->games->titles.count; i++)
        if (tt_repertoire_package(settings->games, i)->path)
            return true;
    return !settings->watches_games ||
           tt_error_set(
               error, "--watch needs a game's folder or file, and the bundled games are part of the program; "
                      "\"truetick new DIR\" makes a copy to edit");
}

static bool check_bot_match(const tt_package *package, const ttp_create *request, tt_error *error)
{
    tt_match_plan plan;
    if (!tt_match_plan_make(&plan, package, request, error))
        return false;
    for (int team = 0; team < package->game->team_count; team++)
        if (!plan.bots[team][0] && plan.setup.seats[team] > 0)
            return tt_error_set(error, "the opening match needs a --bot for team \"%s\" too",
                                package->game->teams[team].name);
    return true;
}

/* When no game has the team, the first one is left to say so. */
static const tt_package *first_game_with(const tt_server_settings *settings, const char *team)
{
    for (int i = 0; i < settings->games->titles.count; i++)
        if (tt_choose_team(tt_repertoire_package(settings->games, i)->game, team, &(tt_error){0}) !=
            TT_NOT_FOUND)
            return tt_repertoire_package(settings->games, i);
    return tt_repertoire_package(settings->games, 0);
}

static bool plan_opening(ttp_create *request, tt_server_settings *settings, tt_error *error)
{
    if (request->seats.count == 0)
        return true;
    const tt_package *package = first_game_with(settings, request->seats.items[0].team);
    request->game = package->game->name;
    settings->opening_match = request;
    return check_bot_match(package, request, error);
}

static bool set_limit(tt_call *call, const char *setting, tt_limits *limits, tt_error *error)
{
    size_t length = strcspn(setting, "=");
    const char *name = tt_arena_text(&call->arena, setting, length);
    int index = tt_choose(tt_limit_names(), "limit", name, error);
    if (index == TT_NOT_FOUND)
        return false;
    int64_t least, *limit = tt_limit_at(limits, index, &least);
    return (setting[length] && tt_parse_number(setting + length + 1, least, TT_LARGEST_LIMIT, limit)) ||
           tt_error_set(error, "--limit takes %s=N, with N from %d to %d, not \"%s\"", name, (int)least,
                        TT_LARGEST_LIMIT, setting);
}

static bool read_limits(tt_call *call, tt_limits *limits, tt_error *error)
{
    ttp_texts settings = tt_option_values(call, "--limit");
    *limits = tt_default_limits();
    for (int i = 0; i < settings.count; i++)
        if (!set_limit(call, settings.items[i], limits, error))
            return false;
    return true;
}

static bool read_proxies(tt_call *call, tt_networks *proxies, tt_error *error)
{
    ttp_texts given = tt_option_values(call, "--proxy");
    *proxies = (tt_networks){tt_arena_allocate(&call->arena, given.count, sizeof(tt_network)), given.count};
    for (int i = 0; i < given.count; i++)
        if (!tt_network_parse(given.items[i], &proxies->items[i]))
            return tt_error_set(error,
                                "--proxy takes an address or a network, such as 10.0.0.0/8, not \"%s\"",
                                given.items[i]);
    return true;
}

/* These are compared with headers as they are, so a slip would silently match nothing. */
static bool check_sites(const tt_server_settings *settings, tt_error *error)
{
    for (int i = 0; i < settings->hosts.count; i++)
        if (strpbrk(settings->hosts.items[i], ":/*, "))
            return tt_error_set(
                error, "--host takes one name with no scheme or port, such as play.example.com, not \"%s\"",
                settings->hosts.items[i]);
    for (int i = 0; i < settings->origins.count; i++) {
        const char *origin = settings->origins.items[i], *scheme_end = strstr(origin, "://");
        if (scheme_end ? strpbrk(scheme_end + strlen("://"), "/*, ") != NULL : strcmp(origin, "null") != 0)
            return tt_error_set(error,
                                "--origin takes one site with nothing after its name or port, such as "
                                "https://game.example.com, not \"%s\"",
                                origin);
    }
    return true;
}

static bool check_webhook(const tt_server_settings *settings, tt_error *error)
{
    return settings->webhook || !settings->delivers_replays ||
           tt_error_set(error, "--webhook-replays needs --webhook URL");
}

/* Agones sets the variable in its pods. Their disks do not last, so replays go where the results do. */
static bool read_agones(tt_server_settings *settings, tt_error *error)
{
    const char *port = getenv("AGONES_SDK_HTTP_PORT");
    if (!port || !*port)
        return true;
    settings->delivers_replays = settings->webhook;
    if (!tt_parse_number(port, 1, UINT16_MAX, &settings->agones_port))
        return tt_error_set(error, "AGONES_SDK_HTTP_PORT is the port of Agones's sidecar, not \"%s\"", port);
    return tt_web_prepare(error);
}

static int serve_games(tt_call *call, tt_server_settings settings)
{
    ttp_create opening = {0};
    tt_error error;
    if (!tt_option_match(call, &opening) ||
        !tt_option_address(call, "--listen", &settings.host, &settings.port) ||
        !tt_option_number(call, "--ticks", 1, TT_MAX_TICKS, &settings.tick_limit) ||
        !tt_option_number(call, "--loops", 1, MAX_LOOPS, &settings.loop_count))
        return TT_EXIT_BAD_INPUT;
    bool has_served = read_limits(call, &settings.limits, &error) && check_sites(&settings, &error) &&
                      read_proxies(call, &settings.proxies, &error) && check_watch(&settings, &error) &&
                      check_webhook(&settings, &error) && read_agones(&settings, &error) &&
                      plan_opening(&opening, &settings, &error) && tt_serve(&settings, &error);
    return has_served ? TT_EXIT_FINE : tt_fail(call, "%s", error.text);
}

static int serve(tt_call *call)
{
    tt_repertoire games = {0};
    ttp_buffer problems = {0};
    tt_server_settings settings = {.data_folder = tt_option_text(call, "--data", TT_DEFAULT_DATA_FOLDER),
                                   .games = &games,
                                   .watches_games = tt_option_text(call, "--watch", NULL),
                                   .loop_count = uv_available_parallelism(),
                                   .is_lockstep = tt_option_text(call, "--lockstep", NULL),
                                   .is_closed = tt_option_text(call, "--closed", NULL),
                                   .has_public_replays = tt_option_text(call, "--public-replays", NULL),
                                   .aborts_suspended = tt_option_text(call, "--abort-suspended", NULL),
                                   .hosts = tt_option_values(call, "--host"),
                                   .origins = tt_option_values(call, "--origin"),
                                   .webhook = tt_option_text(call, "--webhook", NULL),
                                   .delivers_replays = tt_option_text(call, "--webhook-replays", NULL)};
    int status =
        open_games(call, &games, &problems) ? serve_games(call, settings) : tt_fail_with(call, &problems);
    tt_repertoire_free(&games);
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
        {"--watch", NULL, "switch new matches to the games' files as they are saved, unless they are broken"},
        {"--lockstep", NULL, "tick as soon as every client is ready, not by the clock"},
        {"--ticks", "N", "stop each match after this many ticks (default: one game hour)"},
        {"--bot", "TEAM=BOT", "open with a bot match of a game with that team; repeat it for each team"},
        {"--loops", "N", "run matches on this many threads (default: one for each core)"},
        {"--closed", NULL, "let only the holder of the admin token create matches"},
        {"--public-replays", NULL, "let anybody download replays, which hold the game's files"},
        {"--host", "NAME", "answer to this host name too; may be repeated"},
        {"--origin", "URL", "let pages of this site use the server; may be repeated"},
        {"--proxy", "ADDRESS", "believe X-Forwarded-For from this address or network; may be repeated"},
        {"--webhook", "URL", "post each result here, signed"},
        {"--webhook-replays", NULL, "post each replay there too"},
        {"--limit", "NAME=N", "change one of the limits in docs/hosting.md; may be repeated"},
        {"--abort-suspended", NULL, "abort matches that another simulation version has left"},
    },
    .examples = {"truetick serve --bot red=rush --bot blue=turtle", "truetick serve mygame --watch",
                 "truetick serve --closed --host play.example.com --proxy 127.0.0.1",
                 "TRUETICK_GAMES=skirmish,raid TRUETICK_LIMIT=matches=200,keep_days=30 truetick serve"},
    .operand_variable = "TRUETICK_GAMES",
};
