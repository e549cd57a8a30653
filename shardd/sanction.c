#include "shardd/sanction.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

#define NAME_TAG "name:"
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

void sanction_target_key(struct sanction *sanction, const uint8_t key[KEY_SIZE])
{
    char hex[KEY_TEXT_SIZE];
    key_format(key, hex);
    TEXT_FORMAT(sanction->target, KEY_TAG "%s", hex);
}

void sanction_target_network(struct sanction *sanction, const struct network *network)
{
    char text[ADDRESS_TEXT_SIZE];
    network_format(network, text);
    TEXT_FORMAT(sanction->target, ADDRESS_TAG "%s", text);
    sanction->is_network = true;
    sanction->network = *network;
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

/* A suspect as the targets that would name them. */
struct aliases {
    struct sanction by_name;
    struct sanction by_key;
    const uint8_t *ip;
};

static struct aliases aliases_of(const struct suspect *suspect)
{
    struct aliases aliases = {.ip = suspect->address->ip};
    sanction_target_name(&aliases.by_name, suspect->folded);
    if (suspect->credential->kind != CREDENTIAL_NONE) {
        sanction_target_key(&aliases.by_key, suspect->credential->key);
    }
    return aliases;
}

static bool names(const struct sanction *sanction, const struct aliases *aliases)
{
    if (sanction->is_network) {
        return network_contains(&sanction->network, aliases->ip);
    }
    return strcmp(sanction->target, aliases->by_name.target) == 0 ||
           strcmp(sanction->target, aliases->by_key.target) == 0;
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

void sanctions_load(struct sanctions *sanctions, struct database *database)
{
    sqlite3_stmt *row = sql_query(database,
                                  "SELECT kind = 'mute', target, reason, made, expires FROM "
                                  "sanctions WHERE target != '' ORDER BY made",
                                  NULL);
    while (sql_next(database, row)) {
        struct sanction sanction = {.kind =
                                        sqlite3_column_int(row, 0) ? SANCTION_MUTE : SANCTION_BAN,
                                    .made_s = sqlite3_column_int64(row, 3),
                                    .expires_s = sqlite3_column_int64(row, 4)};
        TEXT_COPY(sanction.target, sql_column_text(row, 1));
        TEXT_COPY(sanction.reason, sql_column_text(row, 2));
        sanction.is_network =
            strncmp(sanction.target, ADDRESS_TAG, strlen(ADDRESS_TAG)) == 0 &&
            network_parse(&sanction.network, sanction.target + strlen(ADDRESS_TAG));
        append(sanctions, &sanction);
    }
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

void sanctions_forget_name(struct sanctions *sanctions, const char *folded)
{
    for (enum sanction_kind kind = SANCTION_BAN; kind <= SANCTION_MUTE; kind++) {
        struct sanction sanction = {.kind = kind};
        sanction_target_name(&sanction, folded);
        sanctions_remove(sanctions, &sanction);
    }
}
