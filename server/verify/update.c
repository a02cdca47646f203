#include "server/verify/update.h"

#include "server/util/files.h"
#include "server/verify/check.h"

#include <errno.h>

typedef struct {
    ttp_replay_writer writer;
    ZSTD_CCtx *zstd;
    ttp_buffer bytes;
} tape;

static void take_chunk(void *context, ttp_chunk *chunk)
{
    tape *self = context;
    ttp_replay_write(&self->writer, chunk, self->zstd, &self->bytes);
}

static bool is_up_to_date(const tt_check *check, const json_t *report)
{
    const ttp_replay_header *header = &check->replay.header;
    return tt_report_is(report, "ok") && header->simulation == TT_SIMULATION_VERSION &&
           strcmp(header->content_hash, check->match->plan.package->content_hash.text) == 0;
}

/* Such a recording would lose every later command, and then pass. */
static bool breaks_a_script(const tt_check *check)
{
    return json_object_get(check->report, "script_error") && !check->replay.result.error.message;
}

/* Returns why the file stays as it is, or NULL. */
static const char *record_afresh(tt_check *check, const char *path)
{
    const ttp_replay_header *header = &check->replay.header;
    tape fresh = {.zstd = ttp_or_abort(ZSTD_createCCtx())};
    tt_match_record(check->match, (tt_chunk_sink){take_chunk, &fresh}, header->match, header->seats);
    tt_check_outcome(check);
    const char *failure = NULL;
    if (check->replay.status != TTP_REPLAY_ENDED)
        failure = check->replay.status == TTP_REPLAY_CUT ? "it is incomplete" : check->replay.error;
    else if (breaks_a_script(check))
        failure = "the game's scripts would abort it";
    else if (!tt_replace_file(path, ttp_buffer_bytes(&fresh.bytes)))
        failure = strerror(errno);
    ZSTD_freeCCtx(fresh.zstd);
    ttp_replay_writer_free(&fresh.writer);
    ttp_buffer_free(&fresh.bytes);
    return failure;
}

/* Another game would keep none of its commands, and one of a later release may know more than this. */
static const char *objection_to(const tt_check *check, const json_t *report)
{
    const ttp_replay_header *header = &check->replay.header;
    if (header->simulation > TT_SIMULATION_VERSION)
        return "it was recorded with a later simulation than this program has";
    bool is_same_game =
        tt_name_is(header->game.name, check->match->sim->game->name) || tt_report_is(report, "ok");
    return is_same_game ? NULL
                        : "it is a replay of another game; if this one was renamed, update for that first";
}

/* Returns why it could not, or NULL. */
static const char *update(tt_check *check, const char *path, json_t *report)
{
    if (is_up_to_date(check, report))
        return NULL;
    const char *failure = objection_to(check, report);
    failure = failure ? failure : record_afresh(check, path);
    json_object_set_new(report, "updated", json_boolean(!failure));
    return failure;
}

static json_t *examine(ttp_bytes replay, const void *path, tt_demands demands)
{
    json_t *report = tt_verify_as(replay, demands), *unused = json_object();
    json_object_set_new(report, "updated", json_false());
    const char *failure = tt_report_is(report, "diverged") ? "the game lacks its level or one of its teams"
                                                           : "it is incomplete";
    tt_check check;
    if (tt_check_open(&check, replay, demands, unused))
        failure = update(&check, path, report);
    if (check.replay.status == TTP_REPLAY_DAMAGED)
        tt_report_conclude(report, "unreadable", check.replay.error);
    else if (failure && !tt_report_is(report, "unreadable"))
        json_object_set_new(report, "error", tt_json_text(failure));
    json_object_set_new(report, "passed", json_boolean(!failure));
    tt_check_close(&check);
    json_decref(unused);
    return report;
}

json_t *tt_update_file(const char *path, tt_demands demands)
{
    return tt_examine_file(path, examine, path, demands);
}
