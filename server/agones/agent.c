#include "server/agones/agent.h"

#include "server/util/log.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { TIMEOUT_S = 2, REPEAT_MS = 2000, SHUTDOWN_PATIENCE_MS = 5000, SHUTDOWN_PAUSE_MS = 250 };

struct tt_agent {
    tt_sidecar sidecar;
    tt_slots slots;
    tt_pod pod;
    int64_t kept_until_ms; /* an Allocated pod is not given back before */
    tt_sidecar_word said;  /* last, about its state */
    int64_t said_at_ms;
    tt_error trouble; /* as last logged */
};

static int64_t now_ms(void)
{
    return (int64_t)(uv_hrtime() / 1000000);
}

tt_agent *tt_agent_create(int port, int64_t capacity, int64_t reservation_s)
{
    tt_agent *agent = tt_allocate(1, sizeof *agent);
    agent->sidecar =
        (tt_sidecar){tt_web_create((tt_web_settings){TIMEOUT_S, .is_local = true}), .port = port};
    agent->slots = (tt_slots){capacity, .reservation_ms = reservation_s * 1000};
    return agent;
}

void tt_agent_free(tt_agent *agent)
{
    tt_web_free(agent->sidecar.web);
    tt_slots_free(&agent->slots);
    free(agent);
}

static void mend_counter(tt_agent *agent, tt_occupancy occupancy, tt_error *error)
{
    tt_counter seen;
    if (!tt_sidecar_read_counter(&agent->sidecar, &seen, error))
        return;
    tt_counter due = tt_slots_review(&agent->slots, occupancy, seen, now_ms());
    bool is_changed = tt_sidecar_change_counter(&agent->sidecar, seen, due, error);
    if (is_changed || agent->sidecar.last_status == TT_NO_ANSWER)
        tt_slots_note_change(&agent->slots, due.count, is_changed);
}

/* An allocation that leaves the counter alone gets its time too. */
static void note_pod(tt_agent *agent, const tt_pod *pod, bool is_in_use)
{
    bool is_newly_allocated =
        pod->state != agent->pod.state || strcmp(pod->last_allocated, agent->pod.last_allocated) != 0;
    if (is_in_use || is_newly_allocated)
        agent->kept_until_ms = now_ms() + agent->slots.reservation_ms;
    agent->pod = *pod;
}

/* A pod that is in use or promised must be Allocated, or a scale-down or an update could take it. */
static tt_sidecar_word word_for(const tt_agent *agent, bool is_in_use, bool is_draining)
{
    bool is_needed = is_in_use || agent->slots.reservations.count > 0;
    tt_sidecar_word offer = is_draining ? TT_SAY_NOTHING : TT_SAY_READY;
    switch (agent->pod.state) {
    case TT_POD_STARTING: return offer;
    case TT_POD_READY:
        if (is_needed)
            return TT_SAY_ALLOCATE;
        return agent->said == TT_SAY_NOTHING ? offer : TT_SAY_NOTHING;
    case TT_POD_ALLOCATED:
        if (is_needed) /* the last word counts, and "ready" may still be queued */
            return agent->said == TT_SAY_READY ? TT_SAY_ALLOCATE : TT_SAY_NOTHING;
        return now_ms() >= agent->kept_until_ms ? offer : TT_SAY_NOTHING;
    default: return TT_SAY_NOTHING;
    }
}

/* A word gets time to show, since a second "ready" could undo an allocation that followed the first. */
static void say(tt_agent *agent, tt_sidecar_word word, tt_error *error)
{
    bool is_too_soon = word == agent->said && now_ms() < agent->said_at_ms + REPEAT_MS;
    if (word == TT_SAY_NOTHING || is_too_soon || !tt_sidecar_say(&agent->sidecar, word, error))
        return;
    TT_LOG_INFO(word == TT_SAY_READY ? "agones_ready" : "agones_allocated", NULL);
    agent->said = word;
    agent->said_at_ms = now_ms();
}

/* The state is kept true even if the fleet has no such counter. */
static void mend(tt_agent *agent, tt_server_report report, tt_error *error)
{
    bool is_in_use = report.occupancy.matches > 0 || !report.owes_nothing;
    tt_pod pod;
    if (!tt_sidecar_read_pod(&agent->sidecar, &pod, error))
        return;
    note_pod(agent, &pod, is_in_use);
    mend_counter(agent, report.occupancy, error);
    say(agent, word_for(agent, is_in_use, report.occupancy.is_draining), error);
}

/* Once for as long as it lasts. */
static void log_trouble(tt_agent *agent, const tt_error *error)
{
    if (strcmp(error->text, agent->trouble.text) == 0)
        return;
    if (error->text[0])
        TT_LOG_ERROR("agones_failed", "cause", error->text);
    else
        TT_LOG_INFO("agones_back", NULL);
    agent->trouble = *error;
}

bool tt_agent_make_round(tt_agent *agent, tt_server_report report)
{
    tt_error error = {0};
    tt_sidecar_say(&agent->sidecar, report.is_alive ? TT_SAY_HEALTH : TT_SAY_NOTHING, &error);
    mend(agent, report, &error);
    log_trouble(agent, &error);
    return agent->pod.is_retired || agent->pod.state == TT_POD_DOOMED;
}

void tt_agent_shut_down(tt_agent *agent)
{
    int64_t deadline_ms = now_ms() + SHUTDOWN_PATIENCE_MS;
    tt_error error;
    while (!tt_sidecar_say(&agent->sidecar, TT_SAY_SHUTDOWN, &error)) {
        log_trouble(agent, &error);
        if (now_ms() >= deadline_ms)
            return;
        uv_sleep(SHUTDOWN_PAUSE_MS);
    }
    TT_LOG_INFO("agones_shut_down", NULL);
}
