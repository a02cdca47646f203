#include "sim/control/lifecycle.h"
#include "sim/control/placement.h"

static bool claim_plot(tt_level *level, tt_plot plot)
{
    if (!tt_ground_has_room(tt_level_ground(level), plot))
        return false;
    tt_built_ground_mark(&level->built, plot, true);
    level->building_count++;
    return true;
}

void tt_commission(tt_entity entity)
{
    const tt_unit_type *type = tt_entity_type(entity);
    tt_economy *economy = &tt_entity_team(entity)->economy;
    economy->finished[tt_get(entity, TT_TYPE)]++;
    economy->supply_provided += type->provides;
    tt_set(entity, TT_LOADED_AT, 0);
    tt_set(entity, TT_LEAVES_AT, type->lifetime ? entity.level->tick + type->lifetime : 0);
}

static void enlist(tt_entity unit)
{
    tt_team *team = tt_entity_team(unit);
    const tt_unit_type *type = tt_entity_type(unit);
    team->living++;
    team->vital += type->is_vital;
    team->economy.supply_used += type->supply;
    tt_set(unit, TT_BIRTH, ++team->births[tt_get(unit, TT_TYPE)]);
    unit.level->roster_digest +=
        tt_digest(tt_digest(team->rules->digest, type->digest), tt_get(unit, TT_BIRTH));
    if (tt_get(unit, TT_NAME))
        unit.level->named[tt_get(unit, TT_NAME) - 1] = (tt_namesake){tt_entity_id(unit), TT_ON_THE_FIELD};
}

static void set_own_fields(tt_entity unit)
{
    tt_variables fields = unit.level->game->fields[TT_OF_ENTITIES];
    for (int i = 0; i < fields.count; i++)
        tt_set(unit, TT_ENTITY_FIELD_COUNT + i, fields.items[i].initial);
}

tt_entity tt_bear(tt_level *level, const tt_spawn *spawn, int32_t work_left)
{
    const tt_team *team = &level->teams.items[spawn->team];
    const tt_unit_type *type = &level->game->types[spawn->type];
    if (tt_team_is_full(team) ||
        (type->body == TT_BUILDING && !claim_plot(level, tt_plot_at(spawn->at, type->footprint))))
        return tt_no_entity(level);

    tt_entity unit = {level, tt_table_append(&level->entities)};
    tt_set(unit, TT_TEAM, spawn->team);
    tt_set(unit, TT_TYPE, spawn->type);
    tt_set(unit, TT_NAME, spawn->name);
    tt_set(unit, TT_HEALTH, type->health);
    tt_set_vec(unit, TT_X, spawn->at);
    tt_set_vec(unit, TT_HAUNT_X, type->wander ? spawn->at : (tt_vec){0});
    tt_set(unit, TT_SEEN_BY, team->rules->allies);
    tt_set(unit, TT_WORK_LEFT, work_left);
    tt_set(unit, TT_LOADED_AT, INT32_MAX);
    tt_set(unit, TT_IS_NEW, level->script != NULL);
    set_own_fields(unit);
    enlist(unit);
    if (work_left == 0)
        tt_commission(unit);
    return unit;
}

static void take_role(tt_entity unit, const tt_arrival *arrival)
{
    const tt_role *role = arrival->spawn.role;
    tt_set(unit, TT_ORIGIN, arrival->origin);
    tt_set(unit, TT_LIVES, arrival->lives);
    tt_set(unit, TT_SEAT, role->seat);
    tt_set(unit, TT_SHIELDED_UNTIL, role->shield ? unit.level->tick + role->shield : 0);
    if (role->route) {
        tt_set(unit, TT_LEG, 1 + tt_is_same(role->centre, role->route[0]));
        tt_set_vec(unit, TT_PLACE_X,
                   tt_subtract(unit.level->rules->spawns[arrival->origin - 1].at, role->centre));
    }
    if (role->seat)
        tt_entity_player(unit)->avatar = (struct tt_avatar){tt_entity_id(unit), .lives = arrival->lives};
}

static void count_awaited(tt_level *level, const tt_spawn *spawn, int32_t change)
{
    tt_team *team = &level->teams.items[spawn->team];
    team->awaited += change;
    team->vital += level->game->types[spawn->type].is_vital ? change : 0;
}

/* Not so for a team or a seat that is empty, or lacks the parameters. */
static bool takes_part(const tt_level *level, const tt_spawn *spawn)
{
    const tt_team *team = &level->teams.items[spawn->team];
    int32_t seat = spawn->role ? spawn->role->seat : 0;
    if (team->fate == TT_ABSENT || seat > team->player_count)
        return false;
    if (!spawn->when)
        return true;
    return seat ? tt_when_holds(spawn->when, team->players[seat - 1].conditions)
                : tt_team_has_seat_that_meets(team, spawn->when);
}

