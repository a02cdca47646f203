/* The input is a replay file, or the contents of its chunks as parts that are named by their kinds.
 * Those are framed here, with true checksums, so that a mutation reaches what lies behind them. */
#include "proto/replay/reader.h"
#include "server/verify/report.h"
#include "server/verify/verify.h"
#include "tests/fuzz/frames.h"
#include "tests/fuzz/harness.h"
#include "tests/fuzz/play.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static void mend_content_hash(ttp_chunk *chunk, ttp_bytes content, msgpack_zone *zone)
{
    ttp_replay_header header;
    if (!fuzz_read(&content, zone, &ttp_replay_header_shape, &header))
        return;
    ttp_hash_text hash = ttp_content_hash(header.files);
    header.content_hash = hash.text;
    chunk->content.size = 0;
    ttp_write(&chunk->content, &ttp_replay_header_shape, &header);
}

static void note_keyframe(ttp_chunk *chunk, ttp_bytes content, msgpack_zone *zone)
{
    ttp_step_record first;
    if (!fuzz_read(&content, zone, &ttp_step_record_shape, &first))
        return;
    chunk->starts_with_keyframe = ttp_packed_is_keyframe(first.picture);
    chunk->start = (ttp_seek_point){first.step, first.level_run, .tick = first.tick};
}

/* The writer adds a true index to the result. One that the part has of its own comes first, and counts. */
static void add_chunk(fuzz_tape *tape, const ttp_file *part)
{
    msgpack_zone *zone = ttp_zone_create();
    ttp_chunk chunk = {.kind = (uint8_t)part->name[0]};
    ttp_buffer_add(&chunk.content, part->content.data, part->content.size);
    if (chunk.kind == TTP_CHUNK_HEADER)
        mend_content_hash(&chunk, part->content, zone);
    if (chunk.kind == TTP_CHUNK_STEPS)
        note_keyframe(&chunk, part->content, zone);
    fuzz_tape_add(tape, &chunk);
    ttp_buffer_free(&chunk.content);
    msgpack_zone_free(zone);
}

typedef struct {
    int32_t level_run, tick;
    uint64_t picture;
} step;

/* What reading from the start finds. */
typedef struct {
    ttp_replay_status status;
    TT_LIST(step) steps;
    bool is_safe_to_verify;
} reading;

static uint64_t digest_picture(const ttp_scene *scene)
{
    uint64_t digest = 0;
    for (const ttp_rows *rows = scene->frame->tables; rows < scene->frame->tables + scene->schema->count;
         rows++)
        digest = XXH3_64bits_withSeed(rows->cells, sizeof *rows->cells * rows->count * rows->width, digest);
    return digest;
}

/* Verifying loads the game again, which must not be one of those that are too large. */
static bool is_safe_to_verify(ttp_files files)
{
    tt_package *package = fuzz_load(files);
    bool is_loaded = package;
    if (package)
        tt_package_free(package);
    return is_loaded;
}

static reading read_through(ttp_bytes file)
{
    ttp_replay replay;
    reading found = {0};
    found.is_safe_to_verify = !ttp_replay_open(&replay, file) || is_safe_to_verify(replay.header.files);
    while (replay.status == TTP_REPLAY_READING && ttp_replay_next(&replay)) {
        assert(replay.record.step == found.steps.count);
        fuzz_read_scene(&replay.scene);
        TT_APPEND(found.steps,
                  (step){replay.record.level_run, replay.record.tick, digest_picture(&replay.scene)});
    }
    found.status = replay.status;
    assert(found.status != TTP_REPLAY_READING && (found.status == TTP_REPLAY_DAMAGED) == !!replay.error[0]);
    ttp_replay_close(&replay);
    return found;
}

static bool has_picture(const reading *whole, int32_t index, uint64_t picture)
{
    return index >= 0 && index < whole->steps.count && whole->steps.items[index].picture == picture;
}

/* In a whole file, reading on from anywhere gives the same pictures as reading from the start. */
static void read_on(ttp_replay *replay, const reading *whole)
{
    bool is_whole = whole->status == TTP_REPLAY_ENDED;
    while (ttp_replay_next(replay))
        assert(!is_whole || has_picture(whole, replay->record.step, digest_picture(&replay->scene)));
    assert(!is_whole || replay->status == TTP_REPLAY_ENDED);
}

static void check_seek(ttp_bytes file, const reading *whole, uint64_t choice)
{
    step goal = whole->steps.count > 0 ? whole->steps.items[choice % whole->steps.count] : (step){1, 1, 0};
    ttp_replay replay;
    if (ttp_replay_open(&replay, file)) {
        ttp_replay_skip_towards(&replay, goal.level_run, goal.tick);
        read_on(&replay, whole);
    }
    ttp_replay_close(&replay);
}

/* Back from the end, to a keyframe that the index claims. */
static void check_jump(ttp_bytes file, const reading *whole, uint64_t choice)
{
    ttp_replay replay;
    ttp_replay_index index =
        ttp_replay_open(&replay, file) ? ttp_replay_peek_index(&replay) : (ttp_replay_index){0};
    if (index.count > 0) {
        ttp_seek_point keyframe = index.items[choice % index.count];
        read_on(&replay, whole);
        ttp_replay_jump(&replay, &keyframe);
        read_on(&replay, whole);
    }
    ttp_replay_close(&replay);
}

/* A whole file that is cut anywhere is incomplete, and never damaged. */
static void check_cut(ttp_bytes file, uint64_t choice)
{
    ttp_replay replay;
    if (ttp_replay_open(&replay, (ttp_bytes){file.data, choice % file.size}))
        while (ttp_replay_next(&replay))
            continue;
    assert(replay.status == TTP_REPLAY_CUT);
    ttp_replay_close(&replay);
}

static void check_verdict(ttp_bytes file, ttp_replay_status status)
{
    json_t *report = tt_verify(file, NULL);
    const char *verdict = tt_report_text(report, "status");
    assert(strcmp(verdict, "ok") != 0 || status == TTP_REPLAY_ENDED);
    assert(strcmp(verdict, "incomplete") != 0 || status == TTP_REPLAY_CUT);
    json_object_set_new(report, "path", json_string("fuzzed.ttr"));
    ttp_buffer text = {0};
    tt_report_describe(report, NULL, &text);
    assert(text.size > 0);
    ttp_buffer_free(&text);
    json_decref(report);
}

static void check_file(ttp_bytes file)
{
    uint64_t choice = XXH3_64bits(file.data, file.size);
    reading whole = read_through(file);
    check_seek(file, &whole, choice);
    check_jump(file, &whole, choice);
    if (whole.status == TTP_REPLAY_ENDED)
        check_cut(file, choice);
    if (whole.is_safe_to_verify)
        check_verdict(file, whole.status);
    free(whole.steps.items);
}

void fuzz_one(ttp_bytes input)
{
    ttp_files parts = fuzz_parts(input);
    fuzz_tape tape = {0};
    for (int i = 0; i < parts.count; i++)
        add_chunk(&tape, &parts.items[i]);
    check_file(parts.count > 0 ? ttp_buffer_bytes(&tape.file) : input);
    fuzz_tape_free(&tape);
    fuzz_parts_free(parts);
}
