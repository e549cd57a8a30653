#include "shardd/records/account.h"

#include <sodium.h>
#include <string.h>

#include "base/text.h"
#include "shardd/records/change.h"
#include "shardd/records/code.h"
#include "shardd/records/invitations.h"
#include "shardd/records/names/lookalikes.h"
#include "shardd/records/names/program_mark.h"
#include "shardd/records/names/reserved_names.h"
#include "shardd/records/standings.h"

static const char *kind_name(const struct credential *credential)
{
    return credential->kind == CREDENTIAL_SSH ? "ssh" : "native";
}

static void issue_code(struct database *database, int64_t id, int64_t expires_s,
                       char code[CODE_SIZE])
{
    uint8_t hash[CODE_HASH_SIZE];
    code_make(code);
    code_hash(hash, code);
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

enum staff_role account_role(struct database *database, int64_t id)
{
    const struct sql_value *values = SQL_VALUES(SQL_INT(id));
    if (sql_integer(database, "SELECT admin FROM players WHERE id = ?", values) != 0) {
        return ROLE_ADMIN;
    }
    return sql_integer(database, "SELECT 1 FROM player_marks WHERE player = ? AND mark = 'junior'",
                       values) != 0
               ? ROLE_JUNIOR
               : ROLE_PLAYER;
}

bool account_key_is_moderators(struct database *database, const uint8_t key[KEY_SIZE],
                               int64_t except_id)
{
    return sql_integer(database,
                       "SELECT 1 FROM player_keys JOIN players ON id = player"
                       " WHERE key = ? AND id != ? AND (admin OR EXISTS"
                       " (SELECT 1 FROM player_marks m WHERE m.player = id AND mark = 'junior'))",
                       SQL_VALUES(SQL_BLOB(key, KEY_SIZE), SQL_INT(except_id))) != 0;
}

/* A junior is no admin to the first release, which would give them every right. */
void account_set_role(struct database *database, int64_t id, enum staff_role role)
{
    sql_run(database, "UPDATE players SET admin = ? WHERE id = ?",
            SQL_VALUES(SQL_INT(role == ROLE_ADMIN), SQL_INT(id)));
    change_report(database, (struct change){CHANGE_ADMIN, id});
    sql_run(database,
            role == ROLE_JUNIOR
                ? "INSERT INTO player_marks SELECT id, 'junior' FROM players WHERE id = ?"
                  " ON CONFLICT DO NOTHING"
                : "DELETE FROM player_marks WHERE player = ? AND mark = 'junior'",
            SQL_VALUES(SQL_INT(id)));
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
    account_set_role(database, id, ROLE_PLAYER);
}

static void read_preferences(struct database *database, struct account *account)
{
    sqlite3_stmt *row = sql_query(
        database, "SELECT options, faction, last_preset, last_seen FROM players WHERE id = ?",
        SQL_VALUES(SQL_INT(account->id)));
    while (sql_next(database, row)) {
        stored_options_from_text(&account->options, sql_column_text(row, 0));
        TEXT_COPY(account->choices.faction, sql_column_text(row, 1));
        TEXT_COPY(account->choices.preset, sql_column_text(row, 2));
        account->last_seen_s = sqlite3_column_int64(row, 3);
    }
    account->allegiance = allegiance_read(database, account->id);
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

static bool is_invited(struct database *database, const struct account_request *request)
{
    return request->may_guess &&
           invitations_accept(database, request->name.folded, request->code, request->now_s);
}

static enum refusal check_new_name(struct database *database, const struct account_request *request)
{
    bool has_invitation = is_invited(database, request);
    if (request->needs_invitation && !has_invitation) {
        return REFUSAL_INVITE_ONLY;
    }
    if (lookalikes_exist(database, &request->name, 0)) {
        return REFUSAL_NAME_LOOKALIKE;
    }
    if (has_invitation) {
        return REFUSAL_NONE;
    }
    if (request->code[0] != '\0') {
        return REFUSAL_CODE_WRONG;
    }
    return reserved_names_cover(database, &request->name) ? REFUSAL_NAME_RESERVED : REFUSAL_NONE;
}

static enum job_progress register_name(struct database *database, bool writable,
                                       const struct account_request *request,
                                       struct account *account)
{
    const struct name *name = &request->name;
    if (writable && !lookalikes_catch_up(database)) {
        return refuse(account, REFUSAL_STORE_BUSY);
    }

    enum refusal refusal = check_new_name(database, request);
    if (refusal != REFUSAL_NONE) {
        return refuse(account, refusal);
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
    invitations_delete(database, name->folded);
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

static bool has_code(struct database *database, int64_t id, const struct account_request *request)
{
    uint8_t hash[CODE_HASH_SIZE];
    code_hash(hash, request->code);
    return sql_integer(
               database,
               "SELECT 1 FROM player_codes WHERE player = ?1 AND hash = ?2 AND "
               "coalesce(expires, ?3) >= ?3",
               SQL_VALUES(SQL_INT(id), SQL_BLOB(hash, sizeof hash), SQL_INT(request->now_s))) != 0;
}

static enum job_progress redeem_code(struct database *database, bool writable,
                                     const struct account_request *request, struct account *account,
                                     int64_t key_count)
{
    if (!request->may_guess) {
        return refuse(account, REFUSAL_TOO_MANY_GUESSES);
    }

    if (!has_code(database, account->id, request)) {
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
    account->role = account_role(database, account->id);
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

static enum job_progress open_any(struct database *database, bool writable,
                                  const struct account_request *request, struct account *account)
{
    return account->id == 0 ? register_name(database, writable, request, account)
                            : open_known(database, writable, request, account);
}

/* The mark is for good, so it is given only to a name that nobody would miss. */
static enum job_progress open_for_program(struct database *database, bool writable,
                                          const struct account_request *request,
                                          struct account *account)
{
    standings_read_player(database, account->id, &account->record);
    if (account->record.rounds > 0) {
        return refuse(account, REFUSAL_NAME_IS_PERSONS);
    }
    if (request->is_online) {
        return refuse(account, REFUSAL_NAME_IN_USE);
    }

    enum job_progress progress = open_any(database, writable, request, account);
    if (progress != JOB_FINISHED || account->refusal != REFUSAL_NONE) {
        return progress;
    }
    if (request->claim_names && !account->proved && !account->registered_now) {
        return refuse(account, REFUSAL_NAME_IS_PERSONS);
    }
    if (!writable) {
        return JOB_MUST_WRITE;
    }

    program_mark_set(database, account->id);
    account->record.program = true;
    return JOB_FINISHED;
}

enum job_progress account_open(struct database *database, bool writable,
                               const struct account_request *request, struct account *account)
{
    *account = (struct account){.id = standings_find(database, request->name.shown)};
    return request->is_program && !program_mark_is_set(database, account->id)
               ? open_for_program(database, writable, request, account)
               : open_any(database, writable, request, account);
}

bool account_is_known(struct database *database, const struct account_request *request)
{
    const struct credential *credential = &request->credential;
    int64_t id = standings_find(database, request->name.shown);
    if (id != 0 && (!request->claim_names || account_count_keys(database, id) == 0 ||
                    account_has_key(database, id, credential))) {
        return true;
    }
    if (id != 0 ? request->may_guess && has_code(database, id, request)
                : is_invited(database, request)) {
        return true;
    }

    return credential->kind != CREDENTIAL_NONE &&
           sql_integer(database, "SELECT 1 FROM player_keys WHERE kind = ? AND key = ? LIMIT 1",
                       SQL_VALUES(SQL_TEXT(kind_name(credential)),
                                  SQL_BLOB(credential->key, KEY_SIZE))) != 0;
}
