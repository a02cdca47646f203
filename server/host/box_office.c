/* Lets the viewers of a replay through to the cinema, if its match has ended. */
#include "server/host/routes.h"

#include <stdlib.h>
#include <string.h>

/* It follows the match's id in the topic of a replay's stream. */
static const char topic_ending[] = "/replay";

void tt_get_replay_stream(const tt_routed *call)
{
    char topic[TT_MATCH_ID_LENGTH + sizeof topic_ending];
    snprintf(topic, sizeof topic, "%s%s", call->match.text, topic_ending);
    tt_reply_with_stream(call->request, topic);
}

bool tt_is_replay_stream(const tt_connection *connection)
{
    return strstr(tt_connection_topic(connection), topic_ending);
}

/* That the file is there proves nothing: it grows while its match is played. */
static void admit_if_ended(void *context, const json_t *found)
{
    tt_ticket *ticket = context;
    if (!found)
        tt_connection_put_off(ticket->connection, "the server could not read its database");
    else if (json_array_size(found) == 0)
        tt_connection_refuse(ticket->connection, "there is no such match");
    else
        tt_cinema_receive(ticket);
    free(ticket);
}

void tt_admit_to_replay(tt_front *front, const tt_guest *guest)
{
    tt_ticket ticket = {front->cinema, guest->match, guest->connection, guest->encoding};
    if (!tt_venue_hosts_matches(front->venue)) {
        tt_cinema_receive(&ticket);
    } else if (tt_listing_find(front, ticket.match.text)) {
        tt_connection_refuse(ticket.connection, "this match has not ended");
    } else {
        tt_connection_hold(ticket.connection);
        tt_front_find_result(front, ticket.match, admit_if_ended,
                             memcpy(tt_allocate(1, sizeof ticket), &ticket, sizeof ticket));
    }
}
