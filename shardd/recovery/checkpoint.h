/* What a room needs to go on after a crash, as sealed bytes: the room, its rules, members, seats,
 * password hash and standing. It has no session key, no chat and no world. */
#pragma once

#include "shardd/rooms/room.h"

/* The records inside the seal, after the room's own from shardd/common/handover_records.h. */
enum checkpoint_record {
    CHECKPOINT_HEADING = 100, /* comes first */
    CHECKPOINT_SEAT,
};

struct checkpoint_heading {
    uint8_t assets[ASSET_HASH_SIZE]; /* of all the files */
    int32_t sim_version;
};

/* Whose seat it is, and what they must show for it if no key has claimed their name. */
struct checkpoint_seat {
    member_id id;
    int64_t account;
    struct credential credential;
    struct address address;
    struct choices choices;
    bool holds_key;
    bool leads_party;
};

struct checkpoint_key {
    uint8_t bytes[KEY_SIZE];
};

struct checkpoint_key checkpoint_key_from(const struct key_pair *shard_key);
struct checkpoint_heading checkpoint_heading_for(const struct catalog *catalog);
codec_visitor checkpoint_visit_heading, checkpoint_visit_seat;

/* Each appends to an empty buffer. The second is false if the bytes are damaged, or another
 * shard's. */
bool checkpoint_seal(const struct room *room, const struct checkpoint_key *key,
                     struct buffer *sealed);
bool checkpoint_open(const struct buffer *sealed, const struct checkpoint_key *key,
                     struct buffer *records);
