#include "proto/message/result.h"

static bool is_error_absent(const void *value)
{
    return !((const ttp_script_error *)value)->message;
}

static const ttp_member error_members[] = {
    TTP_MEMBER(ttp_script_error, message, ttp_text_shape),
    TTP_OPTIONAL(ttp_script_error, file, ttp_text_shape),
    TTP_OPTIONAL(ttp_script_error, line, ttp_int32_shape),
    TTP_MEMBER(ttp_script_error, traceback, ttp_texts_shape),
};
static const ttp_shape error_shape = {"a map",
                                      sizeof(ttp_script_error),
                                      ttp_write_map,
                                      ttp_read_map,
                                      is_error_absent,
                                      .members = error_members,
                                      TTP_COUNT_OF(error_members)};

/* A result begins with an outcome, so all members but its own, which come last, serve both. */
enum { OWN_MEMBERS = 3 };
static const ttp_shape levels_shape;
static const ttp_member members[] = {
    TTP_MEMBER(ttp_outcome, level, ttp_text_shape),
    TTP_MEMBER(ttp_outcome, outcome, ttp_text_shape),
    TTP_MEMBER(ttp_outcome, reason, ttp_text_shape),
    TTP_MEMBER(ttp_outcome, winners, ttp_texts_shape),
    TTP_OPTIONAL(ttp_outcome, scores, ttp_scores_shape), /* the oldest replays have none */
    TTP_MEMBER(ttp_outcome, ticks, ttp_int64_shape),
    TTP_MEMBER(ttp_outcome, unit_ticks, ttp_int64_shape),
    TTP_MEMBER(ttp_outcome, hash, ttp_text_shape),
    TTP_MEMBER(ttp_result, levels, levels_shape),
    TTP_OPTIONAL(ttp_result, content_hash, ttp_text_shape),
    TTP_OPTIONAL(ttp_result, error, error_shape),
};
_Static_assert(offsetof(ttp_result, overall) == 0, "see above");

static const ttp_shape outcome_shape = {
    "a map",      sizeof(ttp_outcome), ttp_write_map,
    ttp_read_map, .members = members,  TTP_COUNT_OF(members) - OWN_MEMBERS};
static const ttp_shape levels_shape = TTP_ARRAY_SHAPE(outcome_shape);

const ttp_shape ttp_result_shape = TTP_MESSAGE_SHAPE(ttp_result, members, "result");
