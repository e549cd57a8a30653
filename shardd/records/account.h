/* Names in the database: registering them, claiming them by key, and the codes that add a key. */
#pragma once

#include "proto/message.h"
#include "proto/refusal.h"
#include "proto/stored_options.h"
#include "proto/transport/key.h"
#include "room/sim/arena/ruleset.h"
#include "shardd/records/credential.h"
#include "shardd/records/war/allegiance.h"
#include "shardd/store/store.h"

enum {
    MAX_KEYS_PER_NAME = 16,
    LINK_CODE_LIFETIME_S = 600
};

enum staff_role {
    ROLE_PLAYER,
    ROLE_JUNIOR, /* a moderator who may only read reports, kick, and mute for a while */
    ROLE_ADMIN,
};

struct account_request {
    struct name name;
    struct credential credential;
    char code[CODE_SIZE];
    bool claim_names;
    bool needs_invitation;
    bool may_register;
    bool may_guess; /* at the code */
    bool is_program;
    bool is_online; /* so that a newcomer can't claim it from under its user */
    int64_t now_s;
};

/* By the assets' ids, which outlast a change in their order. */
struct choices {
    char faction[ASSET_ID_SIZE];
    char preset[ASSET_ID_SIZE];
};

struct account {
    enum refusal refusal;
    int64_t id;
    struct player_record record;
    bool registered_now;
    bool claimed;
    enum staff_role role;
    bool proved;                /* the newcomer showed this name's key or code */
    char guest_code[CODE_SIZE]; /* for a guest who has just registered */
    struct stored_options options;
    struct choices choices;
    struct war_allegiance allegiance;
    int64_t last_seen_s;
};

enum job_progress account_open(struct database *database, bool writable,
                               const struct account_request *request, struct account *account);

/* Whether a private shard may say more than that it is one: to a key that it knows, for a name that
 * needs none, or for a right code. The name may be empty. */
bool account_is_known(struct database *database, const struct account_request *request);

/* Replaces any earlier code. */
void account_issue_link_code(struct database *database, int64_t id, int64_t now_s,
                             char code[CODE_SIZE]);
void account_mark_seen(struct database *database, int64_t id, int64_t now_s,
                       const struct choices *choices);
void account_save_options(struct database *database, int64_t id, const char *text);

/* Whether the name is claimed, and by this key among others. */
bool account_has_key(struct database *database, int64_t id, const struct credential *credential);

/* If the name was claimed by this certificate, lets the key inside open it too. */
void account_adopt_certified_key(struct database *database, int64_t id,
                                 const struct credential *credential, int64_t now_s);

int64_t account_count_keys(struct database *database, int64_t id);
enum staff_role account_role(struct database *database, int64_t id);
void account_set_role(struct database *database, int64_t id, enum staff_role role);

/* Whether it opens any other name that has a role. */
bool account_key_is_moderators(struct database *database, const uint8_t key[KEY_SIZE],
                               int64_t except_id);

/* Selects the ids of all who have one. */
#define SELECT_MODERATORS                                                                    \
    "SELECT id FROM players WHERE admin UNION SELECT player FROM player_marks WHERE mark = " \
    "'junior'"

/* Leaves the name to the next key that logs in, without the rights that it had. */
void account_reset_keys(struct database *database, int64_t id);
