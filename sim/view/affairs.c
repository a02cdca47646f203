/* The tables of a view that have no place on the field: the match, its stages, teams, seats, objectives and
 * jobs. */
#include "sim/chain/entity.h"
#include "sim/view/view.h"

/* Returns the row's fields. All the built-in ones are shown. */
static int32_t *add_row(tt_view *view, tt_table_kind kind, int32_t handle)
{
    tt_view_table *table = &view->tables[kind];
    TT_RESERVE(table->cells, (table->row_count + 1) * table->width);
    int32_t *row = table->cells.items + (ptrdiff_t)table->row_count++ * table->width;
    row[0] = handle;
    return row + 1;
}

static bool is_on_side(const tt_view *view, const tt_team *team)
{
    return tt_team_is_in(team, view->eyes.allies);
}

static const tt_field *shown_field(const tt_view *view, tt_table_kind kind, int column)
{
    return &view->sim->game->layouts[kind].fields[view->tables[kind].fields[column]];
}

static void keep_secrets(const tt_view *view, tt_table_kind kind, const tt_team *team, int32_t *fields)
{
    for (int column = 0; !is_on_side(view, team) && column < view->tables[kind].width - 1; column++)
        if (shown_field(view, kind, column)->audience == TT_FOR_ALLIES)
            fields[column] = 0;
}

/* They end the row. */
static void show_own_fields(const tt_view *view, tt_holder holder, const int32_t *values, int32_t *fields)
{
    tt_table_kind kind = tt_table_of(holder);
    const tt_variable *own;
    for (int column = view->tables[kind].width - 2; (own = shown_field(view, kind, column)->own); column--) {
        int32_t value = values[own - view->sim->game->fields[holder].items];
        fields[column] = own->type == TT_AN_ENTITY ? tt_view_handle_of(view, value) : value;
    }
}

static void show_match(tt_view *view, const tt_level *level)
{
    int32_t *fields = add_row(view, TT_MATCH, 1);
    tt_vec window = tt_level_window(level).low;
    fields[TT_MATCH_STEP] = view->sim->step;
    fields[TT_MATCH_TICK] = level->tick;
    fields[TT_MATCH_RUN] = level->run;
    fields[TT_MATCH_LEVEL] = (int32_t)(level->rules - level->game->levels);
    fields[TT_MATCH_STAGE] = tt_mode_stage(&level->mode);
    fields[TT_MATCH_OUTCOME] = level->mode.result.outcome;
    fields[TT_MATCH_REASON] = level->mode.result.reason;
    fields[TT_MATCH_WINDOW_X] = window.x;
    fields[TT_MATCH_WINDOW_Y] = window.y;
    show_own_fields(view, TT_OF_THE_LEVEL, level->own, fields);
}

static void show_stages(tt_view *view, const tt_mode *mode)
{
    for (int i = 0; i < mode->depth; i++) {
        int32_t *fields = add_row(view, TT_STAGES, 1 + i);
        fields[TT_OPEN_STAGE] = mode->stages[i].kind;
        fields[TT_STEPS_LEFT] = mode->stages[i].steps_left;
        fields[TT_PAUSED_BY] = mode->stages[i].kind == TT_STAGE_PAUSE ? mode->paused_by : 0;
    }
}

/* A score would tell of kills under the fog. */
static void show_team(tt_view *view, const tt_team *team)
{
    const tt_level *level = tt_team_level(team);
    int32_t *fields = add_row(view, TT_TEAMS, 1 + team->index);
    bool shows_score = is_on_side(view, team) || !level->game->fog || tt_level_is_decided(level);
    fields[TT_TEAM_NAME] = team->index;
    fields[TT_TEAM_STANDING] = tt_team_standing(team);
    fields[TT_TEAM_SCORE] = shows_score ? tt_add_capped(team->earlier_score, team->score) : 0;
    fields[TT_TEAM_SUPPLY] = team->economy.supply_used;
    fields[TT_TEAM_CAP] = tt_supply_cap(level->game, &team->economy);
    for (int resource = 0; resource < level->game->resource_count; resource++)
        fields[TT_TEAM_FIELD_COUNT + resource] = team->economy.stock.of[resource];
    show_own_fields(view, TT_OF_TEAMS, team->own, fields);
    keep_secrets(view, TT_TEAMS, team, fields);
}

static void show_seats(tt_view *view, const tt_team *team)
{
    const tt_game *game = view->sim->game;
    for (int seat = 0; seat < team->player_count; seat++) {
        const tt_player *player = &team->players[seat];
        int32_t *fields = add_row(view, TT_SEATS, 1 + team->index * TT_MAX_SEATS + seat);
        fields[TT_SEAT_TEAM] = team->index;
        fields[TT_SEAT_NUMBER] = seat;
        fields[TT_SEAT_READY] = player->is_ready;
        fields[TT_SEAT_PAUSES] = game->pause_count - player->pauses_used;
        fields[TT_SEAT_LIVES] = player->avatar.lives;
        fields[TT_SEAT_RESPAWN] = player->avatar.respawns_at;
        fields[TT_SEAT_WEAPON] = tt_weapon_number(game, player->avatar.weapon);
        keep_secrets(view, TT_SEATS, team, fields);
    }
}

static void show_objectives(tt_view *view, const tt_team *team)
{
    for (int rule = 0; rule < tt_team_level(team)->rules->victory_count; rule++) {
        const tt_objective *objective = &team->objectives[rule];
        if (!objective->is_asked)
            continue;
        int32_t *fields = add_row(view, TT_OBJECTIVES, 1 + team->index * TT_MAX_RULES + rule);
        fields[TT_RULE_TEAM] = team->index;
        fields[TT_RULE_NUMBER] = rule;
        fields[TT_RULE_STATE] = objective->state;
        fields[TT_RULE_PROGRESS] = objective->progress;
        fields[TT_RULE_GOAL] = objective->goal;
    }
}

static void show_jobs(tt_view *view, const tt_team *team)
{
    for (int i = 0; i < team->economy.jobs.count; i++) {
        const tt_job *job = &team->economy.jobs.items[i];
        tt_entity producer = tt_level_find(tt_team_level(team), job->producer);
        if (!tt_entity_exists(producer))
            continue;
        int32_t *fields = add_row(view, TT_JOBS, team->index << TT_JOB_NUMBER_BITS | job->number);
        fields[TT_JOB_TEAM] = team->index;
        fields[TT_JOB_PRODUCER] = tt_view_handle_of(view, tt_entity_link(producer));
        fields[TT_JOB_UNIT] = job->type;
        fields[TT_JOB_TICKS] = job->ticks_left;
    }
}

void tt_view_show_affairs(tt_view *view)
{
    tt_level *level = &view->sim->level;
    for (tt_table_kind kind = TT_MATCH; kind < TT_ENTITIES; kind++) {
        view->tables[kind].row_count = 0;
        TT_RESERVE(view->tables[kind].cells, TT_MAX_STAGE_DEPTH * view->tables[kind].width);
    }
    show_match(view, level);
    show_stages(view, &level->mode);
    TT_EACH_TEAM_IN (team, level, tt_game_contenders(level->game)) {
        show_team(view, team);
        show_seats(view, team);
        if (is_on_side(view, team)) {
            show_objectives(view, team);
            show_jobs(view, team);
        }
    }
}
