#include "sim/control/formation.h"

tt_formation tt_formation_of(tt_level *level, const int32_t *slots, int count)
{
    int64_t sum_x = 0, sum_y = 0, bulk = 0, scatter = 0;
    for (int i = 0; i < count; i++) {
        tt_entity member = {level, slots[i]};
        sum_x += tt_get(member, TT_X);
        sum_y += tt_get(member, TT_Y);
        bulk += tt_square(tt_entity_type(member)->radius);
    }
    tt_vec centre = {(int32_t)tt_divide_rounded(sum_x, count), (int32_t)tt_divide_rounded(sum_y, count)};
    for (int i = 0; i < count; i++)
        scatter += tt_distance_squared(tt_entity_position((tt_entity){level, slots[i]}), centre);
    /* At the easy spread, there is most of a body's width between neighbours. */
    int32_t spread = (int32_t)tt_root(scatter / count), easy = (int32_t)tt_root(2 * bulk);
    int32_t kept = spread > easy * 7 / 2 ? 0 : tt_clamp(easy, spread * 2 / 3, spread);
    return (tt_formation){centre, spread, kept, 2 * easy};
}

/* A straggler's place is at the rim. */
tt_vec tt_formation_place(const tt_formation *formation, tt_vec position)
{
    tt_vec place = tt_scale(tt_subtract(position, formation->centre), formation->kept_spread,
                            tt_max(formation->spread, 1));
    int32_t rim = 2 * formation->kept_spread;
    return tt_is_within(place, (tt_vec){0}, rim) ? place : tt_scale(place, rim, tt_length(place));
}
