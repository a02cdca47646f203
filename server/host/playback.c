#include "server/host/playback.h"

#include <stdlib.h>

tt_playback *tt_playback_create(const tt_package *package, int32_t step)
{
    tt_playback *self = tt_allocate(1, sizeof *self);
    *self = (tt_playback){.feed.scene = &self->scene,
                          .scene = {&package->briefing, &package->replay_tables, &self->picture.frame,
                                    &self->level, .team = TTP_NOT_FOUND},
                          .per_level = ttp_zone_create(),
                          .per_record = ttp_zone_create(),
                          .excerpt.step = step};
    ttp_scene_bind(&self->scene);
    ttp_packed_init(&self->picture, &package->replay_tables);
    return self;
}

void tt_playback_free(tt_playback *playback)
{
    if (!playback)
        return;
    tt_feed_free(&playback->feed);
    ttp_packed_free(&playback->picture);
    msgpack_zone_free(playback->per_level);
    msgpack_zone_free(playback->per_record);
    ttp_buffer_free(&playback->excerpt.records);
    free(playback);
}

/* Returns where it ends, or 0 if there is none. The chunks had their checksums, and this process wrote them.
 */
static size_t unpack_at(tt_playback *self, size_t offset, msgpack_object *value)
{
    const ttp_buffer *records = &self->excerpt.records;
    if (offset == records->size)
        return 0;
    ttp_bytes rest = {records->data + offset, records->size - offset};
    ttp_unpack_next(&(ttp_walk){0}, &rest, rest.size, self->per_record, value);
    return records->size - rest.size;
}

static bool is_within(const ttp_step_record *record, tt_horizon horizon)
{
    return record->step <= horizon.step &&
           (record->level_run < horizon.level_run || record->tick <= horizon.tick);
}

/* A level is taken only with its first step, since the last picture does not fit it. */
bool tt_playback_advance(tt_playback *self, tt_horizon horizon)
{
    msgpack_object first, second;
    ttp_step_record record;
    msgpack_zone_clear(self->per_record);
    size_t end = self->is_reading ? 0 : unpack_at(self, self->taken, &first);
    bool has_level = end > 0 && first.type == MSGPACK_OBJECT_MAP;
    if (has_level)
        end = unpack_at(self, end, &second);
    self->is_starved = end == 0;
    if (end == 0 ||
        !ttp_read(&(ttp_reader){.zone = self->per_record}, &ttp_step_record_shape,
                  has_level ? &second : &first, &record) ||
        !is_within(&record, horizon))
        return false;
    if (has_level) {
        msgpack_zone_clear(self->per_level);
        ttp_read(&(ttp_reader){.zone = self->per_level}, &ttp_level_shape, &first, &self->level);
    }
    self->taken = end;
    return ttp_packed_decode(&self->picture, record.picture);
}

bool tt_playback_refill(tt_playback *self, tt_archive *archive, tt_letter when_read)
{
    if (self->is_reading || !self->is_starved || self->excerpt.is_at_end)
        return false;
    ttp_buffer_drop_front(&self->excerpt.records, self->taken);
    self->taken = 0;
    self->is_reading = true;
    tt_archive_read(archive, &self->excerpt, when_read);
    return true;
}
