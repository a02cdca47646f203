#include "server/verify/verify.h"

#include "proto/replay/reader.h"
#include "server/match/match.h"
#include "server/match/result.h"
#include "server/util/files.h"
#include "server/verify/compare.h"

#include <string.h>

enum { MOST_DIFFERENCES_LISTED = 100 };

typedef struct {
    ttp_replay replay;
    tt_match *match;
    bool has_recorded_rules;
    size_t checked_level_offset;
    tt_comparison comparison;
    json_t *report;
    bool has_diverged;
} check;

static void conclude(json_t *report, const char *status, const char *error)
{
    json_object_set_new(report, "status", json_string(status));
    if (error)
        json_object_set_new(report, "error", tt_json_text(error));
}

/* Takes over the differences. The first divergence gives the tick; a later one that shows more adds to it. */
static void diverge(check *self, json_t *differences)
{
    const ttp_step_record *record = &self->replay.record;
    json_t *place = self->has_diverged ? json_pack("{si}", "visible_tick", record->tick)
                                       : json_pack("{ss so si si}", "status", "diverged", "level",
                                                   tt_json_text(self->replay.level.name), "level_run",
                                                   record->level_run, "tick", record->tick);
    json_object_update_new(self->report, place);
    json_object_set_new(self->report, "difference_count",
                        json_integer((json_int_t)json_array_size(differences)));
    while (json_array_size(differences) > MOST_DIFFERENCES_LISTED)
        json_array_remove(differences, json_array_size(differences) - 1);
    json_object_set_new(self->report, "differences", differences);
    self->has_diverged = true;
}

static bool diverge_in(check *self, const char *subject, const char *field, json_t *recorded, json_t *rerun)
{
    diverge(self, json_pack("[o]", tt_difference(tt_json_text(subject), field, recorded, rerun)));
    return false;
}

static bool rerun_step(check *self)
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
static bool check_level(check *self)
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
static bool check_step(check *self)
{
    const ttp_step_record *record = &self->replay.record;
    if (record->step > 0 && !rerun_step(self))
        return false;
    if (!tt_pictures_agree(&self->comparison)) {
        diverge(self, tt_picture_differences(&self->comparison));
        return false;
    }
    if (self->has_recorded_rules && self->replay.level_offset != self->checked_level_offset &&
        !check_level(self))
        return false;
    self->checked_level_offset = self->replay.level_offset;
    uint64_t hash = tt_sim_hash(self->match->sim);
    if (hash != record->hash && !self->has_diverged)
        diverge_in(self, "match", "hash", json_string(ttp_hash_format(record->hash).text),
                   json_string(ttp_hash_format(hash).text));
    return true;
}

static void check_result(check *self)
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
    if (result.error.message)
        json_object_set(self->report, "script_error", json_object_get(rerun, "error"));
    json_decref(differences);
    json_decref(recorded);
    json_decref(rerun);
    tt_arena_free(&arena);
}

static void conclude_as_read(check *self)
{
    if (self->replay.status == TTP_REPLAY_DAMAGED)
        conclude(self->report, "unreadable", self->replay.error);
    else
        conclude(self->report, self->replay.status == TTP_REPLAY_ENDED ? "ok" : "incomplete", NULL);
}

static void rerun(check *self, const tt_package *package)
{
    const ttp_replay_header *header = &self->replay.header;
    tt_match_plan plan;
    tt_error error;
    if (!tt_match_plan_recall(&plan, package, header, &error)) {
        conclude(self->report, "unreadable", error.text);
        return;
    }
    self->match = tt_match_create(&plan);
    tt_comparison_init(&self->comparison, &self->replay.scene,
                       &tt_match_viewpoint(self->match, TT_REPLAY_VIEWER)->scene, self->replay.lasting);
    while (ttp_replay_next(&self->replay) && check_step(self))
        continue;
    if (self->replay.status == TTP_REPLAY_ENDED && !self->has_diverged)
        check_result(self);
    if (!self->has_diverged)
        conclude_as_read(self);
    json_object_set_new(self->report, "ticks", json_integer(self->match->sim->ticks));
    tt_match_free(self->match);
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

static void rerun_recorded_game(check *self)
{
    ttp_buffer errors = {0};
    tt_package *package = tt_package_from_files(self->replay.header.files, &errors);
    if (package) {
        rerun(self, package);
        if (self->replay.status != TTP_REPLAY_DAMAGED && !self->has_diverged &&
            !describes(&self->replay.header, package))
            conclude(self->report, "unreadable", "its header does not describe the game that it holds");
        tt_package_free(package);
    } else {
        conclude(self->report, "unreadable", tt_text(&errors));
    }
    ttp_buffer_free(&errors);
}

static json_t *blank_report(void)
{
    return json_pack("{sn sn si}", "path", "status", "ticks", 0);
}

json_t *tt_verify(ttp_bytes replay, const tt_package *game)
{
    check self = {.report = blank_report(), .has_recorded_rules = !game};
    if (ttp_replay_open(&self.replay, replay)) {
        json_object_update_new(self.report,
                               json_pack("{si si}", "tick_rate", self.replay.header.game.tick_rate,
                                         "simulation", self.replay.header.simulation));
        if (game)
            rerun(&self, game);
        else
            rerun_recorded_game(&self);
    } else {
        conclude_as_read(&self);
    }
    ttp_replay_close(&self.replay);
    return self.report;
}

json_t *tt_verify_file(const char *path, const tt_package *game)
{
    ttp_buffer content = {0};
    tt_error error;
    json_t *report;
    if (tt_read_file(path, TT_MAX_REPLAY_BYTES, &content, &error)) {
        report = tt_verify(ttp_buffer_bytes(&content), game);
    } else {
        report = blank_report();
        conclude(report, "unreadable", error.text);
    }
    ttp_buffer_free(&content);
    json_object_set_new(report, "path", tt_json_text(path));
    return report;
}
