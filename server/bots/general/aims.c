/* Reads the level's victory rules for places to go to, units to hunt and units to keep safe. */
#include "server/bots/general/staff.h"

#include <string.h>

enum { LATE_PERCENT = 70 };

static bool is_rule(const ttp_objective *objective, const char *rule)
{
    return strcmp(objective->rule, rule) == 0;
}

static bool names(const ttp_objective *objective, const tt_piece *piece)
{
    for (int i = 0; piece->seen.name && i < objective->names.count; i++)
        if (tt_name_is(objective->names.items[i], piece->seen.name))
            return true;
    return false;
}

/* The rules that enclose one come before it, each less deep. */
static bool is_negated(const ttp_level *level, const ttp_objective *objective)
{
    bool negated = false;
    for (int32_t depth = objective->depth; objective > level->objectives.items;) {
        if ((--objective)->depth < depth) {
            depth = objective->depth;
            negated ^= is_rule(objective, "not");
        }
    }
    return negated;
}

static tt_vec middle_of(ttp_outline outline)
{
    int64_t x = 0, y = 0, count = tt_max(outline.count, 1);
    for (int i = 0; i < outline.count; i++) {
        x += outline.items[i].x;
        y += outline.items[i].y;
    }
    return (tt_vec){(int32_t)(x / count), (int32_t)(y / count)};
}

/* It takes the first open rule that has a zone, and that zone's part nearest to home. */
static void choose_zone(tt_general *general, const ttp_objective *objective)
{
    tt_war_aims *aims = &general->aims;
    tt_vec home = general->campaign.home, field = tt_general_field(general);
    for (int i = 0; i < objective->zones.count; i++) {
        tt_vec middle = middle_of(objective->zones.items[i]);
        if (i == 0 || tt_distance_squared(middle, home) < tt_distance_squared(aims->zone, home))
            aims->zone = (tt_vec){tt_clamp(middle.x, 0, field.x), tt_clamp(middle.y, 0, field.y)};
        aims->zone_rule = objective;
    }
}

static void list_named(tt_general *general, const ttp_objective *objective, bool allied, tt_pieces *list)
{
    uint32_t allies = general->scene->game->teams.items[general->scene->team].allies;
    for (int i = 0; i < general->intel.pieces.count; i++) {
        tt_piece *piece = &general->intel.pieces.items[i];
        if (!piece->is_dead && (allies >> piece->seen.team & 1) == allied && names(objective, piece))
            TT_APPEND(*list, piece);
    }
}

static bool calls_for_action(const ttp_objective *objective)
{
    static const char *const rules[] = {"eliminate", "destroy", "reach", "hold", "score"};
    return tt_names_find(TT_NAMES(rules, TT_COUNT_OF(rules)), objective->rule) != TT_NOT_FOUND;
}

static void heed(tt_general *general, const ttp_objective_state *row)
{
    tt_war_aims *aims = &general->aims;
    if (is_rule(row->objective, "destroy"))
        list_named(general, row->objective, false, &aims->quarry);
    else if (is_rule(row->objective, "protect"))
        list_named(general, row->objective, true, &aims->wards);
    else if (is_rule(row->objective, "time_limit"))
        aims->is_late |= row->progress * INT64_C(100) > row->goal * (int64_t)LATE_PERCENT;
    else if (!aims->zone_rule)
        choose_zone(general, row->objective);
}

static bool is_pending(const tt_general *general, const ttp_objective_state *row)
{
    return row->team == general->scene->team && !is_negated(general->scene->level, row->objective) &&
           (strcmp(row->state, "open") == 0 || strcmp(row->state, "kept") == 0);
}

void tt_general_read_aims(tt_general *general)
{
    tt_war_aims *aims = &general->aims;
    *aims = (tt_war_aims){.quarry = aims->quarry, .wards = aims->wards};
    aims->quarry.count = aims->wards.count = 0;
    bool must_last = false, must_act = false;
    for (int i = 0; i < ttp_scene_count(general->scene, TTP_OBJECTIVES); i++) {
        ttp_objective_state row = ttp_scene_objective(general->scene, i);
        if (!is_pending(general, &row))
            continue;
        heed(general, &row);
        must_last |= is_rule(row.objective, "survive");
        must_act |= calls_for_action(row.objective);
    }
    aims->is_defensive = must_last && !must_act;
}

bool tt_war_aims_is_envoy(const tt_war_aims *aims, const tt_piece *unit)
{
    return aims->zone_rule && names(aims->zone_rule, unit);
}

bool tt_war_aims_is_ward(const tt_war_aims *aims, const tt_piece *unit)
{
    for (int i = 0; unit->seen.name && i < aims->wards.count; i++)
        if (aims->wards.items[i] == unit)
            return true;
    return false;
}
