/* Prints test vectors for the JavaScript client, as JSON lines: bytes from the C encoder in hexadecimal, and
 * what the C code makes of them. Usage: vectors games|extremes|crowd */
#include "proto/clients/c/smoothing.h"
#include "proto/wire/unpack.h"
#include "server/net/channel.h"
#include "tests/unit/random_game.h"

#include <stdio.h>
#include <string.h>

enum { GAMES = 16, BURST_STEPS = 60, EXTREME_FRAMES = 3000, CROWD_STEPS = 600 };

static void print_bytes(const char *key, const uint8_t *data, size_t size)
{
    printf("\"%s\": \"", key);
    for (size_t i = 0; i < size; i++)
        printf("%02x", data[i]);
    printf("\"");
}

/* A line for each, and the buffer is emptied. */
static void print_messages(ttp_buffer *messages)
{
    msgpack_zone *zone = ttp_zone_create();
    for (ttp_bytes rest = ttp_buffer_bytes(messages); rest.size > 0;) {
        const uint8_t *start = rest.data;
        assert_int_equal(ttp_unpack_next(&(ttp_walk){0}, &rest, rest.size, zone, &(msgpack_object){0}),
                         TTP_UNPACKED);
        printf("{");
        print_bytes("message", start, rest.data - start);
        printf("}\n");
    }
    msgpack_zone_free(zone);
    ttp_buffer_free(messages);
}

static void print_tables(const ttp_frame *frame, const ttp_schema *schema)
{
    printf("\"tables\": [");
    for (int table = 0; table < schema->count; table++) {
        const ttp_rows *rows = &frame->tables[table];
        printf("%s[", table ? "," : "");
        for (int cell = 0; cell < rows->count * rows->width; cell++)
            printf("%s%d", cell ? "," : "", rows->cells[cell]);
        printf("]");
    }
    printf("]");
}

static void print_places(const char *key, const ttp_smoother *smoother, const ttp_scene *scene,
                         ttp_scene_part part)
{
    printf(", \"%s\": [", key);
    for (int i = 0; i < ttp_scene_count(scene, part); i++) {
        ttp_place place = ttp_smoother_place(smoother, part, i);
        printf("%s%.4f,%.4f", i ? "," : "", place.x, place.y);
    }
    printf("]");
}

/* The client draws `frames` frames after it, each up to two steps after the last. */
static void print_scene(const ttp_scene *scene, ttp_smoother *smoother, int frames, tt_random *random)
{
    ttp_smoother_follow(smoother, scene);
    printf("{\"frames_ms\": [");
    for (int frame = 0; frame < frames; frame++) {
        int now_ms = (int)smoother->last_ms + tt_random_below(random, 2000 / scene->game->tick_rate);
        ttp_smoother_advance(smoother, now_ms, scene->game->tick_rate);
        printf("%s%d", frame ? "," : "", now_ms);
    }
    printf("], ");
    print_tables(scene->frame, scene->schema);
    print_places("window", smoother, scene, TTP_PROGRESS);
    print_places("entities", smoother, scene, TTP_ENTITIES);
    print_places("projectiles", smoother, scene, TTP_PROJECTILES);
    printf("}\n");
}

static tt_channel *open_stream(const ttp_scene *scene)
{
    ttp_buffer out = {0};
    ttp_write(&out, &ttp_welcome_shape,
              &(ttp_welcome){TTP_PROTOCOL_VERSION, "vectors", .encoding = "packed", .game = *scene->game,
                             .tables = *scene->schema});
    print_messages(&out);
    return tt_channel_create(scene, TT_PACKED);
}

static void print_step(tt_channel *channel, tt_cursor *cursor)
{
    ttp_buffer out = {0};
    tt_channel_send(channel, cursor, &out);
    print_messages(&out);
}

/* The client misses a step now and then, or gets a keyframe though it has not, and its frames come unevenly.
 * In some games, the steps come in bursts for a while. */
static void print_game(uint64_t seed)
{
    tt_random random = {seed};
    tt_match *match = start_random_match(&random);
    const ttp_scene *scene = &tt_match_viewpoint(match, seed % 4 ? (int)seed % 2 : TT_REPLAY_VIEWER)->scene;
    tt_channel *channel = open_stream(scene);
    tt_cursor cursor = {.framing = TT_BARE};
    ttp_smoother smoother = {0};
    for (; !tt_sim_is_over(match->sim); advance(match, 1)) {
        int burst = match->sim->step < BURST_STEPS ? 1 + (int)seed % 7 : 1;
        if (tt_random_below(&random, 30) == 0)
            cursor.step--;
        if (tt_random_below(&random, 20) > 0) {
            print_step(channel, &cursor);
            print_scene(scene, &smoother, match->sim->step % burst ? 0 : burst, &random);
        }
        give_random_command(match, &random);
    }
    ttp_smoother_free(&smoother);
    tt_channel_free(channel);
    end_match(match);
}

static void print_games(void)
{
    for (uint64_t seed = 0; seed < GAMES; seed++)
        print_game(seed);
}

