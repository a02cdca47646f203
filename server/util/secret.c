#include "server/util/secret.h"

#include "server/util/files.h"

#include <errno.h>
#include <fcntl.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

enum { SECRET_DIGITS = 48, LONGEST_SECRET = 1 << 20 };

static const char hex_digits[] = "0123456789abcdef";

static tt_fingerprint in_hex(const uint8_t digest[SHA256_DIGEST_LENGTH])
{
    tt_fingerprint fingerprint = {0};
    for (int i = 0; i < 2 * SHA256_DIGEST_LENGTH; i++)
        fingerprint.text[i] = hex_digits[digest[i / 2] >> (i % 2 ? 0 : 4) & 15];
    return fingerprint;
}

tt_fingerprint tt_fingerprint_of_bytes(ttp_bytes bytes)
{
    return in_hex(ttp_or_abort(SHA256(bytes.data, bytes.size, (uint8_t[SHA256_DIGEST_LENGTH]){0})));
}

tt_fingerprint tt_fingerprint_of(const char *secret)
{
    return tt_fingerprint_of_bytes((ttp_bytes){(const uint8_t *)secret, strlen(secret)});
}

bool tt_fingerprints_match(const tt_fingerprint *a, const tt_fingerprint *b)
{
    return a->text[0] && CRYPTO_memcmp(a->text, b->text, sizeof a->text) == 0;
}

static void insist(int outcome)
{
    if (outcome != 1)
        abort();
}

static EVP_MD_CTX *begin_signature(const char *key, const char *text)
{
    EVP_MD_CTX *signer = ttp_or_abort(EVP_MD_CTX_new());
    EVP_PKEY *secret =
        ttp_or_abort(EVP_PKEY_new_raw_private_key(EVP_PKEY_HMAC, NULL, (const uint8_t *)key, strlen(key)));
    insist(EVP_DigestSignInit(signer, NULL, EVP_sha256(), NULL, secret));
    EVP_PKEY_free(secret);
    insist(EVP_DigestSignUpdate(signer, text, strlen(text)));
    return signer;
}

static tt_fingerprint end_signature(EVP_MD_CTX *signer)
{
    uint8_t digest[SHA256_DIGEST_LENGTH];
    insist(EVP_DigestSignFinal(signer, digest, &(size_t){sizeof digest}));
    EVP_MD_CTX_free(signer);
    return in_hex(digest);
}

tt_fingerprint tt_sign(const char *key, const char *text)
{
    return end_signature(begin_signature(key, text));
}

tt_fingerprint tt_sign_file(const char *key, const char *prefix, FILE *file)
{
    EVP_MD_CTX *signer = begin_signature(key, prefix);
    uint8_t piece[16 << 10];
    while (!feof(file) && !ferror(file))
        insist(EVP_DigestSignUpdate(signer, piece, fread(piece, 1, sizeof piece, file)));
    return end_signature(signer);
}

void tt_random_bytes(void *bytes, size_t count)
{
    if (uv_random(NULL, NULL, bytes, count, 0, NULL) < 0)
        abort();
}

void tt_random_digits(char *digits, size_t count)
{
    tt_random_bytes(digits, count);
    for (size_t i = 0; i < count; i++)
        digits[i] = hex_digits[digits[i] & 15];
    digits[count] = '\0';
}

/* Under another name first, so that a crash leaves no file that is half written. */
static bool write_secret(const char *path, tt_error *error)
{
    char secret[SECRET_DIGITS + 1];
    ttp_buffer draft = {0};
    tt_random_digits(secret, SECRET_DIGITS);
    ttp_buffer_add(&draft, path, strlen(path));
    ttp_buffer_add(&draft, ".new", sizeof ".new");
    unlink(tt_text(&draft));
    int file = open(tt_text(&draft), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    bool is_written = (file >= 0 && dprintf(file, "%s\n", secret) > 0 && fsync(file) == 0 &&
                       rename(tt_text(&draft), path) == 0) ||
                      tt_error_set(error, "%s", strerror(errno));
    if (file >= 0)
        close(file);
    ttp_buffer_free(&draft);
    return is_written;
}

static const char *trim(tt_arena *arena, const char *text, size_t size)
{
    char *copy = tt_arena_text(arena, text, size), *start = copy + strspn(copy, " \t\r\n");
    start[strcspn(start, "\r\n")] = '\0';
    for (size_t length = strlen(start); length > 0 && strchr(" \t", start[length - 1]); length--)
        start[length - 1] = '\0';
    return start;
}

const char *tt_secret_load(const char *variable, const char *path, tt_arena *arena, tt_error *error)
{
    const char *given = getenv(variable), *secret = given ? trim(arena, given, strlen(given)) : "";
    if (*secret)
        return secret;
    ttp_buffer content = {0};
    tt_error cause = {"it is empty; remove it to get a new one"};
    if ((access(path, F_OK) == 0 || write_secret(path, &cause)) &&
        tt_read_file(path, LONGEST_SECRET, &content, &cause))
        secret = trim(arena, tt_text(&content), content.size);
    ttp_buffer_free(&content);
    if (!*secret)
        tt_error_set(error, "%s: %s", path, cause.text);
    return *secret ? secret : NULL;
}
