#include "tests/unit/random_game.h"

#include "proto/snapshot/packed.h"

#define RED_ARMY                                                                                             \
    "  - {unit: soldier, team: red, at: [20, 30], count: 9}\n  - {unit: gunner, team: red, at: [16, 30], "   \
    "count: 2}\n"
#define BLUE_ARMY                                                                                            \
    "  - {unit: archer, team: blue, at: [44, 31], count: 4}\n  - {unit: soldier, team: blue, at: [40, 31], " \
    "count: 6}\n"

static tt_match *start_battle(const char *yaml)
{
    tt_match *match = start_match(yaml, NULL);
    const tt_game *game = match->sim->game;
    order_to(match, tt_names_find(tt_game_team_names(game), "red"), "attack_move", "all", 44, 31);
    order_to(match, tt_names_find(tt_game_team_names(game), "blue"), "attack_move", "all", 20, 30);
    return match;
}

/* Of where everyone stands and how they fare, whatever their ids. */
static uint64_t digest_of_field(tt_match *match)
{
    uint64_t sum = 0;
    TT_EACH_TEAM (team, &match->sim->level)
        TT_EACH_ENTITY (entity, team)
            sum += tt_digest(
                tt_digest(tt_digest(team->rules->digest, tt_get(entity, TT_X)), tt_get(entity, TT_Y)),
                tt_get(entity, TT_HEALTH));
    return sum;
}

static void the_order_of_teams_and_spawns_gives_no_edge(void **state)
{
    tt_match *a = start_battle(DUEL RED_ARMY BLUE_ARMY "  - {unit: soldier, team: red, at: [24, 30]}\n");
    tt_match *b = start_battle(
        FIELD("teams: [blue, red]\nfog: true\n") "  - {unit: soldier, team: red, at: [24, 30]}\n" BLUE_ARMY
            RED_ARMY);
    for (int tick = 0; tick < 600; tick++) {
        advance(a, 1);
        advance(b, 1);
        assert_int_equal(digest_of_field(a), digest_of_field(b));
    }
    assert_in_range(a->sim->level.entities.count, 1, 14);
    end_match(a);
    end_match(b);
}

static void key_order_and_unused_definitions_leave_the_hash_alone(void **state)
{
    tt_match *a = start_battle(DUEL RED_ARMY BLUE_ARMY);
    tt_match *b = start_battle(
        "fog: yes\nteams: [red, blue]\nname: other\nresources: {ants: 5}\n"
        "levels:\n- size: [64, 64]\n  name: field\n  spawn:\n" RED_ARMY BLUE_ARMY "units:\n"
        "  aardvark: {health: 5, speed: 50, radius: 4, sight: 99, weapon: axe, wander: 1, armour: hide,\n"
        "    builds: nest, gather: {resources: ants, load: 1, time: 1}, regeneration: 1}\n"
        "  nest: {health: 1, footprint: [9, 9], trains: aardvark, yields: ants}\n"
        "  gunner: {weapon: mortar, health: 100, speed: 2, sight: 4}\n"
        "  archer: {health: 100, speed: 3, sight: 10, weapon: bow}\n"
        "  soldier: {health: 100, speed: 3, weapon: rifle}\n"
        "weapons:\n"
        "  mortar: {damage: 60, range: 9, reload: 3, speed: 12, blast: 2}\n"
        "  axe: {heal: 1, range: 1, reload: 1}\n"
        "  bow: {damage: 10, range: 9, reload: 5, speed: 5}\n"
        "  rifle: {reload: 1, range: 5, damage: 10}\n");
    for (int tick = 0; tick < 600; tick++) {
        assert_int_equal(tt_sim_hash(a->sim), tt_sim_hash(b->sim));
        advance(a, 1);
        advance(b, 1);
    }
    end_match(a);
    end_match(b);
}

static uint64_t digest_of_random_match(uint64_t seed)
{
    tt_random random = {seed};
    tt_match *match = start_random_match(&random);
    uint64_t digest = 0;
    while (!tt_sim_is_over(match->sim)) {
        give_random_command(match, &random);
        advance(match, 1);
        digest = tt_digest(digest, tt_sim_hash(match->sim));
        assert_out_of_walls(match);
        assert_books_balance(match);
    }
    end_match(match);
    return digest;
}

static void random_matches_repeat_exactly_and_keep_out_of_walls(void **state)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        uint64_t digest = digest_of_random_match(seed);
        assert_int_not_equal(digest_of_random_match(seed + 100), digest);
        assert_int_equal(digest_of_random_match(seed), digest);
    }
}

static ttp_buffer stream_of_red(tt_match *match, const char *blue_verb)
{
    const tt_viewpoint *red = match->viewpoints[RED];
    ttp_packed packed;
    ttp_buffer stream = {0};
    ttp_packed_init(&packed, red->scene.schema);
    order_to(match, RED, "attack_move", "all", 20, 8);
    order_to(match, BLUE, blue_verb, "rover", 60, 40);
    for (int tick = 0; tick < 400; tick++) {
        ttp_packed_encode(&packed, &red->frame, &stream);
        advance(match, 1);
    }
    assert_int_equal(health_of(match, "left"), 0);
    ttp_packed_free(&packed);
    end_match(match);
    return stream;
}

#define THREE_SIDES                                                                                          \
    FIELD("teams: [red, blue, green]\nfog: true\n") "  - {unit: soldier, team: red, at: [5, 8], count: 4}\n"
#define LEFT "  - {unit: scout, team: blue, at: [22, 7], name: left}\n"
#define RIGHT "  - {unit: scout, team: blue, at: [22, 9]}\n"
#define FAR_OFF                                                                                              \
    "  - {unit: soldier, team: blue, at: [60, 60], name: rover}\n  - {unit: tower, team: green, at: [30, "   \
    "60]}\n"

static void what_happens_under_the_fog_changes_no_byte(void **state)
{
    ttp_buffer quiet = stream_of_red(start_match(THREE_SIDES LEFT RIGHT FAR_OFF, NULL), "stop");
    ttp_buffer busy = stream_of_red(
        start_match(THREE_SIDES
                    "  - {unit: scout, team: blue, at: [33, 60], count: 7}\n"
                    "  - {unit: gunner, team: blue, at: [50, 50], count: 3, after: 1}\n"
                    "  - {unit: scout, team: green, at: [50, 53], count: 5, after: 2}\n" RIGHT LEFT FAR_OFF,
                    NULL),
        "move");
    assert_int_equal(quiet.size, busy.size);
    assert_memory_equal(quiet.data, busy.data, quiet.size);
    ttp_buffer_free(&quiet);
    ttp_buffer_free(&busy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_of_teams_and_spawns_gives_no_edge),
        cmocka_unit_test(key_order_and_unused_definitions_leave_the_hash_alone),
        cmocka_unit_test(random_matches_repeat_exactly_and_keep_out_of_walls),
        cmocka_unit_test(what_happens_under_the_fog_changes_no_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
