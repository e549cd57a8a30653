/* libssh hashes a certificate whole, dates and serial number included, and has no call that gives
 * the key inside. So that key is cut from the certificate's bytes, which are a row of fields that
 * each begin with their length: its type, a nonce, the fields of the bare key, and then the rest.
 */
#include "gateway/ssh/fingerprint.h"

#include <arpa/inet.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "base/memory.h"

enum {
    FIELDS_BEFORE_KEY = 2
};

static const struct certificate_kind {
    enum ssh_keytypes_e type;
    enum ssh_keytypes_e bare_type;
    int key_fields;
} kinds[] = {
    {SSH_KEYTYPE_ED25519_CERT01, SSH_KEYTYPE_ED25519, 1},       /* point */
    {SSH_KEYTYPE_RSA_CERT01, SSH_KEYTYPE_RSA, 2},               /* exponent, modulus */
    {SSH_KEYTYPE_ECDSA_P256_CERT01, SSH_KEYTYPE_ECDSA_P256, 2}, /* curve, point */
    {SSH_KEYTYPE_ECDSA_P384_CERT01, SSH_KEYTYPE_ECDSA_P384, 2},
    {SSH_KEYTYPE_ECDSA_P521_CERT01, SSH_KEYTYPE_ECDSA_P521, 2},
    {SSH_KEYTYPE_SK_ED25519_CERT01, SSH_KEYTYPE_SK_ED25519, 2}, /* point, application */
    {SSH_KEYTYPE_SK_ECDSA_CERT01, SSH_KEYTYPE_SK_ECDSA, 3},     /* curve, point, application */
};

static const struct certificate_kind *find_kind(ssh_key key)
{
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].type == ssh_key_type(key)) {
            return &kinds[i];
        }
    }
    return NULL;
}

/* Moves `*at` past so many fields. False if the bytes end first. */
static bool skip_fields(const uint8_t *bytes, size_t size, size_t *at, int count)
{
    for (int i = 0; i < count; i++) {
        uint32_t length;
        if (size - *at < sizeof length) {
            return false;
        }

        memcpy(&length, bytes + *at, sizeof length);
        *at += sizeof length;
        if (size - *at < ntohl(length)) {
            return false;
        }
        *at += ntohl(length);
    }
    return true;
}

static bool hash_bare_key(uint8_t hash[crypto_hash_sha256_BYTES],
                          const struct certificate_kind *kind, const uint8_t *bytes, size_t size)
{
    size_t start = 0;
    if (!skip_fields(bytes, size, &start, FIELDS_BEFORE_KEY)) {
        return false;
    }
    size_t end = start;
    if (!skip_fields(bytes, size, &end, kind->key_fields)) {
        return false;
    }

    const char *type = ssh_key_type_to_char(kind->bare_type);
    uint32_t type_length = htonl((uint32_t)strlen(type));
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, (const uint8_t *)&type_length, sizeof type_length);
    crypto_hash_sha256_update(&state, (const uint8_t *)type, strlen(type));
    crypto_hash_sha256_update(&state, bytes + start, end - start);
    crypto_hash_sha256_final(&state, hash);
    return true;
}

static bool read_certified_key(struct voucher *voucher, ssh_key certificate,
                               const struct certificate_kind *kind)
{
    char *text = NULL;
    if (ssh_pki_export_pubkey_base64(certificate, &text) != SSH_OK) {
        return false;
    }

    size_t length = strlen(text);
    uint8_t *bytes = memory_new(length, 1);
    size_t size;
    bool is_read = sodium_base642bin(bytes, length, text, length, NULL, &size, NULL,
                                     sodium_base64_VARIANT_ORIGINAL) == 0 &&
                   hash_bare_key(voucher->certified_key, kind, bytes, size);
    free(bytes);
    ssh_string_free_char(text);
    return is_read;
}

bool fingerprint_read(struct voucher *voucher, ssh_key key)
{
    unsigned char *hash;
    size_t size;
    if (ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &size) != SSH_OK) {
        return false;
    }

    voucher->has_key = size == sizeof voucher->fingerprint;
    memcpy(voucher->fingerprint, hash, MIN(size, sizeof voucher->fingerprint));
    ssh_clean_pubkey_hash(&hash);

    const struct certificate_kind *kind = find_kind(key);
    memset(voucher->certified_key, 0, sizeof voucher->certified_key);
    return voucher->has_key && (kind == NULL || read_certified_key(voucher, key, kind));
}
