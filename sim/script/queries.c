/* Lists of living entities. Where teams mix they go by this tick's lots, so that no script that takes the
 * first gives a team an edge. */
#include "sim/script/values.h"

enum { ANY_TYPE = -1, CELL_BITS = TT_TILE_BITS + 2 };

static int32_t check_type(lua_State *lua, int index)
{
    return lua_isnoneornil(lua, index)
               ? ANY_TYPE
               : tt_check_choice(lua, index, "unit type", tt_game_type_names(tt_level_of(lua)->game));
}

static bool is_wanted(tt_entity entity, int32_t type)
{
    return tt_entity_is_alive(entity) && (type == ANY_TYPE || tt_get(entity, TT_TYPE) == type);
}

uint64_t tt_turn_of(tt_entity entity)
{
    enum { SLOT_BITS = 22 };
    return (uint64_t)tt_script_turn_of(tt_entity_team(entity)) << SLOT_BITS | entity.slot;
}

static void push_found(lua_State *lua, int64_t work)
{
    tt_script *script = tt_script_of(lua);
    tt_charge(lua, work / TT_WORK_FOR_A_FUEL);
    tt_ranking_sort(&script->found);
    lua_createtable(lua, script->found.ranks.count, 0);
    for (int i = 0; i < script->found.ranks.count; i++) {
        tt_push_entity(lua, (tt_entity){script->level, script->found.ranks.items[i].item});
        lua_rawseti(lua, -2, 1 + i);
    }
}

static void search_slots(tt_script *script, tt_slot_run run, tt_team_set teams, int32_t type)
{
    for (tt_entity entity = {script->level, run.first}; entity.slot < run.first + run.count; entity.slot++)
        if (is_wanted(entity, type) && tt_team_is_in(tt_entity_team(entity), teams))
            tt_ranking_add(&script->found, tt_turn_of(entity), entity.slot);
}

void tt_push_entities_of(lua_State *lua, tt_team_set teams, int type_index)
{
    tt_script *script = tt_script_of(lua);
    int32_t type = check_type(lua, type_index);
    tt_slot_run newborns = tt_level_newborns(script->level);
    int64_t work = newborns.count;
    tt_ranking_clear(&script->found);
    TT_EACH_TEAM_IN (team, script->level, teams) {
        search_slots(script, team->slots, teams, type);
        work += team->slots.count;
    }
    search_slots(script, newborns, teams, type);
    push_found(lua, work);
}

/* The teams' own grids hold no newborn, and stand as the last vision left them. */
static const tt_grid *grid_of(lua_State *lua)
{
    tt_script *script = tt_script_of(lua);
    const tt_table *entities = &script->level->entities;
    if (!script->has_grid) {
        tt_charge(lua, entities->count);
        /* No reach is asked for, so any column will do. */
        tt_grid_build(&script->grid, entities, (tt_slot_run){0, entities->count}, entities->columns[TT_TEAM],
                      CELL_BITS);
    }
    script->has_grid = true;
    return &script->grid;
}

void tt_push_entities_within(lua_State *lua, tt_vec centre, int32_t radius, int type_index)
{
    enum { TURN_BITS = 27 };
    tt_script *script = tt_script_of(lua);
    int32_t type = check_type(lua, type_index);
    const tt_grid *grid = grid_of(lua);
    int64_t work = 0;
    tt_ranking_clear(&script->found);
    TT_EACH_SPOT (spot, grid, centre, radius) {
        tt_entity entity = {script->level, spot->slot};
        work++;
        if (tt_is_within(spot->at, centre, radius) && is_wanted(entity, type))
            tt_ranking_add(&script->found,
                           (uint64_t)tt_length(tt_subtract(spot->at, centre)) << TURN_BITS |
                               tt_turn_of(entity),
                           entity.slot);
    }
    push_found(lua, work);
}

void tt_push_entities_in(lua_State *lua, tt_zones zones, int type_index)
{
    tt_script *script = tt_script_of(lua);
    int32_t type = check_type(lua, type_index);
    const tt_grid *grid = grid_of(lua);
    tt_box bounds = zones.items->bounds;
    for (int i = 1; i < zones.count; i++)
        bounds = tt_box_with(tt_box_with(bounds, zones.items[i].bounds.low), zones.items[i].bounds.high);
    tt_vec half = tt_scale(tt_subtract(bounds.high, bounds.low), 1, 2);
    tt_ranking_clear(&script->found);
    TT_EACH_SPOT (spot, grid, tt_add(bounds.low, half), tt_extent(half)) {
        tt_entity entity = {script->level, spot->slot};
        int64_t work = TT_WORK_FOR_A_FUEL;
        if (is_wanted(entity, type) && tt_zones_contain(zones, spot->at, &work))
            tt_ranking_add(&script->found, tt_turn_of(entity), entity.slot);
        tt_charge(lua, work / TT_WORK_FOR_A_FUEL);
    }
    push_found(lua, zones.count);
}
