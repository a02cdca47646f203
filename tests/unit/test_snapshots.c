#include "tests/unit/random_game.h"

#include "proto/message/session.h"
#include "proto/snapshot/plain.h"
#include "proto/wire/unpack.h"
#include "server/net/channel.h"

/* A client without the socket. */
typedef struct {
    const tt_viewpoint *viewpoint;
    tt_channel *channel;
    tt_cursor cursor;
    ttp_packed packed;
    ttp_plain_decoder plain;
} listener;

static listener listen_to(const tt_viewpoint *viewpoint, tt_channel *channel)
{
    listener client = {viewpoint, .channel = channel};
    ttp_packed_init(&client.packed, viewpoint->scene.schema);
    ttp_plain_decoder_init(&client.plain, viewpoint->scene.schema);
    return client;
}

static void stop_listening(listener *client)
{
    ttp_packed_free(&client->packed);
    ttp_plain_decoder_free(&client->plain);
}

/* Returns the size of the snapshot. */
static size_t receive_and_check(listener *client)
{
    ttp_buffer sent = {0};
    msgpack_zone *zone = ttp_zone_create();
    msgpack_object message;
    tt_channel_send(client->channel, &client->cursor, &sent);
    ttp_bytes rest = ttp_buffer_bytes(&sent);
    size_t size;
    do {
        size = rest.size;
        assert_int_equal(ttp_unpack_next(&(ttp_walk){0}, &rest, size, zone, &message), TTP_UNPACKED);
    } while (ttp_message_is(&message, &ttp_level_shape));
    assert_int_equal(rest.size, 0);

    bool is_packed = message.type == MSGPACK_OBJECT_BIN;
    assert_true(is_packed
                    ? ttp_packed_decode(&client->packed, (ttp_bytes){(const uint8_t *)message.via.bin.ptr,
                                                                     message.via.bin.size})
                    : ttp_plain_decode(&client->plain, &message, zone));
    const ttp_frame *decoded = is_packed ? &client->packed.frame : &client->plain.frame;
    for (int table = 0; table < TT_TABLE_COUNT; table++)
        assert_true(ttp_rows_are_equal(&decoded->tables[table], &client->viewpoint->frame.tables[table]));
    msgpack_zone_free(zone);
    ttp_buffer_free(&sent);
    return size;
}

static bool sees(tt_entity watcher, tt_entity entity)
{
    const tt_unit_type *type = tt_entity_type(watcher);
    tt_vec from = tt_entity_position(watcher);
    if (tt_entity_type(entity)->body != TT_BUILDING)
        return tt_entity_is_within(entity, from, type->sight);
    return tt_is_within(tt_plot_nearest(tt_building_plot(entity), from), from,
                        tt_max(type->sight, type->radius * 3 / 2 + TT_TILE / 4));
}

static bool is_in_sight(tt_entity entity, const tt_team *viewer)
{
    TT_EACH_TEAM (team, entity.level)
        TT_EACH_ENTITY (watcher, team)
            if (tt_team_is_ally(viewer, team) && sees(watcher, entity))
                return true;
    return !entity.level->game->fog;
}

/* The view itself, against the rule of sight worked out pair by pair. */
static void check_view(tt_match *match, const tt_viewpoint *viewpoint)
{
    tt_level *level = &match->sim->level;
    const tt_team *viewer = &level->teams.items[viewpoint->scene.team];
    int in_sight = 0;
    TT_EACH_TEAM (team, level)
        TT_EACH_ENTITY (entity, team)
            in_sight += tt_entity_is_alive(entity) && is_in_sight(entity, viewer);
    assert_int_equal(ttp_scene_count(&viewpoint->scene, TTP_ENTITIES), in_sight);
    for (int i = 0; i < in_sight; i++) {
        ttp_entity shown = ttp_scene_entity(&viewpoint->scene, i);
        tt_entity real = tt_level_find(level, tt_view_resolve(viewpoint->view, shown.handle));
        assert_true(is_in_sight(real, viewer) &&
                    tt_is_same(tt_entity_position(real), (tt_vec){shown.x, shown.y}));
        assert_int_equal(shown.health, tt_get(real, TT_HEALTH));
        assert_string_equal(shown.type->name, tt_entity_type(real)->name);
        assert_int_equal(shown.birth,
                         tt_team_is_ally(viewer, tt_entity_team(real)) ? tt_get(real, TT_BIRTH) : 0);
    }
}

