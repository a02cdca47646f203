#include "server/match/trial.h"

#include "server/match/match.h"
#include "server/match/result.h"

static bool try_level(const tt_package *package, int level, ttp_buffer *problems)
{
    tt_match_plan plan = tt_match_plan_usual(package, 1, level);
    tt_match *match = tt_match_create(&plan);
    tt_arena arena = {0};
    ttp_script_error error = tt_script_error_of(&match->sim->level.fault, &arena);
    if (error.message) {
        tt_script_error_describe(&error, package->beside, problems);
        tt_text_add_line(problems, "    at the start of level \"%s\"", package->game->levels[level].name);
    }
    tt_arena_free(&arena);
    tt_match_free(match);
    return !error.message;
}

bool tt_try_scripts(const tt_package *package, ttp_buffer *problems)
{
    const tt_game *game = package->game;
    for (int level = 0; level < game->level_count; level++)
        if (tt_has_scripts(game, &game->levels[level]) && !try_level(package, level, problems))
            return false;
    return true;
}
