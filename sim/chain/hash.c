#include "sim/chain/hash.h"

#include "sim/chain/team.h"

#include <xxhash.h>

/* It may write to the spare column. */
static const int32_t *as_hashed(const tt_table *table, int field)
{
    const int32_t *column = table->columns[field];
    const tt_variable *own = table->layout->fields[field].own;
    if (own && own->choice_digests) {
        for (int slot = 0; slot < table->count; slot++)
            table->spare[slot] = tt_hashed_value(own, column[slot]);
        column = table->spare;
    }
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    for (int slot = 0; slot < table->count; slot++)
        table->spare[slot] = (int32_t)__builtin_bswap32((uint32_t)column[slot]);
    column = table->spare;
#endif
    return column;
}

/* A sum over named columns, so the order of the field table does not matter. */
static uint64_t hash_table(const tt_table *table)
{
    uint64_t sum = 0;
    for (int field = 0, width = table->count > 0 ? tt_table_width(table) : 0; field < width; field++)
        if (table->layout->fields[field].is_hashed && tt_table_uses(table, field))
            sum += tt_scramble(table->name_digests[field] ^
                               XXH3_64bits(as_hashed(table, field), table->count * sizeof(int32_t)));
    return sum;
}

/* A field that is 0 adds nothing, so one that is never used changes no hash. */
static uint64_t hash_own_fields(tt_variables fields, const int32_t *values)
{
    uint64_t sum = 0;
    for (int i = 0; i < fields.count; i++)
        if (values[i])
            sum += tt_digest(fields.items[i].digest, (uint32_t)tt_hashed_value(&fields.items[i], values[i]));
    return sum;
}

static uint64_t hash_team(const tt_team *team)
{
    uint64_t hash = tt_digest(team->rules->digest + team->digest, team->random.state);
    hash += hash_own_fields(tt_team_level(team)->game->fields[TT_OF_TEAMS], team->own);
    hash = tt_digest(hash, team->tasks.digest << 3 | team->fate);
    return tt_digest(hash, tt_planner_digest(&team->planner));
}

static uint64_t hash_mode(const tt_mode *mode)
{
    const tt_result *result = &mode->result;
    uint64_t hash = (uint64_t)result->winners << 32 | (uint64_t)mode->paused_by << 16 | result->reason << 8 |
                    result->outcome;
    for (int i = 0; i < mode->depth; i++)
        hash = tt_digest(hash, (uint64_t)mode->stages[i].steps_left << 8 | mode->stages[i].kind);
    return hash;
}

uint64_t tt_level_hash(tt_level *level)
{
    uint64_t hash = tt_digest(level->roster_digest, (uint64_t)level->run << 32 | (uint32_t)level->tick);
    hash += level->draws + hash_own_fields(level->game->fields[TT_OF_THE_LEVEL], level->own);
    hash = tt_digest(hash, hash_mode(&level->mode));
    TT_EACH_TEAM (team, level)
        hash = tt_digest(hash, hash_team(team));
    hash = tt_digest(hash, hash_table(&level->entities));
    return tt_digest(hash, hash_table(&level->projectiles));
}
