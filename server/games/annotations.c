#include "server/games/annotations.h"

#include "server/games/bundled.h"
#include "server/games/package.h"
#include "server/util/text.h"
#include "sim/chain/command.h"
#include "sim/chain/fields.h"
#include "sim/script/script.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define LINE(text, ...) tt_text_add_line(text, "---" __VA_ARGS__)

typedef TT_LIST(const char *) name_list;

static ttp_bytes bundled(const char *name)
{
    return tt_find_file((ttp_files){(ttp_file *)tt_bundled_files, tt_bundled_file_count}, name)->content;
}

ttp_bytes tt_language_server_settings(void)
{
    return bundled("editor/luarc.json");
}

static void add_blank_line(ttp_buffer *text)
{
    tt_text_add_line(text, "%s", "");
}

/* All of a game's text comes through here, so none of it can end a line or a string, or be an annotation. */
static void add_escaped(ttp_buffer *text, const char *words, const char *special)
{
    while (*words) {
        int length = (int)strcspn(words, special);
        tt_text_add(text, "%.*s", length, words);
        words += length;
        if (*words)
            tt_text_add(text, "\\%c", *words++);
    }
}

static void add_string(ttp_buffer *text, const char *name)
{
    tt_text_add(text, "\"");
    add_escaped(text, name, "\"\\");
    tt_text_add(text, "\"");
}

/* Editors show a comment as Markdown. */
static void add_comment(ttp_buffer *text, const char *words)
{
    LINE(text, "");
    add_escaped(text, words, "\\`*_~[]<>&#|@");
}

static bool is_identifier(const char *name)
{
    static const char *const scopes[] = {"public", "protected", "private", "package"};
    for (const unsigned char *letter = (const unsigned char *)name; *letter; letter++)
        if (!isalnum(*letter) && *letter != '_')
            return false;
    return !isdigit((unsigned char)*name) &&
           tt_names_find(TT_NAMES(scopes, TT_COUNT_OF(scopes)), name) == TT_NOT_FOUND;
}

static void begin_field(ttp_buffer *text, const char *name)
{
    if (is_identifier(name)) {
        LINE(text, "@field %s ", name);
        return;
    }
    LINE(text, "@field [");
    add_string(text, name);
    tt_text_add(text, "] ");
}

/* Annotations have no empty type, but no name is `false` either. */
static void add_choices(ttp_buffer *text, tt_names names)
{
    tt_text_add(text, names.count > 0 ? "" : "false");
    for (int i = 0; i < names.count; i++) {
        tt_text_add(text, i > 0 ? "|" : "");
        add_string(text, tt_names_at(names, i));
    }
}

static void add_alias(ttp_buffer *text, const char *alias, tt_names names)
{
    LINE(text, "@alias truetick.%s ", alias);
    add_choices(text, names);
}

static void add_built_in_names(ttp_buffer *text)
{
    tt_names verbs = tt_verb_names();
    verbs.count = TT_DO_STEER; /* the rest are a seat's */
    add_alias(text, "Verb", verbs);
    add_alias(text, "Activity", tt_kind_names(NULL, TT_KIND_ORDER));
    add_alias(text, "Standing", tt_kind_names(NULL, TT_KIND_STANDING));
    add_alias(text, "Outcome", tt_kind_names(NULL, TT_KIND_OUTCOME));
    add_alias(text, "Reason", tt_kind_names(NULL, TT_KIND_REASON));
}

static int compare_spellings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void drop_repeats(name_list *names)
{
    int kept = 0;
    if (names->count > 0)
        qsort(names->items, names->count, sizeof *names->items, compare_spellings);
    for (int i = 0; i < names->count; i++)
        if (kept == 0 || strcmp(names->items[i], names->items[kept - 1]) != 0)
            names->items[kept++] = names->items[i];
    names->count = kept;
}

static void note_zones(name_list *names, tt_zones zones)
{
    for (int i = 0; i < zones.count; i++)
        TT_APPEND(*names, zones.items[i].name);
}

static bool is_first_on_its_map(const tt_game *game, const tt_level_rules *level)
{
    const tt_level_rules *first = game->levels;
    while (first->terrain != level->terrain)
        first++;
    return first == level;
}

static name_list zone_names(const tt_game *game)
{
    name_list names = {0};
    for (const tt_level_rules *level = game->levels; level < game->levels + game->level_count; level++) {
        note_zones(&names, level->zones);
        if (is_first_on_its_map(game, level))
            note_zones(&names, level->terrain->zones);
    }
    drop_repeats(&names);
    return names;
}

static void add_own_names(ttp_buffer *text, const tt_game *game)
{
    name_list zones = zone_names(game);
    add_alias(text, "TeamName", tt_game_team_names(game));
    add_alias(text, "UnitType", tt_game_type_names(game));
    add_alias(text, "LevelName", tt_game_level_names(game));
    add_alias(text, "SpawnName", tt_kind_names(game, TT_KIND_SPAWN_NAME));
    add_alias(text, "ZoneName", TT_NAMES(zones.items, zones.count));
    add_alias(text, "EventName", TT_NAMES(game->events, game->event_count));
    add_alias(text, "CommandName", TT_NAMES(game->commands, game->command_count));
    free(zones.items);
}

