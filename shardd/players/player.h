/* A person who is on the shard. They outlive their session while a match holds their seat. */
#pragma once

#include "shardd/sessions/session.h"

struct player {
    member_id id;
    int64_t account;
    char name[NAME_SIZE];
    char folded[NAME_KEY_SIZE];
    bool claimed;
    bool holds_key; /* one of the name's own, which admin rights need */
    bool admin;
    struct choices choices;
    struct credential credential; /* those of their last login */
    struct address address;

    struct session *session; /* NULL while their seat is held */
    int64_t held_until_ms;
    bool away;         /* their session lives, but the terminal behind it has stopped answering */
    struct room *room; /* NULL in the hall */
    struct room *watched; /* instead, for a spectator */
    bool has_just_moved;  /* from another shard, to enter a room here */
    uint32_t room_version;

    /* What they have of the shard screen. */
    bool in_hall;
    int32_t first_room;
    uint32_t hall_version;
    uint32_t settings_version;
    int64_t chat_seen;

    struct allowance chat_allowance;
    struct allowance room_allowance;
    struct allowance start_allowance;

    TAILQ_ENTRY(player) link;
    TAILQ_ENTRY(player) hall_link;
    LIST_ENTRY(player) room_link;
    struct index_entry name_entry;
    struct index_entry account_entry;
};

/* They are in no place yet. */
struct player *player_add(struct shard *shard, const struct name *name,
                          const struct account *account);

/* Takes them out of their room and off the shard. They must have no session. */
void player_remove(struct shard *shard, struct player *player);

/* After their session has gone without a goodbye: holds their seat, if they are in a match. */
void player_lose_link(struct shard *shard, struct player *player, int64_t heard_ms);

/* Dismisses their session with a reason, and removes them. */
void player_expel(struct shard *shard, struct player *player, enum refusal refusal);

struct player *player_find(const struct shard *shard, const char *folded);
struct player *player_find_account(const struct shard *shard, int64_t account);

/* Removes those whose seats have been held for long enough, and those who took a claimed name while
 * `claim_names` was off, once it is on. */
void player_sweep(struct shard *shard);

int player_count_connected(const struct shard *shard);

/* These only put them into the lists, and take them out of every one. */
void player_enlist(struct shard *shard, struct player *player);
void player_free(struct shard *shard, struct player *player);

/* Removes whoever a ban now names. */
void player_enforce_bans(struct shard *shard);
