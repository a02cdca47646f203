#include "proto/message/amounts.h"

#include <string.h>

static const ttp_member members[] = {
    TTP_MEMBER(ttp_amount, name, ttp_text_shape),
    TTP_MEMBER(ttp_amount, amount, ttp_int32_shape),
};
static const ttp_shape amount_shape = TTP_MAP_SHAPE(ttp_amount, members);
const ttp_shape ttp_amounts_shape = TTP_PAIRS_SHAPE(amount_shape, "a map from names to whole numbers");
const ttp_shape ttp_scores_shape = {"a map from teams to scores", sizeof(ttp_amounts), ttp_write_pairs,
                                    ttp_read_pairs, .element = &amount_shape};

int32_t ttp_amount_of(ttp_amounts amounts, const char *name, int32_t otherwise)
{
    for (int i = 0; i < amounts.count; i++)
        if (strcmp(amounts.items[i].name, name) == 0)
            return amounts.items[i].amount;
    return otherwise;
}
