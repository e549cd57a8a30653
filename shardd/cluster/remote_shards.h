/* The other shards and their rooms, and sending players there. Every function takes a shard without
 * a cluster too. */
#pragma once

#include "shardd/cluster/cluster.h"
#include "shardd/sessions/session.h"

/* Adds their rooms to a page that has this shard's. */
void directory_add_to_page(const struct shard *shard, struct shard_screen *view);

bool directory_has_room(const struct shard *shard, const char *name);

/* Sends the player to the shard with that room, where their client asks again. */
enum refusal directory_follow_room(struct shard *shard, struct player *player, const char *name);

/* Each returns whether it sent them: to a quick room that appeals more than the best here, or to a
 * shard with less load if there is none; and to the shard with the least load. */
bool directory_follow_quick_play(struct shard *shard, struct player *player, int own_appeal);
bool directory_send_away(struct shard *shard, struct player *player);

/* For a login whose name is online there. */
bool directory_send_login(struct shard *shard, struct session *session, const char *shard_id);

bool directory_trusts_gateway(const struct shard *shard, const uint8_t key[KEY_SIZE]);

/* For `shardctl shards`. */
json_t *directory_list_shards(const struct shard *shard);

/* For cluster.c. */
void directory_add_own(struct shard *shard, json_t *question);
void directory_take_shards(struct shard *shard, json_t *shards);
