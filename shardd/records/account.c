#include "shardd/records/account.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

#include "base/text.h"
#include "shardd/records/change.h"
#include "shardd/records/lookalikes.h"
#include "shardd/records/standings.h"

/* Ten of these are 49 bits. None can be misread as another. */
static const char code_alphabet[] = "23456789ABCDEFGHJKMNPQRSTVWXYZ";
enum {
    CODE_HALF = 5
};

static const char *kind_name(const struct credential *credential)
{
    return credential->kind == CREDENTIAL_SSH ? "ssh" : "native";
}

/* Case, dashes and blanks don't count, since people copy codes by eye. */
static void hash_code(uint8_t hash[crypto_hash_sha256_BYTES], const char *code)
{
    uint8_t plain[CODE_SIZE] = {0};
    size_t size = 0;
    for (; *code != '\0'; code++) {
        if (isalnum((unsigned char)*code)) {
            plain[size++] = (uint8_t)toupper((unsigned char)*code);
        }
    }
    crypto_hash_sha256(hash, plain, size);
}

static void issue_code(struct database *database, int64_t id, int64_t expires_s,
                       char code[CODE_SIZE])
{
    memset(code, 0, CODE_SIZE);
    for (int i = 0; i <= 2 * CODE_HALF; i++) {
        code[i] = code_alphabet[randombytes_uniform(sizeof code_alphabet - 1)];
    }
    code[CODE_HALF] = '-';

    uint8_t hash[crypto_hash_sha256_BYTES];
    hash_code(hash, code);
    sql_run(database, "INSERT OR REPLACE INTO player_codes VALUES (?, ?, nullif(?, 0))",
            SQL_VALUES(SQL_INT(id), SQL_BLOB(hash, sizeof hash), SQL_INT(expires_s)));
    change_report(database, (struct change){CHANGE_CODE, id});
}

static void delete_code(struct database *database, int64_t id)
{
    if (sql_run(database, "DELETE FROM player_codes WHERE player = ?", SQL_VALUES(SQL_INT(id))) >
        0) {
        change_report(database, (struct change){CHANGE_CODE_GONE, id});
    }
}

void account_issue_link_code(struct database *database, int64_t id, int64_t now_s,
                             char code[CODE_SIZE])
{
    issue_code(database, id, now_s + LINK_CODE_LIFETIME_S, code);
}

void account_mark_seen(struct database *database, int64_t id, int64_t now_s,
                       const struct choices *choices)
{
    sql_run(database, "UPDATE players SET last_seen = ?, faction = ?, last_preset = ? WHERE id = ?",
            SQL_VALUES(SQL_INT(now_s), SQL_TEXT(choices->faction), SQL_TEXT(choices->preset),
                       SQL_INT(id)));
    change_report(database, (struct change){CHANGE_CHOICES, id});
}

void account_save_options(struct database *database, int64_t id, const char *text)
{
    sql_run(database, "UPDATE players SET options = ? WHERE id = ?",
            SQL_VALUES(SQL_TEXT(text), SQL_INT(id)));
    change_report(database, (struct change){CHANGE_CHOICES, id});
}

static bool has_key(struct database *database, int64_t id, const struct credential *credential,
                    const uint8_t key[KEY_SIZE])
{
    return credential->kind != CREDENTIAL_NONE && !sodium_is_zero(key, KEY_SIZE) &&
           sql_integer(database,
                       "SELECT 1 FROM player_keys WHERE player = ? AND kind = ? AND key = ?",
                       SQL_VALUES(SQL_INT(id), SQL_TEXT(kind_name(credential)),
                                  SQL_BLOB(key, KEY_SIZE))) != 0;
}

static void insert_key(struct database *database, int64_t id, const struct credential *credential,
                       int64_t now_s)
{
    sql_run(database, "INSERT INTO player_keys VALUES (?, ?, ?, ?)",
            SQL_VALUES(SQL_INT(id), SQL_TEXT(kind_name(credential)),
                       SQL_BLOB(credential->key, KEY_SIZE), SQL_INT(now_s)));
    change_report(database, (struct change){CHANGE_KEY, id, .key = credential->key});
}

bool account_has_key(struct database *database, int64_t id, const struct credential *credential)
{
    return has_key(database, id, credential, credential->key) ||
           has_key(database, id, credential, credential->certificate);
}

/* The certificate's row stays, since to lose a key is to be logged out across a cluster. So this
 * may take a name past its limit of keys. */
void account_adopt_certified_key(struct database *database, int64_t id,
                                 const struct credential *credential, int64_t now_s)
{
    if (has_key(database, id, credential, credential->certificate) &&
        !has_key(database, id, credential, credential->key)) {
        insert_key(database, id, credential, now_s);
    }
}

int64_t account_count_keys(struct database *database, int64_t id)
{
    return sql_integer(database, "SELECT count(*) FROM player_keys WHERE player = ?",
                       SQL_VALUES(SQL_INT(id)));
}

void account_set_admin(struct database *database, int64_t id, bool admin)
{
    sql_run(database, "UPDATE players SET admin = ? WHERE id = ?",
            SQL_VALUES(SQL_INT(admin), SQL_INT(id)));
    change_report(database, (struct change){CHANGE_ADMIN, id});
}

void account_reset_keys(struct database *database, int64_t id)
{
    sqlite3_stmt *row =
        sql_query(database, "DELETE FROM player_keys WHERE player = ? RETURNING key",
                  SQL_VALUES(SQL_INT(id)));
    while (sql_next(database, row)) {
        if (sqlite3_column_bytes(row, 0) == KEY_SIZE) {
            change_report(database,
                          (struct change){CHANGE_KEY_GONE, id, .key = sqlite3_column_blob(row, 0)});
        }
    }
    delete_code(database, id);
    account_set_admin(database, id, false);
}