/* On each channel one client skips frames at random. The other is steady, or in some games absent. */
static void follow_random_match(uint64_t seed, int *deaths)
{
    tt_random random = {seed};
    tt_match *match = start_random_match(&random);
    const tt_viewpoint *viewpoint = match->viewpoints[seed % 2];
    listener steady[TT_ENCODING_COUNT], fitful[TT_ENCODING_COUNT];
    for (int encoding = 0; encoding < TT_ENCODING_COUNT; encoding++) {
        steady[encoding] = listen_to(viewpoint, tt_channel_create(&viewpoint->scene, encoding));
        fitful[encoding] = listen_to(viewpoint, steady[encoding].channel);
    }
    for (bool is_over = false; !is_over; advance(match, 1)) {
        check_view(match, viewpoint);
        for (int encoding = 0; encoding < TT_ENCODING_COUNT; encoding++) {
            if (tt_random_below(&random, 4) > 0)
                receive_and_check(&fitful[encoding]);
            if (seed % 5 > 0)
                receive_and_check(&steady[encoding]);
        }
        *deaths += count_events(&viewpoint->scene, "death");
        is_over = tt_sim_is_over(match->sim);
        give_random_command(match, &random);
    }
    for (int encoding = 0; encoding < TT_ENCODING_COUNT; encoding++) {
        stop_listening(&steady[encoding]);
        stop_listening(&fitful[encoding]);
        tt_channel_free(steady[encoding].channel);
    }
    end_match(match);
}

static void both_encodings_give_the_view_on_every_tick_of_random_games(void **state)
{
    int deaths = 0;
    for (uint64_t seed = 0; seed < 60; seed++)
        follow_random_match(seed, &deaths);
    assert_true(deaths > 500);
}

static void a_marching_army_costs_next_to_nothing(void **state)
{
    tt_match *match = start_match(DUEL "  - {unit: soldier, team: red, at: [8, 8], count: 100}\n", NULL);
    listener client =
        listen_to(match->viewpoints[RED], tt_channel_create(&match->viewpoints[RED]->scene, TT_PACKED));
    receive_and_check(&client);
    order_to(match, RED, "move", "all", 55, 41);
    size_t bytes = 0;
    for (int tick = 0; tick < 450; tick++) {
        advance(match, 1);
        bytes += receive_and_check(&client);
    }
    assert_in_range(bytes, 1, 450 * 100 / 6);
    advance(match, 1);
    assert_int_equal(receive_and_check(&client), 6);
    tt_channel_free(client.channel);
    stop_listening(&client);
    end_match(match);
}

static void extreme_values_survive_packing(void **state)
{
    static const int32_t values[] = {0, INT32_MAX, INT32_MIN, -1, INT32_MAX, 1, INT32_MIN, INT32_MIN, 0};
    ttp_field fields[] = {{"x", .kind = TTP_POSITION}, {"n", .kind = TTP_NUMBER}};
    ttp_schema schema = {&(ttp_table){"things", .fields = {fields, 2}}, 1};
    ttp_packed encoder, decoder;
    ttp_packed_init(&encoder, &schema);
    ttp_packed_init(&decoder, &schema);
    ttp_packed_restart(&decoder, &encoder.frame);
    for (int i = 0; i < TT_COUNT_OF(values); i++) {
        ttp_frame frame = {{{(int32_t[]){INT32_MAX - 1, values[i], values[i]}, 1, .width = 3}}};
        ttp_buffer bytes = {0};
        ttp_packed_encode(&encoder, &frame, &bytes);
        assert_true(ttp_packed_decode(&decoder, ttp_buffer_bytes(&bytes)));
        assert_true(ttp_rows_are_equal(&decoder.frame.tables[0], &frame.tables[0]));
        ttp_buffer_free(&bytes);
    }
    ttp_packed_free(&encoder);
    ttp_packed_free(&decoder);
}

