/* The commands that name no units: steering, readiness, pauses, surrender and forfeit. */
#include "sim/control/commands.h"

static tt_verdict hold_direction(const tt_team *team, tt_vec *held, tt_vec direction)
{
    if (!(tt_team_level(team)->game->traits & TT_IS_STEERED))
        return TT_REFUSED_NOTHING_TO_STEER;
    /* It is halved first so that its square fits, whatever a client sends. */
    bool is_long = tt_dot(tt_scale(direction, 1, 2), tt_scale(direction, 1, 2)) > tt_square(TT_TILE / 2);
    *held = is_long ? tt_direction_of(direction) : direction;
    return TT_ACCEPTED;
}

static tt_verdict declare_ready(const tt_team *team, tt_player *player)
{
    tt_stage_kind stage = tt_mode_stage(&tt_team_level(team)->mode);
    if (stage != TT_STAGE_LOBBY && stage != TT_STAGE_SCORES)
        return TT_REFUSED_WRONG_STAGE;
    player->is_ready = true;
    return TT_ACCEPTED;
}

static tt_verdict pause_play(const tt_team *team, tt_player *player)
{
    tt_level *level = tt_team_level(team);
    tt_verdict verdict = tt_check_standing(team);
    if (verdict != TT_ACCEPTED)
        return verdict;
    if (tt_mode_stage(&level->mode) != TT_STAGE_PLAY || level->mode.paused_by)
        return TT_REFUSED_WRONG_STAGE;
    if (player->pauses_used == level->game->pause_count)
        return TT_REFUSED_NO_PAUSE_LEFT;
    player->pauses_used++;
    level->mode.paused_by = tt_team_bit(team->index);
    return TT_ACCEPTED;
}

static tt_verdict resume_play(const tt_team *team)
{
    tt_mode *mode = &tt_team_level(team)->mode;
    if (!tt_team_is_in(team, mode->paused_by))
        return mode->paused_by ? TT_REFUSED_NOT_YOUR_PAUSE : TT_REFUSED_WRONG_STAGE;
    mode->paused_by = 0;
    return TT_ACCEPTED;
}

static tt_verdict surrender(tt_team *team)
{
    tt_verdict verdict = tt_check_standing(team);
    if (verdict == TT_ACCEPTED)
        team->fate = TT_SURRENDERED;
    return verdict;
}

/* A team that is already out, or whose level is decided, keeps its standing until the next level. */
static tt_verdict forfeit(tt_team *team, tt_reason cause)
{
    if (team->has_forfeited)
        return TT_REFUSED_TEAM_IS_OUT;
    if (tt_check_standing(team) == TT_ACCEPTED)
        team->fate = TT_FORFEITED;
    team->has_forfeited = true;
    team->cause = cause;
    return TT_ACCEPTED;
}

static tt_verdict apply(tt_team *team, tt_player *player, const tt_command *command)
{
    switch (command->verb) {
    case TT_DO_STEER: return hold_direction(team, &player->heading, command->direction);
    case TT_DO_FIRE: return hold_direction(team, &player->aim, command->direction);
    case TT_DO_READY: return declare_ready(team, player);
    case TT_DO_PAUSE: return pause_play(team, player);
    case TT_DO_FORFEIT: return forfeit(team, command->cause);
    default: return resume_play(team);
    }
}

tt_verdict tt_command_seat(tt_team *team, const tt_command *command)
{
    if (command->verb == TT_DO_SURRENDER)
        return surrender(team);
    if (command->seat >= team->player_count)
        return TT_REFUSED_NO_SEAT;
    tt_verdict verdict = apply(team, &team->players[command->seat], command);
    if (verdict == TT_ACCEPTED)
        tt_team_note(team, (uint64_t)command->verb << 56 | (uint64_t)command->seat << 48 | command->cause,
                     tt_vec_bits(command->direction));
    return verdict;
}
