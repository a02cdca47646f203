/* Commands from the protocol's terms into the simulation's, and back. */
#ifndef TT_MATCH_TRANSLATE_H
#define TT_MATCH_TRANSLATE_H

#include "server/match/plan.h"

/* A command whose entities are still to be looked up. */
typedef struct {
    tt_draft draft;
    ttp_unit entities[TT_MAX_ARGUMENTS]; /* of those arguments that are one */
} tt_translation;

/* Checks that a command has a known verb and the parts that it needs, and takes over all but the entities. */
bool tt_command_translate(const tt_game *game, const ttp_command *command, tt_translation *into,
                          tt_error *error);

/* As a replay holds it. The arena owns its lists and its ids. */
ttp_command tt_command_record(const tt_game *game, const tt_command *command, tt_arena *arena);

#endif
