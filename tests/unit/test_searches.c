/* What the grids and the sieve find, against a look at every pair. */
#include "tests/unit/random_game.h"

#include "sim/control/aim.h"
#include "sim/control/contact.h"
#include "sim/control/contest.h"
#include "sim/control/stance.h"
#include "sim/control/trip.h"
#include "sim/stage/stage.h"

enum { MOST_ENTITIES = 1024, LOOK_PERIOD_MS = 500 };

#define EACH_ELDER(entity, of_level)                                                                         \
    for (tt_entity entity = {(of_level), 0}; entity.slot < entity.level->sorted_count; entity.slot++)

typedef struct {
    tt_embedder embedder;
    int32_t old_targets[MOST_ENTITIES];
    int pairs, sightings, choices;
} inspector;

static int32_t pushing_radius_of(tt_entity entity)
{
    const tt_unit_type *type = tt_entity_type(entity);
    bool gathers = tt_get(entity, TT_ORDER) == TT_ORDER_GATHER && tt_entity_is_alive(entity);
    return type->layer == TT_NO_LAYER || gathers ? 0 : type->radius;
}

static bool collide_if_due(tt_entity a, tt_entity b)
{
    tt_level *level = a.level;
    tt_vec away = tt_subtract(tt_entity_position(a), tt_entity_position(b));
    int32_t radii = pushing_radius_of(a) + pushing_radius_of(b);
    bool clash = tt_stances_clash(level->stances.items[a.slot], level->stances.items[b.slot]);
    bool is_due = (clash || level->is_on_beat) && tt_dot(away, away) < tt_square(radii) * 7 / 8;
    if (is_due)
        tt_collide(level, a.slot, b.slot, away, radii, clash);
    return is_due;
}

/* A pair that is missed, or met twice, changes the sums. */
static void check_contacts(inspector *self, tt_level *level)
{
    static tt_contact found[MOST_ENTITIES];
    EACH_ELDER(entity, level)
    {
        memcpy(&found[entity.slot], &level->contacts.items[entity.slot], sizeof *found);
        memset(&level->contacts.items[entity.slot], 0, sizeof *found);
    }
    EACH_ELDER(a, level)
    for (tt_entity b = {level, 0}; b.slot < a.slot; b.slot++)
        self->pairs += collide_if_due(a, b);
    EACH_ELDER(entity, level)
    assert_memory_equal(&found[entity.slot], &level->contacts.items[entity.slot],
                        offsetof(tt_contact, meets_walker) + sizeof(bool));
}

static tt_team_set who_sees(tt_entity entity)
{
    tt_team_set seen_by = tt_entity_team(entity)->rules->allies;
    EACH_ELDER(watcher, entity.level)
    if (!tt_team_is_neutral(tt_entity_team(watcher)) &&
        tt_entity_is_within(watcher, tt_entity_position(entity), tt_entity_type(watcher)->sight))
        seen_by |= tt_entity_team(watcher)->rules->allies;
    return (entity.level->game->fog ? seen_by : ~0) & tt_game_contenders(entity.level->game);
}

static void check_sight(inspector *self, tt_level *level)
{
    EACH_ELDER(entity, level)
    {
        tt_team_set expected = who_sees(entity), found = tt_get(entity, TT_SEEN_BY);
        bool is_building = tt_entity_type(entity)->body == TT_BUILDING; /* its walls show it too */
        assert_int_equal(is_building ? found & expected : found, expected);
        self->sightings += level->game->fog && (expected & ~tt_entity_team(entity)->rules->allies);
        self->old_targets[entity.slot] = tt_get(entity, TT_TARGET);
    }
}

static int32_t best_target(tt_entity armed, int32_t reach)
{
    const tt_weapon *weapon = tt_entity_type(armed)->weapon;
    const tt_team *team = tt_entity_team(armed);
    tt_team_set teams = weapon->heals ? team->rules->allies : team->rules->opponents;
    tt_vec from = tt_entity_position(armed);
    tt_contest nearest = tt_contest_on(armed.level);
    EACH_ELDER(other, armed.level)
    {
        int64_t distance = tt_distance_squared(from, tt_entity_point_from(other, from));
        if (distance <= tt_square(reach) && distance >= tt_square(weapon->min_range) &&
            other.slot != armed.slot && tt_team_is_in(tt_entity_team(other), teams) &&
            tt_entity_is_seen_by(other, team) && tt_can_affect(weapon, other))
            tt_contest_enter(&nearest, other, distance + (tt_is_harmless(other) ? INT64_MAX / 2 : 0));
    }
    return tt_entity_link(nearest.winner);
}

/* How far a unit that has no target in range is bound to look in this tick, or -1. */
static int32_t due_reach_of(tt_entity armed)
{
    const tt_unit_type *type = tt_entity_type(armed);
    const tt_level *level = armed.level;
    int32_t order = tt_get(armed, TT_ORDER);
    if (tt_is_marching(armed) && (level->tick + 1) % tt_level_ticks_in(level, LOOK_PERIOD_MS) == 0)
        return tt_max(type->sight, type->weapon->range);
    bool is_watchful = order == TT_ORDER_IDLE || order == TT_ORDER_HOLD || order == TT_ORDER_TRAVEL;
    return is_watchful && tt_get(armed, TT_LOADED_AT) <= level->tick ? type->weapon->range : -1;
}

