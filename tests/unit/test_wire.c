#include "proto/message/session.h"
#include "proto/wire/unpack.h"
#include "server/util/json_wire.h"
#include "tests/unit/support.h"

#include <string.h>

static ttp_unpack_status status_of(const void *bytes, size_t size)
{
    ttp_inbox inbox;
    msgpack_object message;
    ttp_inbox_init(&inbox);
    ttp_inbox_add(&inbox, bytes, size);
    ttp_unpack_status status = ttp_inbox_next(&inbox, 4096, &message);
    ttp_inbox_free(&inbox);
    return status;
}

static void a_header_that_promises_too_much_is_refused_at_once(void **state)
{
    assert_int_equal(status_of("\xdd\xff\xff\xff\xff", 5), TTP_TOO_LARGE);
    assert_int_equal(status_of("\xdf\xff\xff\xff\xff", 5), TTP_TOO_LARGE);
    assert_int_equal(status_of("\x91\xdb\xff\xff\xff\xff", 6), TTP_TOO_LARGE);
    assert_int_equal(status_of("\xdc\x0f\x00\xdc\x0f\x00", 6), TTP_TOO_LARGE);
    assert_int_equal(status_of("\xc5\x0f\xfd", 3), TTP_NEEDS_MORE);
    assert_int_equal(status_of("\xc5\x0f\xfe", 3), TTP_TOO_LARGE);
    assert_int_equal(status_of("\xc1", 1), TTP_MALFORMED);
}

static void nesting_stops_at_32(void **state)
{
    uint8_t nested[34];
    memset(nested, 0x91, sizeof nested);
    nested[33] = 1;
    assert_int_equal(status_of(nested + 1, 33), TTP_UNPACKED);
    assert_int_equal(status_of(nested, 34), TTP_MALFORMED);
}

static void an_empty_text_has_an_address(void **state)
{
    ttp_bytes bytes = {(const uint8_t *)"\x81\xa0\x91\xa0", 4};
    msgpack_zone *zone = ttp_zone_create();
    msgpack_object map;
    assert_int_equal(ttp_unpack_next(&(ttp_walk){0}, &bytes, bytes.size, zone, &map), TTP_UNPACKED);
    assert_non_null(map.via.map.ptr->key.via.str.ptr);
    assert_non_null(map.via.map.ptr->val.via.array.ptr->via.str.ptr);
    msgpack_zone_free(zone);
}

static void pack_every_format(msgpack_packer *out)
{
    static const char filler[70000];
    static const size_t sizes[] = {0, 1, 2, 4, 8, 16, 20, 200, 300, sizeof filler};
    msgpack_pack_array(out, 3 * TT_COUNT_OF(sizes) + 2 * 63 + 5);
    for (int i = 0; i < TT_COUNT_OF(sizes); i++) {
        msgpack_pack_str_with_body(out, filler, sizes[i]);
        msgpack_pack_bin_with_body(out, filler, sizes[i]);
        msgpack_pack_ext_with_body(out, filler, sizes[i], 1);
    }
    for (int bit = 0; bit < 63; bit++) {
        msgpack_pack_int64(out, INT64_C(1) << bit);
        msgpack_pack_int64(out, -(INT64_C(1) << bit));
    }
    msgpack_pack_float(out, 1);
    msgpack_pack_double(out, 1);
    msgpack_pack_true(out);
    msgpack_pack_array(out, 0);
    msgpack_pack_map(out, 20);
    for (int i = 0; i < 40; i++)
        msgpack_pack_nil(out);
}

static void messages_that_trickle_in_come_out_whole(void **state)
{
    ttp_buffer bytes = {0};
    msgpack_packer packer = ttp_packer(&bytes);
    pack_every_format(&packer);
    size_t first_size = bytes.size;
    ttp_write(&bytes, &ttp_next_shape, &(ttp_next){7});

    ttp_inbox inbox;
    msgpack_object message;
    ttp_inbox_init(&inbox);
    for (size_t sent = 1; sent <= bytes.size; sent++) {
        ttp_inbox_add(&inbox, bytes.data + sent - 1, 1);
        assert_int_equal(ttp_inbox_next(&inbox, 1 << 20, &message),
                         sent == first_size || sent == bytes.size ? TTP_UNPACKED : TTP_NEEDS_MORE);
    }
    assert_true(ttp_message_is(&message, &ttp_next_shape));
    ttp_inbox_free(&inbox);
    ttp_buffer_free(&bytes);
}

static void assert_command_error(const char *bytes, const char *error)
{
    ttp_reader in = {.zone = ttp_zone_create()};
    msgpack_object message;
    ttp_command command;
    ttp_bytes whole = {(const uint8_t *)bytes, strlen(bytes)};
    assert_int_equal(ttp_unpack_next(&(ttp_walk){0}, &whole, whole.size, in.zone, &message), TTP_UNPACKED);
    assert_int_equal(ttp_read(&in, &ttp_command_shape, &message, &command), !*error);
    assert_string_equal(in.error, error);
    msgpack_zone_free(in.zone);
}

#define DO_STOP "\242do\244stop"

static void a_bad_message_names_its_key(void **state)
{
    assert_command_error("\x82" DO_STOP "\245extra\x01", "");
    assert_command_error("\x80", "\"do\" must be text");
    assert_command_error("\x01", "expected a map");
    assert_command_error("\x82" DO_STOP "\245units\x91\243ada",
                         "\"units\" must be \"all\" or a list of handles");
    assert_command_error("\x82" DO_STOP "\242to\x91\x01", "\"to\" must be [x, y]");
    assert_command_error("\x82" DO_STOP "\242id\xce\xff\xff\xff\xff",
                         "\"id\" must be a whole number of 32 bits");
}

static void json_text_comes_back_as_it_was(void **state)
{
    const char *text =
        "{\"a\":[0,10,-7,9223372036854775807,1.5,true,null,[],{}],\"q\\\"\":\"\\\\ \\n\",\"\":\"\xc3\xa9\"}";
    ttp_buffer packed = {0}, again = {0};
    assert_true(tt_pack_json_text((ttp_bytes){(const uint8_t *)text, strlen(text)}, &packed, &(tt_error){0}));
    assert_true(tt_unpack_json_text(ttp_buffer_bytes(&packed), &again));
    const char *unfit[] = {"\x92\x01\xa1\xff", "\x81\x01\x01", "\xcf\xff\xff\xff\xff\xff\xff\xff\xff"};
    for (int i = 0; i < TT_COUNT_OF(unfit); i++)
        assert_false(tt_unpack_json_text((ttp_bytes){(const uint8_t *)unfit[i], strlen(unfit[i])}, &again));
    assert_int_equal(again.size, strlen(text));
    assert_memory_equal(again.data, text, again.size);
    ttp_buffer_free(&packed);
    ttp_buffer_free(&again);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_header_that_promises_too_much_is_refused_at_once),
        cmocka_unit_test(nesting_stops_at_32),
        cmocka_unit_test(an_empty_text_has_an_address),
        cmocka_unit_test(messages_that_trickle_in_come_out_whole),
        cmocka_unit_test(a_bad_message_names_its_key),
        cmocka_unit_test(json_text_comes_back_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
