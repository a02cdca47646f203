#include "server/util/loop.h"

#include <stdlib.h>

enum { PATROL_PERIOD_MS = 1000 };

static void read_letters(uv_async_t *bell)
{
    tt_loop *loop = bell->data;
    uv_mutex_lock(&loop->lock);
    struct tt_letters read = loop->reading;
    loop->reading = loop->waiting;
    loop->waiting = read;
    uv_mutex_unlock(&loop->lock);
    for (int i = 0; i < loop->reading.all.count; i++)
        loop->reading.all.items[i].call(loop->reading.all.items[i].context);
    loop->reading.all.count = 0;
}

void tt_loop_init(tt_loop *loop)
{
    *loop = (tt_loop){.bell.data = loop};
    if (uv_loop_init(&loop->uv) < 0 || uv_async_init(&loop->uv, &loop->bell, read_letters) < 0 ||
        uv_mutex_init(&loop->lock) < 0)
        abort();
}

static void run(void *loop)
{
    uv_run(&((tt_loop *)loop)->uv, UV_RUN_DEFAULT);
}

void tt_loop_start(tt_loop *loop)
{
    if (uv_thread_create(&loop->thread, run, loop) < 0)
        abort();
}

/* It rings under the lock, so that the loop cannot be gone by then. */
void tt_loop_post(tt_loop *loop, tt_callback *call, void *context)
{
    uv_mutex_lock(&loop->lock);
    TT_APPEND(loop->waiting.all, (tt_letter){call, context});
    if (loop->waiting.all.count == 1)
        uv_async_send(&loop->bell);
    uv_mutex_unlock(&loop->lock);
}

static void on_patrol(uv_timer_t *timer)
{
    const tt_patrol *patrol = timer->data;
    patrol->letter.call(patrol->letter.context);
}

void tt_patrol_start(tt_patrol *patrol, tt_loop *loop, tt_callback *call, void *context)
{
    *patrol = (tt_patrol){.timer.data = patrol, .letter = {call, context}};
    uv_timer_init(&loop->uv, &patrol->timer);
    uv_timer_start(&patrol->timer, on_patrol, PATROL_PERIOD_MS, PATROL_PERIOD_MS);
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

void tt_close_uv_loop(uv_loop_t *loop)
{
    uv_walk(loop, close_handle, NULL);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
}

void tt_loop_close(tt_loop *loop)
{
    tt_close_uv_loop(&loop->uv);
    uv_mutex_destroy(&loop->lock);
    free(loop->waiting.all.items);
    free(loop->reading.all.items);
}

static void stop(void *loop)
{
    uv_stop(&((tt_loop *)loop)->uv);
}

void tt_loop_stop(tt_loop *loop)
{
    tt_loop_post(loop, stop, loop);
    uv_thread_join(&loop->thread);
    tt_loop_close(loop);
}
