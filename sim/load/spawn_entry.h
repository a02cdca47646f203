/* One item of a level's list of spawns, or one unit object of its map. It stands for `count` spawns. */
#ifndef TT_LOAD_SPAWN_ENTRY_H
#define TT_LOAD_SPAWN_ENTRY_H

#include "sim/load/keys.h"

enum { TT_UNSET = -1 };

typedef struct {
    const tt_yaml *unit, *team, *where, *route, *when;
    const char *name;
    int32_t after, distance, every, count, columns, spacing, seat;
    tt_role role;
    tt_box route_bounds;

    tt_vec at;
    tt_condition_set needs;
    bool is_name_optional; /* an object's name, which it keeps only if no other spawn has it */
    tt_place place, at_place, name_place;
    tt_spawn spawn; /* the first one, but for its place */
} tt_spawn_entry;

/* Both return false after a problem. */
bool tt_read_listed_spawn(tt_loader *loader, const tt_level_rules *level, const tt_yaml *node,
                          tt_spawn_entry *entry);
bool tt_read_drawn_spawn(tt_loader *loader, const tt_level_rules *level, const tt_map_unit *unit,
                         tt_spawn_entry *entry);

/* Where a member starts, before it is moved clear of walls. */
tt_vec tt_spawn_place(const tt_spawn_entry *entry, int32_t member);

#endif