static void miss(tt_level *level, const tt_spawn *spawn)
{
    if (spawn->name) {
        tt_namesake *namesake = &level->named[spawn->name - 1];
        namesake->whereabouts = namesake->id ? TT_DIED : TT_NEVER_CAME;
    }
}

void tt_expect_spawns(tt_level *level)
{
    for (int i = 0; i < level->rules->spawn_count; i++) {
        const tt_spawn *spawn = &level->rules->spawns[i];
        if (takes_part(level, spawn))
            count_awaited(level, spawn, 1);
        else
            miss(level, spawn);
    }
}

void tt_expect(tt_level *level, const tt_arrival *arrival)
{
    TT_APPEND(level->arrivals, *arrival);
    count_awaited(level, &arrival->spawn, 1);
}

static bool is_wanted(const tt_level *level, const tt_spawn *spawn)
{
    const tt_team *team = &level->teams.items[spawn->team];
    return tt_team_is_alive(team) || tt_team_is_neutral(team);
}

/* Returns whether it has come. */
static bool admit(tt_level *level, const tt_arrival *arrival)
{
    const tt_spawn *spawn = &arrival->spawn;
    tt_entity unit = is_wanted(level, spawn) ? tt_bear(level, spawn, 0) : tt_no_entity(level);
    if (!tt_entity_exists(unit))
        return false;
    count_awaited(level, spawn, -1);
    if (spawn->role)
        take_role(unit, arrival);
    return true;
}

static void give_up_on(tt_level *level, const tt_spawn *spawn)
{
    count_awaited(level, spawn, -1);
    miss(level, spawn);
}

/* A seat's unit comes back at its first place in the window. */
static tt_vec place_of(const tt_level *level, const tt_arrival *arrival)
{
    const tt_scroll *scroll = &level->rules->scroll;
    if (!arrival->origin || !arrival->spawn.role->seat)
        return arrival->spawn.at;
    return tt_add(arrival->spawn.at,
                  tt_subtract(tt_scroll_shift(scroll, level->tick - 1),
                              tt_scroll_shift(scroll, level->rules->spawns[arrival->origin - 1].tick)));
}

/* The loader has found room for the level's own spawns, but play may put these anywhere. */
static bool admit_nearby(tt_level *level, tt_arrival arrival)
{
    tt_spawn *spawn = &arrival.spawn;
    spawn->at = place_of(level, &arrival);
    return !tt_team_is_full(&level->teams.items[spawn->team]) &&
           tt_find_room_near(level, &level->game->types[spawn->type], &spawn->at) && admit(level, &arrival);
}

static void put_off(tt_level *level, tt_arrival *arrival)
{
    tt_spawn *spawn = &arrival->spawn;
    spawn->tick = level->tick + level->game->tick_rate;
    if (spawn->role->seat)
        level->teams.items[spawn->team].players[spawn->role->seat - 1].avatar.respawns_at = spawn->tick;
}

/* Without room a drop is lost, but a unit that comes back keeps its lives. */
static void receive(tt_level *level, tt_arrival *arrival)
{
    if (admit_nearby(level, *arrival))
        return;
    if (arrival->origin && is_wanted(level, &arrival->spawn))
        put_off(level, arrival);
    else
        give_up_on(level, &arrival->spawn);
}

/* They go by lot, since two may want one plot, or a team's last place. */
static void admit_due(tt_level *level)
{
    tt_ranking *due = &level->ranking;
    tt_ranking_clear(due);
    for (int i = 0; i < level->arrivals.count; i++) {
        const tt_spawn *spawn = &level->arrivals.items[i].spawn;
        if (spawn->tick <= level->tick)
            tt_ranking_add(
                due, tt_digest(tt_team_lot(&level->teams.items[spawn->team]), tt_vec_bits(spawn->at)), i);
    }
    tt_ranking_sort(due);
    for (int i = 0; i < due->ranks.count; i++)
        receive(level, &level->arrivals.items[due->ranks.items[i].item]);
}

static void keep_awaited(tt_level *level)
{
    int kept = 0;
    for (int i = 0; i < level->arrivals.count; i++)
        if (level->arrivals.items[i].spawn.tick > level->tick)
            level->arrivals.items[kept++] = level->arrivals.items[i];
    level->arrivals.count = kept;
}

void tt_admit_arrivals(tt_level *level)
{
    const tt_level_rules *rules = level->rules;
    while (level->next_spawn < rules->spawn_count && rules->spawns[level->next_spawn].tick <= level->tick) {
        const tt_spawn *spawn = &rules->spawns[level->next_spawn++];
        tt_arrival arrival = {*spawn, level->next_spawn, spawn->role ? spawn->role->lives : 0};
        if (takes_part(level, spawn) && !admit(level, &arrival))
            give_up_on(level, spawn);
    }
    admit_due(level);
    keep_awaited(level);
}
