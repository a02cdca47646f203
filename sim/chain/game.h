/* A loaded game. It is immutable, and every match of the game shares it.
 * Lengths are in 1/256 tile, times in ticks, and speeds in 1/TT_FINE of a length unit per tick. */
#ifndef TT_CHAIN_GAME_H
#define TT_CHAIN_GAME_H

#include "sim/base/name.h"
#include "sim/chain/ground.h"
#include "sim/chain/zone.h"

enum {
    TT_MAX_TEAMS = 16, /* the neutral team comes on top */
    TT_MAX_ENTITIES = 100000,
    TT_MAX_MAP_TILES = 4096, /* a side */
    TT_MAX_SPAN = 8,
    TT_MAX_FOOTPRINT = 16,     /* a side */
    TT_MAX_DEFINITIONS = 1000, /* of unit types, of weapons and of levels */
};

/* Bit i stands for team i. */
typedef int32_t tt_team_set;

typedef struct {
    const char *name;
    int32_t damage, spread;
    int32_t range, reload;
    int32_t speed; /* 0 hits at once */
    int32_t blast; /* 0 hits the target alone */
} tt_weapon;

/* A body pushes only its own kind. A building pushes nothing: its tiles are walls while it stands. */
typedef enum { TT_ON_GROUND, TT_IN_AIR, TT_BUILDING } tt_body;

typedef struct {
    const char *name;
    uint64_t digest;
    int32_t health, speed, radius, sight;
    tt_body body;
    tt_vec footprint;        /* of a building, in tiles */
    const tt_weapon *weapon; /* NULL when unarmed */
} tt_unit_type;

typedef struct {
    const char *name;
    uint64_t digest;
    int32_t seats;
    tt_team_set allies; /* includes the team itself */
    tt_team_set opponents;
} tt_team_rules;

typedef struct {
    tt_ground ground;
    const struct tt_graph *graphs[TT_MAX_SPAN + 1]; /* by span, for each span that walks in the game */
    tt_zones zones;
    const struct tt_findings *findings;
} tt_terrain;

typedef struct {
    int32_t tick;
    int32_t team, type;
    int32_t name; /* 1 + its index in `spawn_names`, or 0 */
    tt_vec at;
} tt_spawn;

typedef enum { TT_RULE_ELIMINATE, TT_RULE_TIME_LIMIT } tt_rule_kind;

typedef struct {
    tt_rule_kind kind;
    int32_t ticks;
} tt_victory_rule;

typedef struct {
    const char *name;
    const tt_terrain *terrain;
    const tt_spawn *spawns; /* by tick */
    int spawn_count;
    const tt_victory_rule *victory;
    int victory_count;
} tt_level_rules;

/* Weapons, types and spawn names are sorted by name, so nothing depends on the order of keys. */
typedef struct {
    const char *name;
    int32_t tick_rate;
    bool fog;
    int32_t entity_limit; /* living entities of each team */

    tt_team_rules teams[TT_MAX_TEAMS + 1]; /* teams[team_count] is the neutral one */
    int team_count;
    const tt_weapon *weapons;
    int weapon_count;
    const tt_unit_type *types;
    int type_count;
    const tt_level_rules *levels;
    int level_count;
    const char **spawn_names;
    int spawn_name_count;

    tt_arena arena; /* owns all of the above */
} tt_game;

static inline tt_team_set tt_team_bit(int team)
{
    return 1 << team;
}

/* All but the neutral team. */
static inline tt_team_set tt_game_contenders(const tt_game *game)
{
    return tt_team_bit(game->team_count) - 1;
}

/* A weapon as a field holds it. */
static inline int32_t tt_weapon_number(const tt_game *game, const tt_weapon *weapon)
{
    return weapon ? 1 + (int32_t)(weapon - game->weapons) : 0;
}

static inline tt_names tt_game_team_names(const tt_game *game)
{
    return TT_NAMES(game->teams, game->team_count + 1);
}

static inline tt_names tt_game_type_names(const tt_game *game)
{
    return TT_NAMES(game->types, game->type_count);
}

static inline tt_names tt_game_level_names(const tt_game *game)
{
    return TT_NAMES(game->levels, game->level_count);
}

#endif
