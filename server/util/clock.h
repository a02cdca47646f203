#ifndef TT_UTIL_CLOCK_H
#define TT_UTIL_CLOCK_H

#include <time.h>

/* The processor time that this process has used. */
static inline double tt_cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

#endif
