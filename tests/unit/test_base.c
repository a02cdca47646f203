#include "server/net/pace.h"
#include "sim/load/decimal.h"
#include "tests/unit/support.h"

static void roots_round_down(void **state)
{
    tt_random random = {1};
    for (int i = 0; i < 20000; i++) {
        int64_t root = i < 1000 ? i + 1 : tt_random_below(&random, INT32_MAX) + 1;
        assert_int_equal(tt_root(root * root), root);
        assert_int_equal(tt_root(root * root - 1), root - 1);
    }
}

static void rounding_treats_both_signs_alike(void **state)
{
    assert_int_equal(tt_divide_rounded(5, 2), 3);
    assert_int_equal(tt_divide_rounded(-5, 2), -3);
    assert_int_equal(tt_divide_rounded(4, 3), 1);
    assert_int_equal(tt_divide_rounded(-5, 3), -2);
}

static void rankings_are_stable(void **state)
{
    tt_random random = {2};
    tt_ranking ranking = {0};
    for (int32_t item = 0; item < 1001; item++)
        tt_ranking_add(&ranking, tt_random_below(&random, 40), item);
    tt_ranking_sort(&ranking);
    for (const tt_rank *rank = ranking.ranks.items + 1; rank < ranking.ranks.items + 1001; rank++)
        assert_true(rank[-1].key < rank->key || (rank[-1].key == rank->key && rank[-1].item < rank->item));
    tt_ranking_free(&ranking);
}

static void decimals_are_read_exactly(void **state)
{
    static const char *const read_as[][2] = {
        {"3", "3"},
        {"-0.25", "-0.25"},
        {".5", "0.5"},
        {"+7.", "7"},
        {"1e3", "1000"},
        {"2.5E-2", "0.025"},
        {"1e-9", "0"},
        {"0.30000000000000004", "0.3"},
        {"007", "7"},
        {"0.0000015", "0.000002"},
        {"1e999", "1000000000000"},
        {"99999999999999999999999999", "1000000000000"},
    };
    static const char *const refused[] = {"", "-", ".", "1,5", "1.2.3", "1e", "0x10", ".inf", "5s", "1 000"};
    tt_decimal value;
    for (int i = 0; i < TT_COUNT_OF(read_as); i++) {
        assert_true(tt_decimal_parse(read_as[i][0], &value));
        assert_string_equal(tt_decimal_format(value).text, read_as[i][1]);
    }
    for (int i = 0; i < TT_COUNT_OF(refused); i++)
        assert_false(tt_decimal_parse(refused[i], &value));
}

static void foreign_text_is_made_printable(void **state)
{
    ttp_buffer text = {0};
    tt_text_add(&text, "%s", "Zoë\n\x1b[2J \xc2\x9b \xff \xed\xa0\x80 \xe2\x82");
    assert_string_equal(tt_text(&text), "Zoë??[2J ?? ? ??? ??");
    assert_true(tt_is_printable("<b>\"兵\" 🙂"));
    assert_false(tt_is_printable("a\tb"));
    ttp_buffer_free(&text);
}

static void late_wakeups_do_not_add_up(void **state)
{
    tt_random random = {3};
    tt_pace pace = {.start_ns = 12345, .tick_rate = 30};
    int ticks = 0;
    while (ticks < 30 * 3600) {
        uint64_t deadline = tt_pace_deadline_ns(&pace);
        assert_int_equal(tt_pace_take(&pace, deadline - 1), 0);
        assert_int_equal(tt_pace_take(&pace, deadline + tt_random_below(&random, 30000000)), 1);
        ticks++;
    }
    assert_int_equal(tt_pace_deadline_ns(&pace), 12345 + 3600 * TT_NS_PER_S + 33333334);
}

static void a_stall_is_caught_up_only_in_part(void **state)
{
    tt_pace pace = {.tick_rate = 20};
    assert_int_equal(tt_pace_take(&pace, 160 * TT_NS_PER_MS), 3);
    assert_int_equal(tt_pace_take(&pace, 60 * TT_NS_PER_S), 5);
    assert_int_equal(tt_pace_take(&pace, 60 * TT_NS_PER_S), 0);
    assert_int_equal(tt_pace_deadline_ns(&pace), 60050 * TT_NS_PER_MS);
}

static void clocks_that_start_together_spread_over_the_period(void **state)
{
    int due_in_ms[50] = {0};
    for (int i = 0; i < 200; i++) {
        tt_pace pace = tt_pace_begin(i, 20, TT_NS_PER_S);
        uint64_t wait_ns = tt_pace_deadline_ns(&pace) - TT_NS_PER_S - 1;
        assert_in_range(wait_ns, 0, 50 * TT_NS_PER_MS - 1);
        assert_in_range(++due_in_ms[wait_ns / TT_NS_PER_MS], 1, 16);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roots_round_down),
        cmocka_unit_test(rounding_treats_both_signs_alike),
        cmocka_unit_test(rankings_are_stable),
        cmocka_unit_test(decimals_are_read_exactly),
        cmocka_unit_test(foreign_text_is_made_printable),
        cmocka_unit_test(late_wakeups_do_not_add_up),
        cmocka_unit_test(a_stall_is_caught_up_only_in_part),
        cmocka_unit_test(clocks_that_start_together_spread_over_the_period),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
