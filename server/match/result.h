/* A result for people and for JSON. */
#ifndef TT_MATCH_RESULT_H
#define TT_MATCH_RESULT_H

#include "proto/message/result.h"
#include "server/util/text.h"

json_t *tt_texts_json(ttp_texts texts);
json_t *tt_scores_json(ttp_amounts scores);
json_t *tt_result_json(const ttp_result *result);

/* Such as "red won (eliminate) after 812 ticks". */
void tt_outcome_describe(const ttp_outcome *outcome, ttp_buffer *text);

/* A line for each level, if there are several, and a line for the whole. */
void tt_result_print(const ttp_result *result, FILE *stream);

#endif
