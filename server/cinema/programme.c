#include "server/cinema/programme.h"

#include "server/match/result.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SAMPLES = 200 };

/* A sample between keyframes costs all the steps before it. Those are read only where the keyframes are few,
 * and so are the steps times their entities. */
enum { ENOUGH_KEYFRAMES = MAX_SAMPLES / 2, AFFORDABLE_ENTITY_STEPS = 4000000 };

typedef struct {
    int32_t army[MAX_SAMPLES], score[MAX_SAMPLES];
    bool has_played;
} chart_line;

struct tt_programme {
    tt_reel *reel;
    json_t *runs;
    int keyframes_passed; /* in the search for runs */
    int32_t steps[MAX_SAMPLES];
    int step_count, sample_count;
    chart_line *lines; /* by team */
};

static bool is_short(const tt_reel *reel)
{
    return reel->keyframes.count < ENOUGH_KEYFRAMES &&
           (int64_t)reel->last_step * reel->most_entities <= AFFORDABLE_ENTITY_STEPS;
}

static void choose_steps(tt_programme *self)
{
    const tt_reel *reel = self->reel;
    for (int64_t i = 0; i < MAX_SAMPLES; i++) {
        int32_t step = (int32_t)(i * reel->last_step / (MAX_SAMPLES - 1));
        if (!is_short(reel) && step < reel->last_step)
            step = tt_reel_keyframe_for(reel, step)->step;
        if (self->step_count == 0 || step > self->steps[self->step_count - 1])
            self->steps[self->step_count++] = step;
    }
}

tt_programme *tt_programme_create(tt_reel *reel)
{
    tt_programme *self = tt_allocate(1, sizeof *self);
    *self = (tt_programme){reel, json_array(),
                           .lines = tt_allocate(reel->replay.header.game.teams.count, sizeof(chart_line))};
    choose_steps(self);
    return self;
}

void tt_programme_free(tt_programme *programme)
{
    if (!programme)
        return;
    json_decref(programme->runs);
    free(programme->lines);
    free(programme);
}

/* Each run starts with a keyframe. */
static bool finds_run(tt_programme *self)
{
    const ttp_seek_point *keyframes = self->reel->keyframes.items;
    for (int *i = &self->keyframes_passed; *i < self->reel->keyframes.count; ++*i)
        if (*i == 0 || keyframes[*i].level_run != keyframes[*i - 1].level_run)
            return true;
    return false;
}

static void note_run(tt_programme *self, const ttp_scene *scene)
{
    ttp_progress start = ttp_scene_progress(scene);
    json_array_append_new(self->runs, json_pack("{so si si}", "level", tt_json_text(start.level), "level_run",
                                                start.level_run, "first_step", start.step));
    self->keyframes_passed++;
}

static void take_sample(tt_programme *self, const ttp_scene *scene)
{
    int sample = self->sample_count++;
    for (int team = 0; team < ttp_scene_count(scene, TTP_TEAMS); team++) {
        ttp_team_state state = ttp_scene_team(scene, team);
        self->lines[team].score[sample] = state.score;
        self->lines[team].has_played |= strcmp(state.standing, "absent") != 0;
    }
    for (int i = 0; i < ttp_scene_count(scene, TTP_ENTITIES); i++) {
        ttp_entity entity = ttp_scene_entity(scene, i);
        self->lines[entity.team].army[sample] += !entity.type->footprint.is_given && !entity.type->pickup;
    }
}

tt_progress tt_programme_compile(tt_programme *self)
{
    tt_reel *reel = self->reel;
    bool is_for_run = finds_run(self);
    tt_progress winding = tt_reel_wind(reel, is_for_run ? reel->keyframes.items[self->keyframes_passed].step
                                                        : self->steps[self->sample_count]);
    if (winding != TT_DONE)
        return winding;
    if (is_for_run)
        note_run(self, &reel->replay.scene);
    else
        take_sample(self, &reel->replay.scene);
    return self->sample_count < self->step_count ? TT_UNDER_WAY : TT_DONE;
}

static json_t *samples_json(const tt_programme *self, const int32_t *samples)
{
    json_t *list = json_array();
    for (int i = 0; i < self->sample_count; i++)
        json_array_append_new(list, json_integer(samples[i]));
    return list;
}

static json_t *line_json(const tt_programme *self, const char *team, const chart_line *line)
{
    return json_pack("{so so so}", "team", tt_json_text(team), "army", samples_json(self, line->army),
                     "score", samples_json(self, line->score));
}

static json_t *chart_json(const tt_programme *self)
{
    const ttp_briefing *game = &self->reel->replay.header.game;
    json_t *teams = json_array();
    for (int team = 0; team < game->teams.count; team++)
        if (self->lines[team].has_played)
            json_array_append_new(teams, line_json(self, game->teams.items[team].name, &self->lines[team]));
    return json_pack("{so so}", "steps", samples_json(self, self->steps), "teams", teams);
}

/* A seat's player and parameters are for the admin alone. */
static json_t *seat_json(const ttp_seat *seat)
{
    return json_pack("{so so so}", "team", tt_json_text(seat->team), "name", tt_json_text(seat->name), "bot",
                     tt_json_text(seat->bot));
}

json_t *tt_programme_json(const tt_programme *self)
{
    const ttp_replay *replay = &self->reel->replay;
    json_t *seats = json_array();
    for (int i = 0; i < replay->header.seats.count; i++)
        json_array_append_new(seats, seat_json(&replay->header.seats.items[i]));
    return json_pack("{ss si so so? sO so}", "type", "replay", "last_step", self->reel->last_step, "seats",
                     seats, "result", self->reel->has_result ? tt_result_json(&replay->result) : NULL, "runs",
                     self->runs, "chart", chart_json(self));
}
