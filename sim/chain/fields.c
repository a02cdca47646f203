#include "sim/chain/fields.h"

#define RARE_ROW(id, name, kind, audience, is_hashed, trait)                                                 \
    {name, TT_KIND_##kind, TT_FOR_##audience, is_hashed, trait, NULL},
#define ROW(...) RARE_ROW(__VA_ARGS__, 0)

static const tt_field match_fields[] = {TT_MATCH_FIELDS(ROW)};
static const tt_field stage_fields[] = {TT_STAGE_FIELDS(ROW)};
static const tt_field team_fields[] = {TT_TEAM_FIELDS(ROW)};
static const tt_field seat_fields[] = {TT_SEAT_FIELDS(ROW)};
static const tt_field objective_fields[] = {TT_OBJECTIVE_FIELDS(ROW)};
static const tt_field job_fields[] = {TT_JOB_FIELDS(ROW)};
static const tt_field entity_fields[] = {TT_PLACED_FIELDS(ROW) TT_ENTITY_FIELDS(ROW)
                                             TT_RARE_FIELDS(RARE_ROW)};
static const tt_field projectile_fields[] = {TT_PLACED_FIELDS(ROW) TT_PROJECTILE_FIELDS(ROW)};
static const tt_field event_fields[] = {TT_PLACED_FIELDS(ROW) TT_EVENT_FIELDS(ROW)};

static const tt_layout layouts[TT_TABLE_COUNT] = {
    [TT_MATCH] = {"match", match_fields, TT_COUNT_OF(match_fields)},
    [TT_STAGES] = {"stages", stage_fields, TT_COUNT_OF(stage_fields)},
    [TT_TEAMS] = {"teams", team_fields, TT_COUNT_OF(team_fields)},
    [TT_SEATS] = {"seats", seat_fields, TT_COUNT_OF(seat_fields)},
    [TT_OBJECTIVES] = {"objectives", objective_fields, TT_COUNT_OF(objective_fields)},
    [TT_JOBS] = {"jobs", job_fields, TT_COUNT_OF(job_fields)},
    [TT_ENTITIES] = {"entities", entity_fields, TT_COUNT_OF(entity_fields)},
    [TT_PROJECTILES] = {"projectiles", projectile_fields, TT_COUNT_OF(projectile_fields)},
    [TT_EVENTS] = {"events", event_fields, TT_COUNT_OF(event_fields)},
};

static const char *const orders[] = {"idle", "move",   "attack_move", "attack", "patrol",
                                     "hold", "follow", "travel",      "gather", "build"};
static const char *const events[] = {"shot", "blast",    "hit",    "death", "pickup",
                                     "heal", "delivery", "finish", "leave", "victory"};
static const char *const stages[] = {"over", "lobby", "intro", "play", "pause", "outro", "scores"};
static const char *const standings[] = {"playing", "eliminated", "surrendered", "defeated",
                                        "won",     "absent",     "forfeited"};
static const char *const outcomes[] = {"unfinished", "win", "loss", "draw", "aborted"};
static const char *const rule_states[] = {"open", "kept", "met", "failed"};
static const char *const reasons[] = {
    "surrender",   "eliminate",   "time_limit",     "destroy", "protect",      "survive",     "reach",
    "hold",        "score",       "waves_cleared",  "all",     "any",          "not",         "forfeit",
    "bot_crash",   "bot_timeout", "bot_bad_output", "script",  "script_error", "script_fuel", "script_memory",
    "script_stall"};

const char *const tt_value_type_names[] = {"whole", "number",    "flag",   "tick",  "entity",
                                           "team",  "unit_type", "choice", "point", "direction"};

tt_names tt_built_in_event_names(void)
{
    return TT_NAMES(events, TT_COUNT_OF(events));
}

const tt_layout *tt_built_in_layout(tt_table_kind table)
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
    case TT_KIND_RESOURCE: return tt_game_resource_names(game);
    case TT_KIND_RULE_STATE: return TT_NAMES(rule_states, TT_COUNT_OF(rule_states));
    case TT_KIND_ORDER: return TT_NAMES(orders, TT_COUNT_OF(orders));
    case TT_KIND_EVENT: return TT_NAMES(game->event_names, TT_FIRST_OWN_EVENT + game->event_count);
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