static void add_open_names(ttp_buffer *text)
{
    static const char *const aliases[] = {"TeamName", "UnitType",  "LevelName",  "SpawnName",
                                          "ZoneName", "EventName", "CommandName"};
    for (int i = 0; i < TT_COUNT_OF(aliases); i++)
        LINE(text, "@alias truetick.%s string", aliases[i]);
}

static void add_variable(ttp_buffer *text, const tt_variable *variable, bool may_be_nil)
{
    static const char *const types[] = {[TT_A_WHOLE] = "integer",
                                        [TT_A_NUMBER] = "number",
                                        [TT_A_FLAG] = "boolean",
                                        [TT_A_TICK] = "integer",
                                        [TT_AN_ENTITY] = "truetick.Entity",
                                        [TT_A_TEAM] = "truetick.Team",
                                        [TT_A_POINT] = "truetick.Vector",
                                        [TT_A_DIRECTION] = "truetick.Vector"};
    begin_field(text, variable->name);
    if (types[variable->type])
        tt_text_add(text, "%s", types[variable->type]);
    else
        add_choices(text, variable->choices);
    tt_text_add(text, may_be_nil ? "|nil" : "");
}

static void add_fields(ttp_buffer *text, const char *class, tt_variables fields)
{
    static const char *const audiences[] = {
        [TT_FOR_ALL] = "all", [TT_FOR_ALLIES] = "allies", [TT_FOR_REPLAY] = "nobody"};
    add_blank_line(text);
    LINE(text, "@class truetick.%s", class);
    for (const tt_variable *field = fields.items; field < fields.items + fields.count; field++) {
        add_variable(text, field, field->type >= TT_AN_ENTITY);
        tt_text_add(text, " The game's own %s, seen by %s.", tt_value_type_names[field->type],
                    audiences[field->audience]);
    }
}

/* A built-in member hides a resource of its name. */
static void add_resources(ttp_buffer *text, tt_names resources)
{
    tt_names members = tt_script_members(TT_OF_TEAMS);
    for (int i = 0; i < resources.count; i++) {
        const char *name = tt_names_at(resources, i);
        int member = tt_names_find(members, name);
        if (member != TT_NOT_FOUND && strcmp(tt_names_at(members, member), name) == 0)
            continue;
        begin_field(text, name);
        tt_text_add(text, "integer A resource, from 0.");
    }
}

/* Follows the annotation of its `name`. `suffix` picks the class of the command. */
static void add_hook_setter(ttp_buffer *text, const char *suffix)
{
    LINE(text, "@param hook fun(command: truetick.Command%s): boolean|string|nil", suffix);
    tt_text_add_line(text, "function Hooks.command(name, hook) end");
}

static void begin_hook_setter(ttp_buffer *text, const char *description)
{
    add_blank_line(text);
    if (description)
        add_comment(text, description);
    LINE(text, "When a player gives this command. Return false, or a reason for the player, to decline it.");
    LINE(text, "@param name ");
}

static void add_command(ttp_buffer *text, const tt_own_command *command, int number)
{
    char suffix[1 + TT_MAX_NAME_BYTES + 1];
    if (is_identifier(command->name))
        snprintf(suffix, sizeof suffix, ".%s", command->name);
    else
        snprintf(suffix, sizeof suffix, ".%d", number);
    add_blank_line(text);
    LINE(text, "@class truetick.Arguments%s", suffix);
    for (int i = 0; i < command->arguments.count; i++)
        add_variable(text, &command->arguments.items[i], command->arguments.items[i].is_optional);
    add_blank_line(text);
    LINE(text, "@class truetick.Command%s: truetick.Command", suffix);
    LINE(text, "@field args truetick.Arguments%s", suffix);
    begin_hook_setter(text, command->description);
    add_string(text, command->name);
    add_hook_setter(text, suffix);
}

static void add_any_command(ttp_buffer *text)
{
    begin_hook_setter(text, NULL);
    tt_text_add(text, "truetick.CommandName");
    add_hook_setter(text, "");
}

static void add_game(ttp_buffer *text, const tt_game *game)
{
    add_own_names(text, game);
    add_fields(text, "Entity", game->fields[TT_OF_ENTITIES]);
    add_fields(text, "Level", game->fields[TT_OF_THE_LEVEL]);
    add_fields(text, "Team", game->fields[TT_OF_TEAMS]);
    add_resources(text, tt_game_resource_names(game));
    for (int i = 0; i < game->command_count; i++)
        add_command(text, &game->commands[i], 1 + i);
}

ttp_buffer tt_annotations(const tt_game *game)
{
    ttp_buffer text = {0};
    ttp_bytes api = bundled("editor/api.lua");
    ttp_buffer_add(&text, api.data, api.size);
    add_built_in_names(&text);
    if (game)
        add_game(&text, game);
    else
        add_open_names(&text);
    if (!game || game->command_count == 0)
        add_any_command(&text);
    add_blank_line(&text);
    return text;
}
