/* What a general makes of a game's unit types: what each is for, what it costs, and whom it beats. */
#ifndef TT_BOTS_GENERAL_CATALOGUE_H
#define TT_BOTS_GENERAL_CATALOGUE_H

#include "proto/message/briefing.h"
#include "sim/base/memory.h"

enum { TT_PURSE_RESOURCES = 8, TT_CERTAIN = 1000, TT_MAX_PRICE = 1 << 15 };

/* An amount of each resource, in the briefing's order. */
typedef struct {
    int64_t of[TT_PURSE_RESOURCES];
} tt_purse;

typedef struct tt_breed tt_breed;
typedef TTP_ARRAY(tt_breed *) tt_breeds;

/* How things stand with one unit type. It is counted afresh for each thought. */
typedef struct {
    int32_t finished, owned; /* `owned` also has those that are ordered or half built */
    int32_t met;             /* opponents seen lately, alive or dead */
    bool can_be_hurt;        /* by one of the team's soldiers */
    int32_t steps;           /* the length of the shortest chain of purchases that gives one; 0 for none */
    tt_breed *maker;         /* the last link of that chain */
} tt_tally;

/* A unit type, with its names looked up. */
struct tt_breed {
    const ttp_unit_type *type;
    ttp_weapon weapon; /* or its touch, as one. With neither, `damage` is 0. */
    int32_t reach;     /* what range and blast add to the weapon's worth, with 100 for nothing */
    int32_t might;     /* its strength in a fight, such that those of an army add up */
    tt_purse cost;
    int32_t price;                     /* all of its cost in one number, from 1 to TT_MAX_PRICE */
    uint32_t gathers, accepts, yields; /* sets of resources */
    tt_breeds prerequisites, products;
    int32_t liking; /* in percent: the general's whim for this level */
    tt_tally tally;
};

typedef struct {
    tt_breed *items; /* in the briefing's order */
    int count, resource_count;
    int32_t lane; /* the gap in tiles that the widest walker needs */
    tt_arena arena;
} tt_catalogue;

/* It borrows the briefing. Release it by freeing its arena. */
tt_catalogue tt_catalogue_make(const ttp_briefing *game);

/* Whether the weapon of `a`, be it one that heals, has any effect on `b`. */
bool tt_breed_affects(const tt_breed *a, const tt_breed *b);

/* How `a` fares against as much money's worth of `b`: from 0 to TT_CERTAIN. */
int32_t tt_breed_odds(const tt_breed *a, const tt_breed *b);

bool tt_breed_makes(const tt_breed *maker, const tt_breed *product);

static inline bool tt_breed_is_armed(const tt_breed *breed)
{
    return breed->weapon.damage > 0 && !breed->weapon.heals;
}

static inline bool tt_breed_is_mobile(const tt_breed *breed)
{
    return breed->type->speed > 0;
}

/* An armed unit that can only build is a soldier, who is now and then sent to build. */
static inline bool tt_breed_is_worker(const tt_breed *breed)
{
    return tt_breed_is_mobile(breed) &&
           (breed->gathers || (breed->products.count > 0 && !tt_breed_is_armed(breed)));
}

static inline bool tt_breed_is_fighter(const tt_breed *breed)
{
    return tt_breed_is_mobile(breed) && tt_breed_is_armed(breed) && !breed->gathers;
}

#endif
