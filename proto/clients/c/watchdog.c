#include "proto/clients/c/watchdog.h"

enum { FIRST_WAIT_MS = 500, LONGEST_WAIT_MS = 5000 };

/* Checks are counted, and not timed: a program may be held up for minutes while its line is fine. */
enum { CHECK_MS = 2000, SILENT_CHECKS = 5 };

void ttp_watchdog_note_welcome(ttp_watchdog *dog, int64_t now_ms)
{
    *dog = (ttp_watchdog){dog->patience_ms, .due_ms = now_ms + CHECK_MS, .is_awake = true};
}

bool ttp_watchdog_note_loss(ttp_watchdog *dog, int64_t now_ms)
{
    if (!ttp_watchdog_is_reconnecting(dog))
        dog->lost_at_ms = now_ms;
    int wait_ms = dog->wait_ms > 0 ? 2 * dog->wait_ms : FIRST_WAIT_MS;
    dog->wait_ms = wait_ms < LONGEST_WAIT_MS ? wait_ms : LONGEST_WAIT_MS;
    /* Machines' clocks differ, so a restarted server's clients do not all come at once. */
    dog->due_ms = now_ms + dog->wait_ms - now_ms % (dog->wait_ms / 2);
    return dog->is_awake = dog->awaits_dial = now_ms - dog->lost_at_ms < dog->patience_ms;
}

ttp_duty ttp_watchdog_duty(ttp_watchdog *dog, int64_t now_ms)
{
    if (!dog->is_awake || now_ms < dog->due_ms)
        return TTP_DUTY_NONE;
    dog->due_ms = now_ms + CHECK_MS;
    if (dog->awaits_dial) {
        dog->awaits_dial = false;
        dog->silent_checks = 0;
        return TTP_DUTY_DIAL;
    }
    if (++dog->silent_checks > SILENT_CHECKS)
        return TTP_DUTY_HANG_UP;
    return dog->silent_checks > 1 && !ttp_watchdog_is_reconnecting(dog) ? TTP_DUTY_PING : TTP_DUTY_NONE;
}

int ttp_watchdog_timeout(const ttp_watchdog *dog, int64_t now_ms, int timeout_ms)
{
    int64_t left_ms = dog->due_ms > now_ms ? dog->due_ms - now_ms : 0;
    return dog->is_awake && (timeout_ms < 0 || left_ms < timeout_ms) ? (int)left_ms : timeout_ms;
}
