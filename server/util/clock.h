#ifndef TT_UTIL_CLOCK_H
#define TT_UTIL_CLOCK_H

#include <stdint.h>
#include <time.h>

/* The processor time that this process has used. */
static inline double tt_cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static inline int64_t tt_thread_cpu_ms(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (int64_t)used.tv_sec * 1000 + used.tv_nsec / 1000000;
}

#endif
