#include "server/cli/bench_host/audit.h"

#include "proto/clients/c/mirror.h"
#include "server/match/match.h"

#include <string.h>

typedef struct {
    ttp_mirror mirror;
    tt_match *match;
    const ttp_scene *truth;
    ttp_frame earlier;
    int64_t snapshots, first, end;
    tt_findings *findings;
} audit;

static int count_wrong_units(const ttp_scene *seen, const ttp_scene *truth)
{
    const ttp_rows *got = &seen->frame->tables[seen->tables[TTP_ENTITIES]],
                   *due = &truth->frame->tables[truth->tables[TTP_ENTITIES]];
    int wrong = due->count;
    for (int i = 0; i < got->count; i++) {
        const int32_t *row = ttp_row(got, i), *twin = ttp_rows_find(due, *row);
        wrong += twin ? -(got->width == due->width && memcmp(row, twin, got->width * sizeof *row) == 0) : 1;
    }
    return wrong;
}

static bool are_equal(const ttp_scene *seen, const ttp_scene *truth)
{
    for (int i = 0; i < truth->schema->count; i++)
        if (!ttp_rows_are_equal(&seen->frame->tables[i], &truth->frame->tables[i]))
            return false;
    return true;
}

static void take_census(const ttp_scene *now, const ttp_frame *earlier, tt_findings *findings)
{
    ttp_scene before = *now;
    before.frame = earlier;
    findings->steps++;
    findings->units += ttp_scene_count(now, TTP_ENTITIES);
    for (int i = 0; i < ttp_scene_count(now, TTP_ENTITIES); i++) {
        ttp_entity unit = ttp_scene_entity(now, i);
        int index = ttp_scene_find(&before, unit.handle);
        ttp_entity was = index == TTP_NOT_FOUND ? unit : ttp_scene_entity(&before, index);
        findings->followed += index != TTP_NOT_FOUND;
        findings->moved += unit.x != was.x || unit.y != was.y;
        findings->changed_health += unit.health != was.health;
    }
}

static void judge_snapshot(audit *self)
{
    const ttp_scene *seen = &self->mirror.scene;
    int32_t step = ttp_scene_step(seen);
    if (self->snapshots > 0)
        self->findings->skipped_steps += tt_max(step - self->match->sim->step - 1, 0);
    while (self->match->sim->step < step && !tt_sim_is_over(self->match->sim))
        tt_match_advance(self->match);
    self->findings->wrong_units += count_wrong_units(seen, self->truth);
    self->findings->wrong_steps += !are_equal(seen, self->truth);
    if (self->snapshots >= self->first && self->snapshots < self->end)
        take_census(seen, &self->earlier, self->findings);
    ttp_frame_copy(&self->earlier, seen->frame, seen->schema);
    self->snapshots++;
}

static const char *take_welcome(audit *self, const msgpack_object *message)
{
    const char *fault =
        self->truth ? "it was welcomed twice" : ttp_mirror_take_welcome(&self->mirror, message);
    if (fault)
        return fault;
    int team = self->mirror.scene.team;
    self->truth = &tt_match_viewpoint(self->match, team == TTP_NOT_FOUND ? TT_REPLAY_VIEWER : team)->scene;
    ttp_frame_init(&self->earlier, self->mirror.scene.schema);
    return NULL;
}

/* Returns NULL, or what is wrong with the message. */
static const char *take(audit *self, const msgpack_object *message, msgpack_zone *scratch)
{
    if (ttp_message_is(message, &ttp_welcome_shape))
        return take_welcome(self, message);
    if (ttp_message_is(message, &ttp_level_shape))
        return ttp_mirror_take_level(&self->mirror, message);
    if (message->type != MSGPACK_OBJECT_BIN)
        return NULL;
    const char *fault = ttp_mirror_take_snapshot(&self->mirror, message, scratch);
    if (!fault)
        judge_snapshot(self);
    return fault;
}

bool tt_audit_transcript(tt_transcript *transcript, const tt_match_plan *plan, int64_t first, int64_t end,
                         tt_findings *findings, tt_error *error)
{
    audit self = {.match = tt_match_create(plan), .first = first, .end = end, .findings = findings};
    ttp_mirror_init(&self.mirror);
    const char *fault = NULL;
    msgpack_object message;
    while (!fault && ttp_inbox_next(&transcript->messages, INT32_MAX, &message) == TTP_UNPACKED)
        fault = take(&self, &message, transcript->messages.zone);
    if (!fault && self.snapshots != transcript->snapshots)
        fault = "the server sent something that is not a message";
    bool is_read = !fault || tt_error_set(error, "the checked client failed: %s", fault);
    ttp_frame_free(&self.earlier);
    ttp_mirror_free(&self.mirror);
    tt_match_free(self.match);
    return is_read;
}
