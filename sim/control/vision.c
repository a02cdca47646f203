/* Indexes each team where it now stands, and works out who sees what. A team sees what is within the
 * sight of one of its own or its allies' entities, centre to centre. Walls hide nothing. */
#include "sim/control/vision.h"

#include "sim/chain/bodies.h"
#include "sim/chain/sieve.h"
#include "sim/control/controllers.h"

enum { FINEST_CELL_BITS = TT_TILE_BITS + 1, EIGHTHS_OF_CELLMATES = 8 };

/* Sight beyond this is indexed apart, so that one lookout does not widen every search. */
enum { NEAR_SIGHT = 16 * TT_TILE, FAR_CELL_BITS = TT_TILE_BITS + 3 };

static int32_t sight_of(const tt_unit_type *type)
{
    return type->sight;
}

static int32_t near_sight_of(const tt_unit_type *type)
{
    return type->sight > NEAR_SIGHT ? 0 : type->sight;
}

static void index_lookouts(tt_team *team, const int32_t *sights)
{
    const tt_level *level = tt_team_level(team);
    team->lookouts.count = 0;
    for (int32_t slot = team->slots.first, end = slot + team->slots.count, first = slot; slot < end;
         first = slot) {
        while (slot < end && sights[slot] == sights[first])
            slot++;
        if (sights[first] <= NEAR_SIGHT)
            continue;
        TT_RESERVE(team->lookouts, team->lookouts.count + 1);
        tt_grid_build(&team->lookouts.items[team->lookouts.count++], &level->entities,
                      (tt_slot_run){first, slot - first}, sights, FAR_CELL_BITS);
    }
}

static inline bool find_in(const tt_grid *watchers, tt_vec point, tt_spot *found)
{
    int32_t reach = watchers->longest_reach;
    TT_EACH_NEAR (watcher, watchers, point, reach, tt_square(reach)) {
        if (tt_is_within(watcher->at, point, watcher->reach)) {
            *found = *watcher;
            return true;
        }
    }
    return false;
}

TT_WIDE static bool find_watcher(const tt_team *team, tt_vec point, tt_spot *found)
{
    bool is_found = find_in(&team->grid, point, found);
    for (int i = 0; !is_found && i < team->lookouts.count; i++)
        is_found = find_in(&team->lookouts.items[i], point, found);
    return is_found;
}

static bool can_watch(const tt_team *team, const tt_team *other)
{
    return team->slots.count > 0 && !tt_team_is_neutral(team) && !tt_team_is_ally(team, other);
}

static tt_team_set always_seen_by(const tt_team *owner)
{
    const tt_game *game = tt_team_level(owner)->game;
    return (game->fog ? owner->rules->allies : ~0) & tt_game_contenders(game);
}

tt_team_set tt_who_sees(const tt_team *owner, tt_vec point)
{
    tt_team_set seen_by = always_seen_by(owner);
    TT_EACH_TEAM (team, tt_team_level(owner))
        if (!tt_team_is_in(team, seen_by) && can_watch(team, owner) &&
            find_watcher(team, point, &(tt_spot){0}))
            seen_by |= team->rules->allies;
    return seen_by;
}

/* How far a body of that radius feels a building, at the corner of its square too. */
static int32_t touch_of(int32_t radius)
{
    return radius * 3 / 2 + TT_TILE / 4;
}

bool tt_bumps_into_plot(const tt_team *team, tt_plot plot)
{
    TT_EACH_BODY (spot, team, tt_plot_centre(plot),
                  tt_extent(plot.size) * TT_TILE / 2 + touch_of(TT_MAX_SPAN * TT_TILE / 2)) {
        const tt_unit_type *type = tt_entity_type((tt_entity){tt_team_level(team), spot->slot});
        if (type->speed > 0 && type->body == TT_ON_GROUND &&
            tt_is_within(spot->at, tt_plot_nearest(plot, spot->at), touch_of(type->radius)))
            return true;
    }
    return false;
}

static bool has_plot_in_sight(tt_level *level, const tt_grid *watchers, tt_plot plot)
{
    int32_t reach = tt_max(watchers->longest_reach, touch_of(TT_MAX_SPAN * TT_TILE / 2));
    TT_EACH_SPOT (watcher, watchers, tt_plot_centre(plot), reach + tt_extent(plot.size) * TT_TILE / 2) {
        int32_t touch = touch_of(tt_entity_type((tt_entity){level, watcher->slot})->radius);
        if (tt_is_within(watcher->at, tt_plot_nearest(plot, watcher->at), tt_max(watcher->reach, touch)))
            return true;
    }
    return false;
}

static bool watches_plot(const tt_team *team, tt_plot plot)
{
    bool is_seen = has_plot_in_sight(tt_team_level(team), &team->grid, plot);
    for (int i = 0; !is_seen && i < team->lookouts.count; i++)
        is_seen = has_plot_in_sight(tt_team_level(team), &team->lookouts.items[i], plot);
    return is_seen;
}

