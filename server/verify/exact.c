/* Checks each step's hash and picture, and the result. */
#include "server/match/result.h"
#include "server/verify/check.h"
#include "server/verify/compare.h"

static bool has_diverged(const tt_check *self)
{
    return json_object_get(self->report, "tick");
}

static void diverge(tt_check *self, json_t *differences)
{
    const ttp_step_record *record = &self->replay.record;
    json_object_update_missing_new(self->report,
                                   json_pack("{si so}", "step", record->step, "stage",
                                             tt_json_text(ttp_scene_progress(&self->replay.scene).stage)));
    tt_report_divergence(self->report, self->replay.level.name, record->level_run, record->tick, differences);
}

static bool diverge_in(tt_check *self, const char *subject, const char *field, json_t *recorded,
                       json_t *rerun)
{
    diverge(self, json_pack("[o]", tt_difference(tt_json_text(subject), field, recorded, rerun)));
    return false;
}

static bool rerun_step(tt_check *self)
{
    tt_error error;
    const ttp_command *refused = tt_match_rerun(self->match, &self->replay.record, &error);
    return !refused ||
           diverge_in(self, "command", refused->verb, json_string("accepted"), tt_json_text(error.text));
}

static bool are_written_alike(const ttp_shape *shape, const void *first, const void *second)
{
    ttp_buffer a = {0}, b = {0};
    ttp_write(&a, shape, first);
    ttp_write(&b, shape, second);
    bool is_alike = a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
    ttp_buffer_free(&a);
    ttp_buffer_free(&b);
    return is_alike;
}

/* Readers trust what a replay says of a level. Another version of the simulation may add to it. */
static bool check_level(tt_check *self)
{
    const ttp_level *told = &self->replay.level, *loaded = &self->match->picture->level;
    if (told->width != loaded->width || told->height != loaded->height ||
        memcmp(told->walls.data, loaded->walls.data, told->walls.size) != 0)
        return diverge_in(self, "level", "walls", json_string("others"), json_string("those of its map"));
    return self->replay.header.simulation != TT_SIMULATION_VERSION ||
           are_written_alike(&ttp_level_shape, told, loaded) ||
           diverge_in(self, "level", "description", json_string("another"), json_string("that of its game"));
}

/* Returns whether to go on. After a hash that differs it does, until the picture shows what is wrong. */
static bool check_step(tt_check *self, const tt_comparison *pictures, size_t *checked_level_offset)
{
    const ttp_step_record *record = &self->replay.record;
    if (record->step > 0 && !rerun_step(self))
        return false;
    if (!tt_pictures_agree(pictures)) {
        diverge(self, tt_picture_differences(pictures));
        return false;
    }
    if (self->recorded_game && self->replay.level_offset != *checked_level_offset && !check_level(self))
        return false;
    *checked_level_offset = self->replay.level_offset;
    uint64_t hash = tt_sim_hash(self->match->sim);
    if (hash != record->hash && !has_diverged(self))
        diverge_in(self, "match", "hash", json_string(ttp_hash_format(record->hash).text),
                   json_string(ttp_hash_format(hash).text));
    return true;
}

static void check_result(tt_check *self)
{
    tt_arena arena = {0};
    ttp_result result =
        tt_match_finish(self->match, tt_interruption_claimed_by(&self->replay.result, &arena), &arena);
    result.content_hash = self->replay.header.content_hash; /* even if other files re-ran it */
    json_t *recorded = tt_result_json(&self->replay.result), *rerun = tt_result_json(&result), *value;
    json_t *differences = json_array();
    const char *key;
    json_object_update_missing_new(recorded, json_pack("{sn}", "error"));
    json_object_update_missing_new(rerun, json_pack("{sn}", "error"));
    json_object_foreach (recorded, key, value)
        if (!json_equal(value, json_object_get(rerun, key)))
            json_array_append_new(differences, tt_difference(json_string("result"), key, json_incref(value),
                                                             json_incref(json_object_get(rerun, key))));
    if (json_array_size(differences) > 0)
        diverge(self, json_incref(differences));
    tt_report_script_error(self->report, &result);
    json_decref(differences);
    json_decref(recorded);
    json_decref(rerun);
    tt_arena_free(&arena);
}

static bool have_same_names(tt_names a, tt_names b)
{
    bool is_same = a.count == b.count;
    for (int i = 0; is_same && i < a.count; i++)
        is_same = strcmp(tt_names_at(a, i), tt_names_at(b, i)) == 0;
    return is_same;
}

/* Readers trust the header's account of the game. Another version of the simulation may add to it. */
static bool describes(const ttp_replay_header *header, const tt_package *package)
{
    const ttp_briefing *told = &header->game;
    if (header->simulation == TT_SIMULATION_VERSION)
        return are_written_alike(&ttp_briefing_shape, told, &package->briefing) &&
               are_written_alike(&ttp_schema_shape, &header->tables, &package->replay_tables);
    return told->scale == package->briefing.scale && told->tick_rate == package->briefing.tick_rate &&
           have_same_names(TT_NAMES(told->teams.items, told->teams.count),
                           tt_game_team_names(package->game)) &&
           have_same_names(TT_NAMES(told->units.items, told->units.count), tt_game_type_names(package->game));
}

void tt_check_exactly(tt_check *self)
{
    tt_comparison pictures;
    size_t checked_level_offset = 0;
    tt_comparison_init(&pictures, &self->replay.scene,
                       &tt_match_viewpoint(self->match, TT_REPLAY_VIEWER)->scene, self->replay.lasting);
    while (tt_check_next(self) && check_step(self, &pictures, &checked_level_offset))
        continue;
    if (has_diverged(self) && self->replay.status != TTP_REPLAY_READING)
        json_object_set_new(self->report, "is_visible", json_false());
    if (self->replay.status == TTP_REPLAY_ENDED && !has_diverged(self))
        check_result(self);
    if (has_diverged(self))
        return;
    tt_check_conclude(self);
    if (self->replay.status != TTP_REPLAY_DAMAGED && self->recorded_game &&
        !describes(&self->replay.header, self->recorded_game))
        tt_report_conclude(self->report, "unreadable", "its header does not describe the game that it holds");
}
