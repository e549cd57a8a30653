/* Noise_XX_25519_ChaChaPoly_SHA256, as in revision 34 of the Noise specification:
 *
 *     -> e
 *     <- e, ee, s, es
 *     -> s, se
 */
#pragma once

#include <stddef.h>

#include "proto/transport/key.h"

enum {
    NOISE_TAG_SIZE = 16,
    NOISE_HASH_SIZE = 32,
    /* Each message's size before its payload is added. */
    NOISE_FIRST_SIZE = KEY_SIZE,
    NOISE_SECOND_SIZE = 2 * KEY_SIZE + 2 * NOISE_TAG_SIZE,
    NOISE_THIRD_SIZE = KEY_SIZE + 2 * NOISE_TAG_SIZE,
};

struct noise {
    bool initiator;
    int messages_done;
    uint8_t chaining_key[NOISE_HASH_SIZE];
    uint8_t hash[NOISE_HASH_SIZE];
    uint8_t cipher_key[KEY_SIZE];
    bool has_cipher_key;
    uint64_t nonce;
    struct key_pair own_static;
    struct key_pair own_ephemeral;
    uint8_t remote_static[KEY_SIZE];
    uint8_t remote_ephemeral[KEY_SIZE];
};

struct transport_keys {
    uint8_t send[KEY_SIZE];
    uint8_t receive[KEY_SIZE];
};

void noise_init(struct noise *noise, bool initiator, const char *prologue,
                const struct key_pair *own_static, const struct key_pair *own_ephemeral);

/* Writes the next message. False if the peer's key is one that gives no secret. */
bool noise_write(struct noise *noise, const uint8_t *payload, size_t payload_size,
                 uint8_t *message);

/* Reads the next message, whose payload has a known size. A failure changes nothing, so a forged
 * message can't spoil the handshake. */
bool noise_read(struct noise *noise, const uint8_t *message, uint8_t *payload, size_t payload_size);

/* After the third message. */
struct transport_keys noise_split(const struct noise *noise);

/* Encrypts `size` bytes in place and puts the tag after them. */
void noise_seal(const uint8_t key[KEY_SIZE], uint64_t nonce, const uint8_t *associated,
                size_t associated_size, uint8_t *bytes, size_t size);
bool noise_open(const uint8_t key[KEY_SIZE], uint64_t nonce, const uint8_t *associated,
                size_t associated_size, uint8_t *bytes, size_t size);
