/* Bans and mutes. The database keeps them, and the main loop has a copy to check against. */
#pragma once

#include "base/name.h"
#include "proto/transport/network.h"
#include "shardd/records/account.h"

enum {
    MAX_SANCTIONS = 10000,
    /* A name's own keys, as many again from certificates, and that of whoever was using it. */
    MAX_SANCTION_KEYS = 2 * MAX_KEYS_PER_NAME + 1,
    REASON_SIZE = 301,
    TARGET_SIZE = NAME_KEY_SIZE + 8
};

enum sanction_kind {
    SANCTION_BAN,
    SANCTION_MUTE
};

struct sanction {
    enum sanction_kind kind;
    char target[TARGET_SIZE]; /* name:FOLDED, erased:HASH, key:HEX or address:PREFIX/BITS */
    char reason[REASON_SIZE];
    int64_t made_s;
    int64_t expires_s; /* 0 for never */

    /* Whoever shows one of these is covered too, under any name. */
    uint8_t keys[MAX_SANCTION_KEYS][KEY_SIZE];
    int key_count;

    bool is_network;
    struct network network;
};

struct sanctions {
    struct sanction *all;
    int count;
};

/* Whom to check. The name may be empty. */
struct suspect {
    const char *folded;
    const struct credential *credential;
    const struct address *address;
};

const char *sanction_kind_name(enum sanction_kind kind);
void sanction_target_name(struct sanction *sanction, const char *folded);

/* Only a hash of the name stands for a player who has been erased. */
void sanction_target_erased(struct sanction *sanction, const char *folded);
void sanction_target_key(struct sanction *sanction, const uint8_t key[KEY_SIZE]);
void sanction_target_network(struct sanction *sanction, const struct network *network);

void sanction_add_key(struct sanction *sanction, const uint8_t key[KEY_SIZE]);

/* The refusal's words, with the end and the reason. */
void sanction_explain(const struct sanction *sanction, char text[NOTICE_SIZE]);

bool sanction_is_in_force(const struct sanction *sanction, int64_t now_s);
bool sanction_applies(const struct sanction *sanction, const struct suspect *suspect);

/* On the store thread. Saving also clears away those that have expired. */
void sanction_save(struct database *database, const struct sanction *sanction);
bool sanction_delete(struct database *database, const struct sanction *sanction);

void sanction_add_account_keys(struct database *database, struct sanction *sanction, int64_t id);

/* For a player who is about to be erased: those on their name go on without it or a reason. */
void sanction_save_anonymous(struct database *database, const char *folded, int64_t now_s);

void sanctions_load(struct sanctions *sanctions, struct database *database);
void sanctions_free(struct sanctions *sanctions);

/* Each replaces or removes the one of that kind with that target. */
void sanctions_add(struct sanctions *sanctions, const struct sanction *sanction);
void sanctions_remove(struct sanctions *sanctions, const struct sanction *sanction);

void sanctions_expire(struct sanctions *sanctions, int64_t now_s);

/* Extends those on a name to a key that has been added to it. */
void sanctions_follow_key(struct sanctions *sanctions, const char *folded,
                          const uint8_t key[KEY_SIZE]);

/* Follows sanction_save_anonymous(). */
void sanctions_forget_name(struct sanctions *sanctions, const char *folded);

/* One that is in force, or NULL. */
const struct sanction *sanctions_find(const struct sanctions *sanctions, enum sanction_kind kind,
                                      const struct suspect *suspect, int64_t now_s);
