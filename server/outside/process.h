/* A shell command that runs under a warden, on pipes that never block. It needs no signal handler and no
 * other state of the process, so any thread can have some. */
#ifndef TT_OUTSIDE_PROCESS_H
#define TT_OUTSIDE_PROCESS_H

#include "server/util/text.h"

#include <sys/types.h>

typedef struct {
    pid_t warden;              /* 0 once it is stopped */
    int input, output, errors; /* our ends of its standard streams */
    int lifeline;              /* becomes readable when it has ended */
    int own_input;             /* its end. While we hold that, no write raises SIGPIPE. */
    int exit_status, signal;   /* once it is stopped; the signal is 0 if it exited */
} tt_process;

/* Close it either way. */
bool tt_process_start(tt_process *process, const char *command, tt_error *error);

void tt_process_end_input(tt_process *process);

/* Kills whatever is left of it, and waits for that. What it wrote can still be read. */
void tt_process_stop(tt_process *process);
void tt_process_close(tt_process *process);

static inline bool tt_process_is_running(const tt_process *process)
{
    return process->warden > 0;
}

/* Adds what a stream has ready, which is a pipeful at most. Returns whether there was any. */
bool tt_process_read(int stream, ttp_buffer *into);

#endif
