#include "server/cinema/screening.h"

#include "server/util/log.h"
#include "server/util/mapping.h"
#include "sim/base/fixed.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MESSAGE_BYTES = 4096, NO_STEP = -2 };

void tt_screening_end(void *screening)
{
    tt_screening *self = screening;
    tt_cinema_remove(self->cinema, self);
    tt_programme_free(self->programme);
    tt_feed_free(&self->feed);
    tt_reel_close(&self->reel);
    tt_unmap_file(self->mapping);
    free(self);
}

static void refuse(tt_screening *self, const char *reason)
{
    tt_connection_refuse(self->viewer.connection, reason);
    tt_screening_end(self);
}

static void give_up(tt_screening *self)
{
    tt_error error;
    tt_error_set(&error, "this replay cannot be read: %s", tt_reel_fault(&self->reel));
    refuse(self, error.text);
}

static void show(tt_screening *self)
{
    /* A channel would send nothing for the step that the client has. */
    if (self->viewer.cursor.step == self->reel.step)
        self->viewer.cursor.step = NO_STEP;
    tt_viewer_show(&self->viewer, &self->feed, true);
    tt_connection_flush(self->viewer.connection);
}

static tt_progress answer_seek(tt_screening *self)
{
    int32_t step = tt_min(tt_max(self->seeks[self->first_seek], 0), self->reel.last_step);
    tt_progress winding = tt_reel_wind(&self->reel, step);
    if (winding == TT_DONE) {
        self->first_seek = (self->first_seek + 1) % TT_MAX_WAITING_SEEKS;
        self->seek_count--;
        show(self);
    }
    return winding;
}

static tt_progress introduce(tt_screening *self)
{
    tt_progress compiling = tt_programme_compile(self->programme);
    if (compiling == TT_DONE) {
        json_t *message = tt_programme_json(self->programme);
        tt_connection_add_json(self->viewer.connection, message);
        json_decref(message);
        tt_programme_free(self->programme);
        self->programme = NULL;
        self->task = answer_seek;
    }
    return compiling;
}

static tt_progress survey(tt_screening *self)
{
    tt_progress surveying = tt_reel_survey(&self->reel);
    if (surveying == TT_DONE) {
        self->programme = tt_programme_create(&self->reel);
        self->task = introduce;
    }
    return surveying;
}

void tt_screening_work(tt_screening *self, uint64_t until_ns)
{
    tt_mapping_guard(self->mapping);
    while (tt_screening_can_work(self) && uv_hrtime() < until_ns) {
        if (self->task(self) == TT_FAILED) {
            give_up(self);
            return;
        }
    }
}

static void add_seek(tt_screening *self, int32_t step)
{
    self->seeks[(self->first_seek + self->seek_count++) % TT_MAX_WAITING_SEEKS] = step;
    self->idle_s = 0;
    tt_cinema_wake(self->cinema);
}

static void on_message(void *screening, tt_connection *connection, const msgpack_object *message)
{
    tt_screening *self = screening;
    ttp_reader reader = {.error = "the viewer of a replay can send nothing but a \"seek\" or a \"ping\""};
    ttp_next seek;
    if (tt_viewer_answer_ping(&self->viewer, message))
        return;
    if (!ttp_message_is(message, &ttp_seek_shape) ||
        !tt_connection_read(connection, &reader, &ttp_seek_shape, message, &seek))
        refuse(self, reader.error);
    else if (self->seek_count == TT_MAX_WAITING_SEEKS)
        refuse(self, "too many of your seeks wait for their answers");
    else
        add_seek(self, seek.step);
}

static void welcome(tt_screening *self, const char *match)
{
    const ttp_replay_header *header = &self->reel.replay.header;
    tt_connection_add(self->viewer.connection, &ttp_welcome_shape,
                      &(ttp_welcome){.protocol = TTP_PROTOCOL_VERSION,
                                     .match = match,
                                     .encoding = tt_names_at(tt_encoding_names(), self->viewer.encoding),
                                     .game = header->game,
                                     .tables = header->tables});
}

/* It has ended the connection when it returns false. */
static bool map_replay(const tt_ticket *ticket, ttp_bytes *mapping)
{
    tt_arena scratch = {0};
    const char *path =
        tt_replay_path(&scratch, ticket->cinema->venue->settings.data_folder, ticket->match.text);
    bool is_mapped = tt_map_file(path, mapping);
    if (!is_mapped && errno == ENOENT) {
        tt_connection_refuse(ticket->connection, "this match's replay is not kept");
    } else if (!is_mapped) {
        TT_LOG_ERROR("reading_failed", "match", ticket->match.text, "cause", strerror(errno));
        tt_connection_put_off(ticket->connection, "the server could not open this replay");
    }
    tt_arena_free(&scratch);
    return is_mapped;
}

void tt_screening_start(const tt_ticket *ticket)
{
    ttp_bytes own = ticket->cinema->venue->settings.replay, mapping = {0};
    if (!own.data && !map_replay(ticket, &mapping))
        return;
    tt_screening *self = tt_allocate(1, sizeof *self);
    *self = (tt_screening){ticket->cinema, tt_viewer_of(ticket->connection, ticket->encoding),
                           .mapping = mapping, .feed.scene = &self->reel.replay.scene, .task = survey};
    TT_APPEND(self->cinema->screenings, self);
    tt_mapping_guard(mapping);
    if (!tt_reel_open(&self->reel, own.data ? own : mapping)) {
        give_up(self);
        return;
    }
    welcome(self, ticket->match.text);
    add_seek(self, 0);
    tt_connection_hand_over(ticket->connection, (tt_listener){on_message, tt_screening_end, self,
                                                              .message_limit_bytes = MAX_MESSAGE_BYTES});
}
