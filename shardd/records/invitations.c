#include "shardd/records/invitations.h"

#include <sodium.h>
#include <string.h>

#include "base/clock.h"
#include "shardd/records/code.h"

struct hash {
    uint8_t bytes[CODE_HASH_SIZE];
};

/* The name itself isn't kept, since nobody could have it erased. */
static struct hash hash_name(const char *folded)
{
    struct hash hash;
    crypto_hash_sha256(hash.bytes, (const uint8_t *)folded, strlen(folded));
    return hash;
}

bool invitations_issue(struct database *database, const char *folded, int64_t now_s,
                       char code[CODE_SIZE])
{
    sql_run(database, "DELETE FROM invitations WHERE expires < ?", SQL_VALUES(SQL_INT(now_s)));
    if (sql_integer(database, "SELECT count(*) FROM invitations", NULL) >= MAX_INVITATIONS) {
        return false;
    }

    struct hash name = hash_name(folded);
    struct hash secret;
    code_make(code);
    code_hash(secret.bytes, code);
    sql_run(database,
            "INSERT INTO invitations VALUES (lower(hex(?)), lower(hex(?)), ?)"
            " ON CONFLICT DO UPDATE SET code = excluded.code, expires = excluded.expires",
            SQL_VALUES(SQL_BLOB(&name, sizeof name), SQL_BLOB(&secret, sizeof secret),
                       SQL_INT(now_s + (int64_t)INVITATION_DAYS * S_PER_DAY)));
    return true;
}

bool invitations_accept(struct database *database, const char *folded, const char *code,
                        int64_t now_s)
{
    struct hash name = hash_name(folded);
    struct hash secret;
    code_hash(secret.bytes, code);
    return sql_integer(database,
                       "SELECT 1 FROM invitations"
                       " WHERE name = lower(hex(?)) AND code = lower(hex(?)) AND expires >= ?",
                       SQL_VALUES(SQL_BLOB(&name, sizeof name), SQL_BLOB(&secret, sizeof secret),
                                  SQL_INT(now_s))) != 0;
}

bool invitations_delete(struct database *database, const char *folded)
{
    struct hash name = hash_name(folded);
    return sql_run(database, "DELETE FROM invitations WHERE name = lower(hex(?))",
                   SQL_VALUES(SQL_BLOB(&name, sizeof name))) > 0;
}
