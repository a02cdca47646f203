/* Does many jobs on all cores, and hands them over in order, with a progress bar if there is a terminal. */
#ifndef TT_UTIL_PARALLEL_H
#define TT_UTIL_PARALLEL_H

#include <stdatomic.h>
#include <stdint.h>

enum { TT_MOST_THREADS = 1024, TT_WHOLE_JOB = 1000 };

/* How far a job has got, from 0 to TT_WHOLE_JOB. A job need not tell. */
typedef atomic_int tt_job_progress;

typedef struct {
    int count;
    int thread_count; /* 0 for one a core */
    void *context;
    void *(*work)(void *context, int job, tt_job_progress *progress); /* on any thread */
    void (*take)(void *context, int job, void *product);              /* on the caller's; it may print */
} tt_jobs;

void tt_do_in_parallel(tt_jobs jobs);

#endif
