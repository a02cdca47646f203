#include "sim/chain/hash.h"

#include "sim/chain/team.h"

#include <xxhash.h>

static const void *little_endian(const tt_table *table, int field)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    for (int slot = 0; slot < table->count; slot++)
        table->spare[slot] = (int32_t)__builtin_bswap32((uint32_t)table->columns[field][slot]);
    return table->spare;
#else
    return table->columns[field];
#endif
}

/* A sum over named columns, so the order of the field table does not matter. */
static uint64_t hash_table(const tt_table *table)
{
    uint64_t sum = 0;
    for (int field = 0; table->count > 0 && field < table->layout->field_count; field++)
        if (table->layout->fields[field].is_hashed)
            sum += tt_scramble(table->name_digests[field] ^
                               XXH3_64bits(little_endian(table, field), table->count * sizeof(int32_t)));
    return sum;
}

static uint64_t hash_team(const tt_team *team)
{
    uint64_t hash = tt_digest(team->rules->digest, team->random.state);
    hash = tt_digest(hash, team->tasks.digest << 1 | team->has_surrendered);
    return tt_digest(hash, tt_planner_digest(&team->planner));
}

uint64_t tt_level_hash(tt_level *level)
{
    const tt_result *result = &level->mode.result;
    uint64_t hash = tt_digest(level->roster_digest, (uint64_t)level->run << 32 | (uint32_t)level->tick);
    hash = tt_digest(hash, (uint64_t)result->winners << 32 | result->reason << 16 | result->outcome);
    TT_EACH_TEAM (team, level)
        hash = tt_digest(hash, hash_team(team));
    hash = tt_digest(hash, hash_table(&level->entities));
    return tt_digest(hash, hash_table(&level->projectiles));
}
