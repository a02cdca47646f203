#include "sim/load/problems.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_BYTES = 640, MOST_NAMES_LISTED = 12 };

void tt_problem_at(tt_problems *problems, tt_place place, const char *format, ...)
{
    problems->total++;
    if (problems->count == TT_MAX_PROBLEMS)
        return;
    char *message = tt_arena_allocate(&problems->arena, MESSAGE_BYTES, 1);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, MESSAGE_BYTES, format, arguments);
    va_end(arguments);
    place.file = tt_arena_text(&problems->arena, place.file, strlen(place.file));
    problems->items[problems->count++] = (tt_problem){place, message};
}

tt_hint tt_hint_for(tt_names names, const char *typo)
{
    tt_hint hint = {"none is defined"};
    const char *likeliest = tt_names_suggest(names, typo);
    if (likeliest) {
        snprintf(hint.text, sizeof hint.text, "did you mean \"%.256s\"?", likeliest);
        return hint;
    }
    size_t used = 0;
    for (int i = 0; i < names.count; i++) {
        bool is_full = i == MOST_NAMES_LISTED || used + TT_MAX_NAME_BYTES + 16 > sizeof hint.text;
        used += snprintf(hint.text + used, sizeof hint.text - used, "%s%.64s", i == 0 ? "choose from " : ", ",
                         is_full ? "..." : tt_names_at(names, i));
        if (is_full)
            break;
    }
    return hint;
}

int tt_choose(tt_names names, const char *what, const char *name, tt_error *error)
{
    int index = tt_names_find(names, name);
    if (index == TT_NOT_FOUND)
        tt_error_set(error, "there is no %s \"%.64s\"; %s", what, name, tt_hint_for(names, name).text);
    return index;
}

void tt_problems_free(tt_problems *problems)
{
    tt_arena_free(&problems->arena);
}
