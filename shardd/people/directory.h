/* Who is online and where, on this shard and the others. Each shard writes to the others of its own
 * players as they come, move and go. */
#pragma once

#include "shardd/rooms/room.h"

struct place {
    enum whereabouts whereabouts; /* never WHERE_HIDDEN: that depends on who asks */
    bool is_hidden;
    bool is_program;
    char room[NAME_SIZE];
    int playlist;
    bool admits;
    bool is_watchable;
    bool has_password;
};

/* Its pointers last until the main loop next waits. */
struct person {
    struct place place;
    struct player *player; /* NULL unless they are here */
    const char *shard_id;  /* NULL unless they are elsewhere */
};

struct remote_person {
    struct name name;
    struct place place;
    struct index_entry by_name;
    TAILQ_ENTRY(remote_person) link;
};

/* The players of another shard. */
struct roll {
    char shard_id[SHARD_ID_SIZE];
    TAILQ_HEAD(, remote_person) all;
    struct index by_name;
    LIST_ENTRY(roll) link;
};

struct directory {
    struct rooms *rooms;
    LIST_HEAD(, roll) rolls;
    int remote_count;
    uint32_t published_version;
    int64_t publishes_ms;
};

void directory_destroy(struct directory *directory);

/* One who is offline has WHERE_OFFLINE. */
struct person directory_find(const struct directory *directory, const char *folded);

/* With `prog:` if a program is online under that name. */
struct name_label directory_label(const struct directory *directory, const char *shown);

/* Whether a player of this shard counts as online: they are, or their seat is held. */
bool directory_lists(const struct player *player);

/* Writes of what has changed here. Returns when it next needs to. */
int64_t directory_advance(struct directory *directory);
void directory_note_departure(struct directory *directory, const struct player *player);

/* For the cluster's events. */
void directory_brief(struct directory *directory, const char *shard_id);
void directory_forget(struct directory *directory, const char *shard_id);
void directory_take_letter(struct directory *directory, const char *shard_id, const json_t *letter);
