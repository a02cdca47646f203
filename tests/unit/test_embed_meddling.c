/* A controller that does anything at random, at each place in the order, breaks no rule of the chain. */
#include "sim/embed/embed.h"
#include "tests/unit/embedding.h"
#include "tests/unit/random_game.h"

#include <stdlib.h>

#define SETTINGS                                                                                             \
    "\nfields:"                                                                                              \
    "\n  entity: {friend: {type: entity, seen_by: all}, mood: {type: choice, of: [calm, t0], seen_by: all}}" \
    "\n  team: {friend: {type: entity, seen_by: all}}"                                                       \
    "\n  level: {friend: {type: entity, seen_by: all}, ends: {type: whole, seen_by: all}}"                   \
    "\ncommands:"                                                                                            \
    "\n  poke: {units: [u0, u1, hero], args: {friend: {type: entity, optional: true}, mood: direction}}"

#define RULES                                                                                                \
    "local function count() level.ends = level.ends + 1 end\n"                                               \
    "on.death(count)\n"                                                                                      \
    "on.leave(count)\n"                                                                                      \
    "on.spawn(function(unit) unit.friend = level.friend end)\n"                                              \
    "on.enter('hill', function(unit) pcall(unit.push, unit, 1, 0) end)\n"

enum { SPAWN, ORDER, DAMAGE, HEAL, MOVE, PUSH, KILL, REMOVE, SET, SET_TEAM, SET_LEVEL, SUBMIT, DEEDS };

typedef struct {
    tt_random random;
    truetick_entity kept[32]; /* many are long gone */
    int done[DEEDS];
} meddler;

static int32_t below(meddler *self, int32_t bound)
{
    return tt_random_below(&self->random, bound);
}

#define ONE_OF(self, ...)                                                                                    \
    ((const char *const[]){__VA_ARGS__})[below(self, TT_COUNT_OF(((const char *const[]){__VA_ARGS__})))]

static int32_t any_number(meddler *self, int32_t usual_bound)
{
    static const int32_t extremes[] = {INT32_MIN, -1, 0, 1, INT32_MAX};
    return below(self, 8) ? below(self, usual_bound) : extremes[below(self, TT_COUNT_OF(extremes))];
}

static truetick_point any_point(meddler *self)
{
    int32_t x = any_number(self, 40 * TRUETICK_TILE);
    return (truetick_point){x, any_number(self, 40 * TRUETICK_TILE)};
}

static const char *any_team(meddler *self)
{
    return ONE_OF(self, "t0", "t0", "t1", "t1", "t2", "neutral", NULL);
}

static const char *any_type(meddler *self)
{
    return ONE_OF(self, "fort", "lode", "digger", "medic", "hero", "raider", "gift", "bird", "u0", "u1",
                  NULL);
}

static truetick_entity any_entity(truetick_match *match, meddler *self)
{
    truetick_entity *kept = &self->kept[below(self, TT_COUNT_OF(self->kept))];
    if (below(self, 8) == 0)
        return below(self, 2) ? *kept : *kept ^ UINT64_C(1) << below(self, 64);
    *kept = 0;
    for (int skips = 1 + below(self, 1 + match->level->entities.count); skips > 0; skips--)
        *kept = truetick_next(match, NULL, *kept);
    return *kept;
}

static truetick_value any_value(truetick_match *match, meddler *self)
{
    switch (below(self, 8)) {
    case 0: return truetick_flag(below(self, 2));
    case 1: return truetick_name(any_team(self));
    case 2:
    case 4: return truetick_handle(any_entity(match, self));
    case 3: return (truetick_value){TRUETICK_POINT, .point = any_point(self)};
    default: return truetick_number(any_number(self, 60));
    }
}

static bool command_at_random(truetick_match *match, meddler *self, truetick_entity unit, bool is_order)
{
    truetick_argument arguments[] = {{"mood", any_value(match, self)}, {.name = "friend"}};
    truetick_command command = {truetick_get(match, unit, "team").name, .units = &unit, 1,
                                .arguments = arguments, 2};
    arguments[1].value = below(self, 2) ? any_value(match, self) : (truetick_value){0};
    command.verb = is_order || below(self, 2) ? tt_verb_rules_of(below(self, TT_DO_SURRENDER))->name : "poke";
    command.seat = any_number(self, 1);
    command.all_units = below(self, 2);
    command.is_queued = below(self, 3) == 0;
    command.to = any_point(self);
    command.direction = any_point(self);
    command.target = any_entity(match, self);
    command.unit_type = any_type(self);
    return is_order ? truetick_order(match, &command) : truetick_submit(match, &command) >= 0;
}

