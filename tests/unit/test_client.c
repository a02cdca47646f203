/* The C client, over a real socket, against the program that TRUETICK names. */
#include "proto/clients/c/client.h"
#include "tests/unit/support.h"

#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 100, MOST_WAITS = 300, TOKEN_BYTES = 128 };

typedef struct {
    char folder[32], port[8];
    pid_t process;
} server;

static int launch(server *self)
{
    const char *program = getenv("TRUETICK");
    char address[32];
    int output[2];
    snprintf(address, sizeof address, "127.0.0.1:%s", self->port);
    if (!program || pipe(output) != 0 || (self->process = fork()) < 0)
        return -1;
    if (self->process == 0) {
        dup2(output[1], STDOUT_FILENO);
        execl(program, program, "serve", "replays/sources/duel.yaml", "tests/workshop", "--lockstep",
              "--listen", address, "--data", self->folder, (char *)NULL);
        _exit(1);
    }
    close(output[1]);
    FILE *lines = fdopen(output[0], "r");
    int matched = fscanf(lines, "listening on 127.0.0.1:%7s", self->port);
    fclose(lines);
    return matched != 1;
}

static int start_server(void **state)
{
    server *self = *state = tt_allocate(1, sizeof *self);
    *self = (server){"/tmp/truetick-XXXXXX", .port = "0"};
    return mkdtemp(self->folder) ? launch(self) : -1;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    return remove(path);
}

