/* What a match and the client in one of its seats say to each other, be it over a socket or a pipe. */
#ifndef TT_MATCH_TALK_H
#define TT_MATCH_TALK_H

#include "proto/message/presence.h"
#include "server/match/match.h"
#include "server/net/limits.h"

enum { TT_MAX_MESSAGE_BYTES = 1 << 20, TT_MAX_COMMANDS_IN_STEP = 64 };

/* For the plain encoding, live and by the clock. `team` is NULL for a spectator. */
ttp_welcome tt_talk_welcome(const tt_package *package, const char *match_id, const char *team, int seat);

/* One message from a seat. */
typedef struct {
    enum { TT_SAID_COMMAND, TT_SAID_CHAT, TT_SAID_NEXT, TT_SAID_PING, TT_SAID_NONSENSE } kind;
    union {
        ttp_command command;
        ttp_chat chat;
        ttp_next next;
        ttp_ping ping;
    };
} tt_remark;

/* When it fails, a command or a chat is to be refused, and nonsense ends the talk. The zone owns the parts.
 */
bool tt_talk_read(const msgpack_object *message, msgpack_zone *zone, tt_remark *remark, tt_error *error);

/* Whether it is well formed, and within the limit of a seat that has so many waiting. */
bool tt_talk_check_command(const tt_match *match, const ttp_command *command, int waiting, tt_error *error);

/* Queues it under a tag that holds its id, and that is beyond all tags of 32 bits. */
bool tt_talk_submit(tt_match *match, int team, int seat, const ttp_command *command, tt_error *error);
bool tt_talk_awaits_answer(int64_t tag);

/* An `ack`, unless it has a refusal. */
typedef struct {
    ttp_ack ack;
    const char *refusal;
} tt_answer;

tt_answer tt_talk_answer(const tt_match *match, const tt_batch *batch, int index);

/* Whether it is fit to pass on. If so, it is paid for. */
bool tt_talk_check_chat(const ttp_chat *chat, tt_allowance *allowance, uint64_t now_ms, tt_error *error);

typedef struct {
    ttp_chat_line line;
    bool is_to_all;
    tt_team_set hearers;
} tt_chat_delivery;

tt_chat_delivery tt_talk_deliver(const tt_match *match, int team, int seat, const char *name,
                                 const ttp_chat *chat);

#endif
