#include "server/util/parallel.h"

#include "sim/base/fixed.h"
#include "sim/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

enum { BAR_WIDTH = 30, REDRAW_NS = 100 * 1000 * 1000 };

typedef struct {
    struct workshop *workshop;
    uv_thread_t thread;
    tt_job_progress progress;
} worker;

typedef struct workshop {
    tt_jobs jobs;
    worker *workers;
    bool has_terminal, shows_bar;

    uv_mutex_t lock; /* for the rest */
    uv_cond_t news;
    int begun, done;
    struct {
        bool is_done;
        void *product;
    } * shelf;
} workshop;

static void work(void *context)
{
    worker *self = context;
    workshop *shop = self->workshop;
    uv_mutex_lock(&shop->lock);
    while (shop->begun < shop->jobs.count) {
        int job = shop->begun++;
        uv_mutex_unlock(&shop->lock);
        void *product = shop->jobs.work(shop->jobs.context, job, &self->progress);
        uv_mutex_lock(&shop->lock);
        self->progress = 0;
        shop->shelf[job].product = product;
        shop->shelf[job].is_done = true;
        shop->done++;
        uv_cond_signal(&shop->news);
    }
    uv_mutex_unlock(&shop->lock);
}

static void draw_bar(workshop *shop)
{
    int64_t parts = (int64_t)shop->done * TT_WHOLE_JOB;
    for (int i = 0; i < shop->jobs.thread_count; i++)
        parts += shop->workers[i].progress;
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '-', BAR_WIDTH);
    memset(bar, '#', parts * BAR_WIDTH / TT_WHOLE_JOB / shop->jobs.count);
    fprintf(stderr, "\r[%s] %d/%d", bar, shop->done, shop->jobs.count);
    shop->shows_bar = true;
}

static void *await(workshop *shop, int job)
{
    uv_mutex_lock(&shop->lock);
    while (!shop->shelf[job].is_done) {
        if (shop->has_terminal)
            draw_bar(shop);
        (void)uv_cond_timedwait(&shop->news, &shop->lock, REDRAW_NS);
    }
    uv_mutex_unlock(&shop->lock);
    if (shop->shows_bar)
        fputs("\r\033[K", stderr);
    shop->shows_bar = false;
    return shop->shelf[job].product;
}

void tt_do_in_parallel(tt_jobs jobs)
{
    jobs.thread_count =
        tt_min(jobs.thread_count > 0 ? jobs.thread_count : (int)uv_available_parallelism(), jobs.count);
    workshop shop = {jobs, tt_allocate(jobs.thread_count, sizeof(worker)), isatty(STDERR_FILENO),
                     .shelf = tt_allocate(jobs.count, sizeof *shop.shelf)};
    if (uv_mutex_init(&shop.lock) != 0 || uv_cond_init(&shop.news) != 0)
        abort();
    for (worker *each = shop.workers; each < shop.workers + jobs.thread_count; each++) {
        each->workshop = &shop;
        if (uv_thread_create(&each->thread, work, each) != 0)
            abort();
    }
    for (int job = 0; job < jobs.count; job++)
        jobs.take(jobs.context, job, await(&shop, job));
    for (int i = 0; i < jobs.thread_count; i++)
        uv_thread_join(&shop.workers[i].thread);
    uv_cond_destroy(&shop.news);
    uv_mutex_destroy(&shop.lock);
    free(shop.workers);
    free(shop.shelf);
}
