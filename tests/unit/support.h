/* Small games and matches for the tests, made through the same doors as any other. */
#ifndef TT_TESTS_SUPPORT_H
#define TT_TESTS_SUPPORT_H

#include "server/match/match.h"
#include "sim/chain/entity.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

enum { RED, BLUE, GREEN };

/* A game file up to its teams and levels. */
#define ARMOURY                                                                                              \
    "name: test\n"                                                                                           \
    "weapons:\n"                                                                                             \
    "  rifle: {damage: 10, range: 5, reload: 1}\n"                                                           \
    "  cannon: {damage: 100, range: 5, reload: 1}\n"                                                         \
    "  bow: {damage: 10, range: 9, reload: 5, speed: 5}\n"                                                   \
    "  mortar: {damage: 60, range: 9, reload: 3, speed: 12, blast: 2}\n"                                     \
    "units:\n"                                                                                               \
    "  soldier: {health: 100, speed: 3, radius: 0.3, sight: 8, weapon: rifle}\n"                             \
    "  scout: {health: 40, speed: 5, radius: 0.3, sight: 10}\n"                                              \
    "  tower: {health: 100, radius: 0.5, sight: 8, weapon: cannon}\n"                                        \
    "  archer: {health: 100, speed: 3, sight: 10, weapon: bow}\n"                                            \
    "  gunner: {health: 100, speed: 2, sight: 4, weapon: mortar}\n"                                          \
    "  wagon: {health: 100, speed: 3, radius: 0.9}\n"                                                        \
    "  bird: {health: 10, speed: 6, flying: true}\n"                                                         \
    "  hut: {health: 20, footprint: [1, 1], sight: 0}\n"                                                     \
    "  hall: {health: 100, footprint: [3, 4], sight: 0}\n"

/* The same, up to the spawns of one open level. */
#define FIELD(settings) ARMOURY settings "levels:\n- name: field\n  size: [64, 64]\n  spawn:\n"
#define DUEL FIELD("teams: [red, blue]\nfog: true\n")

/* The same on the map that is passed beside it. */
#define ON_MAP ARMOURY "teams: [red, blue]\nfog: true\nlevels:\n- name: field\n  map: field.map\n  spawn:\n"

/* `map` may be NULL. It is the file "field.map". */
tt_package *try_game(const char *yaml, const char *map, ttp_buffer *errors);
tt_package *open_game(const char *yaml, const char *map);

/* With seed 1 and a viewpoint for each team. end_match() frees its game too. */
tt_match *start_match(const char *yaml, const char *map);
/* The same, with seats as a request gives them. */
tt_match *start_seated(const char *yaml, ttp_seats seats);
/* The same, for a game that has "scripts: rules.lua". `map` may be NULL. */
tt_match *start_scripted(const char *yaml, const char *map, const char *rules);
void end_match(tt_match *match);

void advance(tt_match *match, int steps);

/* Fails the test if the match outlasts the limit. */
tt_result play_out(tt_match *match, int step_limit);

/* Plays the match out, checks its last level, and ends it. */
void assert_result(tt_match *match, tt_outcome outcome, tt_reason reason, tt_team_set winners, int tick);

/* Gives one command and advances a step. `units` may be NULL. */
tt_verdict try_command(tt_match *match, int team, int seat, const char *units, ttp_command command);
#define TRY(match, team, units, ...) try_command(match, team, 0, units, (ttp_command){__VA_ARGS__})
#define ACCEPT(...) assert_int_equal(TRY(__VA_ARGS__), TT_ACCEPTED)

ttp_point point(double x, double y);

static inline tt_team *team_of(tt_match *match, int team)
{
    return &match->sim->level.teams.items[team];
}

static inline const ttp_scene *scene_of(const tt_match *match, int team)
{
    return &match->viewpoints[team]->scene;
}

/* Fails the test if what a team counts differs from a count of its entities. */
void assert_books_balance(tt_match *match);

/* `units` is "all" or one name. */
void order_to(tt_match *match, int team, const char *verb, const char *units, double x, double y);
void order_on(tt_match *match, int team, const char *verb, const char *units, const char *target);
/* Makes the command that was just given wait behind its units' orders. */
void queue_last(tt_match *match);
tt_verdict verdict_of(const tt_match *match, int command);

/* By spawn name or id. It does not exist once it is dead. */
tt_entity unit(tt_match *match, const char *name);
int32_t health_of(tt_match *match, const char *name);

tt_vec at(double x, double y);
bool is_everyone_idle(tt_match *match);
int count_events(const ttp_scene *scene, const char *kind);

/* A Moving AI map from a rule for its walls. Free the buffer. */
ttp_buffer draw_map(int width, int height, bool (*is_wall)(int x, int y, void *context), void *context);

tt_match *start_on(const char *yaml, int width, int height, bool (*is_wall)(int x, int y, void *context),
                   void *context);

/* Fails the test if an entity is in a wall or a building. */
void assert_out_of_walls(tt_match *match);

/* Checks the walls in every tick, and returns the ticks that it took. */
int walk_until_idle(tt_match *match, int tick_limit);

/* A replay in memory. It records from step 0 until the match is finished. */
typedef struct {
    ttp_buffer file;
    ttp_replay_writer writer;
    ZSTD_CCtx *zstd;
} tape;

void tape_start(tape *recording, tt_match *match);
void tape_finish(tape *recording, tt_match *match);

/* Finishes the tape, fails the test unless it verifies, and ends the match. */
void assert_tape_verifies(tape *recording, tt_match *match);

#endif
