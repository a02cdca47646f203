#include "server/host/validation.h"

#include "server/match/trial.h"

/* Back ends, lobbies on record and boards of high scores all know a game by its name. */
static bool keeps_its_name(const tt_game *game, const tt_title *own, ttp_buffer *problems)
{
    if (tt_name_is(game->name, own->name))
        return true;
    tt_text_add_line(problems,
                     "%s: the name has changed from \"%s\" to \"%s\"; change it back, or restart the server",
                     own->source, own->name, game->name);
    return false;
}

static bool has_a_name_of_its_own(const tt_repertoire *repertoire, const tt_title *own, ttp_buffer *problems)
{
    for (const tt_title *earlier = repertoire->titles.items; earlier < own; earlier++) {
        if (tt_name_is(earlier->name, own->name)) {
            tt_text_add_line(problems, "%s and %s both have the name \"%s\"", earlier->source, own->source,
                             own->name);
            return false;
        }
    }
    return true;
}

bool tt_validate_package(const tt_package *package, const tt_repertoire *repertoire, int title,
                         ttp_buffer *problems)
{
    const tt_title *own = &repertoire->titles.items[title];
    return keeps_its_name(package->game, own, problems) && has_a_name_of_its_own(repertoire, own, problems) &&
           tt_try_scripts(package, problems);
}
