/* What the chunks of a replay hold. docs/replays.md gives the bytes. */
#ifndef TTP_REPLAY_RECORDS_H
#define TTP_REPLAY_RECORDS_H

#include "proto/message/session.h"

enum { TTP_REPLAY_FORMAT = 1 };

typedef struct {
    const char *name;
    ttp_bytes content;
} ttp_file;

typedef TTP_ARRAY(ttp_file) ttp_files;

/* A built-in bot has taken this seat after that step, and knows nothing from before. */
typedef struct {
    const char *team;
    int32_t seat, step;
} ttp_handover;

/* Where a fork leaves the replay that it was made from. */
typedef struct {
    const char *file;  /* that replay's name; NULL if this is no fork */
    const char *match; /* its hosted match's id, or NULL */
    int32_t step, level_run, tick;
    const char *hash; /* of the state there */
    ttp_seats seats;  /* who sat in it, with no player's id and no parameters */
    TTP_ARRAY(ttp_handover) handovers;
} ttp_fork;

typedef struct {
    int32_t format, simulation;
    const char *match; /* a hosted match's id, or NULL */
    uint64_t seed;
    const char *level; /* NULL when all levels are played */
    bool once;         /* the list of levels does not loop, whatever the game says */
    ttp_seats seats;
    ttp_files files; /* the first is the game file */
    const char *content_hash;
    ttp_briefing game;
    ttp_schema tables;
    ttp_fork fork;
} ttp_replay_header;

typedef struct {
    int32_t step, level_run, tick;
    uint64_t hash;
    TTP_ARRAY(ttp_command) commands;
    ttp_bytes picture;
} ttp_step_record;

/* A chunk of steps that starts with a keyframe. */
typedef struct {
    int32_t step, level_run, tick;
    uint64_t offset, level_offset;
} ttp_seek_point;

typedef TTP_ARRAY(ttp_seek_point) ttp_replay_index;

extern const ttp_shape ttp_replay_header_shape, ttp_step_record_shape, ttp_replay_index_shape;

/* A 64-bit hash as 16 hexadecimal digits. */
typedef struct {
    char text[17];
} ttp_hash_text;

ttp_hash_text ttp_hash_format(uint64_t hash);
ttp_hash_text ttp_content_hash(ttp_files files);

#endif
