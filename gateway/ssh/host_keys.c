#include "gateway/ssh/host_keys.h"

#include <string.h>

#include "base/file.h"
#include "base/log.h"
#include "base/path.h"

struct host_key_kind {
    const char *file;
    const char *label; /* in the log */
    enum ssh_keytypes_e type;
    int bits;
};

static const struct host_key_kind main_kind = {"ssh_host_ed25519_key", "host key",
                                               SSH_KEYTYPE_ED25519, 0};

/* For clients that are too old for Ed25519, or are not allowed it. */
static const struct host_key_kind other_kinds[] = {
    {"ssh_host_ecdsa_key", "ECDSA host key", SSH_KEYTYPE_ECDSA_P256, 256},
    {"ssh_host_rsa_key", "RSA host key", SSH_KEYTYPE_RSA, 3072},
};

/* Not ssh-rsa, which signs with SHA-1. */
static const char signatures[] = "ssh-ed25519,ecdsa-sha2-nistp256,ecdsa-sha2-nistp384,"
                                 "ecdsa-sha2-nistp521,rsa-sha2-512,rsa-sha2-256";

/* No CBC. Key exchanges are left to libssh, so that its new ones are offered as they come. */
static const char ciphers[] = "chacha20-poly1305@openssh.com,aes256-gcm@openssh.com,"
                              "aes128-gcm@openssh.com,aes256-ctr,aes192-ctr,aes128-ctr";

static const char macs[] = "hmac-sha2-256-etm@openssh.com,hmac-sha2-512-etm@openssh.com,"
                           "hmac-sha2-256,hmac-sha2-512";

static const struct {
    enum ssh_bind_options_e option;
    const char *names;
} offers[] = {
    {SSH_BIND_OPTIONS_HOSTKEY_ALGORITHMS, signatures},
    {SSH_BIND_OPTIONS_CIPHERS_C_S, ciphers},
    {SSH_BIND_OPTIONS_CIPHERS_S_C, ciphers},
    {SSH_BIND_OPTIONS_HMAC_C_S, macs},
    {SSH_BIND_OPTIONS_HMAC_S_C, macs},
};

static bool create_key(const struct host_key_kind *kind, const char *path, struct error *error)
{
    ssh_key key = NULL;
    char *text = NULL;
    bool made = ssh_pki_generate(kind->type, kind->bits, &key) == SSH_OK &&
                ssh_pki_export_privkey_base64(key, NULL, NULL, NULL, &text) == SSH_OK;
    made = made ? file_create(path, text, strlen(text), 0600, error)
                : FAIL(error, "libssh can't make a host key");
    ssh_string_free_char(text);
    ssh_key_free(key);
    return made;
}

static void log_fingerprint(const struct host_key_kind *kind, ssh_key key)
{
    unsigned char *hash;
    size_t size;
    if (ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &size) == SSH_OK) {
        char *text = ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, size);
        log_info("the %s is %s", kind->label, text != NULL ? text : "unprintable");
        ssh_string_free_char(text);
        ssh_clean_pubkey_hash(&hash);
    }
}

static bool load_key(ssh_bind bind, const struct host_key_kind *kind, const char *folder,
                     struct error *error)
{
    struct path path = path_join(folder, kind->file);
    if (!file_exists(path.text) && !create_key(kind, path.text, error)) {
        return false;
    }

    ssh_key key;
    if (ssh_pki_import_privkey_file(path.text, NULL, NULL, NULL, &key) != SSH_OK) {
        return FAIL(
            error, "can't read the host key %s; check its permissions, or restore it from a backup",
            path.text);
    }
    log_fingerprint(kind, key);

    /* The bind keeps a key that it accepts. */
    if (ssh_bind_options_set(bind, SSH_BIND_OPTIONS_IMPORT_KEY, key) != SSH_OK) {
        ssh_key_free(key);
        return FAIL(error, "libssh refuses the host key %s", path.text);
    }
    return true;
}

bool host_keys_load(ssh_bind bind, const char *folder, struct error *error)
{
    if (!file_make_folder(folder, 0700, error) || !load_key(bind, &main_kind, folder, error)) {
        return false;
    }

    for (int i = 0; i < COUNT_OF(other_kinds); i++) {
        struct error trouble;
        if (!load_key(bind, &other_kinds[i], folder, &trouble)) {
            log_warning("going on without an %s: %s", other_kinds[i].label, trouble.text);
        }
    }

    for (int i = 0; i < COUNT_OF(offers); i++) {
        if (ssh_bind_options_set(bind, offers[i].option, offers[i].names) != SSH_OK) {
            return FAIL(error, "libssh has none of %s", offers[i].names);
        }
    }
    return true;
}
