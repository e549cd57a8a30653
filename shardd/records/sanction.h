/* One ban or mute: whom it covers, why, and until when. */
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
    struct sanction_index *index; /* only in the main loop's copy */
};

const char *sanction_kind_name(enum sanction_kind kind);
void sanction_target_name(struct sanction *sanction, const char *folded);

/* Only a hash of the name stands for a player who has been erased. */
void sanction_target_erased(struct sanction *sanction, const char *folded);
void sanction_target_key(struct sanction *sanction, const uint8_t key[KEY_SIZE]);
void sanction_target_network(struct sanction *sanction, const struct network *network);

/* From its `target`, as that is stored. */
void sanction_target_text(struct sanction *sanction, const char *target);

/* Of one on this name, once the player has been erased. */
void sanction_make_anonymous(struct sanction *sanction, const char *folded);

bool sanction_has_key(const struct sanction *sanction, const uint8_t key[KEY_SIZE]);
void sanction_add_key(struct sanction *sanction, const uint8_t key[KEY_SIZE]);

/* Keys in hex, with blanks between them. */
void sanction_add_keys_from_text(struct sanction *sanction, const char *text);

/* The refusal's words, with the end and the reason. */
void sanction_explain(const struct sanction *sanction, char text[NOTICE_SIZE]);

bool sanction_is_in_force(const struct sanction *sanction, int64_t now_s);
