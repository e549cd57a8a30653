/* What the games of remote players share, when one thread runs many of them. Nothing in this folder
 * knows how the players are connected, and nothing blocks once it is open. */
#pragma once

#include "gateway/hosting/terminal_types.h"
#include "gateway/hosting/uplink.h"
#include "tui-client/draw/map_picture.h"

enum {
    /* A larger terminal has the game in its top left corner. */
    HOSTED_MAX_COLUMNS = 640,
    HOSTED_MAX_ROWS = 200,

    /* A moving screen is drawn on one beat in so many. */
    FRAME_PHASES = 5,
};

/* The totals only rise. */
struct hosting_figures {
    int64_t frames;
    int64_t frames_skipped; /* since the player's link or terminal was behind */
    int64_t bytes_sent;
    int64_t games;
    int64_t thin_games; /* whose link is too slow for the full picture */
};

struct hosting {
    struct event_base *loop;
    struct event *on_due;
    struct schedule schedule;
    struct uplink uplink;
    struct terminal_types terminal_types;
    struct client_config login; /* what every player's has in common */

    struct map_pictures map_pictures;
    struct canvas canvas; /* in which each game draws in turn */
    struct buffer frame;  /* and where its bytes go */
    int games_by_phase[FRAME_PHASES];
    struct hosting_figures figures;
};

/* Gives a login the gateway's key and the shard's, from the shard's gateway.key. */
bool hosting_load_pass(struct client_config *login, const char *path, struct error *error);

/* `login` has the gateway's key, the shard's, its addresses, and a library that outlasts this.
 * Returns NULL on failure. */
struct hosting *hosting_open(const struct client_config *login, struct error *error);

/* After everything that uses it. */
void hosting_close(struct hosting *hosting);

/* A login for a player at this address, with no name or key yet. */
struct client_config hosting_login_for(const struct hosting *hosting, const struct address *player);

/* False once one of the processes that do its lookups has gone. */
bool hosting_can_look_up(const struct hosting *hosting);

/* Waits for something to do, and does it. */
void hosting_turn(struct hosting *hosting);
