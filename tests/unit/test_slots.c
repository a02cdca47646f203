#include "server/agones/slots.h"
#include "tests/unit/support.h"

enum { CAPACITY = 8, RESERVATION_MS = 30000 };

typedef struct {
    tt_slots slots;
    tt_occupancy server;
    tt_counter counter;
    int64_t now_ms;
} pod;

static int set_up(void **state)
{
    static pod self;
    self =
        (pod){{CAPACITY, .reservation_ms = RESERVATION_MS}, {.takes_more = true}, .counter = {0, CAPACITY}};
    *state = &self;
    return 0;
}

static int tear_down(void **state)
{
    tt_slots_free(&((pod *)*state)->slots);
    return 0;
}

static void create(pod *self, int count)
{
    self->server.matches += count;
    self->server.opened += count;
}

static tt_counter review(pod *self)
{
    return tt_slots_review(&self->slots, self->server, self->counter, self->now_ms);
}

/* Returns the count after a round in which all goes well. */
static int64_t settle(pod *self, int64_t after_ms)
{
    self->now_ms += after_ms;
    self->counter = review(self);
    tt_slots_note_change(&self->slots, self->counter.count, true);
    return self->counter.count;
}

static void an_allocation_and_its_match_count_once(void **state)
{
    pod *self = *state;
    self->counter.count += 2;
    assert_int_equal(settle(self, 0), 2);
    create(self, 1);
    assert_int_equal(settle(self, RESERVATION_MS - 1), 2);
    assert_int_equal(settle(self, 1), 1);
    self->server.matches--;
    assert_int_equal(settle(self, 0), 0);
}

static void an_unused_allocation_lapses_on_a_busy_pod_too(void **state)
{
    pod *self = *state;
    self->counter.count++;
    settle(self, 0);
    for (int64_t second = 1; second <= 2 * RESERVATION_MS / 1000; second++) {
        self->counter.count++;
        settle(self, 500);
        create(self, 1);
        self->server.matches--;
        assert_int_equal(settle(self, 500), second < RESERVATION_MS / 1000);
    }
}

static void a_change_of_unknown_fate_never_costs_a_reservation(void **state)
{
    pod *self = *state;
    for (int fate = 0; fate < 4; fate++) {
        bool is_rise = fate & 1, is_carried_out = fate & 2;
        create(self, 1);
        settle(self, 0);
        if (is_rise)
            create(self, 1);
        else
            self->server.matches--;
        tt_counter due = review(self);
        tt_slots_note_change(&self->slots, due.count, false);
        self->counter.count = (is_carried_out ? due.count : self->counter.count) + 1;
        assert_in_range(settle(self, 0), self->server.matches + 1, self->server.matches + 2);
        assert_int_equal(settle(self, RESERVATION_MS), self->server.matches);
    }
}

static void a_server_that_takes_no_more_offers_no_slot(void **state)
{
    pod *self = *state;
    create(self, 2);
    settle(self, 0);
    self->counter.count++;
    self->server.takes_more = false;
    assert_int_equal(settle(self, 0), 3);
    assert_int_equal(self->counter.capacity, 3);
    self->server.is_draining = true;
    assert_int_equal(settle(self, 0), 2);
    assert_int_equal(self->counter.capacity, 2);
}

static void the_count_stays_within_the_capacity(void **state)
{
    pod *self = *state;
    self->counter = (tt_counter){INT64_MAX, INT64_MAX};
    create(self, 1);
    assert_int_equal(settle(self, 0), CAPACITY);
    assert_int_equal(self->counter.capacity, CAPACITY);
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(an_allocation_and_its_match_count_once),
        TEST(an_unused_allocation_lapses_on_a_busy_pod_too),
        TEST(a_change_of_unknown_fate_never_costs_a_reservation),
        TEST(a_server_that_takes_no_more_offers_no_slot),
        TEST(the_count_stays_within_the_capacity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
