#include "server/host/preparation.h"

#include "proto/replay/reader.h"
#include "server/host/crashes.h"
#include "server/util/files.h"
#include "server/util/log.h"
#include "server/verify/verify.h"

#include <string.h>
#include <unistd.h>

enum { MOST_CRASHES = 2 };

static bool set_aside(tt_preparation *self, const char *reason, const char *cause)
{
    TT_LOG_ERROR("match_set_aside", "match", self->entry->id.text, "reason", reason, "cause", cause);
    if (self->match)
        tt_match_free(self->match);
    self->match = NULL;
    self->ending = (tt_interruption){"aborted", reason};
    return false;
}

/* Every view is made now, since one must follow a match from its first step. A new one has no header. */
static bool create_match(tt_preparation *self, const tt_package *package, const ttp_replay_header *header)
{
    tt_match_entry *entry = self->entry;
    ttp_create request = {.level = entry->level, .seed.value = (uint64_t)entry->seed, .seats = entry->seats};
    tt_match_plan plan;
    tt_error error;
    if (!tt_match_plan_make(&plan, package, &request, &error) ||
        !tt_match_plan_has_seats(&plan, entry->seats, &error))
        return set_aside(self, "game_changed", error.text);
    if (header) {
        plan.setup.is_played_once = header->once;
        plan.fork = header->fork;
    }
    entry->content_hash = package->content_hash.text;
    self->match = tt_match_create(&plan);
    for (int team = 0; team < package->game->team_count; team++)
        if (plan.setup.seats[team] > 0)
            tt_match_viewpoint(self->match, team);
    tt_match_viewpoint(self->match, TT_REPLAY_VIEWER);
    return true;
}

void tt_prepare_new(tt_preparation *self)
{
    tt_crashes_suspect(&self->entry->id);
    if (self->offered)
        create_match(self, self->offered, NULL);
    else
        set_aside(self, "game_changed", "the server no longer has its game");
    tt_crashes_suspect(NULL);
}

static const tt_package *package_of(tt_preparation *self, const ttp_replay_header *header)
{
    if (self->offered && strcmp(self->offered->content_hash.text, header->content_hash) == 0)
        return self->offered;
    ttp_buffer errors = {0};
    self->own_package = tt_package_from_files(header->files, &errors);
    if (!self->own_package)
        set_aside(self, "replay_damaged", tt_text(&errors));
    ttp_buffer_free(&errors);
    return self->own_package;
}

static bool begin_again(tt_preparation *self, const ttp_replay_header *header)
{
    tt_match_entry *entry = self->entry;
    entry->simulation = header->simulation;
    if (header->simulation != TT_SIMULATION_VERSION)
        return set_aside(self, "other_version", NULL);
    for (int i = 0; i < entry->seats.count && i < header->seats.count; i++)
        entry->seats.items[i].name = tt_arena_string(self->arena, header->seats.items[i].name);
    const tt_package *package = package_of(self, header);
    if (!package || !create_match(self, package, header))
        return false;
    tt_match_record(self->match, self->sink, entry->id.text, entry->seats);
    return true;
}

/* The bots think along, and so get their memories back. */
static bool rerun_step(tt_preparation *self, const ttp_step_record *record)
{
    tt_error error;
    return tt_match_retrace(self->match, record, &error) || set_aside(self, "replay_diverged", error.text);
}

/* A result that is in the file but not in the database was told to nobody. It is written again. */
static void rerun(tt_preparation *self, ttp_replay *replay)
{
    ttp_replay_writer end;
    do {
        if (self->venue->is_stopping) {
            tt_match_free(self->match);
            self->match = NULL;
        }
        if (!self->match || !rerun_step(self, &replay->record))
            return;
        end = (ttp_replay_writer){replay->offset, .level_offset = replay->level_offset};
    } while (ttp_replay_next(replay));
    if (replay->status == TTP_REPLAY_DAMAGED) {
        set_aside(self, "replay_damaged", replay->error);
        return;
    }
    tt_recorder_flush(self->match->recorder);
    self->writer = end;
    ttp_buffer_add(&self->writer.seek_points, replay->keyframes.data, replay->keyframes.size);
    if (replay->status == TTP_REPLAY_ENDED)
        self->ending = tt_interruption_claimed_by(&replay->result, self->arena);
}

/* With no whole step on record, it starts afresh. */
static void resume(tt_preparation *self, ttp_bytes file)
{
    ttp_replay replay;
    bool has_step = ttp_replay_open(&replay, file) && ttp_replay_next(&replay);
    if (replay.status == TTP_REPLAY_DAMAGED)
        set_aside(self, "replay_damaged", replay.error);
    else if (!has_step)
        tt_prepare_new(self);
    else if (begin_again(self, &replay.header))
        rerun(self, &replay);
    ttp_replay_close(&replay);
}

void tt_prepare_again(tt_preparation *self)
{
    const tt_match_id *id = &self->entry->id;
    const char *path = tt_replay_path(self->arena, self->venue->settings.data_folder, id->text);
    ttp_buffer file = {0};
    tt_error error;
    tt_crashes_suspect(id);
    if (tt_crashes_count(&self->venue->crashes, id) >= MOST_CRASHES)
        set_aside(self, "crashed", NULL);
    else if (access(path, F_OK) != 0)
        tt_prepare_new(self);
    else if (!tt_read_file(path, TT_MAX_REPLAY_BYTES, &file, &error))
        set_aside(self, "replay_damaged", error.text);
    else if (!self->venue->is_stopping)
        resume(self, ttp_buffer_bytes(&file));
    tt_crashes_suspect(NULL);
    ttp_buffer_free(&file);
}
