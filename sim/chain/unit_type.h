/* What a game says of its weapons and its kinds of unit. game.h gives the units of measure. */
#ifndef TT_CHAIN_UNIT_TYPE_H
#define TT_CHAIN_UNIT_TYPE_H

#include "sim/base/fixed.h"
#include "sim/chain/look.h"

enum {
    TT_MAX_RESOURCES = 8,
    TT_FAN_UNIT = 1 << 14,
    TT_MILLI = 1000,
};

/* By resource. */
typedef struct {
    int32_t of[TT_MAX_RESOURCES];
} tt_amounts;

/* Indexes into one of the game's lists, in order. */
typedef struct {
    const int32_t *items;
    int count;
} tt_choices;

static inline bool tt_is_among(tt_choices choices, int32_t index)
{
    for (int i = 0; i < choices.count; i++)
        if (choices.items[i] == index)
            return true;
    return false;
}

/* A building pushes nothing: its tiles are walls while it stands. */
typedef enum { TT_ON_GROUND, TT_IN_AIR, TT_BUILDING } tt_body;

typedef struct {
    const char *name;
    int32_t damage, spread;
    int32_t range, min_range, reload;
    int32_t speed; /* 0 hits at once */
    int32_t blast; /* 0 hits the target alone */
    bool is_plain; /* it hurts any opponent within its range */
    bool heals, hits_ground, hits_air, friendly_fire;
    const int32_t *against; /* percentages by armour, or NULL */

    int32_t bullet; /* its radius; 0 for a shot that cannot miss */
    int32_t shots;
    const tt_vec *fan; /* for each shot: the cosine and sine of its turn, in 1/TT_FAN_UNIT */
    tt_vec direction;  /* zero when it is aimed */

    const char *colour; /* of its shots */
} tt_weapon;

/* What only some types do. A controller finds those, and costs a game without them nothing. */
typedef enum {
    TT_GATHERS = 1 << 0,
    TT_ACCEPTS = 1 << 1,
    TT_YIELDS = 1 << 2,
    TT_BUILDS = 1 << 3,
    TT_TRAINS = 1 << 4,
    TT_HEALS = 1 << 5,
    TT_REGENERATES = 1 << 6,
    TT_HURTS_ON_CONTACT = 1 << 7,
    TT_IS_PICKUP = 1 << 8,
    TT_WANDERS = 1 << 9,
    /* Spawns give these two, so only a game as a whole has them. */
    TT_IS_STEERED = 1 << 10,
    TT_IS_SHIELDED = 1 << 11,
} tt_trait;

typedef struct {
    int32_t damage, reload;
    bool dies;
} tt_contact_rules;

typedef struct {
    int32_t type, count, chance;
} tt_drop_rules;

typedef struct {
    int32_t heal, score, lives, shield;
    tt_amounts resources;
    const tt_weapon *weapon;
    int32_t duration; /* of the weapon; 0 for no end */
} tt_pickup_rules;

typedef struct {
    tt_choices resources;
    int32_t load, time;
} tt_gather_rules;

enum { TT_NO_LAYER = -1 };

typedef struct {
    const char *name;
    uint64_t digest;
    int32_t health, speed, radius, sight;
    tt_body body;
    int32_t layer;           /* a body pushes only those of its layer */
    tt_vec footprint;        /* of a building, in tiles */
    const tt_weapon *weapon; /* NULL when unarmed */
    uint32_t traits;

    bool is_vital;
    int32_t armour;       /* 1 + an index into the game's, or 0 */
    int32_t regeneration; /* in 1/TT_MILLI of health a second */
    int32_t score, lifetime, wander;
    tt_contact_rules contact;
    tt_drop_rules drops;
    tt_pickup_rules pickup;

    tt_amounts cost;
    int32_t time, supply, provides;
    tt_choices prerequisites, trains, builds; /* types */
    tt_gather_rules gather;
    tt_choices accepts;
    int32_t yields; /* 1 + a resource, or 0 */

    const tt_unit_look *look; /* NULL for none */
} tt_unit_type;

/* From its centre to its sides. */
static inline tt_vec tt_type_half_size(const tt_unit_type *type)
{
    return type->body == TT_BUILDING ? tt_scale(type->footprint, TT_TILE, 2)
                                     : (tt_vec){type->radius, type->radius};
}

#endif
