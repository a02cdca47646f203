/* Moves the units that seats steer, and keeps them in the window of a scrolling field. */
#include "sim/control/controllers.h"
#include "sim/control/tasks.h"

/* The difference of two totals, so that what rounding takes from one tick is made up in another. */
static tt_vec stride_of(tt_entity unit, tt_vec heading)
{
    enum { PARTS = TT_TILE * TT_FINE };
    int64_t speed = tt_entity_type(unit)->speed, ticks = unit.level->tick % PARTS;
    return tt_subtract(tt_scale(heading, speed * (ticks + 1), PARTS),
                       tt_scale(heading, speed * ticks, PARTS));
}

static void move_within_window(tt_entity unit, tt_vec step)
{
    tt_vec from = tt_entity_position(unit), margin = tt_type_half_size(tt_entity_type(unit));
    tt_box window = tt_level_window(unit.level);
    tt_box inside = {tt_add(window.low, margin), tt_subtract(window.high, margin)};
    tt_displace(unit, tt_subtract(tt_box_nearest(inside, tt_add(from, step)), from));
}

static void steer(tt_entity unit, tt_vec heading)
{
    const tt_level *level = unit.level;
    if (!tt_is_zero(heading)) {
        if (tt_get(unit, TT_ORDER) != TT_ORDER_IDLE)
            tt_obey(unit, &(tt_task){.order = TT_ORDER_IDLE}, false);
        tt_set(unit, TT_HINDERED, 0); /* it is no body at rest, whose pushes fade */
    }
    const tt_scroll *scroll = &level->rules->scroll;
    tt_vec drift =
        tt_subtract(tt_scroll_shift(scroll, level->tick), tt_scroll_shift(scroll, level->tick - 1));
    move_within_window(unit, tt_add(stride_of(unit, heading), drift));
}

void tt_control_steering(tt_level *level)
{
    TT_EACH_HAVING (unit, level, TT_SEAT)
        if (tt_entity_type(unit)->body != TT_BUILDING)
            steer(unit, tt_entity_player(unit)->heading);
}

/* Orders and pushes know nothing of the window. */
void tt_control_confinement(tt_level *level)
{
    if (level->rules->scroll.speed == 0)
        return;
    TT_EACH_HAVING (unit, level, TT_SEAT)
        if (tt_entity_type(unit)->body != TT_BUILDING)
            move_within_window(unit, (tt_vec){0});
}
