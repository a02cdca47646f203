/* What weapons and bodies can do beyond plain damage. */
#include "tests/unit/support.h"

#define RANGE(weapon, units)                                                                                 \
    "name: g\nteams: [red, blue]\nweapons: {w: {reload: 1, " weapon                                          \
    "}, gun: {damage: 30, range: 2, reload: 99}}\nunits:\n"                                                  \
    "  shooter: {health: 100, speed: 3, weapon: w}\n  man: {health: 100, speed: 3}\n  tank: {health: 100, "  \
    "armour: heavy}\n"                                                                                       \
    "  bird: {health: 100, speed: 3, flying: true}\n  barn: {health: 100, footprint: [4, 4]}\n  trap: "      \
    "{health: 100, weapon: gun}\n" units "levels:\n- name: l\n  size: [64, 64]\n  spawn:\n  - {unit: "       \
    "shooter, team: red, at: [10, 10], name: ada}\n"
#define PUT(unit, team, x, y, name)                                                                          \
    "  - {unit: " #unit ", team: " #team ", at: [" #x ", " #y "], name: " #name "}\n"

static tt_match *after(int ticks, const char *yaml)
{
    tt_match *match = start_match(yaml, NULL);
    advance(match, ticks);
    return match;
}

/* Of the units named a, b and c; and ends the match. */
static void assert_healths(tt_match *match, int32_t a, int32_t b, int32_t c)
{
    assert_int_equal(health_of(match, "a"), a);
    assert_int_equal(health_of(match, "b"), b);
    assert_int_equal(health_of(match, "c"), c);
    end_match(match);
}

#define ONE_OF_EACH PUT(tank, blue, 13, 10, a) PUT(bird, blue, 13.5, 10, b) PUT(man, blue, 14, 10, c)

static void armour_and_layers_decide_who_is_hit_and_how_hard(void **state)
{
    assert_healths(after(1, RANGE("damage: 10, range: 5, blast: 2, against: {heavy: 250}", "") ONE_OF_EACH),
                   75, 90, 90);
    assert_healths(after(1, RANGE("damage: 10, range: 5, against: {heavy: 0}", "") ONE_OF_EACH), 100, 90,
                   100);
    assert_healths(after(1, RANGE("damage: 10, range: 5, blast: 2, targets: air", "") ONE_OF_EACH), 100, 90,
                   100);
    tt_match *match = after(1, RANGE("damage: 10, range: 5, blast: 2, targets: ground", "") ONE_OF_EACH);
    assert_int_equal(TRY(match, RED, "ada", .verb = "attack", .target.text = "b"), TT_REFUSED_UNABLE);
    assert_healths(match, 90, 100, 90);
}

static void what_is_too_near_is_safe_until_the_shooter_backs_away(void **state)
{
    tt_match *match = after(1, RANGE("damage: 10, range: 6, min_range: 3.8", "") ONE_OF_EACH);
    assert_int_equal(health_of(match, "c"), 90);
    order_on(match, RED, "attack", "ada", "a");
    advance(match, 25);
    assert_healths(match, 90, 100, 90);
}

#define MELEE PUT(man, blue, 14, 10, a) PUT(man, red, 14, 11, b) PUT(man, neutral, 15, 10, c)

static void a_blast_spares_its_own_side_unless_the_weapon_says_otherwise(void **state)
{
    assert_healths(after(1, RANGE("damage: 10, range: 5, blast: 2", "") MELEE), 90, 100, 90);
    assert_healths(after(1, RANGE("damage: 10, range: 5, blast: 2, friendly_fire: true", "") MELEE), 90, 90,
                   90);
}

static void an_unarmed_building_is_left_for_anything_else_and_a_blast_reaches_its_wall(void **state)
{
    tt_match *match = after(
        25, RANGE("damage: 10, range: 5, blast: 1", "") PUT(barn, blue, 10, 14, a) PUT(
                barn, blue, 17, 10, b) "  - {unit: man, team: blue, at: [14.5, 10], name: c, after: 1.5}\n");
    assert_int_equal(health_of(match, "a"), 80);
    advance(match, 20);
    assert_healths(match, 80, 90, 90);
}

