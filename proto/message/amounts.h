/* A map from names to whole numbers, such as a cost or the scores of teams. */
#ifndef TTP_MESSAGE_AMOUNTS_H
#define TTP_MESSAGE_AMOUNTS_H

#include "proto/wire/shape.h"

typedef struct {
    const char *name;
    int32_t amount;
} ttp_amount;

typedef TTP_ARRAY(ttp_amount) ttp_amounts;

/* As an optional member, the second is written even when it is empty. */
extern const ttp_shape ttp_amounts_shape, ttp_scores_shape;

int32_t ttp_amount_of(ttp_amounts amounts, const char *name, int32_t otherwise);

#endif
