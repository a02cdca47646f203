#include "tests/unit/support.h"

#include "proto/snapshot/packed.h"

enum { TICKS_A_SECOND = 20 };

static tt_match *start_skirmish(const char *level, const char *red_bot, const char *blue_bot)
{
    tt_package *package = tt_package_open("skirmish", &(ttp_buffer){0});
    ttp_seat seats[] = {{"red", .bot = red_bot}, {"blue", .bot = blue_bot}};
    ttp_create request = {.level = level, .seed = {1, true}, .seats = {seats, TT_COUNT_OF(seats)}};
    tt_match_plan plan;
    assert_true(tt_match_plan_make(&plan, package, &request, &(tt_error){0}));
    tt_match *match = tt_match_create(&plan);
    tt_match_viewpoint(match, RED);
    return match;
}

/* A match, and all that red has been sent in it. */
typedef struct {
    tt_match *match;
    ttp_packed packed;
    ttp_buffer stream;
} broadcast;

static void send_to_red(broadcast *game)
{
    ttp_packed_encode(&game->packed, &game->match->viewpoints[RED]->frame, &game->stream);
}

static void play_until(broadcast *game, int second)
{
    while (game->match->sim->level.tick < second * TICKS_A_SECOND) {
        advance(game->match, 1);
        send_to_red(game);
    }
}

static void blue_idles(broadcast *game)
{
    play_until(game, 90);
    assert_int_equal(health_of(game->match, "blue/barracks/1"), 0);
    assert_int_not_equal(health_of(game->match, "neutral/grazer/3"), 0);
}

static void blue_builds_moves_and_kills(broadcast *game)
{
    tt_match *match = game->match;
    order_on(match, BLUE, "gather", "all", "neutral/ore_seam/7");
    ACCEPT(match, BLUE, "blue/worker/1", .verb = "build", .unit = "barracks", .to = point(55.5, 61.5));
    send_to_red(game);
    play_until(game, 35);
    ACCEPT(match, BLUE, "blue/barracks/1", .verb = "train", .unit = "rifleman");
    send_to_red(game);
    play_until(game, 50);
    order_to(match, BLUE, "move", "blue/rifleman/1", 50.5, 50.5);
    play_until(game, 60);
    order_on(match, BLUE, "attack", "blue/rifleman/1", "neutral/grazer/3");
    play_until(game, 90);

    assert_int_equal(health_of(match, "blue/barracks/1"), 600);
    assert_true(
        tt_is_within(tt_entity_position(unit(match, "blue/rifleman/1")), at(50.5, 50.5), 6 * TT_TILE));
    assert_int_equal(health_of(match, "neutral/grazer/3"), 0);
    assert_true(health_of(match, "neutral/ore_seam/7") < health_of(match, "neutral/ore_seam/8"));
}

/* Red gathers, and watches a grazer of its own, whose strolls are drawn at random. */
static ttp_buffer stream_of_red(void (*blue_plays)(broadcast *game))
{
    broadcast game = {.match = start_skirmish("crossings", NULL, NULL)};
    ttp_packed_init(&game.packed, scene_of(game.match, RED)->schema);
    order_on(game.match, RED, "gather", "all", "neutral/ore_seam/1");
    order_to(game.match, RED, "move", "red/worker/1", 21.5, 21.5);
    send_to_red(&game);
    blue_plays(&game);
    const ttp_scene *scene = scene_of(game.match, RED);
    assert_true(ttp_scene_stock(scene, RED, "ore") > 200);
    assert_string_equal(ttp_scene_entity(scene, ttp_scene_count(scene, TTP_ENTITIES) - 1).type->name,
                        "grazer");
    ttp_packed_free(&game.packed);
    end_match(game.match);
    return game.stream;
}

static void building_moving_and_killing_under_the_fog_changes_no_byte(void **state)
{
    ttp_buffer quiet = stream_of_red(blue_idles), busy = stream_of_red(blue_builds_moves_and_kills);
    assert_int_equal(quiet.size, busy.size);
    assert_memory_equal(quiet.data, busy.data, quiet.size);
    ttp_buffer_free(&quiet);
    ttp_buffer_free(&busy);
}

static void the_bots_give_few_commands_and_few_are_refused(void **state)
{
    tt_match *match = start_skirmish("bastions", "rush", "turtle");
    int given = 0, refused = 0;
    while (!tt_sim_is_over(match->sim)) {
        advance(match, 1);
        for (int i = 0; i < match->applied.commands.count; i++, given++)
            refused += verdict_of(match, i) != TT_ACCEPTED;
    }
    assert_in_range(given, 100, match->sim->step / 4);
    assert_in_range(refused, 0, given / 100);
    end_match(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(building_moving_and_killing_under_the_fog_changes_no_byte),
        cmocka_unit_test(the_bots_give_few_commands_and_few_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