#define WOUNDED PUT(man, red, 12, 10, a) PUT(trap, blue, 13, 10, b) PUT(man, red, 11, 11, c)

static void a_healer_mends_hurt_allies_up_to_their_health(void **state)
{
    tt_match *match = after(2, RANGE("heal: 20, range: 3", "") WOUNDED);
    assert_int_equal(health_of(match, "a"), 90);
    assert_int_equal(count_events(scene_of(match, BLUE), "heal"), 1);
    assert_int_equal(TRY(match, RED, "ada", .verb = "attack", .target.text = "b"), TT_REFUSED_UNABLE);
    advance(match, 40);
    assert_int_equal(tt_get(unit(match, "ada"), TT_TARGET), 0);
    assert_healths(match, 100, 100, 100);
}

static void a_healer_that_is_sent_goes_to_its_patient_and_then_stops(void **state)
{
    tt_match *match = after(2, RANGE("heal: 20, range: 1", "") PUT(man, red, 20, 10, a)
                                   PUT(trap, blue, 21, 10, b) PUT(man, red, 5, 5, c));
    assert_int_equal(TRY(match, RED, "ada", .verb = "heal", .target.text = "c"), TT_REFUSED_UNABLE);
    ACCEPT(match, RED, "ada", .verb = "heal", .target.text = "a");
    walk_until_idle(match, 100);
    assert_healths(match, 100, 100, 100);
}

static void fractions_of_regeneration_add_up(void **state)
{
    assert_healths(after(200, RANGE("damage: 0, range: 1", "  troll: {health: 100, regeneration: 0.75}\n")
                                  PUT(troll, red, 30, 30, a) PUT(trap, blue, 31, 30, b)),
                   77, 100, 0);
}

#define SPIKY                                                                                                \
    "  urchin: {health: 100, contact: {damage: 7, reload: 1}}\n  mine: {health: 100, contact: {damage: 50, " \
    "dies: true}}\n"

static void contact_hurts_opponents_on_the_same_layer(void **state)
{
    assert_healths(after(21, RANGE("damage: 0, range: 1", SPIKY) PUT(urchin, red, 30, 30, u)
                                 PUT(tank, blue, 30.6, 30, a) PUT(bird, blue, 30, 30, b)
                                     PUT(tank, red, 29.4, 30, c)),
                   86, 100, 100);
    tt_match *match =
        after(1, RANGE("damage: 0, range: 1", SPIKY) PUT(mine, red, 30, 30, a) PUT(man, blue, 25, 30, b));
    order_to(match, BLUE, "move", "b", 35, 30);
    walk_until_idle(match, 100);
    assert_healths(match, 0, 50, 0);
}

#define BULLETS "damage: 10, range: 8, speed: 4, bullet: 0.1"

static void a_bullet_hits_what_is_first_in_its_way_and_can_be_dodged(void **state)
{
    tt_match *match = after(1, RANGE(BULLETS, "") PUT(man, blue, 14, 10, a) PUT(barn, blue, 19, 10, b)
                                   PUT(man, red, 12, 10, c));
    advance(match, 19);
    assert_int_equal(health_of(match, "a"), 90);
    advance(match, 1);
    order_to(match, BLUE, "move", "a", 14, 30);
    advance(match, 39);
    assert_healths(match, 90, 90, 100);
}

static void a_fast_bullet_does_not_pass_through(void **state)
{
    assert_healths(after(3, RANGE("damage: 10, range: 8, speed: 900, bullet: 0.01", "")
                                PUT(man, blue, 14, 10, a) PUT(man, blue, 16, 10, b)),
                   90, 100, 0);
}

static void a_fan_spreads_evenly_about_its_direction(void **state)
{
    assert_healths(
        after(20, RANGE("damage: 10, range: 8, speed: 20, bullet: 0.1, shots: 3, fan: 90, direction: [0, -1]",
                        "") PUT(man, blue, 7, 7, a) PUT(man, blue, 13, 7, b) PUT(man, blue, 10, 12, c)),
        90, 90, 100);
}