static bool try_deed(truetick_match *match, meddler *self, int deed)
{
    truetick_entity entity = any_entity(match, self);
    truetick_value value = any_value(match, self);
    truetick_point point = any_point(self);
    const char *team = any_team(self);
    switch (deed) {
    case SPAWN: return truetick_spawn(match, team, any_type(self), point);
    case DAMAGE: return truetick_damage(match, entity, any_number(self, 60), team);
    case HEAL: return truetick_heal(match, entity, any_number(self, 60));
    case MOVE: return truetick_move(match, entity, point);
    case PUSH: return truetick_push(match, entity, (truetick_point){point.x / 9 - 500, point.y / 9 - 500});
    case KILL: return truetick_kill(match, entity);
    case REMOVE: return truetick_remove(match, entity);
    case SET:
        return truetick_set(match, entity,
                            ONE_OF(self, "health", "shielded_until", "seat", "friend", "mood", "x"), value);
    case SET_TEAM:
        return truetick_set_team(match, team, ONE_OF(self, "score", "ore", "endures", "friend", "living"),
                                 value);
    case SET_LEVEL: return truetick_set_level(match, "friend", value);
    default: return command_at_random(match, self, entity, deed == ORDER);
    }
}

static void meddle(truetick_match *match, void *context)
{
    meddler *self = context;
    for (int count = below(self, 12); count > 0; count--) {
        int deed = below(self, 3) ? below(self, DEEDS) : below(self, 2) ? SPAWN : ORDER;
        self->done[deed] += try_deed(match, self, deed);
    }
    if (below(self, 400) == 0)
        truetick_defeat(match, any_team(self));
    if (below(self, 800) == 0)
        truetick_decide(match, ONE_OF(self, "win", "loss", "draw"), "t1");
}

static const char *obey(truetick_match *match, const truetick_command *given, void *context)
{
    meddle(match, context);
    return below(context, 2) ? "no" : NULL;
}

/* Only the living buildings hold their plots, and a script has heard of each end. */
static void assert_all_is_in_order(truetick_match *match)
{
    tt_level *level = match->level;
    tt_match inner = {.sim = match->sim};
    int32_t buildings = 0, gone = 0;
    assert_books_balance(&inner);
    for (tt_entity entity = {level, 0}; entity.slot < level->entities.count; entity.slot++)
        buildings += tt_entity_is_alive(entity) && tt_entity_type(entity)->body == TT_BUILDING;
    TT_EACH_TEAM (team, level)
        gone += team->gone;
    assert_int_equal(level->building_count, buildings);
    assert_null(level->fault.message);
    if (level->script)
        assert_int_equal(truetick_get_level(match, "ends").number, gone);
}

static uint64_t play_with_meddler(const truetick_game *game, int place, meddler *self)
{
    const char *built_in = truetick_built_in_controller(place / 2);
    truetick_controller controller = {
        place % 2 ? NULL : built_in, place % 2 ? built_in : NULL, meddle, meddle, "poke", obey, self};
    truetick_match *match = create_embedded(game, (truetick_setup){.controllers = &controller, 1});
    uint64_t digest = 0;
    do {
        try_deed(match, self, SUBMIT);
        assert_false(try_deed(match, self, below(self, SUBMIT)));
        assert_all_is_in_order(match);
        digest = tt_digest(digest, truetick_hash(match));
    } while (truetick_step(match));
    truetick_free_match(match);
    return digest;
}

static void meddle_at(int place, uint64_t seed, int *done)
{
    tt_random random = {seed};
    tt_match *model = start_random_scripted_match(&random, SETTINGS, seed % 3 ? RULES : NULL);
    truetick_game *game = load_embedded(model->plan.package->files);
    meddler first = {.random = random}, second = first;
    assert_int_equal(play_with_meddler(game, place, &first), play_with_meddler(game, place, &second));
    for (int deed = 0; deed < DEEDS; deed++)
        done[deed] += first.done[deed];
    truetick_free_game(game);
    end_match(model);
}

/* MEDDLING_ROUNDS makes it a longer search. */
static void meddling_at_any_place_keeps_the_books_and_repeats_exactly(void **state)
{
    int64_t rounds = 1;
    int done[DEEDS] = {0}, places = 2 * tt_stage_of(TT_STAGE_PLAY)->controller_count;
    assert_true(!getenv("MEDDLING_ROUNDS") || tt_parse_number(getenv("MEDDLING_ROUNDS"), 1, 10000, &rounds));
    for (int seed = 0; seed < rounds * places; seed++)
        meddle_at(seed % places, seed, done);
    for (int deed = 0; deed < DEEDS; deed++)
        assert_true(done[deed] > places);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meddling_at_any_place_keeps_the_books_and_repeats_exactly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
