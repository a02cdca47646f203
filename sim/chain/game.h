/* A loaded game. It is immutable, and every match of the game shares it.
 * Lengths are in 1/256 tile, times in ticks, and speeds in 1/TT_FINE of a length unit per tick. */
#ifndef TT_CHAIN_GAME_H
#define TT_CHAIN_GAME_H

#include "sim/base/name.h"
#include "sim/chain/level_rules.h"
#include "sim/chain/variable.h"

enum {
    TT_MAX_TEAMS = 16, /* the neutral team comes on top */
    TT_MAX_SEATS = 16, /* of a team */
    TT_MAX_ENTITIES = 100000,
    TT_MAX_MAP_TILES = 4096,   /* a side */
    TT_MAX_FOOTPRINT = 16,     /* a side */
    TT_MAX_DEFINITIONS = 1000, /* of unit types, of weapons and of levels */
};

typedef struct {
    const char *name;
    uint64_t digest;
    int32_t seats, max_seats;
    tt_team_set allies; /* includes the team itself */
    tt_team_set opponents;
    const char *colour;
} tt_team_rules;

typedef enum {
    TT_STAGE_OVER,
    TT_STAGE_LOBBY,
    TT_STAGE_INTRO,
    TT_STAGE_PLAY,
    TT_STAGE_PAUSE,
    TT_STAGE_OUTRO,
    TT_STAGE_SCORES,
    TT_STAGE_KINDS
} tt_stage_kind;

typedef enum { TT_PAUSE_QUEUES_ORDERS, TT_PAUSE_REFUSES_ORDERS } tt_pause_orders;
typedef enum { TT_ROTATION, TT_CAMPAIGN } tt_sequence_kind;

typedef struct {
    int32_t base, limit; /* both are 0 in a game without supply */
} tt_supply_rules;

/* A compiled Lua file. */
typedef struct {
    const char *file, *code;
    size_t size;
} tt_module;

/* Weapons, types, armours, resources, spawn names, commands and events are sorted by name, so nothing depends
 * on the order of keys. */
typedef struct {
    const char *name;
    const char *description; /* NULL for none */
    int32_t tick_rate;
    bool fog;
    int32_t entity_limit; /* living entities of each team */
    tt_supply_rules supply;

    int32_t stage_steps[TT_STAGE_KINDS];
    int32_t pause_count; /* for each seat */
    tt_pause_orders pause_orders;
    tt_sequence_kind sequence;
    int32_t retries;
    bool loop;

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
    const char **armours;
    int armour_count;
    const char *resources[TT_MAX_RESOURCES];
    int resource_count;
    tt_condition conditions[TT_MAX_CONDITIONS];
    int condition_count;

    tt_variables fields[TT_HOLDERS];
    const tt_own_command *commands;
    int command_count;
    const tt_own_event *events;
    int event_count;
    const char **event_names;        /* the built-in ones first */
    const struct tt_layout *layouts; /* by kind of table */

    const tt_module *modules;
    int module_count;
    tt_module prelude;
    tt_choices scripts; /* the modules that every level runs */

    uint32_t traits; /* of all its types */
    int most_rules;  /* of any level */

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

/* Every team's drops are neutral. A limit that they could reach would tell of those under the fog. */
static inline int32_t tt_game_entity_limit(const tt_game *game, int team)
{
    return game->fog && team == game->team_count ? TT_MAX_ENTITIES : game->entity_limit;
}

static inline bool tt_has_scripts(const tt_game *game, const tt_level_rules *level)
{
    return game->scripts.count + level->scripts.count > 0;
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

static inline tt_names tt_game_armour_names(const tt_game *game)
{
    return TT_NAMES(game->armours, game->armour_count);
}

static inline tt_names tt_game_resource_names(const tt_game *game)
{
    return TT_NAMES(game->resources, game->resource_count);
}

static inline tt_names tt_game_level_names(const tt_game *game)
{
    return TT_NAMES(game->levels, game->level_count);
}

#endif
