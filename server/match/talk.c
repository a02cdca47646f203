#include "server/match/talk.h"

#include "server/match/translate.h"

#include <string.h>

#define CLIENTS_TAG (INT64_C(1) << 32)

enum { LONGEST_CHAT = 500, CHATS_PER_S = 2 };

ttp_welcome tt_talk_welcome(const tt_package *package, const char *match_id, const char *team, int seat)
{
    return (ttp_welcome){.protocol = TTP_PROTOCOL_VERSION,
                         .match = match_id,
                         .team = team,
                         .seat = seat,
                         .encoding = "plain",
                         .game = package->briefing,
                         .tables = team ? package->team_tables : package->replay_tables};
}

bool tt_talk_read(const msgpack_object *message, msgpack_zone *zone, tt_remark *remark, tt_error *error)
{
    static const ttp_shape *const shapes[] = {[TT_SAID_COMMAND] = &ttp_command_shape,
                                              [TT_SAID_CHAT] = &ttp_chat_shape,
                                              [TT_SAID_NEXT] = &ttp_next_shape,
                                              [TT_SAID_PING] = &ttp_ping_shape};
    ttp_reader reader = {.zone = zone};
    *remark = (tt_remark){0};
    while (remark->kind < TT_SAID_NONSENSE && !ttp_message_is(message, shapes[remark->kind]))
        remark->kind++;
    if (remark->kind == TT_SAID_NONSENSE)
        return tt_error_set(
            error, "in a match, a message has the \"type\" \"command\", \"chat\", \"ping\" or \"next\"");
    if (ttp_read(&reader, shapes[remark->kind], message, &remark->command))
        return true;
    if (remark->kind != TT_SAID_COMMAND && remark->kind != TT_SAID_CHAT)
        remark->kind = TT_SAID_NONSENSE;
    return tt_error_set(error, "%s", reader.error);
}

bool tt_talk_check_command(const tt_match *match, const ttp_command *command, int waiting, tt_error *error)
{
    if (waiting == TT_MAX_COMMANDS_IN_STEP)
        return tt_error_set(error, "you have sent too many commands for one tick");
    return tt_command_translate(match->sim->game, command, &(tt_translation){0}, error);
}

bool tt_talk_submit(tt_match *match, int team, int seat, const ttp_command *command, tt_error *error)
{
    return tt_match_submit(match, team, seat, command, CLIENTS_TAG | (uint32_t)command->id, error);
}

bool tt_talk_awaits_answer(int64_t tag)
{
    return tag >= CLIENTS_TAG;
}

tt_answer tt_talk_answer(const tt_match *match, const tt_batch *batch, int index)
{
    const tt_level *level = &match->sim->level;
    return (tt_answer){{(int32_t)batch->tags.items[index], level->run, level->tick},
                       tt_refusal_of(&batch->commands.items[index])};
}

bool tt_talk_check_chat(const ttp_chat *chat, tt_allowance *allowance, uint64_t now_ms, tt_error *error)
{
    if (!*chat->text || strlen(chat->text) > LONGEST_CHAT || !tt_is_printable(chat->text))
        return tt_error_set(error, "a line is 1 to 500 bytes of UTF-8, with no control character");
    if (chat->to && strcmp(chat->to, "all") != 0 && strcmp(chat->to, "team") != 0)
        return tt_error_set(error, "\"to\" must be \"all\" or \"team\"");
    return tt_allowance_spend(allowance, CHATS_PER_S, now_ms, 1) ||
           tt_error_set(error, "you are chatting too fast");
}

tt_chat_delivery tt_talk_deliver(const tt_match *match, int team, int seat, const char *name,
                                 const ttp_chat *chat)
{
    const tt_team_rules *rules = &match->sim->game->teams[team];
    bool is_to_all = !chat->to || strcmp(chat->to, "all") == 0;
    return (tt_chat_delivery){{rules->name, seat, name, is_to_all ? "all" : "team", chat->text},
                              is_to_all,
                              is_to_all ? ~0 : rules->allies};
}
