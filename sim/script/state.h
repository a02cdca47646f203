/* What the parts of the script runner share. A function that takes a lua_State may raise a Lua error, which
 * unwinds the C stack too, so none of them holds memory of its own. */
#ifndef TT_SCRIPT_STATE_H
#define TT_SCRIPT_STATE_H

#include "sim/script/script.h"

#include <lauxlib.h>
#include <locale.h>

#ifdef __i386__
#error "Lua rounds floats differently on i386, so replays would not verify"
#endif

typedef enum {
    TT_ON_START,
    TT_ON_TICK,
    TT_ON_SPAWN,
    TT_ON_DAMAGE,
    TT_ON_DEATH,
    TT_ON_LEAVE,
    TT_ON_VICTORY,
    /* These are about something that they name. */
    TT_ON_ENTER,
    TT_ON_EXIT,
    TT_ON_COMMAND,
    TT_HOOK_KINDS
} tt_hook;

typedef enum { TT_ENTITY, TT_TEAM_OBJECT, TT_LEVEL, TT_SEAT_OBJECT, TT_ZONE, TT_TIMER, TT_CLASSES } tt_class;

/* Tables in the Lua state. The first two are weak. */
typedef enum {
    TT_OBJECTS,      /* by key */
    TT_STAND_INS,    /* by a script's metatable: what Lua sees in its place */
    TT_GLOBALS,      /* as scripts see them */
    TT_MODULES,      /* by index: what each has returned */
    TT_HOOKS,        /* by kind and subject: a list of functions */
    TT_TIMERS,       /* by number: what each calls */
    TT_CLASS_TABLES, /* by class: its metatable */
    TT_SHELVES
} tt_shelf;

enum { TT_MAX_WATCHED_ZONES = 32 };

/* Of the simplest steps in C, such as passing over an entity. */
enum { TT_WORK_FOR_A_FUEL = 2 };

typedef struct {
    int64_t allowance; /* of this tick */
    int64_t fuel;      /* what is left to whoever pays just now */
    int64_t burnt;     /* in the level run */
    int64_t next_poll, next_audit;
    int64_t first_poll_ms; /* of this tick, or 0 */
    size_t bytes, bytes_at_next_collection;
    bool is_seats; /* a seat pays, and not the tick */
    bool is_halted;
} tt_meter;

/* What a seat's commands have cost. */
typedef struct {
    int32_t tick; /* in which that fuel was burnt */
    int64_t burnt_by_commands, burnt_by_timers;
    int32_t timer_count; /* of those that are still to ring */
} tt_account;

typedef struct {
    int64_t number;
    int32_t due;       /* a tick, or 0 once it is over */
    int32_t period;    /* 0 unless it repeats */
    tt_account *payer; /* NULL for the tick */
} tt_timer;

struct tt_script {
    tt_level *level;
    lua_State *lua;
    locale_t locale;
    tt_meter meter;
    int shelves[TT_SHELVES];

    uint32_t hooked;          /* a bit for each kind of hook that has been set */
    uint64_t heeded_commands; /* and for each command that has one */
    tt_zones watched[TT_MAX_WATCHED_ZONES];
    int watched_count;
    TT_LIST(tt_timer) timers; /* by number */
    int64_t last_timer;
    tt_account accounts[TT_MAX_TEAMS][TT_MAX_SEATS];
    tt_account *payer; /* of the command or the timer that is running, or NULL */

    /* Of this tick. */
    int32_t turns[TT_MAX_TEAMS + 1]; /* each team's place by lot */
    tt_arena refusals;

    tt_ranking due;   /* the entities that hooks are being called for */
    tt_ranking found; /* by a query */
    TT_LIST(tt_id) ordered;
    tt_grid grid; /* of all entities; built for the first query that needs it */
    bool has_grid;
};

static inline tt_script *tt_script_of(lua_State *lua)
{
    return *(tt_script **)lua_getextraspace(lua);
}

static inline tt_level *tt_level_of(lua_State *lua)
{
    return tt_script_of(lua)->level;
}

