/* Writes out what a replay holds, for other programs. It reads the picture and the commands and re-runs
 * nothing, so it works whichever simulation made the file. docs/replays.md gives the forms. */
#ifndef TT_DUMP_DUMP_H
#define TT_DUMP_DUMP_H

#include "proto/replay/reader.h"
#include "server/util/text.h"
#include "sim/base/fixed.h"
#include "sim/base/memory.h"
#include "sim/base/name.h"

enum { TT_ANY = -1 };

/* A step, as a command file tells its time. */
typedef struct {
    int32_t level_run, tick;
    int32_t delay; /* the steps for which play has stood still since that tick */
} tt_moment;

typedef struct {
    ttp_replay *replay; /* just opened */
    FILE *out;
    tt_arena *arena;
    int32_t level_run, tick; /* the chosen ones, or TT_ANY */
    int32_t every;           /* of the ticks that are chosen, at least 1 */

    tt_moment now;   /* of the replay's present step */
    bool has_found;  /* a step that is chosen */
    bool owes_tick;  /* the last tick was chosen, but not due */
    ttp_buffer text; /* on its way out */
} tt_dump;

/* Each reads as far as it needs. The replay's status then tells of any damage. */
void tt_dump_entities(tt_dump *dump);
void tt_dump_events(tt_dump *dump);
void tt_dump_statistics(tt_dump *dump);

/* If the whole replay is chosen, `options` gets those with which `run` plays the commands again. */
void tt_dump_commands(tt_dump *dump, ttp_buffer *options);

/* The rest is for those four. */

/* Skips what comes before that tick of the chosen level run, as far as the index allows. */
void tt_dump_skip_towards(tt_dump *dump, int32_t tick);

/* Writes out the text, and reads the next step. False once that is past all that is chosen. */
bool tt_dump_next(tt_dump *dump);

bool tt_dump_includes(const tt_dump *dump, tt_moment moment);

/* Whether the present step is a chosen tick, and falls on `every` or decides its level. */
bool tt_dump_is_due(tt_dump *dump);

/* After the last step: whether the replay stops at a tick that has yet to be shown. */
bool tt_dump_is_last_due(const tt_dump *dump);

void tt_dump_flush(tt_dump *dump);

#define TT_ADD_LITERAL(text, literal) ttp_buffer_add(text, "" literal, sizeof(literal) - 1)

/* value / scale in decimal. With a scale that is a power of two, every digit is exact. */
void tt_add_decimal(ttp_buffer *text, int64_t value, int32_t scale);

#endif
