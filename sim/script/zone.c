/* A zone, as scripts see it: all that share a name, with the place and the points of the first. */
#include "sim/script/values.h"

void tt_push_zone(lua_State *lua, tt_zones zones)
{
    const tt_level_rules *rules = tt_level_of(lua)->rules;
    bool is_own = tt_zones_named(rules->zones, zones.items->name).count > 0;
    uint64_t first = is_own ? zones.items - rules->zones.items
                            : rules->zones.count + (zones.items - rules->terrain->zones.items);
    tt_push_object(lua, TT_ZONE, first)->slot = zones.count;
}

tt_zones tt_zones_of(const tt_level *level, const tt_object *zone)
{
    const tt_level_rules *rules = level->rules;
    int first = (int)zone->key;
    return (tt_zones){first < rules->zones.count ? rules->zones.items + first
                                                 : rules->terrain->zones.items + (first - rules->zones.count),
                      zone->slot};
}

bool tt_zones_contain(tt_zones zones, tt_vec point, int64_t *work)
{
    for (const tt_zone *zone = zones.items; zone < zones.items + zones.count; zone++) {
        bool is_near = tt_box_contains(zone->bounds, point);
        *work += is_near ? 1 + zone->point_count : 1;
        if (is_near && tt_zone_contains(zone, point))
            return true;
    }
    return false;
}

static const tt_zone *first_of(lua_State *lua, const tt_object *self)
{
    return tt_zones_of(tt_level_of(lua), self).items;
}

static void get_name(lua_State *lua, const tt_object *self)
{
    lua_pushstring(lua, first_of(lua, self)->name);
}

static void get_x(lua_State *lua, const tt_object *self)
{
    tt_push_length(lua, first_of(lua, self)->at.x);
}

static void get_y(lua_State *lua, const tt_object *self)
{
    tt_push_length(lua, first_of(lua, self)->at.y);
}

static void get_points(lua_State *lua, const tt_object *self)
{
    const tt_zone *zone = first_of(lua, self);
    tt_charge(lua, 16 * (int64_t)zone->point_count);
    lua_createtable(lua, zone->point_count, 0);
    for (int i = 0; i < zone->point_count; i++) {
        tt_push_point(lua, zone->points[i]);
        lua_rawseti(lua, -2, 1 + i);
    }
}

static tt_zones check_self(lua_State *lua)
{
    return tt_zones_of(tt_level_of(lua), tt_check_self(lua, TT_ZONE));
}

static int contains(lua_State *lua)
{
    tt_zones zones = check_self(lua);
    int64_t work = 0;
    lua_pushboolean(lua, tt_zones_contain(zones, tt_check_point(lua, 2, "the point"), &work));
    tt_charge(lua, work / TT_WORK_FOR_A_FUEL);
    return 1;
}

static int entities(lua_State *lua)
{
    tt_push_entities_in(lua, check_self(lua), 2);
    return 1;
}

static const tt_member members[] = {
    {"name", .get = get_name},
    {"x", .get = get_x},
    {"y", .get = get_y},
    {"points", .get = get_points},
    {"contains", .call = contains},
    {"entities", .call = entities},
};

const tt_class_rules tt_zone_class = {"zone", "a zone", members, TT_COUNT_OF(members)};