static inline void tt_push_shelf(lua_State *lua, tt_shelf shelf)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, tt_script_of(lua)->shelves[shelf]);
}

static inline tt_account *tt_account_in_tick(const tt_script *script, tt_account *account)
{
    if (account->tick != script->level->tick)
        *account = (tt_account){script->level->tick, .timer_count = account->timer_count};
    return account;
}

/* The way into Lua. `body` finds `context` at index 1. Returns false after an error or a limit. */
bool tt_script_run(tt_script *script, lua_CFunction body, void *context);

void tt_script_begin_tick(tt_script *script);

/* fault.c. The format is that of lua_pushfstring. */
_Noreturn void tt_raise(lua_State *lua, const char *format, ...);

/* Calls a hook or a timer with the values above it, and leaves its answer. */
void tt_call_script(lua_State *lua, int value_count);

/* Notes the first fault of a level run, with the calls that led to it. */
void tt_note_fault(lua_State *lua, tt_reason reason, const char *message);
int tt_lua_note_error(lua_State *lua);

/* A copy that is one line of UTF-8, whatever a script has made. */
const char *tt_keep_text(tt_arena *arena, const char *text, size_t limit_bytes);

/* Pushes a value as text that is the same on every machine, without calling any script. */
const char *tt_push_plain_text(lua_State *lua, int index);

/* meter.c */
void *tt_meter_allocate(void *script, void *block, size_t old_size, size_t size);
void tt_meter_start(lua_State *lua);
void tt_charge(lua_State *lua, int64_t fuel);

/* Between these two a seat pays, and to run out of fuel is no fault. Each returns what was left before it. */
int64_t tt_meter_open_account(tt_script *script, int64_t fuel);
int64_t tt_meter_close_account(tt_script *script, int64_t ticks_fuel);

/* census.c: the bytes that scripts can reach, by a count that is the same in every run. */
int64_t tt_census(lua_State *lua);

/* operators.c */
void tt_install_operators(lua_State *lua);
lua_Integer tt_border_of(lua_State *lua, int table);

/* Why no script may have the string on top of the stack, or NULL. The second raises that, or charges for it.
 */
const char *tt_flaw_of_string(lua_State *lua);
void tt_admit_string(lua_State *lua);

/* metatables.c: what scripts have in place of Lua's own functions. */
void tt_push_metatable_setter(lua_State *lua);
int tt_lua_get_metatable(lua_State *lua);
int tt_lua_get_metamethod(lua_State *lua);

/* If a script has given either of the first two values that metamethod, its answer replaces the stack. */
bool tt_try_metamethod(lua_State *lua, const char *event);

/* keys.c: the keys of a table as a sorted list, and `next` in that order. */
int tt_lua_sorted_keys(lua_State *lua);
int tt_lua_next(lua_State *lua);

/* sandbox.c: fills the globals with Lua's own library, as far as it is safe. */
void tt_install_library(lua_State *lua);

/* Runs a file unless it has been run, and pushes what it returned. */
void tt_require(lua_State *lua, int module);

/* hooks.c: pushes the table `on`. */
void tt_push_hook_setters(lua_State *lua);

/* Pushes the list of hooks, and returns how many there are. `subject` is a watched zone, a command, or 0. */
int tt_push_hooks(lua_State *lua, tt_hook hook, int subject);

/* Calls one from such a list, with the values just below the list, and pushes its answer. */
void tt_call_hook(lua_State *lua, int hooks, int number, int value_count);

/* Calls each with the values on top of the stack, and pops those. */
void tt_call_hooks(lua_State *lua, tt_hook hook, int subject, int value_count);

static inline bool tt_is_hooked(const tt_script *script, tt_hook hook)
{
    return script->hooked >> hook & 1;
}

/* occasions.c: calls the spawn hooks. */
void tt_greet(lua_State *lua, tt_entity newborn);

/* timers.c */
int tt_lua_after(lua_State *lua);
int tt_lua_every(lua_State *lua);
void tt_ring_timers(lua_State *lua);

#endif
