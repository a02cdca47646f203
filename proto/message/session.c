#include "proto/message/session.h"

static const ttp_member seat_members[] = {
    TTP_MEMBER(ttp_seat, team, ttp_text_shape),
    TTP_OPTIONAL(ttp_seat, name, ttp_text_shape),
    TTP_OPTIONAL(ttp_seat, bot, ttp_text_shape),
    TTP_OPTIONAL(ttp_seat, player, ttp_text_shape),
    TTP_OPTIONAL(ttp_seat, parameters, ttp_raw_map_shape),
};
const ttp_shape ttp_seat_shape = TTP_MAP_SHAPE(ttp_seat, seat_members);
const ttp_shape ttp_seats_shape = TTP_ARRAY_SHAPE(ttp_seat_shape);

static void write_seed(msgpack_packer *out, const ttp_shape *shape, const void *value)
{
    msgpack_pack_uint64(out, ((const ttp_seed *)value)->value);
}

static bool read_seed(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    ttp_seed *seed = value;
    return seed->is_given = ttp_uint64_shape.read(in, &ttp_uint64_shape, object, &seed->value);
}

static bool is_seed_absent(const void *value)
{
    return !((const ttp_seed *)value)->is_given;
}

static const ttp_member bot_members[] = {
    TTP_MEMBER(ttp_seat, team, ttp_text_shape),
    TTP_MEMBER(ttp_seat, bot, ttp_text_shape),
};
static const ttp_shape bot_shape = TTP_MAP_SHAPE(ttp_seat, bot_members);
static const ttp_shape bots_shape = TTP_PAIRS_SHAPE(bot_shape, "a map from team to bot");
static const ttp_shape seed_shape = {"a whole number from 0", sizeof(ttp_seed), write_seed, read_seed,
                                     .is_absent = is_seed_absent};

static const ttp_member create_members[] = {
    TTP_MEMBER(ttp_create, game, ttp_text_shape),
    TTP_OPTIONAL(ttp_create, level, ttp_text_shape),
    TTP_OPTIONAL(ttp_create, seed, seed_shape),
    TTP_OPTIONAL(ttp_create, seats, ttp_seats_shape),
    TTP_OPTIONAL(ttp_create, bots, bots_shape),
    TTP_OPTIONAL(ttp_create, open, ttp_bool_shape),
    TTP_OPTIONAL(ttp_create, admin_token, ttp_text_shape),
    TTP_OPTIONAL(ttp_create, idempotency_key, ttp_text_shape),
};
const ttp_shape ttp_create_shape = TTP_MESSAGE_SHAPE(ttp_create, create_members, "create");

static const ttp_member ticket_members[] = {
    TTP_MEMBER(ttp_ticket, team, ttp_text_shape),
    TTP_MEMBER(ttp_ticket, token, ttp_text_shape),
};
static const ttp_shape ticket_shape = TTP_MAP_SHAPE(ttp_ticket, ticket_members);
static const ttp_shape tickets_shape = TTP_ARRAY_SHAPE(ticket_shape);

static const ttp_member created_members[] = {
    TTP_MEMBER(ttp_created, id, ttp_text_shape),
    TTP_MEMBER(ttp_created, seats, tickets_shape),
    TTP_OPTIONAL(ttp_created, invitation, ttp_text_shape),
};
const ttp_shape ttp_created_shape = TTP_MESSAGE_SHAPE(ttp_created, created_members, "created");

static const ttp_member join_members[] = {
    TTP_OPTIONAL(ttp_join, token, ttp_text_shape),
    TTP_OPTIONAL(ttp_join, encoding, ttp_text_shape),
    TTP_OPTIONAL(ttp_join, name, ttp_text_shape),
    TTP_OPTIONAL(ttp_join, match, ttp_text_shape),
};
const ttp_shape ttp_join_shape = TTP_MESSAGE_SHAPE(ttp_join, join_members, "join");

static const ttp_member welcome_members[] = {
    TTP_MEMBER(ttp_welcome, protocol, ttp_int32_shape),     TTP_MEMBER(ttp_welcome, match, ttp_text_shape),
    TTP_OPTIONAL(ttp_welcome, team, ttp_text_or_nil_shape), TTP_MEMBER(ttp_welcome, seat, ttp_int32_shape),
    TTP_MEMBER(ttp_welcome, encoding, ttp_text_shape),      TTP_MEMBER(ttp_welcome, lockstep, ttp_bool_shape),
    TTP_OPTIONAL(ttp_welcome, delay, ttp_int32_shape),      TTP_MEMBER(ttp_welcome, game, ttp_briefing_shape),
    TTP_MEMBER(ttp_welcome, tables, ttp_schema_shape),
};
const ttp_shape ttp_welcome_shape = TTP_MESSAGE_SHAPE(ttp_welcome, welcome_members, "welcome");

static const ttp_member next_members[] = {TTP_MEMBER(ttp_next, step, ttp_int32_shape)};
const ttp_shape ttp_next_shape = TTP_MESSAGE_SHAPE(ttp_next, next_members, "next");
const ttp_shape ttp_seek_shape = TTP_MESSAGE_SHAPE(ttp_next, next_members, "seek");

static const ttp_member ack_members[] = {
    TTP_MEMBER(ttp_ack, id, ttp_int32_shape),
    TTP_MEMBER(ttp_ack, level_run, ttp_int32_shape),
    TTP_MEMBER(ttp_ack, tick, ttp_int32_shape),
};
const ttp_shape ttp_ack_shape = TTP_MESSAGE_SHAPE(ttp_ack, ack_members, "ack");

static const ttp_member refused_members[] = {
    TTP_MEMBER(ttp_refusal, id, ttp_int32_shape),
    TTP_MEMBER(ttp_refusal, reason, ttp_text_shape),
};
const ttp_shape ttp_refused_shape = TTP_MESSAGE_SHAPE(ttp_refusal, refused_members, "refused");

static const ttp_member error_members[] = {
    TTP_MEMBER(ttp_refusal, reason, ttp_text_shape),
    TTP_OPTIONAL(ttp_refusal, retry, ttp_bool_shape),
};
const ttp_shape ttp_error_shape = TTP_MESSAGE_SHAPE(ttp_refusal, error_members, "error");

static const ttp_member ping_members[] = {TTP_OPTIONAL(ttp_ping, id, ttp_int32_shape)};
const ttp_shape ttp_ping_shape = TTP_MESSAGE_SHAPE(ttp_ping, ping_members, "ping");

static const ttp_member pong_members[] = {TTP_MEMBER(ttp_ping, id, ttp_int32_shape)};
const ttp_shape ttp_pong_shape = TTP_MESSAGE_SHAPE(ttp_ping, pong_members, "pong");

static const ttp_member chat_members[] = {
    TTP_OPTIONAL(ttp_chat, id, ttp_int32_shape),
    TTP_MEMBER(ttp_chat, text, ttp_text_shape),
    TTP_OPTIONAL(ttp_chat, to, ttp_text_shape),
};
const ttp_shape ttp_chat_shape = TTP_MESSAGE_SHAPE(ttp_chat, chat_members, "chat");