static int32_t any_value(tt_random *random)
{
    static const int32_t edges[] = {0, 1, -1, 1 << 30, -(1 << 30), INT32_MAX - 4, INT32_MAX, INT32_MIN};
    return tt_random_below(random, 4) ? edges[tt_random_below(random, TT_COUNT_OF(edges))]
                                      : 2 * (tt_random_below(random, INT32_MAX) - (1 << 30));
}

static void fill_rows(ttp_rows *rows, const ttp_rows *before, bool is_transient, tt_random *random)
{
    static const int32_t handles[] = {1, 2, 3, 70000, 1 << 30, TTP_MAX_HANDLE - 1, TTP_MAX_HANDLE};
    rows->count = 0;
    for (int i = 0; i < TT_COUNT_OF(handles); i++) {
        if (tt_random_below(random, 4) == 0)
            continue;
        int32_t *row = ttp_rows_add(rows, ttp_rows_find(before, handles[i]), 1);
        row[0] = is_transient ? 0 : handles[i];
        for (int changes = tt_random_below(random, 3); changes > 0; changes--)
            row[1 + tt_random_below(random, rows->width - 1)] = any_value(random);
    }
}

/* With `tables` null if the decoder refuses it. */
static void print_decoding(ttp_packed *decoder, const ttp_buffer *bytes)
{
    printf("{");
    print_bytes("packed", bytes->data, bytes->size);
    printf(", ");
    if (ttp_packed_decode(decoder, ttp_buffer_bytes(bytes)))
        print_tables(&decoder->frame, decoder->schema);
    else
        printf("\"tables\": null");
    printf("}\n");
}

static void damage(ttp_buffer *bytes, tt_random *random)
{
    int32_t bit = tt_random_below(random, (int32_t)bytes->size * 8);
    switch (tt_random_below(random, 6)) {
    case 0: bytes->size = bit / 8; break;
    case 1: ttp_buffer_add(bytes, "", 1); break;
    default: bytes->data[bit / 8] ^= 1 << bit % 8;
    }
}

static void print_extreme_frame(ttp_packed *encoder, ttp_packed *decoder, ttp_frame *frame, tt_random *random)
{
    ttp_buffer bytes = {0};
    for (int table = 0; table < encoder->schema->count; table++)
        fill_rows(&frame->tables[table], &encoder->frame.tables[table],
                  encoder->schema->items[table].transient, random);
    ttp_packed_encode(encoder, frame, &bytes);
    if (tt_random_below(random, 3) == 0) {
        bytes.size = 0;
        ttp_packed_keyframe(encoder, &bytes);
    }
    if (tt_random_below(random, 4) == 0)
        damage(&bytes, random);
    print_decoding(decoder, &bytes);
    ttp_buffer_free(&bytes);
}

/* Values and steps that wrap round, the highest handles, and damage. */
static void print_extremes(void)
{
    ttp_field fields[] = {{"a", .kind = TTP_NUMBER},
                          {"x", .kind = TTP_POSITION},
                          {"b", .kind = TTP_HANDLE},
                          {"n", .kind = TTP_COUNTER}};
    ttp_table tables[] = {{"mixed", .fields = {fields, 4}},
                          {"brief", true, {fields, 2}},
                          {"still", .fields = {fields, 1}},
                          {"moving", .fields = {fields + 1, 1}}};
    ttp_schema schema = {tables, TT_COUNT_OF(tables)};
    ttp_buffer out = {0};
    ttp_write(&out, &ttp_schema_shape, &schema);
    print_messages(&out);

    tt_random random = {1};
    ttp_packed encoder, decoder;
    ttp_frame frame;
    ttp_packed_init(&encoder, &schema);
    ttp_packed_init(&decoder, &schema);
    ttp_frame_init(&frame, &schema);
    for (int i = 0; i < EXTREME_FRAMES; i++)
        print_extreme_frame(&encoder, &decoder, &frame, &random);
    ttp_frame_free(&frame);
    ttp_packed_free(&encoder);
    ttp_packed_free(&decoder);
}

/* For the benchmark: 2,000 units in two crowds, which walk through each other. */
static void print_crowd(void)
{
    tt_match *match = start_match(ARMOURY "teams: [red, blue]\nlevels:\n- name: field\n  size: [256, 256]\n"
                                          "  spawn:\n"
                                          "  - {unit: soldier, team: red, at: [90, 120], count: 1000}\n"
                                          "  - {unit: soldier, team: blue, at: [166, 136], count: 1000}\n",
                                  NULL);
    tt_channel *channel = open_stream(&tt_match_viewpoint(match, TT_REPLAY_VIEWER)->scene);
    tt_cursor cursor = {.framing = TT_BARE};
    order_to(match, RED, "move", "all", 230, 140);
    order_to(match, BLUE, "move", "all", 26, 116);
    for (int step = 0; step < CROWD_STEPS; step++, advance(match, 1))
        print_step(channel, &cursor);
    tt_channel_free(channel);
    end_match(match);
}

int main(int argc, char **argv)
{
    const char *set = argc == 2 ? argv[1] : "";
    if (strcmp(set, "games") == 0)
        print_games();
    else if (strcmp(set, "extremes") == 0)
        print_extremes();
    else if (strcmp(set, "crowd") == 0)
        print_crowd();
    else
        return 2;
    return 0;
}
