#include "sim/load/decimal.h"

#include "sim/base/fixed.h"

#include <stdio.h>

#define LARGEST (TT_ONE * TT_ONE * TT_ONE)

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static int take_sign(const char **text)
{
    int sign = **text == '-' ? -1 : 1;
    *text += **text == '-' || **text == '+';
    return sign;
}

static bool parse_exponent(const char *text, int *exponent)
{
    int sign = take_sign(&text), size = 0;
    const char *first = text;
    for (; is_digit(*text); text++)
        size = size < 1000 ? size * 10 + (*text - '0') : size;
    *exponent += sign * size;
    return text > first && !*text;
}

/* Sets `is_exact` to whether nothing was rounded off or held back. */
static bool parse_scaled(const char *text, int exponent, int64_t *value, bool *is_exact)
{
    int sign = take_sign(&text);
    int64_t digits = 0;
    bool has_digits = false, is_fraction = false;
    *is_exact = true;
    for (; is_digit(*text) || (*text == '.' && !is_fraction); text++) {
        if (*text == '.') {
            is_fraction = true;
            continue;
        }
        has_digits = true;
        *is_exact &= digits < LARGEST / 10 || *text == '0';
        if (digits < LARGEST / 10)
            digits = digits * 10 + (*text - '0');
        else
            exponent++;
        exponent -= is_fraction;
    }
    if (!has_digits || (*text && !((*text == 'e' || *text == 'E') && parse_exponent(text + 1, &exponent))))
        return false;
    for (; exponent > 0; exponent--)
        digits = digits < LARGEST / 10 ? digits * 10 : LARGEST;
    for (; exponent < 0; exponent++) {
        *is_exact &= digits % 10 == 0;
        digits = (digits + (exponent == -1 ? 5 : 0)) / 10;
    }
    *is_exact &= digits < LARGEST;
    *value = sign * digits;
    return true;
}

bool tt_decimal_parse(const char *text, tt_decimal *value)
{
    return parse_scaled(text, 6, value, &(bool){0});
}

bool tt_decimal_parse_whole(const char *text, int64_t *value)
{
    bool is_exact;
    return parse_scaled(text, 0, value, &is_exact) && is_exact;
}

tt_decimal_text tt_decimal_format(tt_decimal value)
{
    tt_decimal_text out;
    long long size = value < 0 ? -value : value;
    int end = snprintf(out.text, sizeof out.text, "%s%lld.%06lld", value < 0 ? "-" : "", size / TT_ONE,
                       size % TT_ONE);
    while (out.text[end - 1] == '0')
        end--;
    out.text[end - (out.text[end - 1] == '.')] = '\0';
    return out;
}

tt_decimal_text tt_length_format(int32_t length)
{
    return tt_decimal_format(tt_divide_rounded(length * INT64_C(100), TT_TILE) * (TT_ONE / 100));
}
