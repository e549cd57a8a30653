#include "shardd/records/sanction.h"

#include <sodium.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"

#define NAME_TAG "name:"
#define ERASED_TAG "erased:"
#define KEY_TAG "key:"
#define ADDRESS_TAG "address:"

const char *sanction_kind_name(enum sanction_kind kind)
{
    return kind == SANCTION_BAN ? "ban" : "mute";
}

void sanction_target_name(struct sanction *sanction, const char *folded)
{
    TEXT_FORMAT(sanction->target, NAME_TAG "%s", folded);
}

void sanction_target_erased(struct sanction *sanction, const char *folded)
{
    uint8_t hash[crypto_hash_sha256_BYTES];
    char hex[2 * sizeof hash + 1];
    crypto_hash_sha256(hash, (const uint8_t *)folded, strlen(folded));
    sodium_bin2hex(hex, sizeof hex, hash, sizeof hash);
    TEXT_FORMAT(sanction->target, ERASED_TAG "%s", hex);
}

void sanction_target_key(struct sanction *sanction, const uint8_t key[KEY_SIZE])
{
    char hex[KEY_TEXT_SIZE];
    key_format(key, hex);
    TEXT_FORMAT(sanction->target, KEY_TAG "%s", hex);
    sanction_add_key(sanction, key);
}

void sanction_target_network(struct sanction *sanction, const struct network *network)
{
    char text[ADDRESS_TEXT_SIZE];
    network_format(network, text);
    TEXT_FORMAT(sanction->target, ADDRESS_TAG "%s", text);
    sanction->is_network = true;
    sanction->network = *network;
}

bool sanction_has_key(const struct sanction *sanction, const uint8_t key[KEY_SIZE])
{
    for (int i = 0; i < sanction->key_count; i++) {
        if (memcmp(sanction->keys[i], key, KEY_SIZE) == 0) {
            return true;
        }
    }
    return false;
}

void sanction_add_key(struct sanction *sanction, const uint8_t key[KEY_SIZE])
{
    if (sanction->key_count < MAX_SANCTION_KEYS && !sanction_has_key(sanction, key) &&
        !sodium_is_zero(key, KEY_SIZE)) {
        memcpy(sanction->keys[sanction->key_count++], key, KEY_SIZE);
    }
}

void sanction_explain(const struct sanction *sanction, char text[NOTICE_SIZE])
{
    text_copy(text, NOTICE_SIZE,
              refusal_text(sanction->kind == SANCTION_BAN ? REFUSAL_BANNED : REFUSAL_MUTED));
    if (sanction->expires_s != 0) {
        char end[CLOCK_TEXT_SIZE];
        clock_format_minute(sanction->expires_s + S_PER_MINUTE - 1, end); /* never too early */
        text_append(text, NOTICE_SIZE, " It ends at %s UTC.", end);
    }
    if (sanction->reason[0] != '\0') {
        text_append(text, NOTICE_SIZE, " Reason: %s", sanction->reason);
    }
}

bool sanction_is_in_force(const struct sanction *sanction, int64_t now_s)
{
    return sanction->expires_s == 0 || now_s < sanction->expires_s;
}

void sanction_add_keys_from_text(struct sanction *sanction, const char *text)
{
    for (const char *at = text; *at != '\0'; at += strspn(at, " ")) {
        char hex[KEY_TEXT_SIZE];
        uint8_t key[KEY_SIZE];
        size_t length = strcspn(at, " ");
        text_clean(hex, sizeof hex, at, length);
        if (key_parse(key, hex)) {
            sanction_add_key(sanction, key);
        }
        at += length;
    }
}

void sanction_target_text(struct sanction *sanction, const char *target)
{
    TEXT_COPY(sanction->target, target);
    if (strncmp(target, KEY_TAG, strlen(KEY_TAG)) == 0) {
        sanction_add_keys_from_text(sanction, target + strlen(KEY_TAG));
    } else if (strncmp(target, ADDRESS_TAG, strlen(ADDRESS_TAG)) == 0) {
        sanction->is_network = network_parse(&sanction->network, target + strlen(ADDRESS_TAG));
    }
}

void sanction_make_anonymous(struct sanction *sanction, const char *folded)
{
    sanction_target_erased(sanction, folded);
    sanction->reason[0] = '\0';
}
