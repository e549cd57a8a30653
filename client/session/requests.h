/* What a player can ask of the shard, and what the screens ask about their room. */
#pragma once

#include "client/session/state.h"
#include "room/settings/playlist.h"

/* Creates a room with the shard's default settings, or joins it if it exists and that is wanted. */
bool client_open_room(struct client *client, const char *name, bool or_join);
bool client_join_room(struct client *client, const char *name, const char *password);

/* Whether the shard has more than classic rooms. */
static inline bool client_has_expansion(const struct client *client)
{
    return client->welcome.revision >= REVISION_SECOND_RELEASE &&
           client->rules->expansion.is_present;
}

static inline bool client_offers(const struct client *client, enum playlist playlist)
{
    return playlist == PLAYLIST_HUNT || client_has_expansion(client);
}

/* Posts a notice if the shard lacks that one. */
void client_play(struct client *client, enum playlist playlist, int64_t now_ms);

/* An empty name stands for the busiest match. */
bool client_watch(struct client *client, const char *name, const char *password);
bool client_say(struct client *client, enum chat_channel channel, const char *text);

/* To a seat of the player's own crew, in the lobby or the match: at once, or by asking its holder.
 */
void client_change_seat(struct client *client, int seat, int64_t now_ms);

/* Whoever is asking for the player's seat, or NULL. */
const struct member_entry *client_seat_asker(const struct client *client);

/* Whether its people choose their places and get ready, rather than being seated and sent in. */
static inline bool room_view_has_lobby(const struct room_view *room)
{
    return room->owner != 0 || room->is_standing;
}

static inline bool client_owns_room(const struct client *client)
{
    return client->room.owner == client->welcome.player_id;
}

int client_count_people(const struct client *client);

/* How many the owner is still waiting for. */
int client_count_unready(const struct client *client);

/* The player's own entry in the room, or NULL. */
const struct member_entry *client_own_member(const struct client *client);
