/* Players' lines to each other. They are passed on, and kept nowhere. */
#include "server/host/room.h"

#include <string.h>

enum { LONGEST_LINE = 500, LINES_PER_S = 2 };

/* NULL when it is fit to pass on. */
static const char *fault_of(tt_seat *seat, const ttp_chat *chat)
{
    if (!*chat->text || strlen(chat->text) > LONGEST_LINE || !tt_is_printable(chat->text))
        return "a line is 1 to 500 bytes of UTF-8, with no control character";
    if (chat->to && strcmp(chat->to, "all") != 0 && strcmp(chat->to, "team") != 0)
        return "\"to\" must be \"all\" or \"team\"";
    return tt_allowance_spend(&seat->chat, LINES_PER_S, uv_now(&seat->room->hall->loop.uv), 1)
               ? NULL
               : "you are chatting too fast";
}

static void pass_on(const tt_seat *speaker, const ttp_chat *chat)
{
    tt_room *room = speaker->room;
    bool is_to_all = !chat->to || strcmp(chat->to, "all") == 0;
    tt_team_set hearers = is_to_all ? ~0 : room->match->sim->game->teams[speaker->team].allies;
    ttp_chat_line line = {speaker->record->team, speaker->number, speaker->record->name,
                          is_to_all ? "all" : "team", chat->text};
    tt_seats_tell(room, hearers, &ttp_chat_line_shape, &line);
    if (is_to_all)
        tt_gallery_tell(room, &ttp_chat_line_shape, &line);
}

void tt_chat(tt_seat *seat, const msgpack_object *message)
{
    ttp_chat chat;
    ttp_reader reader;
    const char *fault = tt_connection_read(seat->viewer.connection, &reader, &ttp_chat_shape, message, &chat)
                            ? fault_of(seat, &chat)
                            : reader.error;
    if (fault)
        tt_connection_add_refusal(seat->viewer.connection, chat.id, fault);
    else
        pass_on(seat, &chat);
}
