/* A result for people and for JSON. */
#ifndef TT_MATCH_RESULT_H
#define TT_MATCH_RESULT_H

#include "proto/message/result.h"
#include "server/util/text.h"
#include "sim/chain/fault.h"

json_t *tt_texts_json(ttp_texts texts);
json_t *tt_scores_json(ttp_amounts scores);
json_t *tt_script_error_json(const ttp_script_error *error);
json_t *tt_result_json(const ttp_result *result);

/* Such as "red won (eliminate) after 812 ticks". */
void tt_outcome_describe(const ttp_outcome *outcome, ttp_buffer *text);

/* The arena owns it. */
ttp_script_error tt_script_error_of(const tt_fault *fault, tt_arena *arena);

/* A line with its place, which is within `folder`, and one for each call. */
void tt_script_error_describe(const ttp_script_error *error, const char *folder, ttp_buffer *text);

/* A line for each level, if there are several, and a line for the whole. */
void tt_result_print(const ttp_result *result, FILE *stream);

#endif
