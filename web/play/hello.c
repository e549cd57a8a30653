#include "web/play/hello.h"

#include <sodium.h>
#include <string.h>

#include "base/name.h"
#include "base/text.h"

/* An SSH key is hashed in its wire form, which opens with the length of its type's name. Read so,
 * these letters say 1.7 GB, so no browser can have an SSH key's fingerprint. */
#define KEY_PREFIX "hulldown browser key"

enum {
    BROWSER_KEY_SIZE = 32
};

static bool read_key(struct voucher *voucher, const char *hex)
{
    uint8_t key[BROWSER_KEY_SIZE];
    size_t size;
    if (sodium_hex2bin(key, sizeof key, hex, strlen(hex), NULL, &size, NULL) != 0 ||
        size != sizeof key) {
        return false;
    }

    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, (const uint8_t *)KEY_PREFIX, strlen(KEY_PREFIX));
    crypto_hash_sha256_update(&state, key, sizeof key);
    crypto_hash_sha256_final(&state, voucher->fingerprint);
    sodium_memzero(key, sizeof key);
    voucher->has_key = true;
    return true;
}

bool hello_read(struct game_request *request, json_t *hello, struct error *error)
{
    struct terminal_profile *terminal = &request->terminal;
    const char *type;
    const char *typed;
    const char *key = NULL;
    if (json_unpack(hello, "{ss ss s?s si si}", "type", &type, "name", &typed, "key", &key,
                    "columns", &terminal->columns, "rows", &terminal->rows) != 0 ||
        strcmp(type, "hello") != 0 || (key != NULL && !read_key(&request->login.voucher, key))) {
        return FAIL(error, "The site didn't understand this page. Reload it.");
    }

    struct name name;
    if (!name_parse(&name, typed)) {
        return FAIL(error, "%s", name_rule);
    }

    TEXT_COPY(request->login.name, name.shown);
    request->login.kind = CLIENT_KIND_WEB;
    TEXT_COPY(terminal->type, "xterm-256color"); /* which is in ncurses-base */
    terminal->encoding = ENCODING_UTF8;
    return true;
}
