#include "shardd/records/sanction.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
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

static bool has_key(const struct sanction *sanction, const uint8_t key[KEY_SIZE])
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
    if (sanction->key_count < MAX_SANCTION_KEYS && !has_key(sanction, key) &&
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
        clock_format(sanction->expires_s, end);
        text_append(text, NOTICE_SIZE, " It ends at %s.", end);
    }
    if (sanction->reason[0] != '\0') {
        text_append(text, NOTICE_SIZE, " Reason: %s", sanction->reason);
    }
}

bool sanction_is_in_force(const struct sanction *sanction, int64_t now_s)
{
    return sanction->expires_s == 0 || now_s < sanction->expires_s;
}

/* A suspect with the targets that would name them. */
struct aliases {
    const struct suspect *suspect;
    struct sanction by_name;
    struct sanction by_erased_name;
};

static struct aliases aliases_of(const struct suspect *suspect)
{
    struct aliases aliases = {.suspect = suspect};
    sanction_target_name(&aliases.by_name, suspect->folded);
    sanction_target_erased(&aliases.by_erased_name, suspect->folded);
    return aliases;
}

static bool names(const struct sanction *sanction, const struct aliases *aliases)
{
    const struct credential *credential = aliases->suspect->credential;
    if (sanction->is_network) {
        return network_contains(&sanction->network, aliases->suspect->address->ip);
    }
    return strcmp(sanction->target, aliases->by_name.target) == 0 ||
           strcmp(sanction->target, aliases->by_erased_name.target) == 0 ||
           has_key(sanction, credential->key) || has_key(sanction, credential->certificate);
}

bool sanction_applies(const struct sanction *sanction, const struct suspect *suspect)
{
    struct aliases aliases = aliases_of(suspect);
    return names(sanction, &aliases);
}

const struct sanction *sanctions_find(const struct sanctions *sanctions, enum sanction_kind kind,
                                      const struct suspect *suspect, int64_t now_s)
{
    struct aliases aliases = aliases_of(suspect);
    for (int i = 0; i < sanctions->count; i++) {
        const struct sanction *sanction = &sanctions->all[i];
        if (sanction->kind == kind && sanction_is_in_force(sanction, now_s) &&
            names(sanction, &aliases)) {
            return sanction;
        }
    }
    return NULL;
}

void sanction_save(struct database *database, const struct sanction *sanction)
{
    sql_run(database, "DELETE FROM sanctions WHERE expires <= ?",
            SQL_VALUES(SQL_INT(sanction->made_s)));
    sql_run(database, "INSERT OR REPLACE INTO sanctions VALUES (?, ?, ?, ?, nullif(?, 0))",
            SQL_VALUES(SQL_TEXT(sanction_kind_name(sanction->kind)), SQL_TEXT(sanction->target),
                       SQL_TEXT(sanction->reason), SQL_INT(sanction->made_s),
                       SQL_INT(sanction->expires_s)));

    char keys[MAX_SANCTION_KEYS * KEY_TEXT_SIZE] = "";
    for (int i = 0; i < sanction->key_count; i++) {
        char hex[KEY_TEXT_SIZE];
        key_format(sanction->keys[i], hex);
        TEXT_APPEND(keys, "%s%s", i > 0 ? " " : "", hex);
    }
    if (sanction->key_count > 0) {
        sql_run(database, "INSERT INTO sanction_keys VALUES (?, ?, ?)",
                SQL_VALUES(SQL_TEXT(sanction_kind_name(sanction->kind)), SQL_TEXT(sanction->target),
                           SQL_TEXT(keys)));
    }
}

void sanction_add_account_keys(struct database *database, struct sanction *sanction, int64_t id)
{
    sqlite3_stmt *row =
        sql_query(database, "SELECT key FROM player_keys WHERE player = ? AND length(key) = ?",
                  SQL_VALUES(SQL_INT(id), SQL_INT(KEY_SIZE)));
    while (sql_next(database, row)) {
        sanction_add_key(sanction, sqlite3_column_blob(row, 0));
    }
}

bool sanction_delete(struct database *database, const struct sanction *sanction)
{
    return sql_run(database, "DELETE FROM sanctions WHERE kind = ? AND target = ?",
                   SQL_VALUES(SQL_TEXT(sanction_kind_name(sanction->kind)),
                              SQL_TEXT(sanction->target))) > 0;
}

static void append(struct sanctions *sanctions, const struct sanction *sanction)
{
    sanctions->all =
        memory_resize(sanctions->all, (size_t)(sanctions->count + 1) * sizeof *sanction);
    sanctions->all[sanctions->count++] = *sanction;
}

static void add_keys_from_text(struct sanction *sanction, const char *text)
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

/* One on a name covers the keys that it was made with, and those that the name has now. */
#define SELECT_SANCTIONS                                                                  \
    "SELECT kind = 'mute', target, reason, made, expires, keys,"                          \
    " (SELECT id FROM players WHERE target LIKE 'name:%' AND folded = substr(target, 6))" \
    " FROM sanctions LEFT JOIN sanction_keys USING (kind, target)"

