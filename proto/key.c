#include "proto/key.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/keyfile.h"
#include "base/log.h"

/* The name of the one entry in a key file, which is also the format's version. */
#define SECRET_ENTRY "x25519_secret"

void key_library_init(void)
{
    if (sodium_init() < 0) {
        log_error("libsodium can't start: this host has no source of randomness");
        exit(EXIT_FAILURE);
    }
}

struct key_pair key_from_secret(const uint8_t secret[KEY_SIZE])
{
    struct key_pair pair;
    memcpy(pair.secret, secret, KEY_SIZE);
    crypto_scalarmult_base(pair.public, pair.secret);
    return pair;
}

struct key_pair key_generate(void)
{
    uint8_t secret[KEY_SIZE];
    randombytes_buf(secret, sizeof secret);
    return key_from_secret(secret);
}

static bool take_secret(void *context, const struct keyfile_entry *entry, struct error *error)
{
    return strcmp(entry->key, SECRET_ENTRY) != 0 || key_parse(context, entry->value) ||
           FAIL(error, "the key is damaged; restore this file from a backup");
}

bool key_load(struct key_pair *pair, const char *path, struct error *error)
{
    uint8_t secret[KEY_SIZE] = {0};
    if (!keyfile_read(path, take_secret, secret, error)) {
        return false;
    }
    if (sodium_is_zero(secret, sizeof secret)) {
        return FAIL(error, "%s holds no key; restore it from a backup", path);
    }

    *pair = key_from_secret(secret);
    return true;
}

bool key_load_or_create(struct key_pair *pair, const char *path, struct error *error)
{
    if (!file_exists(path)) {
        struct key_pair fresh = key_generate();
        char secret[KEY_TEXT_SIZE];
        char text[256];
        key_format(fresh.secret, secret);
        int size = snprintf(text, sizeof text,
                            "# A Hulldown key. Keep it secret.\n" SECRET_ENTRY " = %s\n", secret);
        if (!file_create(path, text, (size_t)size, 0600, error)) {
            return false;
        }
    }
    return key_load(pair, path, error);
}

void key_format(const uint8_t key[KEY_SIZE], char text[KEY_TEXT_SIZE])
{
    sodium_bin2hex(text, KEY_TEXT_SIZE, key, KEY_SIZE);
}

bool key_parse(uint8_t key[KEY_SIZE], const char *text)
{
    size_t size;
    return sodium_hex2bin(key, KEY_SIZE, text, strlen(text), NULL, &size, NULL) == 0 &&
           size == KEY_SIZE;
}
