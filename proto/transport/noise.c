#include "proto/transport/noise.h"

#include <sodium.h>
#include <string.h>

enum {
    NONCE_SIZE = crypto_aead_chacha20poly1305_ietf_NPUBBYTES,
    MAX_HANDSHAKE_PAYLOAD = 64
};

enum token {
    TOKEN_END,
    TOKEN_E,
    TOKEN_S,
    TOKEN_EE,
    TOKEN_ES,
    TOKEN_SE
};

static const enum token pattern[3][5] = {
    {TOKEN_E},
    {TOKEN_E, TOKEN_EE, TOKEN_S, TOKEN_ES},
    {TOKEN_S, TOKEN_SE},
};

static void encode_nonce(uint8_t bytes[NONCE_SIZE], uint64_t nonce)
{
    memset(bytes, 0, 4);
    for (int i = 0; i < 8; i++) {
        bytes[4 + i] = (uint8_t)(nonce >> (8 * i));
    }
}

void noise_seal(const uint8_t key[KEY_SIZE], uint64_t nonce, const uint8_t *associated,
                size_t associated_size, uint8_t *bytes, size_t size)
{
    uint8_t encoded[NONCE_SIZE];
    encode_nonce(encoded, nonce);
    crypto_aead_chacha20poly1305_ietf_encrypt_detached(
        bytes, bytes + size, NULL, bytes, size, associated, associated_size, NULL, encoded, key);
}

bool noise_open(const uint8_t key[KEY_SIZE], uint64_t nonce, const uint8_t *associated,
                size_t associated_size, uint8_t *bytes, size_t size)
{
    uint8_t encoded[NONCE_SIZE];
    encode_nonce(encoded, nonce);
    return crypto_aead_chacha20poly1305_ietf_decrypt_detached(bytes, NULL, bytes, size,
                                                              bytes + size, associated,
                                                              associated_size, encoded, key) == 0;
}

static void mix_hash(struct noise *noise, const uint8_t *data, size_t size)
{
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, noise->hash, NOISE_HASH_SIZE);
    crypto_hash_sha256_update(&state, data, size);
    crypto_hash_sha256_final(&state, noise->hash);
}

/* HKDF with two outputs. `first` may be the chaining key itself. */
static void derive(const uint8_t *chaining_key, const uint8_t *input, size_t input_size,
                   uint8_t *first, uint8_t *second)
{
    uint8_t key[NOISE_HASH_SIZE];
    uint8_t block[NOISE_HASH_SIZE + 1] = {1};
    crypto_auth_hmacsha256(key, input, input_size, chaining_key);
    crypto_auth_hmacsha256(first, block, 1, key);

    memcpy(block, first, NOISE_HASH_SIZE);
    block[NOISE_HASH_SIZE] = 2;
    crypto_auth_hmacsha256(second, block, sizeof block, key);
    sodium_memzero(key, sizeof key);
    sodium_memzero(block, sizeof block);
}

/* A token's first letter is the initiator's key, and its second the responder's. */
static bool mix_secret(struct noise *noise, enum token token)
{
    bool own_is_static = token == (noise->initiator ? TOKEN_SE : TOKEN_ES);
    bool remote_is_static = token == (noise->initiator ? TOKEN_ES : TOKEN_SE);
    uint8_t secret[KEY_SIZE];
    if (crypto_scalarmult(secret,
                          own_is_static ? noise->own_static.secret : noise->own_ephemeral.secret,
                          remote_is_static ? noise->remote_static : noise->remote_ephemeral) != 0) {
        return false;
    }

    derive(noise->chaining_key, secret, sizeof secret, noise->chaining_key, noise->cipher_key);
    sodium_memzero(secret, sizeof secret);
    noise->has_cipher_key = true;
    noise->nonce = 0;
    return true;
}

static void encrypt_and_hash(struct noise *noise, const uint8_t *plain, size_t size, uint8_t **out)
{
    if (size > 0) {
        memcpy(*out, plain, size);
    }
    if (noise->has_cipher_key) {
        noise_seal(noise->cipher_key, noise->nonce++, noise->hash, NOISE_HASH_SIZE, *out, size);
        size += NOISE_TAG_SIZE;
    }
    mix_hash(noise, *out, size);
    *out += size;
}

static bool decrypt_and_hash(struct noise *noise, const uint8_t **in, uint8_t *plain, size_t size)
{
    uint8_t copy[MAX_HANDSHAKE_PAYLOAD + NOISE_TAG_SIZE];
    size_t sealed_size = size + (noise->has_cipher_key ? NOISE_TAG_SIZE : 0);
    if (size > MAX_HANDSHAKE_PAYLOAD) {
        return false;
    }

    memcpy(copy, *in, sealed_size);
    if (noise->has_cipher_key &&
        !noise_open(noise->cipher_key, noise->nonce++, noise->hash, NOISE_HASH_SIZE, copy, size)) {
        return false;
    }
    if (size > 0) {
        memcpy(plain, copy, size);
    }
    mix_hash(noise, *in, sealed_size);
    *in += sealed_size;
    return true;
}

void noise_init(struct noise *noise, bool initiator, const char *prologue,
                const struct key_pair *own_static, const struct key_pair *own_ephemeral)
{
    static const char protocol_name[NOISE_HASH_SIZE + 1] = "Noise_XX_25519_ChaChaPoly_SHA256";

    *noise = (struct noise){
        .initiator = initiator, .own_static = *own_static, .own_ephemeral = *own_ephemeral};
    memcpy(noise->hash, protocol_name, NOISE_HASH_SIZE);
    memcpy(noise->chaining_key, protocol_name, NOISE_HASH_SIZE);
    mix_hash(noise, (const uint8_t *)prologue, strlen(prologue));
}

bool noise_write(struct noise *noise, const uint8_t *payload, size_t payload_size, uint8_t *message)
{
    for (const enum token *token = pattern[noise->messages_done++]; *token != TOKEN_END; token++) {
        if (*token == TOKEN_E) {
            memcpy(message, noise->own_ephemeral.public, KEY_SIZE);
            mix_hash(noise, message, KEY_SIZE);
            message += KEY_SIZE;
        } else if (*token == TOKEN_S) {
            encrypt_and_hash(noise, noise->own_static.public, KEY_SIZE, &message);
        } else if (!mix_secret(noise, *token)) {
            return false;
        }
    }

    encrypt_and_hash(noise, payload, payload_size, &message);
    return true;
}

bool noise_read(struct noise *noise, const uint8_t *message, uint8_t *payload, size_t payload_size)
{
    struct noise next = *noise;
    bool valid = true;

    for (const enum token *token = pattern[next.messages_done++]; valid && *token != TOKEN_END;
         token++) {
        if (*token == TOKEN_E) {
            memcpy(next.remote_ephemeral, message, KEY_SIZE);
            mix_hash(&next, message, KEY_SIZE);
            message += KEY_SIZE;
        } else if (*token == TOKEN_S) {
            valid = decrypt_and_hash(&next, &message, next.remote_static, KEY_SIZE);
        } else {
            valid = mix_secret(&next, *token);
        }
    }

    valid = valid && decrypt_and_hash(&next, &message, payload, payload_size);
    if (valid) {
        *noise = next;
    }
    sodium_memzero(&next, sizeof next);
    return valid;
}

struct transport_keys noise_split(const struct noise *noise)
{
    struct transport_keys keys;
    derive(noise->chaining_key, noise->hash, 0, noise->initiator ? keys.send : keys.receive,
           noise->initiator ? keys.receive : keys.send);
    return keys;
}
