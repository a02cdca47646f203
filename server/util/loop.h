/* An event loop with a mailbox. Threads share no state but what says so: they post each other calls. */
#ifndef TT_UTIL_LOOP_H
#define TT_UTIL_LOOP_H

#include "sim/base/memory.h"

#include <uv.h>

typedef void tt_callback(void *context);

typedef struct {
    tt_callback *call;
    void *context;
} tt_letter;

typedef struct {
    uv_loop_t uv;
    uv_async_t bell;
    uv_mutex_t lock;
    struct tt_letters {
        TT_LIST(tt_letter) all;
    } waiting, reading;
    uv_thread_t thread;
} tt_loop;

void tt_loop_init(tt_loop *loop);

/* Runs it on a thread of its own. */
void tt_loop_start(tt_loop *loop);

/* From any thread. One thread's calls are made in the order in which it posted them. */
void tt_loop_post(tt_loop *loop, tt_callback *call, void *context);

/* Makes the call once a second, until the loop ends. The timer must last as long. */
typedef struct {
    uv_timer_t timer;
    tt_letter letter;
} tt_patrol;

void tt_patrol_start(tt_patrol *patrol, tt_loop *loop, tt_callback *call, void *context);

/* Makes the calls that wait, closes every handle, and waits for the thread. Nobody may post to it after this.
 */
void tt_loop_stop(tt_loop *loop);

/* The same for a loop that runs on the caller's thread, once uv_run() has returned. */
void tt_loop_close(tt_loop *loop);

/* Closes a bare loop that is not running, with all its handles. */
void tt_close_uv_loop(uv_loop_t *loop);

#endif
