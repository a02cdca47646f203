/* What a game says of one level: its terrain, its spawns and its victory rules. */
#ifndef TT_CHAIN_LEVEL_RULES_H
#define TT_CHAIN_LEVEL_RULES_H

#include "sim/base/name.h"
#include "sim/chain/condition.h"
#include "sim/chain/ground.h"
#include "sim/chain/scroll.h"
#include "sim/chain/unit_type.h"
#include "sim/chain/zone.h"

enum { TT_MAX_SPAN = 8, TT_MAX_RULES = 64 };

/* Bit i stands for team i. */
typedef int32_t tt_team_set;

typedef struct {
    tt_ground ground;
    const struct tt_graph *graphs[TT_MAX_SPAN + 1]; /* by span, for each span that walks in the game */
    tt_zones zones;
    const struct tt_findings *findings;
} tt_terrain;

typedef enum { TT_THEN_STAY, TT_THEN_LEAVE, TT_THEN_LOOP } tt_route_end;

/* What a spawn's units do beyond appearing. */
typedef struct {
    int32_t seat; /* 1 + the seat that it belongs to, or 0 */
    int32_t respawn, shield;
    int32_t lives; /* 0 when they are not counted */

    const tt_vec *route;
    int route_length;
    tt_route_end then;
    bool fights;
    tt_vec centre; /* of the block in which they start */
    int32_t crowd_radius;
} tt_role;

typedef struct {
    int32_t tick;
    int32_t team, type;
    int32_t name; /* 1 + its index in the game's `spawn_names`, or 0 */
    tt_vec at;
    const tt_role *role; /* NULL for most */
    const tt_when *when; /* NULL for one that always comes */
} tt_spawn;

/* Resources that a team starts with on top of the level's. */
typedef struct {
    tt_when when;
    tt_amounts resources;
} tt_bonus;

/* A victory rule's kind. That of a simple rule is also the reason of a result. */
typedef enum {
    TT_NO_REASON,
    TT_BY_SURRENDER,
    TT_BY_ELIMINATION,
    TT_BY_TIME_LIMIT,
    TT_BY_DESTROYING,
    TT_BY_PROTECTING,
    TT_BY_SURVIVING,
    TT_BY_REACHING,
    TT_BY_HOLDING,
    TT_BY_SCORE,
    TT_BY_CLEARING_WAVES,
    TT_BY_ALL,
    TT_BY_ANY,
    TT_BY_NOT,
    TT_BY_FORFEIT,
    TT_BY_BOT_CRASH,
    TT_BY_BOT_TIMEOUT,
    TT_BY_BOT_BAD_OUTPUT,
    TT_BY_SCRIPT,
    TT_BY_SCRIPT_ERROR,
    TT_BY_SCRIPT_FUEL,
    TT_BY_SCRIPT_MEMORY,
    TT_BY_SCRIPT_STALL,
} tt_reason;

static inline bool tt_is_forfeit(tt_reason reason)
{
    return reason >= TT_BY_FORFEIT && reason <= TT_BY_BOT_BAD_OUTPUT;
}

typedef enum { TT_MOST_SCORE, TT_MOST_HEALTH, TT_MOST_UNITS, TT_MOST_GATHERED } tt_measure;

typedef struct {
    int32_t name, team; /* as in its spawn */
} tt_named_unit;

typedef struct {
    tt_reason kind;
    int depth, size;   /* the rules inside it follow it, and `size` counts them with itself */
    tt_team_set teams; /* those that it names, if any */
    const char *text;
    int32_t amount; /* of ticks, points or units */
    const tt_named_unit *units;
    int unit_count;
    tt_zones zones;
    tt_choices tie_break;
} tt_victory_rule;

typedef struct {
    const char *name;
    const tt_terrain *terrain;
    tt_zones zones; /* its own, which hide the terrain's */
    tt_scroll scroll;
    tt_amounts resources;
    const tt_bonus *bonuses;
    int bonus_count;
    const tt_spawn *spawns; /* by tick */
    int spawn_count;
    const tt_victory_rule *victory;
    int victory_count;
    tt_choices scripts; /* among the game's modules */
    tt_level_look look;
} tt_level_rules;

static inline tt_zones tt_level_zones_named(const tt_level_rules *level, const char *name)
{
    tt_zones own = tt_zones_named(level->zones, name);
    return own.count > 0 || !level->terrain ? own : tt_zones_named(level->terrain->zones, name);
}

/* The names to suggest for one that it lacks. */
static inline tt_names tt_level_zone_names(const tt_level_rules *level)
{
    tt_zones likely = level->zones.count > 0 ? level->zones : level->terrain->zones;
    return TT_NAMES(likely.items, likely.count);
}

/* The rules from `first` to `end` that lie in no other of them. */
#define TT_EACH_RULE(rule, first, end)                                                                       \
    for (const tt_victory_rule *rule = (first); rule != (end); rule += rule->size)

#define TT_EACH_LEVEL_RULE(rule, level)                                                                      \
    TT_EACH_RULE (rule, (level)->victory, (level)->victory + (level)->victory_count)

#endif
