/* Truetick's simulation, for a program of your own. docs/embedding.md is the manual.
 *
 * Units    Lengths, and values of the type `number`, are in 1/TRUETICK_TILE. Times are ticks.
 * Names    Teams, commands, unit types and fields go by name, in any case. Indexes count from 0.
 * Memory   The library keeps no pointer of yours but a controller's context. Names that it gives you last as
 *          long as the game, and other text until the next step. Running out of memory ends the process.
 * Threads  There is no global state. Any threads may share a game, and one at a time may use a match.
 * Failure  A call on a match that fails changes nothing, and truetick_why() then tells the cause.
 *          A pointer may be NULL if it is a name, or where this file says so. */
#ifndef TRUETICK_H
#define TRUETICK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { TRUETICK_TILE = 256 };

typedef struct truetick_game truetick_game;
typedef struct truetick_match truetick_match;

/* One entity of a match, or 0 for none. Keep it for as long as you like: it never comes to mean another. */
typedef uint64_t truetick_entity;

/* From the top left corner of the map. */
typedef struct {
    int32_t x, y;
} truetick_point;

/* ---- Values: of fields, and of the arguments of a game's own commands ---- */

typedef enum {
    TRUETICK_NOTHING,
    TRUETICK_NUMBER,
    TRUETICK_FLAG,
    TRUETICK_NAME,
    TRUETICK_ENTITY,
    TRUETICK_POINT
} truetick_kind;

/* In those that the library gives you, the members of other kinds are zero. */
typedef struct {
    truetick_kind kind;
    int32_t number;   /* a flag is 0 or 1 */
    const char *name; /* NULL for none */
    truetick_entity entity;
    truetick_point point; /* or a direction */
} truetick_value;

truetick_value truetick_number(int32_t number);
truetick_value truetick_flag(bool flag);
truetick_value truetick_name(const char *name);
truetick_value truetick_handle(truetick_entity entity);
truetick_value truetick_place(int32_t x, int32_t y);

/* ---- Games ---- */

typedef struct {
    const void *bytes;
    size_t size;
    const char *error; /* NULL when it was read */
} truetick_file;

typedef struct {
    const char *file; /* NULL when a script was not at any line */
    int line, column; /* from 1, or 0 when not known */
    const char *message;
} truetick_problem;

typedef struct {
    /* Gets a name within the game file's folder, as the game has it, so it may lead out of there. The library
     * copies the answer at once. */
    truetick_file (*read)(void *context, const char *name);
    /* Hears of each problem, up to 50. Its text lasts for the call. May be NULL. */
    void (*report)(void *context, const truetick_problem *problem);
    void *context;
} truetick_loader;

/* `file` is the game file's name, such as "game.yaml". Returns NULL if there are problems. */
truetick_game *truetick_load(const truetick_loader *loader, const char *file);

/* After all its matches. Takes NULL too. */
void truetick_free_game(truetick_game *game);

/* ---- Commands ---- */

typedef struct {
    const char *name;
    truetick_value value;
} truetick_argument;

/* Zero it, and fill in what the verb needs. The rest is passed over. */
typedef struct {
    const char *team;
    int seat;         /* within the team */
    const char *verb; /* such as "move", or one of the game's own commands */
    const truetick_entity *units;
    int unit_count;
    bool all_units;
    bool is_queued; /* behind the orders that the units have */
    truetick_point to;
    truetick_entity target;
    const char *unit_type;
    truetick_point direction;
    const truetick_argument *arguments;
    int argument_count;
} truetick_command;

/* Queues a command for the next step. Returns its number among that step's, or -1 if it is malformed, names
 * what the match does not have, or is over its seat's budget. */
int truetick_submit(truetick_match *match, const truetick_command *command);

/* The verdict on one of the last step's commands: NULL if it was accepted, and else the reason. */
const char *truetick_refusal(const truetick_match *match, int number);

/* TRUETICK_NOTHING if it was not given. */
truetick_value truetick_argument_of(const truetick_command *command, const char *name);

/* ---- Matches ---- */

/* Rules of your own. Any of its functions may be NULL. They may read the match and do deeds, but not free it.
 */
typedef struct {
    /* Runs in each tick of play, just `before` or just `after` a built-in controller: name one. */
    const char *before, *after;
    void (*tick)(truetick_match *match, void *context);
    /* Runs in tick 0 of each level run, once the first spawns are there. */
    void (*start)(truetick_match *match, void *context);
    /* Carries out the game's own `command`, once that has passed all checks and any script. `given` lasts for
     * the call, and lists the units that can obey. Return NULL, or a reason to decline it. */
    const char *command;
    const char *(*obey)(truetick_match *match, const truetick_command *given, void *context);
    void *context;
} truetick_controller;

/* The built-in controllers of play, in their order. NULL past the last. */
const char *truetick_built_in_controller(int index);

typedef struct {
    const char *team;
    const char *parameters; /* a JSON object, or NULL */
} truetick_seat;