static int stop_server(void **state)
{
    server *self = *state;
    int status = -1;
    kill(self->process, SIGTERM);
    waitpid(self->process, &status, 0);
    nftw(self->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    free(self);
    return status;
}

static ttp_notice await_notice(ttp_client *client)
{
    ttp_notice notice;
    for (int waits = 0; !ttp_client_poll(client, &notice); waits++) {
        assert_true(waits < MOST_WAITS);
        ttp_client_wait(client, PATIENCE_MS);
    }
    return notice;
}

/* Passes over statuses, and before a welcome over attempts that failed. */
static ttp_notice expect(ttp_client *client, ttp_notice_kind kind)
{
    ttp_notice_kind passed_over = kind == TTP_NOTICE_WELCOME ? TTP_NOTICE_RECONNECTING : TTP_NOTICE_STATUS;
    ttp_notice notice = await_notice(client);
    while (notice.kind != kind && notice.kind == passed_over)
        notice = await_notice(client);
    assert_int_equal(notice.kind, kind);
    return notice;
}

/* As Ada, against a bot. */
static ttp_client *take_seat(const server *host, const char *game, const char *encoding,
                             char token[static TOKEN_BYTES])
{
    ttp_client *client = ttp_client_connect("localhost", host->port);
    ttp_client_create(client, &(ttp_create){game, .bots = {&(ttp_seat){"blue", .bot = "turtle"}, 1}});
    ttp_created created = expect(client, TTP_NOTICE_CREATED).created;
    assert_int_equal(created.seats.count, 1);
    assert_null(ttp_client_scene(client));
    snprintf(token, TOKEN_BYTES, "%s", created.seats.items[0].token);
    ttp_client_join(client, &(ttp_join){token, encoding, .name = "Ada"});
    expect(client, TTP_NOTICE_WELCOME);
    assert_string_equal(ttp_client_welcome(client)->team, "red");
    expect(client, TTP_NOTICE_SNAPSHOT);
    return client;
}

static void play_a_short_match(const server *host, const char *encoding)
{
    ttp_client *client = take_seat(host, "duel", encoding, (char[TOKEN_BYTES]){0});
    const ttp_scene *scene = ttp_client_scene(client);
    ttp_entity before = ttp_scene_entity(scene, 0);
    assert_true(before.team == scene->team && before.health == before.type->health);
    int32_t move =
        ttp_client_command(client, &(ttp_command){.verb = "move",
                                                  .units.listed = {&(ttp_unit){.handle = before.handle}, 1},
                                                  .to = {before.x, before.y - TT_TILE, true}});
    int32_t attack = ttp_client_command(
        client, &(ttp_command){.verb = "attack", .units.is_all = true, .target.handle = 9999});
    ttp_client_next(client);
    ttp_ack ack = expect(client, TTP_NOTICE_ACK).ack;
    assert_true(ack.id == move && ack.tick == 1);
    ttp_refusal refusal = expect(client, TTP_NOTICE_REFUSED).refusal;
    assert_int_equal(refusal.id, attack);
    assert_string_equal(refusal.reason, "no such unit");
    expect(client, TTP_NOTICE_SNAPSHOT);
    assert_true(ttp_scene_entity(scene, ttp_scene_find(scene, before.handle)).y < before.y);
    ttp_client_interpolate(client, 0);
    assert_true(ttp_client_place(client, TTP_ENTITIES, 0).y == before.y);
    ttp_client_interpolate(client, 1000);
    assert_true(ttp_client_place(client, TTP_ENTITIES, 0).y == ttp_scene_entity(scene, 0).y);

    ttp_client_command(client, &(ttp_command){.verb = "surrender"});
    ttp_client_next(client);
    expect(client, TTP_NOTICE_ACK);
    expect(client, TTP_NOTICE_SNAPSHOT);
    assert_int_equal(count_events(scene, "victory"), 1);
    for (int32_t left = scene->game->tick_rate; left > 0; left--) {
        assert_string_equal(ttp_scene_progress(scene).stage, "outro");
        assert_int_equal(ttp_scene_progress(scene).steps_left, left);
        ttp_client_next(client);
        expect(client, TTP_NOTICE_SNAPSHOT);
    }
    assert_string_equal(expect(client, TTP_NOTICE_RESULT).result.overall.winners.items[0], "blue");
    expect(client, TTP_NOTICE_CLOSED);
    assert_false(ttp_client_poll(client, &(ttp_notice){0}));
    ttp_client_free(client);
}

static void a_client_plays_in_either_encoding(void **state)
{
    play_a_short_match(*state, "plain");
    play_a_short_match(*state, "packed");
}

static void the_servers_refusal_is_the_reason_for_closing(void **state)
{
    ttp_client *client = ttp_client_connect("127.0.0.1", ((server *)*state)->port);
    ttp_client_join(client, &(ttp_join){.token = "guess"});
    assert_string_equal(expect(client, TTP_NOTICE_CLOSED).refusal.reason,
                        "there is no such match, or no seat with this token");
    ttp_client_free(client);
}

static void a_client_chats_and_pings(void **state)
{
    ttp_client *client = take_seat(*state, "duel", "packed", (char[TOKEN_BYTES]){0});
    ttp_client_chat(client, "hello", "team");
    ttp_chat_line line = expect(client, TTP_NOTICE_CHAT).chat;
    assert_string_equal(line.name, "Ada");
    assert_string_equal(line.to, "team");
    assert_string_equal(line.text, "hello");
    int32_t empty = ttp_client_chat(client, "", NULL);
    assert_int_equal(expect(client, TTP_NOTICE_REFUSED).refusal.id, empty);
    ttp_client_ping(client);
    double round_trip_ms = expect(client, TTP_NOTICE_PONG).round_trip_ms;
    assert_true(round_trip_ms > 0 && round_trip_ms < PATIENCE_MS * MOST_WAITS);
    ttp_client_free(client);
}

static void a_client_whose_seat_is_taken_does_not_take_it_back(void **state)
{
    char token[TOKEN_BYTES];
    ttp_client *first = take_seat(*state, "duel", "packed", token);
    ttp_client *second = ttp_client_connect("127.0.0.1", ((server *)*state)->port);
    ttp_client_join(second, &(ttp_join){.token = token});
    expect(second, TTP_NOTICE_WELCOME);
    expect(first, TTP_NOTICE_CLOSED);
    ttp_client_free(first);

    ttp_notice notice;
    while ((notice = await_notice(second)).kind != TTP_NOTICE_STATUS)
        continue;
    assert_string_equal(notice.status.state, "playing");
    assert_true(notice.status.seats.count == 2 && notice.status.seats.items[0].connected);
    assert_string_equal(notice.status.seats.items[1].bot, "turtle");
    ttp_client_free(second);
}

static void restart_under(ttp_client *client, server *host, int signal)
{
    kill(host->process, signal);
    expect(client, TTP_NOTICE_RECONNECTING);
    waitpid(host->process, NULL, 0);
    assert_int_equal(ttp_client_command(client, &(ttp_command){.verb = "surrender"}), 0);
    assert_string_equal(ttp_scene_entity(ttp_client_scene(client), 0).name, "ada");

    assert_int_equal(launch(host), 0);
    expect(client, TTP_NOTICE_WELCOME);
    assert_null(ttp_client_scene(client));
    expect(client, TTP_NOTICE_SNAPSHOT);
    int32_t stop = ttp_client_command(client, &(ttp_command){.verb = "stop", .units.is_all = true});
    ttp_client_next(client);
    assert_int_equal(expect(client, TTP_NOTICE_ACK).ack.id, stop);
    expect(client, TTP_NOTICE_SNAPSHOT);
}

static void a_client_outlasts_a_crash_and_a_stop_of_the_server(void **state)
{
    ttp_client *client = take_seat(*state, "duel", "packed", (char[TOKEN_BYTES]){0});
    restart_under(client, *state, SIGKILL);
    restart_under(client, *state, SIGTERM);
    ttp_client_free(client);
}

static void make_a_wish(ttp_client *client)
{
    ttp_argument args[] = {
        {"gift", {TTP_A_TEXT, .text = "frog"}},          {"patron", {TTP_A_TEXT, .text = "blue"}},
        {"count", {TTP_A_NUMBER, .number = 3}},          {"power", {TTP_A_NUMBER, .number = -320}},
        {"loud", {TTP_A_FLAG, .number = true}},          {"again", {TTP_A_NUMBER, .number = 99}},
        {"at", {TTP_A_POINT, .point = {512, 768, true}}}};
    ttp_client_command(client, &(ttp_command){.verb = "wish", .args = {args, TT_COUNT_OF(args)}});
    ttp_client_next(client);
    expect(client, TTP_NOTICE_ACK);
    expect(client, TTP_NOTICE_SNAPSHOT);
}

static void play_by_own_rules(const server *host, const char *encoding)
{
    ttp_client *client = take_seat(host, "workshop", encoding, (char[TOKEN_BYTES]){0});
    const ttp_scene *scene = ttp_client_scene(client);
    int ada = ttp_scene_entity(scene, 0).team == scene->team ? 0 : 1;
    assert_int_equal(ttp_scene_number(scene, TTP_ENTITIES, ada, "mana"), 640);
    assert_int_equal(ttp_scene_number(scene, TTP_ENTITIES, ada, "secret"), 0);
    assert_null(ttp_scene_name(scene, TTP_PROGRESS, 0, "gift"));
    assert_string_equal(ttp_briefing_command(scene->game, "wish")->ready_at, "wish_at");

    make_a_wish(client);
    assert_int_equal(ttp_scene_number(scene, TTP_TEAMS, scene->team, "wish_at"), 99);
    assert_string_equal(ttp_scene_name(scene, TTP_PROGRESS, 0, "gift"), "frog");
    assert_string_equal(ttp_scene_event(scene, 0).kind, "wished");
    assert_int_equal(ttp_scene_event(scene, 0).amount, 3);

    ttp_client_command(client, &(ttp_command){.verb = "fumble"});
    ttp_client_next(client);
    ttp_notice notice;
    while ((notice = await_notice(client)).kind != TTP_NOTICE_RESULT) {
        assert_int_equal(ttp_scene_number(scene, TTP_ENTITIES, ada, "mana"), -320);
        ttp_client_next(client);
    }
    assert_string_equal(notice.result.error.file, "rules.lua");
    assert_int_equal(notice.result.error.line, 38);
    ttp_client_free(client);
}

static void a_games_own_rules_are_played_in_both_encodings(void **state)
{
    play_by_own_rules(*state, "plain");
    play_by_own_rules(*state, "packed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_plays_in_either_encoding),
        cmocka_unit_test(a_games_own_rules_are_played_in_both_encodings),
        cmocka_unit_test(the_servers_refusal_is_the_reason_for_closing),
        cmocka_unit_test(a_client_chats_and_pings),
        cmocka_unit_test(a_client_whose_seat_is_taken_does_not_take_it_back),
        cmocka_unit_test(a_client_outlasts_a_crash_and_a_stop_of_the_server),
    };
    return cmocka_run_group_tests(tests, start_server, stop_server);
}
