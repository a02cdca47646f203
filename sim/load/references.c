/* Names where they are defined, and where they are used. */
#include "sim/load/keys.h"

#include <stdlib.h>
#include <string.h>

static int compare_definitions(const void *first, const void *second)
{
    const tt_definition *a = first, *b = second;
    int order = tt_name_compare(a->name, b->name);
    if (order == 0)
        order = a->level - b->level;
    return order != 0 ? order : tt_place_compare(a->place, b->place);
}

void tt_sort_definitions(tt_loader *loader, const char *what, tt_definition *definitions, int count)
{
    if (count > 1)
        qsort(definitions, count, sizeof *definitions, compare_definitions);
    for (int i = 1; i < count; i++) {
        const tt_definition *earlier = &definitions[i - 1], *later = &definitions[i];
        if (earlier->level != later->level || !tt_name_is(earlier->name, later->name))
            continue;
        const char *other_file =
            strcmp(earlier->place.file, later->place.file) != 0 ? earlier->place.file : "";
        tt_problem_at(loader->problems, later->place, "%s \"%s\" is already defined on line %d%s%s", what,
                      later->name, earlier->place.line, *other_file ? " of " : "", other_file);
    }
}

int tt_list_definitions(tt_loader *loader, const tt_yaml *map, const char *what, int limit,
                        tt_definition **list)
{
    static const tt_key name_key = {"name", .kind = TT_KEY_NAME};
    int count = 0;
    *list = tt_arena_allocate(&loader->scratch, map ? map->count : 0, sizeof **list);
    if (map && map->count > limit) {
        tt_problem_at(loader->problems, map->place, "a game can define at most %d %ss, not %d", limit, what,
                      map->count);
        return 0;
    }
    for (int i = 0; map && i < map->count; i++) {
        const tt_yaml *key = map->items[i].key;
        tt_definition definition = {.place = key->place, .value = map->items[i].value};
        if (tt_read_value(loader, key, tt_subject_named(what, key->text).text, &name_key, &definition.name))
            (*list)[count++] = definition;
    }
    tt_sort_definitions(loader, what, *list, count);
    return count;
}

int tt_read_reference(tt_loader *loader, const tt_yaml *node, const char *subject, const char *what,
                      tt_names names)
{
    int index = tt_names_find(names, node->text);
    if (index == TT_NOT_FOUND)
        tt_problem_at(loader->problems, node->place, "%s has %s \"%.80s\", which is not defined; %s", subject,
                      what, node->text,
                      tt_loader_is_listening(loader) ? tt_hint_for(names, node->text).text : "");
    return index;
}

tt_choices tt_read_references(tt_loader *loader, const tt_yaml *node, const char *subject, const char *what,
                              tt_names names)
{
    int listed = tt_yaml_count(node);
    int32_t *found = tt_arena_allocate(&loader->game->arena, tt_min(listed, names.count), sizeof *found);
    tt_choices choices = {found, 0};
    for (int i = 0; i < listed && tt_loader_is_listening(loader); i++) {
        int index = tt_read_reference(loader, tt_yaml_at(node, i), subject, what, names);
        if (index != TT_NOT_FOUND && !tt_is_among(choices, index))
            found[choices.count++] = index;
    }
    return choices;
}
