#include "server/host/liaison.h"

#include "server/agones/agent.h"
#include "server/host/drain.h"
#include "server/util/log.h"

#include <stdlib.h>

enum { ROUND_PERIOD_MS = 250 };

struct tt_liaison {
    tt_front *front;
    uv_timer_t timer;
    int silent_loops; /* that have not answered the roll call yet */
    bool is_on_round;

    /* The agent's thread has these during a round. */
    tt_loop loop;
    tt_agent *agent;
    tt_server_report report;
    bool is_unwanted;
};

typedef struct {
    tt_callback *work; /* may be NULL */
    tt_liaison *liaison;
    tt_letter when_done;
} trip;

static void visit(void *context)
{
    trip *self = context;
    if (self->work)
        self->work(self->liaison);
    tt_loop_post(&self->liaison->front->venue->front, self->when_done.call, self->when_done.context);
    free(self);
}

/* Has the loop do the work, and then the front make the call. */
static void send_to(tt_loop *loop, tt_liaison *liaison, tt_callback *work, tt_callback *then)
{
    trip *self = tt_allocate(1, sizeof *self);
    *self = (trip){work, liaison, tt_front_expect(liaison->front, (tt_letter){then, liaison})};
    tt_loop_post(loop, visit, self);
}

static void note_answer(void *liaison)
{
    ((tt_liaison *)liaison)->silent_loops--;
}

static void call_on(tt_liaison *liaison, tt_loop *loop)
{
    liaison->silent_loops++;
    send_to(loop, liaison, NULL, note_answer);
}

/* Of every loop without which some match would stand still. */
static void call_roll(tt_liaison *liaison)
{
    const tt_venue *venue = liaison->front->venue;
    for (int i = 0; i < venue->settings.loop_count; i++)
        call_on(liaison, &liaison->front->halls[i].loop);
    call_on(liaison, &venue->store->scribe);
    call_on(liaison, &venue->store->clerk);
}

static tt_occupancy occupancy_of(const tt_front *front)
{
    tt_occupancy occupancy = {0, front->opened_count, !tt_front_hindrance(front), front->is_draining};
    for (int i = 0; i < front->venue->settings.loop_count; i++)
        occupancy.matches += front->halls[i].match_count;
    return occupancy;
}

static void make_round(void *context)
{
    tt_liaison *liaison = context;
    liaison->is_unwanted = tt_agent_make_round(liaison->agent, liaison->report);
}

static void end_round(void *context)
{
    tt_liaison *liaison = context;
    liaison->is_on_round = false;
    if (liaison->is_unwanted)
        tt_retire(liaison->front);
}

static void begin_round(uv_timer_t *timer)
{
    tt_liaison *liaison = timer->data;
    const tt_front *front = liaison->front;
    if (liaison->is_on_round || front->venue->is_stopping)
        return;
    liaison->is_on_round = true;
    liaison->report =
        (tt_server_report){occupancy_of(front), liaison->silent_loops == 0, tt_front_owes_nothing(front)};
    if (liaison->report.is_alive)
        call_roll(liaison);
    send_to(&liaison->loop, liaison, make_round, end_round);
}

static void warn_of_losses(const tt_server_settings *settings)
{
    const char *secret = getenv("TRUETICK_WEBHOOK_SECRET");
    if (!settings->webhook)
        TT_LOG_ERROR("results_will_be_lost", "cause",
                     "there is no --webhook, so every result and replay goes with this pod's disk");
    else if (!secret || !*secret)
        TT_LOG_ERROR("signatures_unverifiable", "cause",
                     "TRUETICK_WEBHOOK_SECRET is not set, so this pod signs with a secret of its own");
}

tt_liaison *tt_liaison_start(tt_front *front)
{
    const tt_server_settings *settings = &front->venue->settings;
    tt_liaison *liaison = tt_allocate(1, sizeof *liaison);
    *liaison = (tt_liaison){front, .timer.data = liaison};
    liaison->agent =
        tt_agent_create((int)settings->agones_port, settings->limits.matches, settings->limits.reservation_s);
    warn_of_losses(settings);
    tt_venue_tell_couriers(front->venue, tt_courier_hurry);
    tt_loop_init(&liaison->loop);
    tt_loop_start(&liaison->loop);
    uv_timer_init(&front->venue->front.uv, &liaison->timer);
    uv_timer_start(&liaison->timer, begin_round, 0, ROUND_PERIOD_MS);
    return liaison;
}

void tt_liaison_stop(tt_liaison *liaison, bool shuts_pod_down)
{
    tt_loop_stop(&liaison->loop);
    if (shuts_pod_down)
        tt_agent_shut_down(liaison->agent);
    tt_agent_free(liaison->agent);
    free(liaison);
}