bool tt_sees_plot(const tt_team *team, tt_plot plot)
{
    TT_EACH_TEAM (ally, tt_team_level(team))
        if (tt_team_is_ally(team, ally) && watches_plot(ally, plot))
            return true;
    return false;
}

static void watch_building(tt_entity building)
{
    TT_EACH_TEAM (team, building.level)
        if (!tt_entity_is_seen_by(building, team) && can_watch(team, tt_entity_team(building)) &&
            watches_plot(team, tt_building_plot(building)))
            tt_set(building, TT_SEEN_BY, tt_get(building, TT_SEEN_BY) | team->rules->allies);
}

/* Shows the team those that their last watcher still sees, and marks the others that it might see. */
TT_WIDE static void keep_watching(const tt_team *team, tt_slot_run watched, const int32_t *sights,
                                  int32_t *restrict seen_by, int32_t *restrict marks)
{
    int32_t *const *columns = tt_team_level(team)->entities.columns;
    const int32_t *xs = columns[TT_X], *ys = columns[TT_Y], *watchers = columns[TT_WATCHER];
    int32_t first = team->slots.first, last = first + team->slots.count - 1, allies = team->rules->allies;
    tt_grid reach = team->grid;
    for (int i = 0; i < team->lookouts.count; i++)
        reach.longest_reach = tt_max(reach.longest_reach, team->lookouts.items[i].longest_reach);
    for (int slot = watched.first, end = slot + watched.count; slot < end; slot++) {
        int32_t watcher = tt_clamp(watchers[slot] - 1, first, last);
        tt_vec at = {xs[slot], ys[slot]};
        int32_t is_seen = tt_mask_within(at, (tt_vec){xs[watcher], ys[watcher]}, sights[watcher]);
        seen_by[slot] |= is_seen & allies;
        marks[slot] = ~is_seen & tt_mask(tt_grid_may_reach(&reach, at));
    }
}

/* Whoever saw the last entity may well see the next. */
static void watch(const tt_team *team, const tt_team *watched, const int32_t *sights)
{
    tt_level *level = tt_team_level(team);
    keep_watching(team, watched->slots, sights, level->entities.columns[TT_SEEN_BY], tt_marks_of(level));
    tt_spot watcher = tt_grid_spot(&team->grid, 0);
    TT_EACH_MARKED (entity, level, watched->slots, tt_marks_of(level), TT_ANY_BIT) {
        tt_vec at = tt_entity_position(entity);
        if (tt_is_within(watcher.at, at, watcher.reach) || find_watcher(team, at, &watcher)) {
            tt_set(entity, TT_SEEN_BY, tt_get(entity, TT_SEEN_BY) | team->rules->allies);
            tt_set(entity, TT_WATCHER, 1 + watcher.slot);
        }
    }
}

static bool has_far_sight(const tt_game *game)
{
    for (int type = 0; type < game->type_count; type++)
        if (game->types[type].sight > NEAR_SIGHT)
            return true;
    return false;
}

static void see_through_fog(tt_level *level, const int32_t *sights)
{
    if (has_far_sight(level->game)) {
        sights = tt_level_column_of(level, sight_of);
        TT_EACH_TEAM (team, level)
            index_lookouts(team, sights);
    }
    TT_EACH_TEAM (team, level)
        TT_EACH_TEAM (other, level)
            if (other->slots.count > 0 && can_watch(team, other))
                watch(team, other, sights);
    TT_EACH_BUILDING (building, level)
        watch_building(building);
}

/* What befell an entity earlier in the tick is seen by those who see it now. */
static void show_earlier_events(tt_level *level)
{
    int32_t *const *events = level->events.columns;
    for (int32_t slot = 0; slot < level->events.count; slot++)
        if (events[TT_EVENT_KIND][slot] < TT_FIRST_OWN_EVENT)
            events[TT_SEEN_BY][slot] =
                tt_get(tt_linked_entity(level, events[TT_EVENT_ENTITY][slot]), TT_SEEN_BY);
}

void tt_control_vision(tt_level *level)
{
    const int32_t *sights = tt_level_column_of(level, near_sight_of);
    TT_EACH_TEAM (team, level) {
        tt_grid_build(&team->grid, &level->entities, team->slots, sights,
                      tt_grid_next_cell_bits(&team->grid, FINEST_CELL_BITS, EIGHTHS_OF_CELLMATES));
        tt_index_bodies(team, sights);
        tt_fill(level->entities.columns[TT_SEEN_BY] + team->slots.first, team->slots.count,
                always_seen_by(team));
    }
    if (level->game->fog)
        see_through_fog(level, sights);
    show_earlier_events(level);
}
