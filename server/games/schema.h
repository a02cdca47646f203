#ifndef TT_GAMES_SCHEMA_H
#define TT_GAMES_SCHEMA_H

#include <jansson.h>

/* The JSON Schema (draft 7) of a game file, made from the tables by which the loader reads one. */
json_t *tt_game_schema(void);

/* For json_dump*(). Without a limit on digits, 0.1 would have seventeen. */
#define TT_SCHEMA_STYLE (JSON_INDENT(1) | JSON_REAL_PRECISION(6))

#endif