static void a_damaged_snapshot_is_refused_or_leaves_rows_in_order(void **state)
{
    tt_random random = {7};
    tt_match *match = start_random_match(&random);
    ttp_packed encoder, decoder;
    ttp_packed_init(&encoder, match->viewpoints[0]->scene.schema);
    ttp_packed_init(&decoder, encoder.schema);
    int refused = 0;
    for (int round = 0; round < 3000; round++) {
        ttp_buffer keyframe = {0}, change = {0};
        ttp_packed_keyframe(&encoder, &keyframe);
        give_random_command(match, &random);
        advance(match, round % 30 == 0);
        ttp_packed_encode(&encoder, &match->viewpoints[0]->frame, &change);
        assert_true(ttp_packed_decode(&decoder, ttp_buffer_bytes(&keyframe)));
        assert_false(round % 7 == 0 &&
                     ttp_packed_decode(&decoder, (ttp_bytes){change.data, change.size - 1}));

        ttp_buffer *victim = round % 2 ? &change : &keyframe;
        int32_t bit = tt_random_below(&random, (int32_t)victim->size * 8);
        victim->data[bit / 8] ^= 1 << bit % 8;
        bool is_taken = ttp_packed_decode(&decoder, ttp_buffer_bytes(victim));
        const ttp_rows *rows = &decoder.frame.tables[TT_ENTITIES];
        for (int i = 1; is_taken && i < rows->count; i++)
            assert_true(ttp_row(rows, i - 1)[0] < ttp_row(rows, i)[0]);
        refused += !is_taken;
        ttp_buffer_free(&keyframe);
        ttp_buffer_free(&change);
    }
    assert_in_range(refused, 500, 2999);
    ttp_packed_free(&encoder);
    ttp_packed_free(&decoder);
    end_match(match);
}

static msgpack_object unpack(const ttp_buffer *written, msgpack_zone *zone)
{
    ttp_bytes bytes = ttp_buffer_bytes(written);
    msgpack_object object;
    assert_int_equal(ttp_unpack_next(&(ttp_walk){0}, &bytes, bytes.size, zone, &object), TTP_UNPACKED);
    return object;
}

static bool is_read_back(const char *table, const char *field)
{
    ttp_field fields[] = {{"x", .kind = TTP_POSITION}, {field, .kind = TTP_NUMBER}};
    ttp_table tables[] = {{"things", .fields = {fields, 1}}, {table, .fields = {fields, 2}}};
    ttp_buffer written = {0};
    ttp_write(&written, &ttp_schema_shape, &(ttp_schema){tables, 2});
    ttp_reader in = {.zone = ttp_zone_create()};
    msgpack_object object = unpack(&written, in.zone);
    bool is_read = ttp_read(&in, &ttp_schema_shape, &object, &(ttp_schema){0});
    msgpack_zone_free(in.zone);
    ttp_buffer_free(&written);
    return is_read;
}

static void tables_whose_names_would_clash_as_keys_are_refused(void **state)
{
    assert_true(is_read_back("others", "type"));
    assert_false(is_read_back("others", "x"));
    assert_false(is_read_back("others", "id"));
    assert_false(is_read_back("things", "y"));
    assert_false(is_read_back("type", "y"));
    assert_false(is_read_back("keyframe", "y"));
}

static void both_decoders_stop_at_the_same_handle(void **state)
{
    ttp_schema schema = {&(ttp_table){"things", .fields = {&(ttp_field){"n", .kind = TTP_NUMBER}, 1}}, 1};
    for (int excess = 0; excess <= 1; excess++) {
        ttp_frame frame = {{{(int32_t[]){TTP_MAX_HANDLE + excess, 5}, 1, .width = 2}}};
        ttp_buffer packed_bytes = {0}, plain_bytes = {0};
        ttp_packed packed;
        ttp_packed_init(&packed, &schema);
        ttp_packed_restart(&packed, &frame);
        ttp_packed_keyframe(&packed, &packed_bytes);
        assert_int_equal(ttp_packed_decode(&packed, ttp_buffer_bytes(&packed_bytes)), !excess);

        ttp_plain_decoder plain;
        ttp_plain_decoder_init(&plain, &schema);
        ttp_plain_encode(&schema, NULL, &frame, &plain_bytes);
        msgpack_object message = unpack(&plain_bytes, plain.zone);
        assert_int_equal(ttp_plain_decode(&plain, &message, plain.zone), !excess);
        ttp_packed_free(&packed);
        ttp_plain_decoder_free(&plain);
        ttp_buffer_free(&packed_bytes);
        ttp_buffer_free(&plain_bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_encodings_give_the_view_on_every_tick_of_random_games),
        cmocka_unit_test(a_marching_army_costs_next_to_nothing),
        cmocka_unit_test(extreme_values_survive_packing),
        cmocka_unit_test(a_damaged_snapshot_is_refused_or_leaves_rows_in_order),
        cmocka_unit_test(tables_whose_names_would_clash_as_keys_are_refused),
        cmocka_unit_test(both_decoders_stop_at_the_same_handle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
