/* Why something was refused, in words for whoever asked for it. */
#ifndef TT_BASE_ERROR_H
#define TT_BASE_ERROR_H

#include <stdbool.h>

#define TT_PRINTF(format_at) __attribute__((format(printf, (format_at), (format_at) + 1)))

/* A short message, returned by value. It is empty when all is well. */
typedef struct {
    char text[512];
} tt_error;

TT_PRINTF(2) bool tt_error_set(tt_error *error, const char *format, ...); /* returns false */

#endif
