/* A client that is shown a view: a player or a spectator. */
#ifndef TT_HOST_VIEWER_H
#define TT_HOST_VIEWER_H

#include "server/net/channel.h"
#include "server/net/connection.h"

typedef struct {
    tt_connection *connection; /* NULL while there is none */
    tt_encoding encoding;
    tt_cursor cursor;
    bool is_behind;
} tt_viewer;

/* A scene, and its channels as they are needed. */
typedef struct {
    const ttp_scene *scene;
    tt_channel *channels[TT_ENCODING_COUNT];
} tt_feed;

void tt_feed_free(tt_feed *feed);

tt_viewer tt_viewer_of(tt_connection *connection, tt_encoding encoding);

/* Adds the present step. A client that has fallen behind skips whole steps until it has taken all that was
 * sent, unless it `must_see` this one. */
void tt_viewer_show(tt_viewer *viewer, tt_feed *feed, bool must_see);

/* Returns whether the message was a ping. */
bool tt_viewer_answer_ping(const tt_viewer *viewer, const msgpack_object *message);

#endif
