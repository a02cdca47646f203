/* Tokens, and what is kept in their place. */
#ifndef TT_UTIL_SECRET_H
#define TT_UTIL_SECRET_H

#include "server/util/text.h"
#include "sim/base/memory.h"

/* SHA-256 in hexadecimal. An empty one matches nothing. */
typedef struct {
    char text[65];
} tt_fingerprint;

tt_fingerprint tt_fingerprint_of_bytes(ttp_bytes bytes);
tt_fingerprint tt_fingerprint_of(const char *secret);

/* Takes the same time wherever the two differ. */
bool tt_fingerprints_match(const tt_fingerprint *a, const tt_fingerprint *b);

/* HMAC-SHA-256. */
tt_fingerprint tt_sign(const char *key, const char *text);

/* The same of the prefix and then the rest of the file. ferror() tells whether all of that was read. */
tt_fingerprint tt_sign_file(const char *key, const char *prefix, FILE *file);

void tt_random_bytes(void *bytes, size_t count);

/* Hexadecimal ones, and a terminator. */
void tt_random_digits(char *digits, size_t count);

/* From the variable if that is set, or else from the file, which is made for its owner alone if it is not
 * there. */
const char *tt_secret_load(const char *variable, const char *path, tt_arena *arena, tt_error *error);

#endif
