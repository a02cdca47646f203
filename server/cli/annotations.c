#include "server/games/annotations.h"
#include "server/cli/cli.h"

static int print_annotations(tt_call *call)
{
    tt_package *package = NULL;
    if (call->operands.count > 0 && !(package = tt_open_game(call, call->operands.items[0])))
        return TT_EXIT_BAD_INPUT;
    ttp_buffer text = tt_annotations(package ? package->game : NULL);
    fputs(tt_text(&text), stdout);
    ttp_buffer_free(&text);
    if (package)
        tt_package_free(package);
    return TT_EXIT_FINE;
}

const tt_subcommand tt_annotations_subcommand = {
    "annotations",
    "[GAME]",
    0,
    1,
    "Print what Lua rules can use, with a game's own names, for editors.",
    .run = print_annotations,
    .examples = {"truetick annotations mygame > truetick.d.lua"},
};
