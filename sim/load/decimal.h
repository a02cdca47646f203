/* Decimal numbers, read without floating point so that every machine gets the same value. */
#ifndef TT_LOAD_DECIMAL_H
#define TT_LOAD_DECIMAL_H

#include <stdbool.h>
#include <stdint.h>

/* In millionths. */
typedef int64_t tt_decimal;

#define TT_ONE INT64_C(1000000)

/* Takes forms such as 3, -0.25, .5 and 1e3. A number past 10^12 is held at that. */
bool tt_decimal_parse(const char *text, tt_decimal *value);

/* Takes the same forms, such as 2.0, if they stand for a whole number under 10^18. */
bool tt_decimal_parse_whole(const char *text, int64_t *value);

typedef struct {
    char text[32];
} tt_decimal_text;

tt_decimal_text tt_decimal_format(tt_decimal value);

/* A length in tiles, to a hundredth. */
tt_decimal_text tt_length_format(int32_t length);

#endif
