/* One outside bot in its seat: its process, its talk and its clock. */
#ifndef TT_OUTSIDE_BOT_H
#define TT_OUTSIDE_BOT_H

#include "server/match/talk.h"
#include "server/net/channel.h"
#include "server/net/pace.h"
#include "server/outside/process.h"
#include "server/outside/relay.h"

#include <poll.h>

typedef struct {
    tt_reason reason; /* TT_NO_REASON while it has not failed */
    int32_t step;
    tt_error detail;
    ttp_buffer line; /* the start of the bad one, as printable text */
} tt_bot_failure;

typedef struct {
    tt_match *match;
    const ttp_seat *record;
    int team, seat;
    tt_process process;
    tt_relay relay;
    tt_bot_failure failure;

    ttp_buffer outbox, draft;
    size_t sent; /* of the outbox */
    tt_cursor cursor;

    ttp_buffer inbox;
    size_t taken, scanned; /* of the inbox; no line ends between the two */
    int32_t done_step;

    /* What it has said in this step. That waits for all the others, so that no race orders it. */
    size_t said_bytes;
    bool has_said_next;
    msgpack_zone *zone;
    TT_LIST(ttp_command) commands;
    TT_LIST(ttp_chat) chats;
    tt_allowance chat_allowance;

    int64_t allowance_ns, reserve_ns;
    int64_t step_ns, total_ns, longest_ns; /* that it has used */
} tt_outside_bot;

/* For a bot that has its match, seat, relay and times, and is otherwise zeroed. Free it either way. */
bool tt_outside_bot_start(tt_outside_bot *bot, const char *command, tt_error *error);
void tt_outside_bot_stop(tt_outside_bot *bot);
void tt_outside_bot_free(tt_outside_bot *bot);

/* What is added goes out as the bot makes room for it. */
void tt_outside_bot_tell(tt_outside_bot *bot, const ttp_shape *shape, const void *message);
void tt_outside_bot_refuse(tt_outside_bot *bot, int32_t id, const char *reason);
void tt_outside_bot_show(tt_outside_bot *bot, tt_channel *channel);

/* Sends what it can, and takes the lines that have come for this step. */
void tt_outside_bot_converse(tt_outside_bot *bot);

/* Whether the step waits for it. */
bool tt_outside_bot_is_due(const tt_outside_bot *bot);

/* Sets the events to wait for, and afterwards deals with those that have come. */
enum { TT_BOT_FILES = 4 };
void tt_outside_bot_watch(const tt_outside_bot *bot, bool is_listening, struct pollfd files[TT_BOT_FILES]);
void tt_outside_bot_attend(tt_outside_bot *bot, const struct pollfd files[TT_BOT_FILES]);

/* Sends what it can, and ends the bot's input once that is all. */
void tt_outside_bot_see_off(tt_outside_bot *bot);

static inline int64_t tt_outside_bot_time_left_ns(const tt_outside_bot *bot)
{
    return bot->allowance_ns + bot->reserve_ns - bot->step_ns;
}

/* Fails it if it is still due when its time is up. */
void tt_outside_bot_charge(tt_outside_bot *bot, int64_t time_ns);

/* Settles its time, and forgets what it has said. */
void tt_outside_bot_end_step(tt_outside_bot *bot);

static inline bool tt_outside_bot_has_failed(const tt_outside_bot *bot)
{
    return bot->failure.reason != TT_NO_REASON;
}

#endif
