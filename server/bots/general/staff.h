/* A general's state, and the parts that share it. Each part is a file of this folder.
 *
 * No choice depends on a name or a compass direction. Places are found by distance or drawn at random, so
 * that mirrored starts have the same chances. */
#ifndef TT_BOTS_GENERAL_STAFF_H
#define TT_BOTS_GENERAL_STAFF_H

#include "server/bots/general.h"
#include "server/bots/general/dispatch.h"
#include "sim/base/random.h"

enum {
    TT_SECTORS = 12,
    TT_SAME_GOAL_TILES = 4,
    TT_HAUL_TILES = 10, /* a source this near to a depot is handy */
};

/* What the victory rules ask for just now. */
typedef struct {
    const ttp_objective *zone_rule; /* to reach or to hold, or NULL */
    tt_vec zone;
    tt_pieces quarry, wards; /* to destroy, and to keep at home */
    bool is_defensive;       /* it has only to last */
    bool is_late;            /* the time limit is near */
} tt_war_aims;

/* What it keeps from thought to thought within a level run. */
typedef struct {
    int32_t level_run, next_thought;
    tt_bot_kind style; /* its kind, varied a little */
    tt_vec home;
    bool has_home;

    tt_purse shortage;   /* a running average of what its wishes lack */
    tt_purse most_handy; /* the most that handy sources have held */
    int32_t next_transfer;
    int32_t sprawl; /* tiles by which it has had to widen its search for plots */

    int32_t visited[TT_SECTORS][TT_SECTORS]; /* 1 + the last tick with a unit there, or on its way there */
    int32_t next_scout;
    tt_vec search; /* where the attack looks for opponents */
    bool is_searching;
    int32_t last_attack;
} tt_campaign;

struct tt_general {
    const tt_bot_kind *kind;
    tt_random random;
    tt_catalogue catalogue;
    tt_intel intel;
    tt_dispatch dispatch;
    tt_campaign campaign;

    /* These hold for one thought. */
    const ttp_scene *scene;
    int32_t tick;
    tt_war_aims aims;
    tt_pieces attackers;
    tt_piece *intruder;     /* the opponent to drive from its buildings, or NULL */
    int64_t opposing_might; /* of the strongest team's soldiers, as far as it knows */
    bool is_outgunned;      /* that is more than it has itself */
    tt_purse budget;        /* the stock, less what is promised or being saved for */
    tt_purse wished;        /* the cost of all that it would buy */
    int32_t free_supply;    /* INT32_MAX in a game without supply */
    bool can_grow;          /* whether more soldiers are to be had */
};

/* The steps of a thought, in their order. */
void tt_general_read_aims(tt_general *general);
void tt_general_weigh_threats(tt_general *general);
void tt_general_oversee_building(tt_general *general);
void tt_general_survey_tech(tt_general *general);
void tt_general_spend(tt_general *general);
void tt_general_scout(tt_general *general);
void tt_general_fight(tt_general *general);
void tt_general_gather(tt_general *general);

/* tech.c: what to buy now on the way to `goal`, which may be the goal. NULL when it can only wait. */
tt_breed *tt_general_next_step(tt_breed *goal);

/* wishes.c: buys the next step towards `goal`, which may be NULL, or saves for it. Returns whether it bought.
 */
bool tt_general_wish_at(tt_general *general, tt_breed *goal, tt_vec place);
bool tt_general_can_pay(const tt_general *general, const tt_breed *breed, int times);
bool tt_general_has_supply_for(const tt_general *general, const tt_breed *breed);
tt_piece *tt_general_idle_producer(const tt_general *general, const tt_breed *product);

/* recruits.c: returns the soldier that it would take next, or NULL if it can come by none. */
const tt_breed *tt_general_raise_army(tt_general *general);

/* construction.c: sends a worker to put it up near that place. Returns false if none can. */
bool tt_general_build(tt_general *general, tt_breed *building, tt_vec place);

/* plots.c: finds room for a building near that place. Returns false if it has found none this time. */
bool tt_general_find_plot(tt_general *general, const tt_breed *building, tt_vec place, tt_vec *centre);

/* gathering.c: a source that is worth a new depot, as the handy ones of its resource run low, or NULL. */
tt_piece *tt_general_new_source(tt_general *general);

/* attack.c: for `attackers`, of whom there must be one. */
void tt_general_lead_attack(tt_general *general);

/* scouting.c */
tt_vec tt_general_place_to_search(tt_general *general, tt_vec from);

/* defence.c: where its reserve waits and its towers stand. */
tt_vec tt_general_camp(const tt_general *general);

/* defence.c: whether the point is by its home, its buildings or its wards. */
bool tt_general_guards(const tt_general *general, tt_vec point);

/* defence.c: of the armed pieces near a point, as far as it knows. */
int64_t tt_general_might_near(const tt_general *general, const tt_pieces *pieces, tt_vec point);

/* aims.c */
bool tt_war_aims_is_ward(const tt_war_aims *aims, const tt_piece *unit);
bool tt_war_aims_is_envoy(const tt_war_aims *aims, const tt_piece *unit);

static inline int32_t tt_general_tiles(const tt_general *general, int32_t tiles)
{
    return tiles * general->scene->game->scale;
}

static inline int32_t tt_general_seconds(const tt_general *general, int32_t seconds)
{
    return seconds * general->scene->game->tick_rate;
}

static inline bool tt_general_is_near(const tt_general *general, tt_vec a, tt_vec b, int32_t tiles)
{
    return tt_is_within(a, b, tt_general_tiles(general, tiles));
}

static inline tt_vec tt_general_field(const tt_general *general)
{
    const ttp_level *level = general->scene->level;
    return (tt_vec){tt_general_tiles(general, level->width), tt_general_tiles(general, level->height)};
}

static inline bool tt_general_wish(tt_general *general, tt_breed *goal)
{
    return tt_general_wish_at(general, goal, general->campaign.home);
}

static inline bool tt_general_shuns(const tt_general *general, const tt_piece *piece)
{
    return piece->is_dead || general->tick < piece->shunned_until;
}

static inline bool tt_general_has_sent(const tt_general *general, const tt_piece *unit, tt_vec goal)
{
    return !tt_is_zero(unit->errand.goal) &&
           tt_general_is_near(general, unit->errand.goal, goal, TT_SAME_GOAL_TILES);
}

/* Whether the unit needs an order, to end up on the goal or within that many tiles of it. */
static inline bool tt_general_must_tell(const tt_general *general, const tt_piece *unit, tt_vec goal,
                                        int32_t tiles)
{
    int32_t slack = tt_general_tiles(general, tiles) + unit->seen.type->radius / 2;
    return unit->is_idle ? !tt_is_within(unit->at, goal, slack) : !tt_general_has_sent(general, unit, goal);
}

/* Sends those enlisted to a point. */
static inline void tt_general_send(tt_general *general, const char *verb, tt_vec goal, tt_duty duty)
{
    tt_dispatch_send(&general->dispatch, tt_command_to(verb, goal),
                     (tt_errand){duty, goal, .since = general->tick});
}

#endif