static void read_preferences(struct database *database, struct account *account)
{
    sqlite3_stmt *row =
        sql_query(database, "SELECT options, faction, last_preset, admin FROM players WHERE id = ?",
                  SQL_VALUES(SQL_INT(account->id)));
    while (sql_next(database, row)) {
        stored_options_from_text(&account->options, sql_column_text(row, 0));
        TEXT_COPY(account->choices.faction, sql_column_text(row, 1));
        TEXT_COPY(account->choices.preset, sql_column_text(row, 2));
        account->admin = sqlite3_column_int(row, 3) != 0;
    }
}

static enum job_progress refuse(struct account *account, enum refusal refusal)
{
    account->refusal = refusal;
    return JOB_FINISHED;
}

static enum job_progress add_key(struct database *database, bool writable,
                                 const struct account_request *request, struct account *account)
{
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    insert_key(database, account->id, &request->credential, request->now_s);
    delete_code(database, account->id);
    account->claimed = true;
    account->proved = true;
    return JOB_FINISHED;
}

static enum job_progress register_name(struct database *database, bool writable,
                                       const struct account_request *request,
                                       struct account *account)
{
    const struct name *name = &request->name;
    if (writable && !lookalikes_catch_up(database)) {
        return refuse(account, REFUSAL_STORE_BUSY);
    }
    if (lookalikes_exist(database, name)) {
        return refuse(account, REFUSAL_NAME_LOOKALIKE);
    }
    if (request->code[0] != '\0') {
        return refuse(account, REFUSAL_CODE_WRONG);
    }
    if (!request->may_register) {
        return refuse(account, REFUSAL_TOO_MANY_NAMES);
    }
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    char skeleton[NAME_KEY_SIZE];
    lookalikes_skeleton(name->shown, skeleton);
    account->registered_now = true;
    account->id = sql_integer(database,
                              "INSERT INTO players (name, folded, skeleton, first_seen, last_seen) "
                              "VALUES (?1, ?2, ?3, ?4, ?4) RETURNING id",
                              SQL_VALUES(SQL_TEXT(name->shown), SQL_TEXT(name->folded),
                                         SQL_TEXT(skeleton), SQL_INT(request->now_s)));
    change_report(database, (struct change){CHANGE_NAME, account->id});
    lookalikes_catch_up(database);
    standings_read_player(database, account->id, &account->record);

    if (!request->claim_names) {
        return JOB_FINISHED;
    }
    if (request->credential.kind != CREDENTIAL_NONE) {
        return add_key(database, writable, request, account);
    }
    issue_code(database, account->id, 0, account->guest_code);
    return JOB_FINISHED;
}

static enum job_progress redeem_code(struct database *database, bool writable,
                                     const struct account_request *request, struct account *account,
                                     int64_t key_count)
{
    if (!request->may_guess) {
        return refuse(account, REFUSAL_TOO_MANY_GUESSES);
    }

    uint8_t hash[crypto_hash_sha256_BYTES];
    hash_code(hash, request->code);
    if (sql_integer(database,
                    "SELECT 1 FROM player_codes WHERE player = ?1 AND hash = ?2 AND "
                    "coalesce(expires, ?3) >= ?3",
                    SQL_VALUES(SQL_INT(account->id), SQL_BLOB(hash, sizeof hash),
                               SQL_INT(request->now_s))) == 0) {
        return refuse(account, REFUSAL_CODE_WRONG);
    }

    if (request->credential.kind == CREDENTIAL_NONE) {
        account->proved = !account->claimed;
        return refuse(account, account->claimed ? REFUSAL_NAME_CLAIMED : REFUSAL_NONE);
    }
    return key_count < MAX_KEYS_PER_NAME ? add_key(database, writable, request, account)
                                         : refuse(account, REFUSAL_TOO_MANY_KEYS);
}

static enum job_progress open_known(struct database *database, bool writable,
                                    const struct account_request *request, struct account *account)
{
    const struct credential *credential = &request->credential;
    int64_t key_count = account_count_keys(database, account->id);
    standings_read_player(database, account->id, &account->record);
    read_preferences(database, account);
    account->claimed = key_count > 0;
    account->proved = account_has_key(database, account->id, credential);

    if (account->proved || !request->claim_names) {
        return JOB_FINISHED;
    }
    if (request->code[0] != '\0') {
        return redeem_code(database, writable, request, account, key_count);
    }
    if (account->claimed) {
        return refuse(account, REFUSAL_NAME_CLAIMED);
    }

    /* A guest's name is claimed only with its code. One without a code, from a time when names
     * weren't claimed or after an admin reset its keys, goes to the first key. */
    bool is_guests = sql_integer(database, "SELECT 1 FROM player_codes WHERE player = ?",
                                 SQL_VALUES(SQL_INT(account->id))) != 0;
    if (is_guests || request->is_online || credential->kind == CREDENTIAL_NONE) {
        return JOB_FINISHED;
    }
    return add_key(database, writable, request, account);
}

enum job_progress account_open(struct database *database, bool writable,
                               const struct account_request *request, struct account *account)
{
    *account = (struct account){.id = standings_find(database, request->name.shown)};
    return account->id == 0 ? register_name(database, writable, request, account)
                            : open_known(database, writable, request, account);
}
