#include "sim/load/tiled/tree.h"

#include <string.h>

tt_element *tt_branch_add(tt_tiled_reader *reader, tt_branch *branch, const char *name, const char *text,
                          size_t length, tt_place place)
{
    if (!tt_tiled_spend(reader, TT_BUDGET_VALUES, 1, place))
        return NULL;
    size_t name_size = strlen(name) + 1;
    tt_element *element = tt_arena_allocate(reader->arena, 1, sizeof *element + name_size + length + 1);
    char *tail = (char *)(element + 1);
    element->name = memcpy(tail, name, name_size);
    element->text = memcpy(tail + name_size, text, length);
    element->place = place;
    *(branch->last ? &branch->last->next : &branch->element->first) = element;
    return branch->last = element;
}

const tt_element *tt_sibling(const tt_element *element, const char *name)
{
    while (element && strcmp(element->name, name) != 0)
        element = element->next;
    return element;
}

int tt_child_count(const tt_element *parent, const char *name)
{
    int count = 0;
    TT_EACH_CHILD (child, parent, name)
        count++;
    return count;
}

const char *tt_child_text(const tt_element *parent, const char *name, const char *otherwise)
{
    const tt_element *child = tt_child(parent, name);
    return child && *child->text ? child->text : otherwise;
}

bool tt_child_flag(const tt_element *parent, const char *name)
{
    const tt_element *child = tt_child(parent, name);
    return child && !tt_name_is(child->text, "0") && !tt_name_is(child->text, "false");
}

static tt_decimal read_number(tt_problems *problems, const tt_element *parent, const char *name,
                              tt_range range, bool is_whole, tt_decimal otherwise)
{
    const tt_element *child = tt_child(parent, name);
    tt_decimal value;
    if (!child)
        return otherwise;
    if (tt_decimal_parse(child->text, &value) && value >= range.least * TT_ONE &&
        value <= range.most * TT_ONE && (!is_whole || value % TT_ONE == 0))
        return value;
    tt_problem_at(problems, child->place,
                  "\"%s\" of this %s must be a %snumber from %lld to %lld, not \"%.80s\"", name, parent->name,
                  is_whole ? "whole " : "", (long long)range.least, (long long)range.most, child->text);
    return otherwise;
}

tt_decimal tt_child_decimal(tt_problems *problems, const tt_element *parent, const char *name, tt_range range,
                            tt_decimal otherwise)
{
    return read_number(problems, parent, name, range, false, otherwise);
}

int64_t tt_child_whole(tt_problems *problems, const tt_element *parent, const char *name, tt_range range,
                       int64_t otherwise)
{
    return read_number(problems, parent, name, range, true, otherwise * TT_ONE) / TT_ONE;
}

bool tt_child_is_there(tt_problems *problems, const tt_element *parent, const char *name)
{
    if (!tt_child(parent, name))
        tt_problem_at(problems, parent->place, "this %s needs \"%s\"", parent->name, name);
    return tt_child(parent, name);
}
