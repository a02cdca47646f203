#include "sim/control/guards.h"

bool tt_seat_can_take_unit(const tt_team *team, int32_t seat, tt_error *error)
{
    const char *name = team->rules->name;
    if (!(tt_team_level(team)->game->traits & TT_IS_STEERED))
        return tt_error_set(error, "a seat can have a unit only in a game with \"steering: true\"");
    if (seat < 0 || seat >= team->player_count)
        return tt_error_set(error, "team \"%s\" has no seat %d", name, seat);
    return !team->players[seat].avatar.id ||
           tt_error_set(error, "seat %d of team \"%s\" has a unit already", seat, name);
}
