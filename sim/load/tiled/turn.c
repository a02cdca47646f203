#include "sim/load/tiled/turn.h"

#define RIGHT_ANGLE (90 * TT_ONE)
#define HALF_PI INT64_C(105414357) /* in 1/TT_UNIT */

/* From 0 to a right angle, by Taylor's series up to the 13th power. */
static int64_t sine_of(tt_decimal degrees)
{
    if (degrees == 0 || degrees == RIGHT_ANGLE)
        return degrees == 0 ? 0 : TT_UNIT;
    int64_t x = tt_divide_rounded(degrees * HALF_PI, RIGHT_ANGLE), square = x * x / TT_UNIT, sum = TT_UNIT;
    for (int32_t power = 13; power > 1; power -= 2)
        sum = TT_UNIT - (int32_t)(sum * square / TT_UNIT) / (power * (power - 1));
    return tt_divide_rounded(x * sum, TT_UNIT);
}

tt_turn tt_turn_by(tt_decimal degrees)
{
    tt_decimal full = 4 * RIGHT_ANGLE, angle = (degrees % full + full) % full, rest = angle % RIGHT_ANGLE;
    tt_turn turn = {sine_of(RIGHT_ANGLE - rest), sine_of(rest)};
    for (int64_t quarters = angle / RIGHT_ANGLE; quarters > 0; quarters--)
        turn = (tt_turn){-turn.sine, turn.cosine};
    return turn;
}
