/* What a client is told about a game. Lengths are in 1/scale tile, and times in ticks. */
#ifndef TTP_MESSAGE_BRIEFING_H
#define TTP_MESSAGE_BRIEFING_H

#include "proto/message/amounts.h"
#include "proto/message/command.h"
#include "proto/message/look.h"
#include "proto/message/own.h"

typedef struct {
    const char *name;
    int32_t allies, opponents; /* bit i stands for team i */
    const char *colour;        /* NULL for none */
} ttp_team;

/* Weapons, armour classes, resources and other types go by their names. */
typedef struct {
    const char *name;
    int32_t health, radius, sight;
    int32_t speed;               /* a second */
    const char *weapon, *armour; /* NULL for none */
    bool flying, vital, pickup;
    ttp_point footprint; /* in tiles, and given only for a building */
    int32_t score;
    int32_t contact; /* the damage of its touch */

    ttp_amounts cost;
    int32_t time, supply, provides;
    ttp_texts prerequisites; /* the key "requires", which C++ reserves */
    ttp_texts trains, builds;
    ttp_texts gathers, accepts;
    const char *yields;

    ttp_unit_look look;
} ttp_unit_type;

typedef struct {
    const char *name;
    int32_t damage; /* or, when it heals, the healing */
    bool heals, hits_ground, hits_air, friendly_fire;
    int32_t range, min_range, reload, blast;
    int32_t speed;       /* a second; 0 hits at once */
    ttp_amounts against; /* the armour classes that take other than 100 percent */
    int32_t bullet, shots;
    ttp_point direction;
    const char *colour; /* of its shots, or NULL */
} ttp_weapon;

/* Teams and units are in the order of the values of the fields "team" and "type". */
typedef struct {
    const char *name;
    int32_t tick_rate, scale;
    bool fog;
    TTP_ARRAY(ttp_team) teams; /* the neutral team is last */
    TTP_ARRAY(ttp_unit_type) units;
    TTP_ARRAY(ttp_weapon) weapons;
    ttp_texts resources;
    int32_t supply_limit;    /* 0 in a game without supply */
    const char *description; /* NULL for none */
    TTP_ARRAY(ttp_own_command) commands;
    TTP_ARRAY(ttp_own_event) events;
} ttp_briefing;

extern const ttp_shape ttp_briefing_shape;

/* NULL when there is none, or the name is NULL. */
const ttp_unit_type *ttp_briefing_unit(const ttp_briefing *game, const char *name);
const ttp_weapon *ttp_briefing_weapon(const ttp_briefing *game, const char *name);
const ttp_own_command *ttp_briefing_command(const ttp_briefing *game, const char *name);

#endif
