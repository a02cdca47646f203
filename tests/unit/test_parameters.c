#include "server/util/json_wire.h"
#include "tests/unit/support.h"

#include <string.h>

#define TEAMS "teams: [{name: red, max_seats: 2}, blue]\n"
#define RED_UNIT(type, keys) "  - {unit: " type ", team: red, at: [10, 10], " keys "}\n"

/* With parameters in JSON for red's first seat, and for its second unless that is NULL. */
static tt_match *start_with(const char *yaml, const char *first, const char *second)
{
    const char *texts[] = {first, second};
    ttp_buffer packed[2] = {0};
    ttp_seat seats[2];
    int count = second ? 2 : 1;
    for (int i = 0; i < count; i++) {
        ttp_bytes text = {(const uint8_t *)texts[i], strlen(texts[i])};
        assert_true(tt_pack_json_text(text, &packed[i], &(tt_error){0}));
        seats[i] = (ttp_seat){.team = "red", .parameters = ttp_buffer_bytes(&packed[i])};
    }
    tt_match *match = start_seated(yaml, (ttp_seats){seats, count});
    for (int i = 0; i < count; i++)
        ttp_buffer_free(&packed[i]);
    return match;
}

static int32_t red_units(const char *yaml, const char *first, const char *second)
{
    tt_match *match = start_with(yaml, first, second);
    advance(match, 3);
    assert_books_balance(match);
    assert_int_equal(team_of(match, RED)->awaited, 0);
    int32_t living = team_of(match, RED)->living;
    end_match(match);
    return living;
}

/* Each spawn's count is a bit of the sum. */
static void text_numbers_flags_and_lists_are_matched(void **state)
{
    static const char yaml[] = FIELD(TEAMS) RED_UNIT("bird", "when: {deck: rush}")
        RED_UNIT("bird", "count: 2, when: {rank: -3}") RED_UNIT("bird", "count: 4, when: {fast: false}")
            RED_UNIT("bird", "count: 8, after: 0.1, when: deck = air");
    assert_int_equal(red_units(yaml, "{}", NULL), 0);
    assert_int_equal(red_units(yaml, "{\"Deck\": \"RUSH\", \"rank\": 3, \"fast\": true}", NULL), 1);
    assert_int_equal(red_units(yaml, "{\"deck\": \"rushed\", \"rank\": -3, \"fast\": false}", NULL), 2 + 4);
    assert_int_equal(red_units(yaml, "{\"deck\": [7, \"air\", \"rush\"], \"rank\": \"-3\"}", NULL),
                     1 + 2 + 8);
    assert_int_equal(
        red_units(yaml, "{\"deck\": [[\"rush\"], {\"air\": 1}], \"rank\": -3.5, \"fast\": 0}", NULL), 0);
}

static void one_seat_must_meet_all_of_a_when(void **state)
{
    static const char yaml[] = FIELD(TEAMS) RED_UNIT("bird", "when: {a: 1, b: 2}"),
                      both[] = "{\"a\": 1, \"b\": 2}";
    assert_int_equal(red_units(yaml, "{\"a\": 1}", "{\"b\": 2}"), 0);
    assert_int_equal(red_units(yaml, "{}", both), 1);
    assert_int_equal(red_units(yaml, both, both), 1);
}

static void a_default_stands_in_for_a_parameter_that_is_left_out(void **state)
{
    static const char yaml[] = FIELD(TEAMS "parameters: {deck: steady}\n")
        RED_UNIT("bird", "when: {deck: rush}") RED_UNIT("bird", "count: 2, when: {deck: steady}");
    assert_int_equal(red_units(yaml, "{\"hat\": 1, \"deck\": null}", NULL), 2);
    assert_int_equal(red_units(yaml, "{\"deck\": \"rush\"}", NULL), 1);
    assert_int_equal(red_units(yaml, "{\"deck\": []}", NULL), 0);
    tt_match *usual = start_match(yaml, NULL);
    assert_int_equal(team_of(usual, RED)->living, 2);
    end_match(usual);
}

static void assert_steers(tt_match *match, int seat, const char *type)
{
    tt_entity own = tt_level_find(&match->sim->level, team_of(match, RED)->players[seat].avatar.id);
    assert_string_equal(tt_entity_type(own)->name, type);
}

