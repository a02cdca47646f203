/* A game's own commands and events. */
#include "sim/chain/command.h"
#include "sim/load/keys.h"

#include <string.h>

typedef struct {
    tt_own_command command;
    const tt_yaml *units, *ready_at, *arguments;
} command_entry;

#define AT(member) offsetof(command_entry, member)

static const tt_key command_keys[] = {
    {"description", "One line for players.", TT_KEY_LINE, .offset = AT(command.description)},
    {"key", "The key for it on the page: a letter, or space.", TT_KEY_NAME, .offset = AT(command.key)},
    {"units", "The unit types that carry it out. Without them, the seat does.", TT_KEY_NAMES,
     .offset = AT(units)},
    {"ready_at", "A field of those units, or of the team: the tick until which it is refused.", TT_KEY_TEXT,
     .offset = AT(ready_at)},
    {"args", "Up to 8 arguments, by name.", TT_KEY_MAP, AT(arguments), TT_OF(tt_argument_form)},
};

const tt_key tt_command_form = {"command", "A command of the game's own.", TT_KEY_GROUP,
                                TT_HAVING(command_keys)};

static const tt_key event_keys[] = {
    {"text", "A line for clients to show, in which {team} and {amount} stand for the event's.", TT_KEY_LINE,
     .offset = offsetof(tt_own_event, text)},
};

const tt_key tt_event_form = {"event", "An event of the game's own.", TT_KEY_GROUP, TT_HAVING(event_keys)};

static const tt_variable *read_ready_at(tt_loader *loader, const command_entry *entry, const char *subject)
{
    tt_variables fields = loader->game->fields[entry->units ? TT_OF_ENTITIES : TT_OF_TEAMS];
    int field =
        tt_read_reference(loader, entry->ready_at, subject, entry->units ? "entity field" : "team field",
                          TT_NAMES(fields.items, fields.count));
    if (field == TT_NOT_FOUND)
        return NULL;
    if (fields.items[field].type != TT_A_TICK)
        tt_problem_at(loader->problems, entry->ready_at->place,
                      "\"ready_at\" of %s needs a field of type tick", subject);
    return &fields.items[field];
}

static bool is_key(const char *key)
{
    char letter = (char)(*key | ('a' ^ 'A'));
    return tt_name_is(key, "space") || (strlen(key) == 1 && letter >= 'a' && letter <= 'z');
}

static tt_own_command load_command(tt_loader *loader, const tt_definition *definition)
{
    tt_subject subject = tt_subject_named("command", definition->name);
    const tt_yaml *node = definition->value;
    command_entry entry = {.command.name = definition->name};
    tt_own_command *command = &entry.command;
    if (node->kind != TT_YAML_NULL)
        tt_read_keys(loader, node, subject.text, tt_command_form.inner, &entry);
    if (command->key && !is_key(command->key))
        tt_problem_at(loader->problems, tt_yaml_get(node, "key")->place,
                      "\"key\" of %s must be a letter from a to z, or space", subject.text);
    command->units =
        tt_read_references(loader, entry.units, subject.text, "unit", tt_game_type_names(loader->game));
    if (entry.units && tt_yaml_count(entry.units) == 0)
        tt_problem_at(loader->problems, entry.units->place, "\"units\" of %s names none; leave it out",
                      subject.text);
    command->ready_at = entry.ready_at ? read_ready_at(loader, &entry, subject.text) : NULL;
    command->arguments = tt_load_arguments(loader, entry.arguments);
    return *command;
}

static void refuse_if_taken(tt_loader *loader, const tt_definition *definition, const char *what,
                            tt_names taken)
{
    if (tt_names_find(taken, definition->name) != TT_NOT_FOUND)
        tt_problem_at(loader->problems, definition->place, "\"%s\" is built in; give the %s another name",
                      definition->name, what);
}

void tt_load_commands(tt_loader *loader, const tt_yaml *map)
{
    tt_game *game = loader->game;
    tt_definition *definitions;
    game->command_count = tt_list_definitions(loader, map, "command", TT_MAX_OWN_COMMANDS, &definitions);
    tt_own_command *commands = tt_arena_allocate(&game->arena, game->command_count, sizeof *commands);
    for (int i = 0; i < game->command_count; i++) {
        refuse_if_taken(loader, &definitions[i], "command", tt_verb_names());
        commands[i] = load_command(loader, &definitions[i]);
    }
    game->commands = commands;
}

void tt_load_events(tt_loader *loader, const tt_yaml *map)
{
    tt_game *game = loader->game;
    tt_definition *definitions;
    game->event_count = tt_list_definitions(loader, map, "event", TT_MAX_OWN_EVENTS, &definitions);
    tt_own_event *events = tt_arena_allocate(&game->arena, game->event_count, sizeof *events);
    for (int i = 0; i < game->event_count; i++) {
        refuse_if_taken(loader, &definitions[i], "event", tt_built_in_event_names());
        events[i].name = definitions[i].name;
        if (definitions[i].value->kind != TT_YAML_NULL)
            tt_read_keys(loader, definitions[i].value, tt_subject_named("event", events[i].name).text,
                         tt_event_form.inner, &events[i]);
    }
    game->events = events;
}
