/* A recorded command as a command file has it: in JSON, with lengths in tiles. */
#ifndef TT_VERIFY_COMMANDS_H
#define TT_VERIFY_COMMANDS_H

#include "proto/replay/records.h"
#include "server/util/text.h"

/* With the record's `tick`, and its `level_run` unless that is the first. */
json_t *tt_command_json(const ttp_briefing *game, const ttp_step_record *record, const ttp_command *command);

/* Such as "tick 12: red attack red/soldier/1, target blue/scout/2". */
void tt_command_describe(const json_t *command, ttp_buffer *text);

#endif