static void a_seat_steers_the_first_unit_that_its_own_parameters_choose(void **state)
{
    tt_match *match =
        start_with(FIELD(TEAMS) RED_UNIT("bird", "seat: 0, after: 0.1, when: {kit: wings}")
                       RED_UNIT("archer", "seat: 0, when: {kit: bow}") RED_UNIT("scout", "seat: 0")
                           RED_UNIT("bird", "seat: 1, when: {kit: wings}") RED_UNIT("scout", "seat: 1"),
                   "{\"kit\": [\"bow\", \"wings\"]}", "{\"kit\": \"bow\"}");
    advance(match, 3);
    assert_int_equal(team_of(match, RED)->living, 2);
    assert_steers(match, 0, "bird");
    assert_steers(match, 1, "scout");
    end_match(match);
}

static void alternatives_share_a_plot_and_the_entity_limit(void **state)
{
    static const char yaml[] = FIELD(TEAMS "entity_limit: 2\n") RED_UNIT("hall", "when: {deck: a}")
        RED_UNIT("hut", "when: {deck: b}") RED_UNIT("bird", "when: {deck: b}");
    assert_int_equal(red_units(yaml, "{\"deck\": \"a\"}", NULL), 1);
    assert_int_equal(red_units(yaml, "{\"deck\": \"b\"}", NULL), 2);
    assert_int_equal(red_units(yaml, "{\"deck\": [\"a\", \"b\"]}", NULL), 2);
}

static void bonuses_add_up_for_the_teams_that_meet_them(void **state)
{
    tt_match *match = start_with(
        FIELD(TEAMS "resources: {gold: 100}\n") "  bonuses:\n  - {when: perk=a, resources: {gold: 1}}\n"
                                                "  - {when: perk=b, resources: {gold: 2}}\n  - {when: "
                                                "perk=c, resources: {gold: 4}}\n",
        "{\"perk\": \"a\"}", "{\"perk\": [\"a\", \"c\"]}");
    assert_int_equal(team_of(match, RED)->economy.stock.of[0], 105);
    assert_int_equal(team_of(match, BLUE)->economy.stock.of[0], 100);
    end_match(match);
}

static uint64_t hash_with(const char *yaml, const char *parameters)
{
    tt_match *match = start_with(yaml, parameters, NULL);
    advance(match, 3);
    uint64_t hash = tt_sim_hash(match->sim);
    end_match(match);
    return hash;
}

static void the_hash_follows_what_parameters_do_and_not_the_order_of_keys(void **state)
{
    static const char yaml[] = FIELD(TEAMS) RED_UNIT("bird", "when: {a: 1, b: 2}"),
                      turned[] =
                          FIELD(TEAMS "parameters: {z: 1, b: 2}\n") RED_UNIT("bird", "when: {b: 2, a: 1}");
    uint64_t hash = hash_with(yaml, "{\"a\": 1, \"b\": 2}");
    assert_int_equal(hash, hash_with(turned, "{\"b\": 2, \"c\": 3, \"a\": 1}"));
    assert_int_not_equal(hash, hash_with(yaml, "{\"a\": 1}"));
}

static void a_game_can_have_64_conditions_and_no_more(void **state)
{
    ttp_buffer yaml = {0}, errors = {0};
    ttp_buffer_add(&yaml, FIELD(TEAMS), strlen(FIELD(TEAMS)) - 1);
    for (int i = 0; i < 2 * TT_MAX_CONDITIONS; i++)
        tt_text_add_line(&yaml, "  - {unit: bird, team: red, at: [9, 9], when: card=%d}", i / 2);
    assert_int_equal(red_units(tt_text(&yaml), "{\"card\": [0, 63, 64]}", NULL), 4);
    tt_text_add_line(&yaml, "  - {unit: bird, team: red, at: [9, 9], when: card=64}");
    assert_null(try_game(tt_text(&yaml), NULL, &errors));
    assert_non_null(strstr(tt_text(&errors), "at most 64 different values of parameters"));
    ttp_buffer_free(&yaml);
    ttp_buffer_free(&errors);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_numbers_flags_and_lists_are_matched),
        cmocka_unit_test(one_seat_must_meet_all_of_a_when),
        cmocka_unit_test(a_default_stands_in_for_a_parameter_that_is_left_out),
        cmocka_unit_test(a_seat_steers_the_first_unit_that_its_own_parameters_choose),
        cmocka_unit_test(alternatives_share_a_plot_and_the_entity_limit),
        cmocka_unit_test(bonuses_add_up_for_the_teams_that_meet_them),
        cmocka_unit_test(the_hash_follows_what_parameters_do_and_not_the_order_of_keys),
        cmocka_unit_test(a_game_can_have_64_conditions_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
