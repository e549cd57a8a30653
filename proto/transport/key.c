#include "proto/transport/key.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

#include "base/config/keyfile.h"
#include "base/file.h"
#include "base/log.h"

/* The entries of a key file. Their names are also the format's version. */
#define SECRET_ENTRY "x25519_secret"
#define SHARD_ENTRY "shard_x25519_public"

enum {
    FILE_SIZE = 256
};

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

static bool take_entry(void *context, const struct keyfile_entry *entry, struct error *error)
{
    struct gateway_pass *pass = context;
    bool is_secret = strcmp(entry->key, SECRET_ENTRY) == 0;
    return (!is_secret && strcmp(entry->key, SHARD_ENTRY) != 0) ||
           key_parse(is_secret ? pass->key.secret : pass->shard_key, entry->value) ||
           FAIL(error, "the key is damaged; restore this file from a backup");
}

bool key_load_pass(struct gateway_pass *pass, const char *path, struct error *error)
{
    *pass = (struct gateway_pass){0};
    if (!keyfile_read(path, take_entry, pass, error)) {
        return false;
    }
    if (sodium_is_zero(pass->key.secret, KEY_SIZE)) {
        return FAIL(error, "%s holds no key; restore it from a backup", path);
    }

    pass->key = key_from_secret(pass->key.secret);
    return true;
}

/* `shard_key` may be NULL. */
static size_t format_file(char text[FILE_SIZE], const struct key_pair *pair,
                          const uint8_t *shard_key)
{
    char hex[KEY_TEXT_SIZE];
    key_format(pair->secret, hex);
    size_t size = (size_t)snprintf(
        text, FILE_SIZE, "# A Hulldown key. Keep it secret.\n" SECRET_ENTRY " = %s\n", hex);
    if (shard_key != NULL) {
        key_format(shard_key, hex);
        size += (size_t)snprintf(text + size, FILE_SIZE - size, SHARD_ENTRY " = %s\n", hex);
    }
    return size;
}

bool key_load_or_create(struct key_pair *pair, const char *path, struct error *error)
{
    if (!file_exists(path)) {
        char text[FILE_SIZE];
        struct key_pair fresh = key_generate();
        if (!file_create(path, text, format_file(text, &fresh, NULL), 0600, error)) {
            return false;
        }
    }

    struct gateway_pass stored;
    bool loaded = key_load_pass(&stored, path, error);
    *pair = stored.key;
    return loaded;
}

bool key_issue_pass(struct gateway_pass *pass, const char *path, struct error *error)
{
    struct gateway_pass stored = {.key = key_generate()};
    if (file_exists(path) && !key_load_pass(&stored, path, error)) {
        return false;
    }

    char text[FILE_SIZE];
    pass->key = stored.key;
    return memcmp(stored.shard_key, pass->shard_key, KEY_SIZE) == 0 ||
           file_replace(path, text, format_file(text, &pass->key, pass->shard_key), 0600, error);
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
