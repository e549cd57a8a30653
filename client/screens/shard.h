/* The shard screen: the playlists, rooms and matches, who is online, and the shard's chat. */
#pragma once

#include "client/model/listing.h"
#include "client/ui/app.h"

extern const struct screen_type screen_shard;

/* The cursor's rows are the cards, the row that creates a room, and then the listed rooms. */
struct playlist_card {
    enum playlist playlist;
    const char *title;
    const char *blurb;
    char key[2];
    int players;
    char crowd[32]; /* those in words */
};

/* Returns how many. */
int shard_list_playlists(const struct app *app, struct playlist_card cards[PLAYLIST_COUNT]);

/* The playlists, and in a window the war after them. It is also the row that creates a room. */
int shard_count_cards(const struct app *app);
int shard_count_listed(const struct shard_screen *shard);
int shard_count_pages(const struct shard_screen *shard);

/* The time for its moving pictures, which stops a while after the player's last key. */
int64_t shard_picture_ms(const struct app *app);
