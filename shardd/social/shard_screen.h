/* The shard screen: the list of open rooms, who is online, and the shard-wide chat.
 *
 * Changes aren't broadcast. Players take turns to be brought up to date, a fixed number at a time
 * and one page each, so the traffic has a ceiling however many players and rooms there are. */
#pragma once

#include "shardd/players/player.h"

void hall_enter(struct shard *shard, struct player *player);

/* From a room, with the reason. */
void hall_return(struct shard *shard, struct player *player, enum refusal reason);
void hall_leave(struct shard *shard, struct player *player);

/* Their turn comes next. It also enters one who is to keep their page and place in the chat. */
void hall_put_first(struct hall *hall, struct player *player);

/* After a change to the rooms or players. */
void hall_note_change(struct shard *shard);
void hall_note_remote_change(struct shard *shard);

void hall_list_room(const struct room *room, struct room_listing *listing);

/* Counts one more room, and returns its place if it falls on this page. */
struct room_listing *hall_make_place(struct shard_screen *view, bool is_open, bool is_watchable);

void hall_add_chat(struct shard *shard, const struct chat_line *line);

enum refusal hall_browse(struct shard *shard, struct player *player, const struct message *message);

/* At once, to a session that only queries. */
void hall_send_page(struct shard *shard, struct session *session, int first_room);

/* Returns when it next needs to. */
int64_t hall_advance(struct shard *shard);