static void check_target(inspector *self, tt_entity armed)
{
    tt_entity target = tt_entity_target(armed);
    bool has_target = tt_entity_exists(target);
    assert_true(!has_target || tt_entity_is_seen_by(target, tt_entity_team(armed)));
    bool has_kept = has_target && tt_entity_link(target) == self->old_targets[armed.slot];
    if (due_reach_of(armed) < 0 || (has_kept && tt_has_in_range(armed, target)))
        return;
    assert_int_equal(tt_entity_link(target), best_target(armed, due_reach_of(armed)));
    self->choices += has_target;
}

static void inspect(tt_embedder *embedder, tt_level *level, int place)
{
    inspector *self = (inspector *)embedder;
    const char *last_run = place % 2 ? tt_stage_of(TT_STAGE_PLAY)->controllers[place / 2].kind : "";
    assert_in_range(level->sorted_count, 0, MOST_ENTITIES);
    if (tt_name_is(last_run, "separation"))
        check_contacts(self, level);
    else if (tt_name_is(last_run, "vision"))
        check_sight(self, level);
    else if (tt_name_is(last_run, "targeting"))
        EACH_ELDER(entity, level)
    if (tt_entity_type(entity)->weapon)
        check_target(self, entity);
}

static void inspect_matches(tt_match *(*start)(tt_random *random), int count, int steps)
{
    inspector self = {.embedder.visit = inspect};
    for (tt_random random = {5}; count > 0; count--) {
        tt_match *match = start(&random);
        match->sim->level.embedder = &self.embedder;
        for (int step = 0; step < steps && !tt_sim_is_over(match->sim); step++) {
            if (step % 4 == 3)
                give_random_command(match, &random);
            advance(match, 1);
        }
        end_match(match);
    }
    assert_true(self.pairs > 1000 && self.sightings > 1000 && self.choices > 100);
}

static void searches_miss_nothing_in_games_with_every_rule(void **state)
{
    inspect_matches(start_random_match, 12, 150);
}

#define ONE_OF(random, ...)                                                                                  \
    ((const char *[]){__VA_ARGS__})[tt_random_below(random, TT_COUNT_OF(((const char *[]){__VA_ARGS__})))]

static void add_extreme_types(ttp_buffer *yaml, tt_random *random, int count)
{
    tt_text_add_line(yaml, "weapons:");
    for (int i = 0; i < count; i++) {
        tt_text_add_line(yaml, "  w%d: {damage: 1, reload: 1, range: %s", i,
                         ONE_OF(random, "1", "6", "129", "260", "1024"));
        tt_text_add(yaml, "%s}", ONE_OF(random, "", "", "", ", min_range: 0.9", ", targets: ground"));
    }
    tt_text_add_line(yaml, "units:");
    for (int i = 0; i < count; i++) {
        tt_text_add_line(yaml, "  u%d: {health: 9, weapon: w%d", i, i);
        tt_text_add(yaml, ", speed: %s", ONE_OF(random, "0", "1", "5", "100"));
        tt_text_add(yaml, ", radius: %s", ONE_OF(random, "0.05", "0.3", "0.5", "0.51", "4"));
        tt_text_add(yaml, ", sight: %s", ONE_OF(random, "0", "7", "16", "17", "129", "260", "1024"));
        tt_text_add(yaml, "%s}", ONE_OF(random, "", "", ", flying: true", ", solid: false"));
    }
}

/* Camps that lie near each other, or as far apart as a map allows. */
static tt_match *start_extreme_match(tt_random *random)
{
    enum { MARGIN = 20 };
    int types = 1 + tt_random_below(random, 4), camps = tt_random_below(random, 2) ? 24 : 2;
    int teams = tt_random_below(random, 2) ? TT_MAX_TEAMS : 2, spread = 16 << tt_random_below(random, 9);
    int side = tt_min(spread + 2 * MARGIN, TT_MAX_MAP_TILES);
    ttp_buffer yaml = {0};
    tt_text_add_line(&yaml, "name: extreme");
    tt_text_add_line(&yaml, "fog: true");
    tt_text_add_line(&yaml, "tick_rate: %s", ONE_OF(random, "1", "20", "240"));
    tt_text_add_line(&yaml, "teams:");
    for (int team = 0; team < teams; team++)
        tt_text_add_line(&yaml, "- t%d", team);
    add_extreme_types(&yaml, random, types);
    tt_text_add_line(&yaml, "levels:");
    tt_text_add_line(&yaml, "- name: l");
    tt_text_add_line(&yaml, "  size: [%d, %d]", side, side);
    tt_text_add_line(&yaml, "  spawn:");
    for (int i = 0; i < camps; i++) {
        int x = MARGIN + tt_random_below(random, side - 2 * MARGIN),
            y = MARGIN + tt_random_below(random, side - 2 * MARGIN);
        tt_text_add_line(&yaml, "  - {unit: u%d, team: t%d, at: [%d, %d], count: 5, spacing: 0.1}",
                         tt_random_below(random, types), i % teams, x, y);
    }
    tt_match *match = start_match(tt_text(&yaml), NULL);
    ttp_buffer_free(&yaml);
    for (int team = 0; team < teams; team += 2)
        order_to(match, team, "attack_move", "all", side / 2.0, side / 2.0);
    return match;
}

static void searches_miss_nothing_at_the_limits_of_the_loader(void **state)
{
    inspect_matches(start_extreme_match, 60, 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_miss_nothing_in_games_with_every_rule),
        cmocka_unit_test(searches_miss_nothing_at_the_limits_of_the_loader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
