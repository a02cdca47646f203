#include "sim/chain/parameter.h"

static bool is_written(const tt_parameter *parameter, const char *value)
{
    return parameter->text && parameter->kind != TT_PARAMETER_FRACTION && tt_name_is(parameter->text, value);
}

static bool holds(const tt_parameter *parameter, const char *value)
{
    for (int i = 0; parameter->kind == TT_PARAMETER_LIST && i < parameter->count; i++)
        if (is_written(&parameter->items[i], value))
            return true;
    return is_written(parameter, value);
}

static bool is_about(const tt_parameter *parameter, const tt_condition *condition)
{
    return parameter->kind != TT_PARAMETER_NOTHING && tt_name_is(parameter->name, condition->parameter);
}

bool tt_takes_default(const tt_parameter *parameters, const tt_condition *condition)
{
    for (int i = 0; parameters && i < parameters->count; i++)
        if (is_about(&parameters->items[i], condition))
            return false;
    return condition->is_default;
}

/* A name may be there twice, in different case. Each counts, so that their order does not. */
static bool meets(const tt_parameter *parameters, const tt_condition *condition)
{
    for (int i = 0; parameters && i < parameters->count; i++)
        if (is_about(&parameters->items[i], condition) && holds(&parameters->items[i], condition->value))
            return true;
    return tt_takes_default(parameters, condition);
}

tt_condition_set tt_conditions_met(const tt_game *game, const tt_parameter *parameters)
{
    tt_condition_set met = 0;
    for (int i = 0; i < game->condition_count; i++)
        met |= meets(parameters, &game->conditions[i]) ? tt_condition_bit(i) : 0;
    return met;
}
