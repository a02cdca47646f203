#include "proto/replay/records.h"

#include <inttypes.h>
#include <stdio.h>
#include <xxhash.h>

static const ttp_member file_members[] = {
    TTP_MEMBER(ttp_file, name, ttp_text_shape),
    TTP_MEMBER(ttp_file, content, ttp_bytes_shape),
};
static const ttp_shape file_shape = TTP_MAP_SHAPE(ttp_file, file_members);
static const ttp_shape files_shape = TTP_ARRAY_SHAPE(file_shape);

static const ttp_member handover_members[] = {
    TTP_MEMBER(ttp_handover, team, ttp_text_shape),
    TTP_MEMBER(ttp_handover, seat, ttp_int32_shape),
    TTP_MEMBER(ttp_handover, step, ttp_int32_shape),
};
static const ttp_shape handover_shape = TTP_MAP_SHAPE(ttp_handover, handover_members);
static const ttp_shape handovers_shape = TTP_ARRAY_SHAPE(handover_shape);

static bool is_no_fork(const void *fork)
{
    return !((const ttp_fork *)fork)->file;
}

static const ttp_member fork_members[] = {
    TTP_MEMBER(ttp_fork, file, ttp_text_shape),   TTP_OPTIONAL(ttp_fork, match, ttp_text_shape),
    TTP_MEMBER(ttp_fork, step, ttp_int32_shape),  TTP_MEMBER(ttp_fork, level_run, ttp_int32_shape),
    TTP_MEMBER(ttp_fork, tick, ttp_int32_shape),  TTP_MEMBER(ttp_fork, hash, ttp_text_shape),
    TTP_MEMBER(ttp_fork, seats, ttp_seats_shape), TTP_OPTIONAL(ttp_fork, handovers, handovers_shape),
};
static const ttp_shape fork_shape = {"a map",
                                     sizeof(ttp_fork),
                                     ttp_write_map,
                                     ttp_read_map,
                                     is_no_fork,
                                     .members = fork_members,
                                     TTP_COUNT_OF(fork_members)};

static const ttp_member header_members[] = {
    TTP_MEMBER(ttp_replay_header, format, ttp_int32_shape),
    TTP_MEMBER(ttp_replay_header, simulation, ttp_int32_shape),
    TTP_OPTIONAL(ttp_replay_header, match, ttp_text_shape),
    TTP_MEMBER(ttp_replay_header, seed, ttp_uint64_shape),
    TTP_OPTIONAL(ttp_replay_header, level, ttp_text_shape),
    TTP_OPTIONAL(ttp_replay_header, once, ttp_bool_shape),
    TTP_MEMBER(ttp_replay_header, seats, ttp_seats_shape),
    TTP_MEMBER(ttp_replay_header, files, files_shape),
    TTP_MEMBER(ttp_replay_header, content_hash, ttp_text_shape),
    TTP_MEMBER(ttp_replay_header, game, ttp_briefing_shape),
    TTP_MEMBER(ttp_replay_header, tables, ttp_schema_shape),
    TTP_OPTIONAL(ttp_replay_header, fork, fork_shape),
};
const ttp_shape ttp_replay_header_shape = TTP_MAP_SHAPE(ttp_replay_header, header_members);

static const ttp_shape commands_shape = TTP_ARRAY_SHAPE(ttp_recorded_command_shape);
static const ttp_member step_members[] = {
    TTP_MEMBER(ttp_step_record, step, ttp_int32_shape),
    TTP_MEMBER(ttp_step_record, level_run, ttp_int32_shape),
    TTP_MEMBER(ttp_step_record, tick, ttp_int32_shape),
    TTP_MEMBER(ttp_step_record, hash, ttp_uint64_shape),
    TTP_MEMBER(ttp_step_record, commands, commands_shape),
    TTP_MEMBER(ttp_step_record, picture, ttp_bytes_shape),
};
const ttp_shape ttp_step_record_shape = TTP_TUPLE_SHAPE(ttp_step_record, step_members, "a step record");

static const ttp_member seek_members[] = {
    TTP_MEMBER(ttp_seek_point, step, ttp_int32_shape),
    TTP_MEMBER(ttp_seek_point, level_run, ttp_int32_shape),
    TTP_MEMBER(ttp_seek_point, tick, ttp_int32_shape),
    TTP_MEMBER(ttp_seek_point, offset, ttp_uint64_shape),
    TTP_MEMBER(ttp_seek_point, level_offset, ttp_uint64_shape),
};
static const ttp_shape seek_shape = TTP_TUPLE_SHAPE(ttp_seek_point, seek_members, "a seek point");
const ttp_shape ttp_replay_index_shape = TTP_ARRAY_SHAPE(seek_shape);

ttp_hash_text ttp_hash_format(uint64_t hash)
{
    ttp_hash_text out;
    snprintf(out.text, sizeof out.text, "%016" PRIx64, hash);
    return out;
}

ttp_hash_text ttp_content_hash(ttp_files files)
{
    uint64_t hash = 0;
    for (int i = 0; i < files.count; i++)
        hash = XXH3_64bits_withSeed(files.items[i].content.data, files.items[i].content.size, hash);
    return ttp_hash_format(hash);
}
