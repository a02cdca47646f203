#include "proto/message/own.h"

static const ttp_member argument_members[] = {
    TTP_MEMBER(ttp_argument_form, name, ttp_text_shape),
    TTP_MEMBER(ttp_argument_form, type, ttp_text_shape),
    TTP_OPTIONAL(ttp_argument_form, choices, ttp_texts_shape),
    TTP_OPTIONAL(ttp_argument_form, min, ttp_int32_shape),
    TTP_OPTIONAL(ttp_argument_form, max, ttp_int32_shape),
    TTP_OPTIONAL(ttp_argument_form, optional, ttp_bool_shape),
};
static const ttp_shape argument_shape = TTP_MAP_SHAPE(ttp_argument_form, argument_members);
static const ttp_shape arguments_shape = TTP_ARRAY_SHAPE(argument_shape);

static const ttp_member command_members[] = {
    TTP_MEMBER(ttp_own_command, name, ttp_text_shape),
    TTP_OPTIONAL(ttp_own_command, description, ttp_text_shape),
    TTP_OPTIONAL(ttp_own_command, key, ttp_text_shape),
    TTP_OPTIONAL(ttp_own_command, units, ttp_texts_shape),
    TTP_OPTIONAL(ttp_own_command, ready_at, ttp_text_shape),
    TTP_OPTIONAL(ttp_own_command, args, arguments_shape),
};
static const ttp_shape command_shape = TTP_MAP_SHAPE(ttp_own_command, command_members);
const ttp_shape ttp_own_commands_shape = TTP_ARRAY_SHAPE(command_shape);

static const ttp_member event_members[] = {
    TTP_MEMBER(ttp_own_event, name, ttp_text_shape),
    TTP_OPTIONAL(ttp_own_event, text, ttp_text_shape),
};
static const ttp_shape event_shape = TTP_MAP_SHAPE(ttp_own_event, event_members);
const ttp_shape ttp_own_events_shape = TTP_ARRAY_SHAPE(event_shape);