/* With the game and the commands, this is all that a match depends on. It may be all zero. */
typedef struct {
    uint64_t seed;
    const char *level;          /* NULL for all, in sequence */
    bool is_played_once;        /* even if the game loops */
    const truetick_seat *seats; /* a team that has none here gets its usual ones */
    int seat_count;
    const truetick_controller *controllers; /* those at one place run in this order */
    int controller_count;
    int64_t (*cpu_ms)(void); /* the calling thread's processor time, to stop a script that stalls */
} truetick_setup;

typedef struct {
    char text[512];
} truetick_error;

/* The match then stands at step 0. Returns NULL, and fills `error` unless that is NULL, if the setup does not
 * fit the game. */
truetick_match *truetick_create(const truetick_game *game, const truetick_setup *setup,
                                truetick_error *error);

/* Takes NULL too. */
void truetick_free_match(truetick_match *match);

/* Advances one step, in any stage. It fails once the match is over, and within a controller. */
bool truetick_step(truetick_match *match);

/* Of the state after the last step. It is the same on every machine. */
uint64_t truetick_hash(const truetick_match *match);

/* Why the last call that failed did so. The text lasts until another fails. */
const char *truetick_why(const truetick_match *match);

/* ---- The chain. Nothing here is under fog. ---- */

typedef struct {
    int32_t step, tick; /* of the match, and of play in this level run */
    int32_t level_run;  /* from 1 */
    const char *level;
    const char *stage;   /* "lobby", "intro", "play", "pause", "outro", "scores" or "over" */
    const char *outcome; /* of this level run: "unfinished", "win", "loss", "draw" or "aborted" */
    const char *reason;  /* NULL while it is unfinished. The winners have the standing "won". */
    /* These are brought up to date as a step ends. Each line ends with a newline. */
    const char *printed;    /* by scripts, in that step */
    truetick_problem error; /* that stopped the scripts; its message is NULL while all is well */
    const char *traceback;
} truetick_status;

truetick_status truetick_status_of(const truetick_match *match);

typedef struct {
    const char *kind; /* such as "death", or one of the game's own events */
    const char *team, *weapon;
    truetick_entity entity, target;
    truetick_point at;
    int32_t amount;
    uint32_t seen_by; /* bit i stands for the team of index i */
} truetick_event;

/* One of this step's events so far. Returns false past the last. */
bool truetick_event_at(const truetick_match *match, int index, truetick_event *event);

/* These two give NULL past the last. The last team is "neutral". */
const char *truetick_team(const truetick_match *match, int index);
const char *truetick_opponent(truetick_match *match, const char *team, int index);

/* Walks the living entities of a team, or with NULL of all: it gives the first after 0, and 0 after the last.
 * End a walk before the next step. It takes in those that are spawned on the way. */
truetick_entity truetick_next(truetick_match *match, const char *team, truetick_entity previous);

/* The living entity with this spawn name, or an id such as "red/soldier/3", or else 0. */
truetick_entity truetick_find(truetick_match *match, const char *name);

bool truetick_is_alive(truetick_match *match, truetick_entity entity);
bool truetick_sees(truetick_match *match, const char *team, truetick_entity entity);

/* Fields, built in or the game's own. They fail with TRUETICK_NOTHING. An entity has its fields until the
 * roster of the tick after its end. */
truetick_value truetick_get(truetick_match *match, truetick_entity entity, const char *name);
truetick_value truetick_get_team(truetick_match *match, const char *team, const char *name);
truetick_value truetick_get_level(truetick_match *match, const char *name);

/* ---- Deeds. They fail outside a controller, and on an entity that is not alive. ---- */

bool truetick_set(truetick_match *match, truetick_entity entity, const char *name, truetick_value value);
bool truetick_set_team(truetick_match *match, const char *team, const char *name, truetick_value value);
bool truetick_set_level(truetick_match *match, const char *name, truetick_value value);

/* At the nearest place with room, or else it gives 0. It takes orders at once, and acts after the next
 * roster. */
truetick_entity truetick_spawn(truetick_match *match, const char *team, const char *unit_type,
                               truetick_point at);

/* A command for units, carried out at once and from no seat. */
bool truetick_order(truetick_match *match, const truetick_command *command);

/* These land when "damage" or "healing" next runs. The attacker is a team that gets the credit, or NULL. */
bool truetick_damage(truetick_match *match, truetick_entity entity, int32_t amount, const char *attacker);
bool truetick_heal(truetick_match *match, truetick_entity entity, int32_t amount);

/* To the nearest place with room; and by a step, sliding along walls. They fail on a building. */
bool truetick_move(truetick_match *match, truetick_entity unit, truetick_point to);
bool truetick_push(truetick_match *match, truetick_entity unit, truetick_point step);

/* End it at once: with its drops and its next life, or with neither. They fail before "roster" and after
 * "death_hooks", where the rest of the tick would miss it. */
bool truetick_kill(truetick_match *match, truetick_entity entity);
bool truetick_remove(truetick_match *match, truetick_entity entity);

/* These count when "victory" next runs, and fail once the level is decided. The outcome is "win", "loss" or
 * "draw", and only a win needs a team. */
bool truetick_decide(truetick_match *match, const char *outcome, const char *winner);
bool truetick_defeat(truetick_match *match, const char *team);

#ifdef __cplusplus
}
#endif

#endif
