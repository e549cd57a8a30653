/* A room's password. */
#pragma once

#include "proto/encoding/codec.h"
#include "proto/message.h"

enum {
    PASSWORD_SALT_SIZE = 16,
    PASSWORD_HASH_SIZE = 32,
};

/* Zeros for none. */
struct password_hash {
    uint8_t salt[PASSWORD_SALT_SIZE];
    uint8_t digest[PASSWORD_HASH_SIZE];
};

struct password_hash password_hash_of(const char *password);
bool password_is_set(const struct password_hash *hash);
bool password_matches(const struct password_hash *hash, const char *password);
codec_visitor password_visit;
