/* The X25519 keys that identify shards, gateways and players. */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum {
    KEY_SIZE = 32,
    KEY_TEXT_SIZE = 2 * KEY_SIZE + 1
};

struct key_pair {
    uint8_t secret[KEY_SIZE];
    uint8_t public[KEY_SIZE];
};

/* Starts libsodium. Every program calls it before anything else here. */
void key_library_init(void);

struct key_pair key_from_secret(const uint8_t secret[KEY_SIZE]);
struct key_pair key_generate(void);

/* Makes the file, readable only by its owner, if there is none. A damaged one is left alone. */
bool key_load_or_create(struct key_pair *pair, const char *path, struct error *error);

/* As hexadecimal. */
void key_format(const uint8_t key[KEY_SIZE], char text[KEY_TEXT_SIZE]);
bool key_parse(uint8_t key[KEY_SIZE], const char *text);

/* gateway.key: the gateway's own key, and the public key of the shard that trusts it. */
struct gateway_pass {
    struct key_pair key;
    uint8_t shard_key[KEY_SIZE];
};

bool key_load_pass(struct gateway_pass *pass, const char *path, struct error *error);

/* Makes the file if there is none, and updates the shard's key in it to `pass->shard_key`. */
bool key_issue_pass(struct gateway_pass *pass, const char *path, struct error *error);
