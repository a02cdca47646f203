#include "sim/chain/fields.h"

#define ROW(id, name, kind, audience, is_hashed) {name, TT_KIND_##kind, TT_FOR_##audience, is_hashed},

static const tt_field match_fields[] = {TT_MATCH_FIELDS(ROW)};
static const tt_field team_fields[] = {TT_TEAM_FIELDS(ROW)};
static const tt_field entity_fields[] = {TT_PLACED_FIELDS(ROW) TT_ENTITY_FIELDS(ROW)};
static const tt_field projectile_fields[] = {TT_PLACED_FIELDS(ROW) TT_PROJECTILE_FIELDS(ROW)};
static const tt_field event_fields[] = {TT_PLACED_FIELDS(ROW) TT_EVENT_FIELDS(ROW)};

static const tt_layout layouts[TT_TABLE_COUNT] = {
    [TT_MATCH] = {"match", match_fields, TT_COUNT_OF(match_fields)},
    [TT_TEAMS] = {"teams", team_fields, TT_COUNT_OF(team_fields)},
    [TT_ENTITIES] = {"entities", entity_fields, TT_COUNT_OF(entity_fields)},
    [TT_PROJECTILES] = {"projectiles", projectile_fields, TT_COUNT_OF(projectile_fields)},
    [TT_EVENTS] = {"events", event_fields, TT_COUNT_OF(event_fields)},
};

static const char *const orders[] = {"idle", "move", "attack_move", "attack", "patrol", "hold", "follow"};
static const char *const events[] = {"shot", "blast", "hit", "death", "victory"};
static const char *const stages[] = {"over", "play"};
static const char *const standings[] = {"playing", "eliminated", "surrendered", "won"};
static const char *const outcomes[] = {"unfinished", "win", "loss", "draw"};
static const char *const reasons[] = {"eliminate", "time_limit", "surrender"};

const tt_layout *tt_layout_of(tt_table_kind table)
{
    return &layouts[table];
}

tt_names tt_kind_names(const tt_game *game, tt_field_kind kind)
{
    switch (kind) {
    case TT_KIND_TEAM: return tt_game_team_names(game);
    case TT_KIND_TYPE: return tt_game_type_names(game);
    case TT_KIND_LEVEL: return tt_game_level_names(game);
    case TT_KIND_SPAWN_NAME: return TT_NAMES(game->spawn_names, game->spawn_name_count);
    case TT_KIND_WEAPON: return TT_NAMES(game->weapons, game->weapon_count);
    case TT_KIND_ORDER: return TT_NAMES(orders, TT_COUNT_OF(orders));
    case TT_KIND_EVENT: return TT_NAMES(events, TT_COUNT_OF(events));
    case TT_KIND_STAGE: return TT_NAMES(stages, TT_COUNT_OF(stages));
    case TT_KIND_STANDING: return TT_NAMES(standings, TT_COUNT_OF(standings));
    case TT_KIND_OUTCOME: return TT_NAMES(outcomes, TT_COUNT_OF(outcomes));
    case TT_KIND_REASON: return TT_NAMES(reasons, TT_COUNT_OF(reasons));
    default: return (tt_names){0};
    }
}

const char *tt_value_name(const tt_game *game, tt_field_kind kind, int32_t value)
{
    int32_t index = value - tt_kind_first_value(kind);
    return index < 0 ? NULL : tt_names_at(tt_kind_names(game, kind), index);
}