#define LOOT                                                                                                 \
    "  chest: {health: 5, score: 9, drops: {unit: kit, count: 2}}\n  kit: {health: 1, lifetime: 5, pickup: " \
    "{heal: 10, score: 1}}\n"

static void what_is_killed_gives_points_and_drops_pickups_that_a_unit_takes(void **state)
{
    tt_match *match = after(2, RANGE("damage: 10, range: 3.5, blast: 1", LOOT) PUT(chest, blue, 13, 10, a)
                                   PUT(man, red, 16, 10, b) PUT(trap, blue, 17.5, 10, c));
    assert_int_equal(team_of(match, RED)->score, 9);
    order_to(match, RED, "move", "b", 13, 10);
    advance(match, 30);
    assert_int_equal(team_of(match, RED)->score, 11);
    assert_int_equal(match->sim->level.entities.count, 3);
    assert_healths(match, 0, 90, 100);
}

static void a_pickup_that_nobody_takes_leaves(void **state)
{
    tt_match *match =
        after(99, RANGE("damage: 0, range: 1", LOOT) PUT(kit, neutral, 30, 30, a) PUT(tank, red, 30, 30, b));
    assert_int_equal(health_of(match, "a"), 1);
    advance(match, 1);
    assert_int_equal(count_events(scene_of(match, RED), "leave"), 1);
    assert_healths(match, 0, 100, 0);
}

static void a_team_that_surrenders_touches_nothing_more(void **state)
{
    tt_match *match = after(
        0, RANGE("damage: 1, range: 1",
                 "  thorn: {health: 9, contact: {damage: 5}}\n  coin: {health: 1, pickup: {score: 1}}\n")
               PUT(man, red, 30, 10, a) PUT(thorn, blue, 30.5, 10, b) PUT(man, blue, 40, 10, d)
                   PUT(coin, neutral, 40, 10, c));
    ACCEPT(match, BLUE, NULL, .verb = "surrender");
    assert_healths(match, 100, 0, 1);
}

#define FORTS "  fort: {health: 100, footprint: [16, 16]}\n  ogre: {health: 100, radius: 4}\n"

static void wide_bodies_among_narrow_ones_are_each_hit_once(void **state)
{
    assert_healths(after(1, RANGE("damage: 10, range: 5, blast: 4", FORTS) PUT(fort, blue, 24, 10, a)
                                PUT(man, blue, 14, 10, b) PUT(ogre, blue, 40, 40, c)),
                   90, 90, 100);
    assert_healths(after(15, RANGE("damage: 10, range: 8, speed: 20, bullet: 0.1", FORTS)
                                 PUT(fort, blue, 50, 10, a) PUT(man, blue, 17.5, 10, b)
                                     PUT(ogre, neutral, 14, 13.9, c) PUT(man, neutral, 60, 60, d)),
                   100, 100, 90);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(armour_and_layers_decide_who_is_hit_and_how_hard),
        cmocka_unit_test(what_is_too_near_is_safe_until_the_shooter_backs_away),
        cmocka_unit_test(a_blast_spares_its_own_side_unless_the_weapon_says_otherwise),
        cmocka_unit_test(an_unarmed_building_is_left_for_anything_else_and_a_blast_reaches_its_wall),
        cmocka_unit_test(a_healer_mends_hurt_allies_up_to_their_health),
        cmocka_unit_test(a_healer_that_is_sent_goes_to_its_patient_and_then_stops),
        cmocka_unit_test(fractions_of_regeneration_add_up),
        cmocka_unit_test(contact_hurts_opponents_on_the_same_layer),
        cmocka_unit_test(a_bullet_hits_what_is_first_in_its_way_and_can_be_dodged),
        cmocka_unit_test(a_fast_bullet_does_not_pass_through),
        cmocka_unit_test(a_fan_spreads_evenly_about_its_direction),
        cmocka_unit_test(what_is_killed_gives_points_and_drops_pickups_that_a_unit_takes),
        cmocka_unit_test(a_pickup_that_nobody_takes_leaves),
        cmocka_unit_test(a_team_that_surrenders_touches_nothing_more),
        cmocka_unit_test(wide_bodies_among_narrow_ones_are_each_hit_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
