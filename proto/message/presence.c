#include "proto/message/presence.h"

static const ttp_member presence_members[] = {
    TTP_MEMBER(ttp_presence, team, ttp_text_shape),
    TTP_MEMBER(ttp_presence, seat, ttp_int32_shape),
    TTP_OPTIONAL(ttp_presence, name, ttp_text_or_nil_shape),
    TTP_OPTIONAL(ttp_presence, bot, ttp_text_or_nil_shape),
    TTP_MEMBER(ttp_presence, connected, ttp_bool_shape),
};
static const ttp_shape presence_shape = TTP_MAP_SHAPE(ttp_presence, presence_members);
static const ttp_shape presences_shape = TTP_ARRAY_SHAPE(presence_shape);

static const ttp_member status_members[] = {
    TTP_MEMBER(ttp_status, state, ttp_text_shape),
    TTP_MEMBER(ttp_status, seats, presences_shape),
};
const ttp_shape ttp_status_shape = TTP_MESSAGE_SHAPE(ttp_status, status_members, "status");

static const ttp_member line_members[] = {
    TTP_MEMBER(ttp_chat_line, team, ttp_text_shape),
    TTP_MEMBER(ttp_chat_line, seat, ttp_int32_shape),
    TTP_OPTIONAL(ttp_chat_line, name, ttp_text_or_nil_shape),
    TTP_MEMBER(ttp_chat_line, to, ttp_text_shape),
    TTP_MEMBER(ttp_chat_line, text, ttp_text_shape),
};
const ttp_shape ttp_chat_line_shape = TTP_MESSAGE_SHAPE(ttp_chat_line, line_members, "chat");

static const ttp_member countdown_members[] = {TTP_MEMBER(ttp_countdown, seconds, ttp_int32_shape)};
const ttp_shape ttp_countdown_shape = TTP_MESSAGE_SHAPE(ttp_countdown, countdown_members, "countdown");
