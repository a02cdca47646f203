/* The subcommands that talk to a server, through the client library. */
#include "proto/clients/c/client.h"
#include "server/cli/cli.h"
#include "server/match/result.h"

#include <stdlib.h>

/* NULL after it has told what is wrong. */
static ttp_client *connect_to_server(tt_call *call)
{
    const char *host, *port;
    return tt_option_address(call, "--server", &host, &port) ? ttp_client_connect(host, port) : NULL;
}

static ttp_notice await_notice(ttp_client *client)
{
    ttp_notice notice;
    while (!ttp_client_poll(client, &notice))
        ttp_client_wait(client, -1);
    return notice;
}

static int fail_on_closure(const tt_call *call, const ttp_notice *notice)
{
    return tt_fail(call, "%s: %s", tt_option_text(call, "--server", TT_DEFAULT_ADDRESS),
                   notice->kind == TTP_NOTICE_CLOSED ? notice->refusal.reason
                                                     : "the server's answer makes no sense");
}

static void print_created(const tt_call *call, const ttp_created *created)
{
    const ttp_ticket *first = created->seats.items, *end = first + created->seats.count;
    if (!call->wants_json) {
        tt_say(stdout, "match %s", created->id);
        for (const ttp_ticket *seat = first; seat < end; seat++)
            tt_say(stdout, "seat %s %s", seat->token, seat->team);
        return;
    }
    json_t *seats = json_array();
    for (const ttp_ticket *seat = first; seat < end; seat++)
        json_array_append_new(seats, json_pack("{so so}", "team", tt_json_text(seat->team), "token",
                                               tt_json_text(seat->token)));
    tt_print_json(json_pack("{so so so}", "id", tt_json_text(created->id), "seats", seats, "invitation",
                            tt_json_text(created->invitation)));
}

static int create(tt_call *call)
{
    const char *token = getenv("TRUETICK_ADMIN_TOKEN");
    ttp_create request = {.game = call->operands.items[0],
                          .open = tt_option_text(call, "--open", NULL),
                          .admin_token = token && *token ? token : NULL};
    ttp_client *client = tt_option_match(call, &request) ? connect_to_server(call) : NULL;
    if (!client)
        return TT_EXIT_BAD_INPUT;
    ttp_client_create(client, &request);
    ttp_notice notice = await_notice(client);
    int status = notice.kind == TTP_NOTICE_CREATED ? TT_EXIT_FINE : fail_on_closure(call, &notice);
    if (status == TT_EXIT_FINE)
        print_created(call, &notice.created);
    ttp_client_free(client);
    return status;
}

const tt_subcommand tt_create_subcommand = {
    "create",
    "NAME",
    1,
    1,
    "Create a match of a server's game, and print its seat tokens.",
    create,
    {TT_SERVER_OPTION,
     TT_LEVEL_OPTION,
     {"--seed", "N", "the seed (default: a random one)"},
     TT_SEAT_OPTION,
     TT_BOT_OPTION,
     {"--open", NULL, "let anybody take a free seat"},
     TT_JSON_OPTION},
    .examples = {"truetick create skirmish --bot blue=turtle",
                 "truetick create raid --open --server 127.0.0.1:7777"},
};

static void take_turn(ttp_client *client, tt_bot *bot)
{
    tt_bot_commands commands = tt_bot_think(bot, ttp_client_scene(client));
    for (int i = 0; i < commands.count; i++)
        ttp_client_command(client, &commands.items[i]);
    ttp_client_next(client);
}

static bool is_ending(ttp_notice notice)
{
    return notice.kind == TTP_NOTICE_RESULT || notice.kind == TTP_NOTICE_CLOSED;
}

/* Plays from a welcome until the line is lost. Each gets a new bot: a restarted server may have gone back
 * some steps, and handles that the last bot remembers may mean other entities now. */
static ttp_notice play_stint(ttp_client *client, const tt_bot_kind *kind, uint64_t seed)
{
    tt_bot *bot = tt_bot_create(kind, ttp_client_welcome(client)->seat, seed);
    ttp_notice notice;
    while (!is_ending(notice = await_notice(client)) && notice.kind != TTP_NOTICE_RECONNECTING &&
           notice.kind != TTP_NOTICE_WELCOME)
        if (notice.kind == TTP_NOTICE_SNAPSHOT)
            take_turn(client, bot);
    tt_bot_free(bot);
    return notice;
}

/* Returns the notice that ends the match or the connection. */
static ttp_notice play_seat(ttp_client *client, const tt_bot_kind *kind, uint64_t seed)
{
    ttp_notice notice = await_notice(client);
    while (!is_ending(notice)) {
        if (notice.kind == TTP_NOTICE_RECONNECTING)
            tt_say(stderr, "%s; trying again", notice.refusal.reason);
        notice = notice.kind == TTP_NOTICE_WELCOME ? play_stint(client, kind, seed) : await_notice(client);
    }
    return notice;
}

static int tell_ending(const tt_call *call, ttp_notice notice)
{
    if (notice.kind != TTP_NOTICE_RESULT)
        return fail_on_closure(call, &notice);
    if (call->wants_json)
        tt_print_json(tt_result_json(&notice.result));
    else
        tt_result_print(&notice.result, stdout);
    return TT_EXIT_FINE;
}

static int play(tt_call *call)
{
    const char *name = call->operands.items[0];
    ttp_join request = {tt_option_text(call, "--token", getenv("TRUETICK_SEAT_TOKEN")),
                        tt_option_text(call, "--encoding", "packed"), .name = name};
    int64_t seed = 1, patience_s = TTP_USUAL_PATIENCE_S;
    tt_error error;
    const tt_bot_kind *kind = tt_choose_bot(name, &error);
    if (!kind)
        return tt_fail(call, "%s", error.text);
    if (!request.token)
        return tt_fail(
            call, "give a seat's token in TRUETICK_SEAT_TOKEN or with --token; truetick create prints them");
    bool has_numbers = tt_option_number(call, "--seed", 0, TT_MAX_SEED, &seed) &&
                       tt_option_number(call, "--patience", 0, INT32_MAX, &patience_s);
    ttp_client *client = has_numbers ? connect_to_server(call) : NULL;
    if (!client)
        return TT_EXIT_BAD_INPUT;
    ttp_client_set_patience(client, (int)patience_s);
    ttp_client_join(client, &request);
    int status = tell_ending(call, play_seat(client, kind, seed));
    ttp_client_free(client);
    return status;
}

const tt_subcommand tt_bot_subcommand = {
    "bot",
    "BOT",
    1,
    1,
    "Take a seat in a hosted match, and play it as rush or turtle.",
    play,
    {
        TT_SERVER_OPTION,
        {"--token", "TOKEN", "the seat's token (default: the variable TRUETICK_SEAT_TOKEN)"},
        {"--encoding", "NAME", "packed or plain (default: packed)"},
        {"--seed", "N", "the bot's own seed (default: 1)"},
        {"--patience", "SECONDS", "how long to try to get back after losing the server (default: 600)"},
        TT_JSON_OPTION,
    },
    .examples = {"truetick bot rush --token TOKEN"},
};
