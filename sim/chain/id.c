#include "sim/chain/id.h"

#include <stdio.h>
#include <string.h>

void tt_id_format(const tt_game *game, tt_id id, char text[TT_ID_TEXT_BYTES])
{
    snprintf(text, TT_ID_TEXT_BYTES, "%s/%s/%d", game->teams[tt_id_team(id)].name,
             game->types[tt_id_type(id)].name, (int)(uint32_t)id);
}

/* Copies the name before the next slash, and returns what follows the slash. */
static const char *take_name(const char *text, char name[TT_MAX_NAME_BYTES + 1])
{
    size_t length = strcspn(text, "/");
    if (length > TT_MAX_NAME_BYTES || text[length] != '/')
        return NULL;
    memcpy(name, text, length);
    name[length] = '\0';
    return text + length + 1;
}

tt_id tt_id_parse(const tt_game *game, const char *text)
{
    char team_name[TT_MAX_NAME_BYTES + 1], type_name[TT_MAX_NAME_BYTES + 1];
    const char *after_team = take_name(text, team_name);
    const char *digits = after_team ? take_name(after_team, type_name) : NULL;
    if (!digits)
        return TT_NO_ID;
    int team = tt_names_find(tt_game_team_names(game), team_name);
    int type = tt_names_find_sorted(tt_game_type_names(game), type_name);
    int32_t birth = 0;
    for (; *digits >= '0' && *digits <= '9' && birth < INT32_MAX / 10; digits++)
        birth = birth * 10 + (*digits - '0');
    bool is_id = team != TT_NOT_FOUND && type != TT_NOT_FOUND && birth > 0 && *digits == '\0';
    return is_id ? tt_id_make(team, type, birth) : TT_NO_ID;
}
