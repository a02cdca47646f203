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

bool tt_decimal_parse(const char *text, tt_decimal *value)
{
    int sign = take_sign(&text), exponent = 6;
    int64_t digits = 0;
    bool has_digits = false, is_fraction = false;
    for (; is_digit(*text) || (*text == '.' && !is_fraction); text++) {
        if (*text == '.') {
            is_fraction = true;
            continue;
        }
        has_digits = true;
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
    for (; exponent < 0; exponent++)
        digits = (digits + (exponent == -1 ? 5 : 0)) / 10;
    *value = sign * digits;
    return true;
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
