/* How a match ended, as clients, replays and the database hold it. */
#ifndef TTP_MESSAGE_RESULT_H
#define TTP_MESSAGE_RESULT_H

#include "proto/message/amounts.h"

typedef struct {
    const char *level;   /* for a whole match: the last one */
    const char *outcome; /* win, loss, draw, unfinished or aborted */
    const char *reason;
    ttp_texts winners;
    ttp_amounts scores; /* of the teams of players */
    int64_t ticks, unit_ticks;
    const char *hash; /* 16 hexadecimal digits */
} ttp_outcome;

/* What ended a match whose scripts failed. */
typedef struct {
    const char *message; /* NULL for no error */
    const char *file;    /* NULL when no line of a script was running */
    int32_t line;
    ttp_texts traceback; /* from the innermost call */
} ttp_script_error;

typedef struct {
    ttp_outcome overall; /* the last level's, with the counts and scores of all levels summed */
    TTP_ARRAY(ttp_outcome) levels;
    const char *content_hash; /* names the revision of the game that was played */
    ttp_script_error error;
} ttp_result;

extern const ttp_shape ttp_result_shape;

#endif
