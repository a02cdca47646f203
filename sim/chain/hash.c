#include "sim/chain/hash.h"

#include "sim/base/wide.h"
#include "sim/chain/team.h"

#include <xxhash.h>

/* A row is first folded into one number: the sum of its values, each times an odd weight that follows from
 * the field's name. A change in one value always changes that, and the order of the fields does not. */
typedef struct {
    const int32_t *column;
    uint32_t weight;
} term;

static uint32_t weight_of(const tt_table *table, int field)
{
    return (uint32_t)table->name_digests[field] | 1;
}

enum { TERMS_AT_ONCE = 6 };

TT_WIDE static void fold(const term *terms, int count, uint32_t *restrict folded)
{
    for (int slot = 0; slot < count; slot++)
        for (int i = 0; i < TERMS_AT_ONCE; i++)
            folded[slot] += terms[i].weight * (uint32_t)terms[i].column[slot];
}

static bool has_choices(const tt_field *field)
{
    return field->own && field->own->choice_digests;
}

static void add_choices(const tt_table *table, int field, uint32_t *folded)
{
    const tt_variable *own = table->layout->fields[field].own;
    for (int slot = 0; slot < table->count; slot++)
        folded[slot] += weight_of(table, field) * (uint32_t)tt_hashed_value(own, table->columns[field][slot]);
}

/* It writes to the spare column. */
static uint64_t hash_table(const tt_table *table)
{
    if (table->count == 0)
        return 0;
    const tt_field *fields = table->layout->fields;
    int width = tt_table_width(table);
    term terms[TT_MAX_FIELDS + TERMS_AT_ONCE], *end = terms;
    for (int field = 0; field < width; field++)
        if (fields[field].is_hashed && tt_table_uses(table, field) && !has_choices(&fields[field]))
            *end++ = (term){table->columns[field], weight_of(table, field)};
    for (int i = 0; i < TERMS_AT_ONCE; i++)
        end[i] = (term){table->columns[0], 0};
    uint32_t *folded = (uint32_t *)table->spare;
    tt_fill(table->spare, table->count, 0);
    for (const term *next = terms; next < end; next += TERMS_AT_ONCE)
        fold(next, table->count, folded);
    for (int field = TT_FIRST_RARE_FIELD; field < width; field++)
        if (has_choices(&fields[field]) && tt_table_uses(table, field))
            add_choices(table, field, folded);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    for (int slot = 0; slot < table->count; slot++)
        folded[slot] = __builtin_bswap32(folded[slot]);
#endif
    return XXH3_64bits(folded, table->count * sizeof *folded);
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
