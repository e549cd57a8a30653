/* Letters between shards, for what must not be stored: who is online, and what they say in private.
 *
 * A shard's letters to another travel in numbered parcels, sealed with the two shards' keys. They
 * arrive in order and at most once. One that is lost isn't sent again: the other shard notices the
 * gap, and the conversation starts afresh with a briefing. */
#pragma once

#include "shardd/cluster/membership.h"

enum {
    MAX_WAITING_LETTERS = 200000 /* for one shard; more are dropped */
};

struct correspondent {
    char id[SHARD_ID_SIZE];
    uint8_t shared_key[KEY_SIZE];
    uint8_t public_key[KEY_SIZE];

    /* To them */
    uint32_t conversation; /* random, and never 0 */
    int64_t parcels_sent;
    int64_t sent_ms;
    int64_t quiet_ms; /* how long after that an empty one follows */
    json_t *letters;

    /* From them */
    uint32_t their_conversation;
    int64_t parcels_heard;
    bool has_gap; /* in that conversation */
};

/* Owned by the main loop. */
struct post {
    struct membership *membership;
    struct key_pair key;

    /* The lowest that any shard has offered, so that all hash an address alike. */
    uint8_t address_key[KEY_SIZE];

    struct {
        struct correspondent *all;
        int count;
    } correspondents;
    bool is_asking;
    int64_t asked_ms;
    int64_t due_ms;
};

void post_init(struct post *post, struct membership *membership, const struct key_pair *key);
void post_destroy(struct post *post);

/* Takes the letter over. A NULL id stands for every other shard. */
void post_send(struct post *post, const char *shard_id, json_t *letter);

/* Returns when it next needs to. */
int64_t post_advance(struct post *post);
