#include "server/host/viewer.h"

#include "proto/message/session.h"

enum { BEHIND_BYTES = 256 * 1024 };

void tt_feed_free(tt_feed *feed)
{
    for (tt_encoding encoding = 0; encoding < TT_ENCODING_COUNT; encoding++)
        tt_channel_free(feed->channels[encoding]);
}

tt_viewer tt_viewer_of(tt_connection *connection, tt_encoding encoding)
{
    return (tt_viewer){connection, encoding, .cursor.framing = tt_connection_framing(connection)};
}

void tt_viewer_show(tt_viewer *viewer, tt_feed *feed, bool must_see)
{
    tt_channel **channel = &feed->channels[viewer->encoding];
    viewer->is_behind = tt_connection_backlog(viewer->connection) > (viewer->is_behind ? 0 : BEHIND_BYTES);
    if (!*channel)
        *channel = tt_channel_create(feed->scene, viewer->encoding);
    if (must_see || !viewer->is_behind)
        tt_channel_send(*channel, &viewer->cursor, tt_connection_outbox(viewer->connection));
}

bool tt_viewer_answer_ping(const tt_viewer *viewer, const msgpack_object *message)
{
    ttp_ping ping;
    bool is_ping = ttp_message_is(message, &ttp_ping_shape) &&
                   tt_connection_read(viewer->connection, &(ttp_reader){0}, &ttp_ping_shape, message, &ping);
    if (is_ping)
        tt_connection_add(viewer->connection, &ttp_pong_shape, &ping);
    return is_ping;
}
