#include "proto/clients/c/mirror.h"

#include <string.h>

void ttp_mirror_init(ttp_mirror *mirror)
{
    *mirror = (ttp_mirror){.lasting.zone = ttp_zone_create(), .per_level.zone = ttp_zone_create()};
}

void ttp_mirror_free(ttp_mirror *mirror)
{
    ttp_smoother_free(&mirror->smoother);
    ttp_packed_free(&mirror->packed);
    ttp_plain_decoder_free(&mirror->plain);
    msgpack_zone_free(mirror->lasting.zone);
    msgpack_zone_free(mirror->per_level.zone);
}

static int32_t find_team(const ttp_briefing *game, const char *name)
{
    for (int32_t team = 0; name && team < game->teams.count; team++)
        if (strcmp(game->teams.items[team].name, name) == 0)
            return team;
    return TTP_NOT_FOUND;
}

const char *ttp_mirror_take_welcome(ttp_mirror *mirror, const msgpack_object *message)
{
    ttp_welcome *welcome = &mirror->welcome;
    ttp_mirror_free(mirror);
    ttp_mirror_init(mirror);
    if (!ttp_read(&mirror->lasting, &ttp_welcome_shape, message, welcome))
        return mirror->lasting.error;
    mirror->scene = (ttp_scene){&welcome->game, &welcome->tables, .level = &mirror->level,
                                .team = find_team(&welcome->game, welcome->team)};
    if (welcome->protocol != TTP_PROTOCOL_VERSION || (welcome->team && mirror->scene.team == TTP_NOT_FOUND) ||
        !ttp_scene_bind(&mirror->scene))
        return "the server speaks another version of the protocol";
    ttp_packed_init(&mirror->packed, &welcome->tables);
    ttp_plain_decoder_init(&mirror->plain, &welcome->tables);
    mirror->is_welcomed = true;
    return NULL;
}

/* The last snapshot does not fit the new level. */
const char *ttp_mirror_take_level(ttp_mirror *mirror, const msgpack_object *message)
{
    ttp_reader *in = &mirror->per_level;
    mirror->has_scene = false;
    msgpack_zone_clear(in->zone);
    return ttp_read(in, &ttp_level_shape, message, &mirror->level) ? NULL : in->error;
}

static bool decode(ttp_mirror *mirror, const msgpack_object *message, msgpack_zone *scratch)
{
    bool is_packed = message->type == MSGPACK_OBJECT_BIN;
    mirror->scene.frame = is_packed ? &mirror->packed.frame : &mirror->plain.frame;
    return is_packed ? ttp_packed_decode(&mirror->packed, (ttp_bytes){(const uint8_t *)message->via.bin.ptr,
                                                                      message->via.bin.size})
                     : ttp_plain_decode(&mirror->plain, message, scratch);
}

const char *ttp_mirror_take_snapshot(ttp_mirror *mirror, const msgpack_object *message, msgpack_zone *scratch)
{
    mirror->has_scene = mirror->is_welcomed && mirror->level.name && decode(mirror, message, scratch) &&
                        ttp_scene_is_sound(&mirror->scene);
    if (!mirror->has_scene)
        return "the server sent a snapshot that does not decode";
    ttp_smoother_follow(&mirror->smoother, &mirror->scene);
    return NULL;
}
