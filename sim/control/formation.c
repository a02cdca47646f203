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
    /* At the widest spread, there is most of a body's width between neighbours. */
    int32_t widest_spread = (int32_t)tt_root(2 * bulk);
    return (tt_formation){centre, (int32_t)tt_root(scatter / count), widest_spread, 2 * widest_spread};
}

tt_vec tt_formation_place(const tt_formation *formation, tt_vec position)
{
    tt_vec place = tt_subtract(position, formation->centre);
    if (formation->spread > formation->widest_spread)
        place = tt_scale(place, formation->widest_spread, formation->spread);
    if (!tt_is_within(place, (tt_vec){0}, formation->radius))
        place = tt_scale(place, formation->radius, tt_length(place));
    return place;
}
