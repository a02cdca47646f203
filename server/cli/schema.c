#include "server/games/schema.h"
#include "server/cli/cli.h"

static int print_schema(tt_call *call)
{
    json_t *schema = tt_game_schema();
    json_dumpf(schema, stdout, TT_SCHEMA_STYLE);
    putchar('\n');
    json_decref(schema);
    return TT_EXIT_FINE;
}

const tt_subcommand tt_schema_subcommand = {
    "schema",
    "",
    0,
    0,
    "Print the JSON Schema of a game file, for editors.",
    print_schema,
    {TT_JSON_OPTION},
    .examples = {"truetick schema > game.schema.json"},
};
