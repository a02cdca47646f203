/* When to ask whether a line is still there, when to give it up, and when to try again. It has no clock. */
#ifndef TTP_CLIENT_WATCHDOG_H
#define TTP_CLIENT_WATCHDOG_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { TTP_DUTY_NONE, TTP_DUTY_PING, TTP_DUTY_HANG_UP, TTP_DUTY_DIAL } ttp_duty;

/* With only its patience set, it sleeps until the first welcome or loss. */
typedef struct {
    int64_t patience_ms; /* from a loss to the next welcome */
    int64_t due_ms, lost_at_ms;
    int wait_ms; /* before the latest attempt; 0 unless the line is lost */
    int silent_checks;
    bool is_awake, awaits_dial;
} ttp_watchdog;

void ttp_watchdog_note_welcome(ttp_watchdog *dog, int64_t now_ms);

static inline void ttp_watchdog_note_arrival(ttp_watchdog *dog)
{
    dog->silent_checks = 0;
}

/* Returns whether there is to be another attempt. */
bool ttp_watchdog_note_loss(ttp_watchdog *dog, int64_t now_ms);

static inline bool ttp_watchdog_is_reconnecting(const ttp_watchdog *dog)
{
    return dog->wait_ms > 0;
}

/* Ask it once all that has arrived is read. */
ttp_duty ttp_watchdog_duty(ttp_watchdog *dog, int64_t now_ms);

/* Shortens a timeout, in which -1 is none, so that no duty is missed. */
int ttp_watchdog_timeout(const ttp_watchdog *dog, int64_t now_ms, int timeout_ms);

#endif