static struct sanction read_sanction(struct database *database, sqlite3_stmt *row)
{
    struct sanction sanction = {.kind = sqlite3_column_int(row, 0) ? SANCTION_MUTE : SANCTION_BAN,
                                .made_s = sqlite3_column_int64(row, 3),
                                .expires_s = sqlite3_column_int64(row, 4)};
    TEXT_COPY(sanction.target, sql_column_text(row, 1));
    TEXT_COPY(sanction.reason, sql_column_text(row, 2));

    if (strncmp(sanction.target, KEY_TAG, strlen(KEY_TAG)) == 0) {
        add_keys_from_text(&sanction, sanction.target + strlen(KEY_TAG));
    } else if (strncmp(sanction.target, ADDRESS_TAG, strlen(ADDRESS_TAG)) == 0) {
        sanction.is_network =
            network_parse(&sanction.network, sanction.target + strlen(ADDRESS_TAG));
    }
    add_keys_from_text(&sanction, sql_column_text(row, 5));
    sanction_add_account_keys(database, &sanction, sqlite3_column_int64(row, 6));
    return sanction;
}

void sanctions_load(struct sanctions *sanctions, struct database *database)
{
    sqlite3_stmt *row =
        sql_query(database, SELECT_SANCTIONS " WHERE target != '' ORDER BY made", NULL);
    while (sql_next(database, row)) {
        struct sanction sanction = read_sanction(database, row);
        append(sanctions, &sanction);
    }
}

static void make_anonymous(struct sanction *sanction, const char *folded)
{
    sanction_target_erased(sanction, folded);
    sanction->reason[0] = '\0';
}

void sanction_save_anonymous(struct database *database, const char *folded, int64_t now_s)
{
    struct sanctions found = {0};
    sqlite3_stmt *row = sql_query(
        database, SELECT_SANCTIONS " WHERE kind IN ('ban', 'mute') AND target = 'name:' || ?",
        SQL_VALUES(SQL_TEXT(folded)));
    while (sql_next(database, row)) {
        struct sanction sanction = read_sanction(database, row);
        append(&found, &sanction);
    }

    for (int i = 0; i < found.count; i++) {
        struct sanction *sanction = &found.all[i];
        sanction_delete(database, sanction);
        make_anonymous(sanction, folded);
        if (sanction_is_in_force(sanction, now_s)) {
            sanction_save(database, sanction);
        }
    }
    sanctions_free(&found);
}

void sanctions_free(struct sanctions *sanctions)
{
    free(sanctions->all);
}

void sanctions_remove(struct sanctions *sanctions, const struct sanction *sanction)
{
    int kept = 0;
    for (int i = 0; i < sanctions->count; i++) {
        const struct sanction *other = &sanctions->all[i];
        if (other->kind != sanction->kind || strcmp(other->target, sanction->target) != 0) {
            sanctions->all[kept++] = *other;
        }
    }
    sanctions->count = kept;
}

void sanctions_expire(struct sanctions *sanctions, int64_t now_s)
{
    for (int i = sanctions->count - 1; i >= 0; i--) {
        struct sanction sanction = sanctions->all[i];
        if (!sanction_is_in_force(&sanction, now_s)) {
            sanctions_remove(sanctions, &sanction);
        }
    }
}

void sanctions_add(struct sanctions *sanctions, const struct sanction *sanction)
{
    sanctions_remove(sanctions, sanction);
    append(sanctions, sanction);
}

static struct sanction *find_on_name(struct sanctions *sanctions, enum sanction_kind kind,
                                     const char *folded)
{
    struct sanction wanted;
    sanction_target_name(&wanted, folded);
    for (int i = 0; i < sanctions->count; i++) {
        if (sanctions->all[i].kind == kind &&
            strcmp(sanctions->all[i].target, wanted.target) == 0) {
            return &sanctions->all[i];
        }
    }
    return NULL;
}

void sanctions_follow_key(struct sanctions *sanctions, const char *folded,
                          const uint8_t key[KEY_SIZE])
{
    for (enum sanction_kind kind = SANCTION_BAN; kind <= SANCTION_MUTE; kind++) {
        struct sanction *sanction = find_on_name(sanctions, kind, folded);
        if (sanction != NULL) {
            sanction_add_key(sanction, key);
        }
    }
}

void sanctions_forget_name(struct sanctions *sanctions, const char *folded)
{
    for (enum sanction_kind kind = SANCTION_BAN; kind <= SANCTION_MUTE; kind++) {
        const struct sanction *found = find_on_name(sanctions, kind, folded);
        if (found != NULL) {
            struct sanction sanction = *found;
            sanctions_remove(sanctions, &sanction);
            make_anonymous(&sanction, folded);
            sanctions_add(sanctions, &sanction);
        }
    }
}
