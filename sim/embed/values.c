/* Handles and values, between the public terms and the simulation's. */
#include "sim/embed/embed.h"

/* A handle is an entity's birth number, and above that its type, its team and its level run. */
enum { TYPE_SHIFT = 32, TEAM_SHIFT = 42, RUN_SHIFT = 47 };
enum { TYPES = 1 << (TEAM_SHIFT - TYPE_SHIFT), TEAMS = 1 << (RUN_SHIFT - TEAM_SHIFT) };
_Static_assert((int)TT_MAX_DEFINITIONS <= TYPES && (int)TT_MAX_TEAMS < TEAMS &&
                   TT_MAX_LEVEL_RUNS < 1 << (64 - RUN_SHIFT),
               "a handle holds all its parts");

truetick_entity tt_embed_handle(tt_entity entity)
{
    if (!tt_entity_exists(entity))
        return 0;
    return (uint64_t)entity.level->run << RUN_SHIFT | (uint64_t)tt_get(entity, TT_TEAM) << TEAM_SHIFT |
           (uint64_t)tt_get(entity, TT_TYPE) << TYPE_SHIFT | (uint32_t)tt_get(entity, TT_BIRTH);
}

tt_id tt_embed_id(const tt_level *level, truetick_entity handle)
{
    if (handle >> RUN_SHIFT != (uint64_t)level->run)
        return TT_NO_ID;
    return tt_id_make((int32_t)((handle >> TEAM_SHIFT) % TEAMS), (int32_t)((handle >> TYPE_SHIFT) % TYPES),
                      (int32_t)(handle & UINT32_MAX));
}

bool tt_embed_entity(truetick_match *match, truetick_entity handle, tt_entity *entity)
{
    *entity = tt_level_locate(match->level, tt_embed_id(match->level, handle));
    return tt_entity_exists(*entity) || tt_error_set(&match->error, "there is no such entity on the field");
}

truetick_value truetick_number(int32_t number)
{
    return (truetick_value){TRUETICK_NUMBER, .number = number};
}

truetick_value truetick_flag(bool flag)
{
    return (truetick_value){TRUETICK_FLAG, .number = flag};
}

truetick_value truetick_name(const char *name)
{
    return (truetick_value){TRUETICK_NAME, .name = name};
}

truetick_value truetick_handle(truetick_entity entity)
{
    return (truetick_value){TRUETICK_ENTITY, .entity = entity};
}

truetick_value truetick_place(int32_t x, int32_t y)
{
    return (truetick_value){TRUETICK_POINT, .point = {x, y}};
}

truetick_value tt_embed_value(tt_level *level, const tt_variable *variable, int32_t held)
{
    if (variable->type == TT_AN_ENTITY)
        return truetick_handle(tt_embed_handle(tt_linked_entity(level, held)));
    if (tt_is_chosen_by_name(variable))
        return truetick_name(held ? tt_names_at(variable->choices, held - 1) : NULL);
    return variable->type == TT_A_FLAG ? truetick_flag(held) : truetick_number(held);
}

tt_given tt_embed_given(truetick_value value)
{
    switch (value.kind) {
    case TRUETICK_NUMBER: return (tt_given){TT_GIVEN_NUMBER, .number = value.number};
    case TRUETICK_FLAG: return (tt_given){TT_GIVEN_FLAG, .number = value.number != 0};
    case TRUETICK_NAME: return (tt_given){TT_GIVEN_NAME, .name = tt_or_empty(value.name)};
    case TRUETICK_POINT: return (tt_given){TT_GIVEN_POINT, .point = tt_embed_vec(value.point)};
    default: return (tt_given){.kind = TT_GIVEN_OTHER};
    }
}

bool tt_embed_is_entity(truetick_match *match, const char *name, truetick_value value)
{
    return value.kind == TRUETICK_ENTITY || tt_error_set(&match->error, "\"%s\" must be an entity", name);
}
