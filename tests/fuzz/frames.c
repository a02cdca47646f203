#include "tests/fuzz/frames.h"

#include "tests/fuzz/harness.h"

#include <assert.h>

void fuzz_echo_init(fuzz_echo *echo, const ttp_schema *schema)
{
    *echo = (fuzz_echo){schema, .zone = ttp_zone_create()};
    ttp_packed_init(&echo->encoder, schema);
    ttp_packed_init(&echo->decoder, schema);
    ttp_packed_init(&echo->latecomer, schema);
    ttp_plain_decoder_init(&echo->plain, schema);
}

void fuzz_echo_free(fuzz_echo *echo)
{
    ttp_packed_free(&echo->encoder);
    ttp_packed_free(&echo->decoder);
    ttp_packed_free(&echo->latecomer);
    ttp_plain_decoder_free(&echo->plain);
    ttp_buffer_free(&echo->bytes);
    msgpack_zone_free(echo->zone);
}

static bool are_same(const fuzz_echo *echo, const ttp_frame *a, const ttp_frame *b)
{
    for (int i = 0; i < echo->schema->count; i++)
        if (!ttp_rows_are_equal(&a->tables[i], &b->tables[i]))
            return false;
    return true;
}

static void assert_decodes(fuzz_echo *echo, ttp_packed *decoder)
{
    assert(ttp_packed_decode(decoder, ttp_buffer_bytes(&echo->bytes)));
    assert(are_same(echo, &decoder->frame, &echo->encoder.frame));
    assert(are_same(echo, &decoder->steps, &echo->encoder.steps));
}

static void echo_packed(fuzz_echo *echo, const ttp_frame *frame)
{
    echo->bytes.size = 0;
    ttp_packed_encode(&echo->encoder, frame, &echo->bytes);
    assert(are_same(echo, &echo->encoder.frame, frame));
    if (echo->decoder.has_frame)
        assert_decodes(echo, &echo->decoder);
    echo->bytes.size = 0;
    ttp_packed_keyframe(&echo->encoder, &echo->bytes);
    assert_decodes(echo, echo->decoder.has_frame ? &echo->latecomer : &echo->decoder);
}

/* The plain encoding sends a name for a value, so it cannot send one that has no name of its own. */
static bool has_own_names(const fuzz_echo *echo, int table, const ttp_rows *rows)
{
    for (int i = 0; i < rows->width - 1; i++) {
        const ttp_field *field = &echo->schema->items[table].fields.items[i];
        for (int row = 0; field->kind == TTP_NAME && row < rows->count; row++) {
            int32_t value = ttp_row(rows, row)[1 + i];
            if (value < 0 ||
                ttp_name_index_find(echo->plain.names[table][i], ttp_value_name(field, value)) != value)
                return false;
        }
    }
    return true;
}

static void echo_plain(fuzz_echo *echo, const ttp_frame *frame)
{
    for (int i = 0; i < echo->schema->count; i++)
        if (!has_own_names(echo, i, &frame->tables[i]))
            return;
    echo->bytes.size = 0;
    ttp_plain_encode(echo->schema, echo->has_plain_frame ? &echo->plain.frame : NULL, frame, &echo->bytes);
    ttp_bytes bytes = ttp_buffer_bytes(&echo->bytes);
    msgpack_object message;
    assert(fuzz_unpack(&bytes, echo->zone, &message) && bytes.size == 0);
    assert(ttp_plain_decode(&echo->plain, &message, echo->zone));
    assert(are_same(echo, &echo->plain.frame, frame));
    msgpack_zone_clear(echo->zone);
    echo->has_plain_frame = true;
}

void fuzz_echo_frame(fuzz_echo *echo, const ttp_frame *frame)
{
    echo_packed(echo, frame);
    echo_plain(echo, frame);
}

static bool is_team(const ttp_scene *scene, int32_t team)
{
    return team >= 0 && team < scene->game->teams.count;
}

static void read_teams(const ttp_scene *scene)
{
    for (int team = 0; team < scene->game->teams.count - 1; team++) {
        assert(ttp_scene_team(scene, team).standing);
        for (int i = 0; i < scene->game->resources.count; i++)
            ttp_scene_stock(scene, team, scene->game->resources.items[i]);
    }
    for (int i = 0; i < ttp_scene_count(scene, TTP_SEATS); i++)
        assert(is_team(scene, ttp_scene_seat(scene, i).team));
    for (int i = 0; i < ttp_scene_count(scene, TTP_OBJECTIVES); i++) {
        ttp_objective_state objective = ttp_scene_objective(scene, i);
        assert(is_team(scene, objective.team) && objective.objective->rule && objective.state);
    }
    for (int i = 0; i < ttp_scene_count(scene, TTP_JOBS); i++) {
        ttp_job job = ttp_scene_job(scene, i);
        assert(is_team(scene, job.team) && job.unit->name);
    }
}

static void read_entity(const ttp_scene *scene, int index)
{
    ttp_entity entity = ttp_scene_entity(scene, index);
    assert(is_team(scene, entity.team) && entity.type->name && entity.order);
    assert(entity.handle > 0 && ttp_scene_find(scene, entity.handle) == index);
    if (is_team(scene, scene->team))
        ttp_scene_is_enemy(scene, &entity);
    ttp_briefing_weapon(scene->game, entity.type->weapon);
    ttp_level_has_wall(scene->level, entity.x / scene->game->scale, entity.y / scene->game->scale);
}

void fuzz_read_scene(const ttp_scene *scene)
{
    ttp_progress progress = ttp_scene_progress(scene);
    assert(progress.level && progress.stage && progress.outcome);
    read_teams(scene);
    for (int i = 0; i < ttp_scene_count(scene, TTP_ENTITIES); i++)
        read_entity(scene, i);
    for (int i = 0; i < ttp_scene_count(scene, TTP_PROJECTILES); i++)
        assert(is_team(scene, ttp_scene_projectile(scene, i).team));
    for (int i = 0; i < ttp_scene_count(scene, TTP_EVENTS); i++) {
        ttp_event event = ttp_scene_event(scene, i);
        assert(is_team(scene, event.team) && event.kind);
        ttp_scene_find(scene, event.entity);
    }
}
