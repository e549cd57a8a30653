#include "shardd/rooms/access/password.h"

#include <sodium.h>
#include <string.h>

/* A slow hash would let anyone stall the main loop. A checkpoint's seal is what guards this one. */
static void compute(uint8_t digest[PASSWORD_HASH_SIZE], const uint8_t salt[PASSWORD_SALT_SIZE],
                    const char *password)
{
    crypto_generichash(digest, PASSWORD_HASH_SIZE, (const uint8_t *)password, strlen(password),
                       salt, PASSWORD_SALT_SIZE);
}

struct password_hash password_hash_of(const char *password)
{
    struct password_hash hash = {0};
    if (password[0] != '\0') {
        randombytes_buf(hash.salt, sizeof hash.salt);
        compute(hash.digest, hash.salt, password);
    }
    return hash;
}

bool password_is_set(const struct password_hash *hash)
{
    return !sodium_is_zero(hash->digest, sizeof hash->digest);
}

bool password_matches(const struct password_hash *hash, const char *password)
{
    uint8_t digest[PASSWORD_HASH_SIZE];
    compute(digest, hash->salt, password);
    return sodium_memcmp(digest, hash->digest, sizeof digest) == 0;
}

void password_visit(struct codec *codec, void *record)
{
    struct password_hash *hash = record;
    CODEC_BYTES(codec, hash->salt);
    CODEC_BYTES(codec, hash->digest);
}
