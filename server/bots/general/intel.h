/* What a general knows of the field: all that is in sight, and what it remembers of the rest. */
#ifndef TT_BOTS_GENERAL_INTEL_H
#define TT_BOTS_GENERAL_INTEL_H

#include "proto/snapshot/scene.h"
#include "server/bots/general/catalogue.h"
#include "sim/base/fixed.h"

typedef enum {
    TT_DUTY_NONE, /* a worker without work, or a soldier in reserve */
    TT_DUTY_GATHER,
    TT_DUTY_BUILD,
    TT_DUTY_SCOUT,
    TT_DUTY_ATTACK,
    TT_DUTY_ENVOY, /* a victory rule wants this very unit in a zone */
} tt_duty;

/* What one of the team's units was last told. */
typedef struct {
    tt_duty duty;
    tt_vec goal; /* (0, 0) for none */
    int32_t since;
    int resource;       /* that it gathers */
    tt_breed *building; /* that it is to build, until the foundation is laid */
} tt_errand;

/* An entity as it was last seen. */
typedef struct {
    ttp_entity seen;
    tt_breed *breed;
    tt_vec at, was_at; /* now, and when it was seen before */
    int32_t seen_at;
    int32_t shunned_until; /* after it proved to be out of reach */
    bool is_in_sight, is_idle, is_dead;
    bool is_drafted; /* a worker that serves as a soldier */
    tt_errand errand;
} tt_piece;

typedef TT_LIST(tt_piece *) tt_pieces;

typedef struct {
    TT_LIST(tt_piece) pieces, spare; /* by handle */
    int next_doubt;

    /* The living pieces by kind, until the next update. Those of a seat are nobody's to command. */
    tt_pieces own, workers, soldiers, buildings, depots;
    tt_pieces foes, sources, obstacles;
} tt_intel;

/* The search for the piece, or the breed, with the lowest cost. A zeroed one has found none. */
typedef struct {
    void *best;
    int64_t cost;
} tt_choice;

static inline void tt_consider(tt_choice *choice, void *candidate, int64_t cost)
{
    if (!choice->best || cost < choice->cost)
        *choice = (tt_choice){candidate, cost};
}

/* For every step, since a death is told only once. */
void tt_intel_note_deaths(tt_intel *intel, const ttp_scene *scene);

/* Takes in the scene, and counts the catalogue's tallies up to `can_be_hurt`. */
void tt_intel_update(tt_intel *intel, tt_catalogue *catalogue, const ttp_scene *scene, int32_t tick);

/* Forgets the piece if it is not to be seen, though its place is. */
void tt_intel_doubt(const tt_intel *intel, tt_piece *piece, int32_t scale);

void tt_intel_free(tt_intel *intel);

/* The might that its health has left it. */
int64_t tt_piece_might(const tt_piece *piece);

/* NULL if there is none. */
tt_piece *tt_pieces_nearest(const tt_pieces *pieces, tt_vec point);

/* (0, 0) if there is none. */
tt_vec tt_pieces_middle(const tt_pieces *pieces);

#endif
