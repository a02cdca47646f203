#include "proto/clients/c/watchdog.h"
#include "tests/unit/support.h"

typedef struct {
    ttp_watchdog dog;
    int64_t now_ms;
} line;

static line welcomed(int64_t patience_ms)
{
    line self = {{.patience_ms = patience_ms}, .now_ms = 123456};
    ttp_watchdog_note_welcome(&self.dog, self.now_ms);
    return self;
}

/* Sleeps as a client would, and returns for how long. */
static int64_t await_duty(line *self, ttp_duty expected)
{
    int64_t start_ms = self->now_ms;
    ttp_duty duty;
    while ((duty = ttp_watchdog_duty(&self->dog, self->now_ms)) == TTP_DUTY_NONE) {
        int timeout_ms = ttp_watchdog_timeout(&self->dog, self->now_ms, -1);
        assert_true(timeout_ms > 0);
        self->now_ms += timeout_ms;
    }
    assert_int_equal(duty, expected);
    return self->now_ms - start_ms;
}

static void assert_wait(line *self, int most_ms)
{
    assert_true(ttp_watchdog_note_loss(&self->dog, self->now_ms));
    assert_in_range(await_duty(self, TTP_DUTY_DIAL), most_ms / 2, most_ms);
}

static void waits_double_up_to_five_seconds_and_start_over_after_a_welcome(void **state)
{
    static const int waits_ms[] = {500, 1000, 2000, 4000, 5000, 5000};
    line self = welcomed(60000);
    for (int i = 0; i < TT_COUNT_OF(waits_ms); i++)
        assert_wait(&self, waits_ms[i]);
    ttp_watchdog_note_welcome(&self.dog, self.now_ms);
    assert_wait(&self, 500);
}

static void patience_counts_from_the_first_loss(void **state)
{
    line self = welcomed(60000);
    int64_t lost_at_ms = self.now_ms += 100000;
    while (ttp_watchdog_note_loss(&self.dog, self.now_ms))
        await_duty(&self, TTP_DUTY_DIAL);
    assert_in_range(self.now_ms - lost_at_ms, 60000, 65000);
    assert_int_equal(ttp_watchdog_duty(&self.dog, self.now_ms + 100000), TTP_DUTY_NONE);

    self = welcomed(0);
    assert_false(ttp_watchdog_note_loss(&self.dog, self.now_ms));
}

static void a_silent_line_is_pinged_and_then_given_up(void **state)
{
    line self = welcomed(60000);
    int64_t silence_ms = 0;
    for (int pings = 0; pings < 4; pings++)
        silence_ms += await_duty(&self, TTP_DUTY_PING);
    assert_int_equal(silence_ms + await_duty(&self, TTP_DUTY_HANG_UP), 12000);

    assert_wait(&self, 500);
    assert_int_equal(await_duty(&self, TTP_DUTY_HANG_UP), 12000);
}

static void a_program_that_is_held_up_keeps_a_line_that_answers(void **state)
{
    line self = welcomed(60000);
    for (int minute = 0; minute < 20; minute++) {
        ttp_duty duty = ttp_watchdog_duty(&self.dog, self.now_ms += 60000);
        assert_int_equal(duty, minute % 2 ? TTP_DUTY_PING : TTP_DUTY_NONE);
        if (duty == TTP_DUTY_PING)
            ttp_watchdog_note_arrival(&self.dog);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waits_double_up_to_five_seconds_and_start_over_after_a_welcome),
        cmocka_unit_test(patience_counts_from_the_first_loss),
        cmocka_unit_test(a_silent_line_is_pinged_and_then_given_up),
        cmocka_unit_test(a_program_that_is_held_up_keeps_a_line_that_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
