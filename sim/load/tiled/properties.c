#include "sim/load/tiled/properties.h"

#include <stdlib.h>

/* Of names that differ only in case the first is kept, whatever qsort does with ties. */
static int compare_properties(const void *first, const void *second)
{
    const tt_property *a = first, *b = second;
    int order = tt_name_compare(a->name, b->name);
    return order != 0 ? order : tt_place_compare(a->place, b->place);
}

tt_properties tt_properties_of(tt_arena *arena, const tt_element *owner, const tt_properties *inherited)
{
    tt_property *items = tt_arena_allocate(arena, tt_child_count(owner, "property"), sizeof *items);
    int count = 0, kept = 0;
    TT_EACH_CHILD (property, owner, "property")
        items[count++] = (tt_property){tt_child_text(property, "name", ""),
                                       tt_child_text(property, "value", ""), property->place};
    qsort(items, count, sizeof *items, compare_properties);
    for (int i = 0; i < count; i++)
        if (kept == 0 || !tt_name_is(items[kept - 1].name, items[i].name))
            items[kept++] = items[i];
    return (tt_properties){items, kept, inherited};
}

const tt_property *tt_property_find(const tt_properties *properties, const char *name)
{
    for (; properties; properties = properties->inherited) {
        int index = tt_names_find_sorted(TT_NAMES(properties->items, properties->count), name);
        if (index != TT_NOT_FOUND)
            return &properties->items[index];
    }
    return NULL;
}
