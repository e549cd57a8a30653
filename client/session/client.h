/* One player's dealings with one shard: the handshake, the login, and whatever the shard has said
 * since. It is given the time and its datagrams, but looks up the address of a shard that it is
 * sent to. When the link drops it dials again by itself. */
#pragma once

#include "client/session/data_export.h"
#include "client/assets/download.h"
#include "client/assets/library.h"
#include "client/match/play.h"
#include "client/session/replay_fetch.h"
#include "proto/chat.h"
#include "proto/refusal.h"
#include "proto/transport/dialer.h"

/* What to do when the shard has assets that the client lacks. */
enum fetching {
    FETCH_NOTHING,
    FETCH_CACHED, /* use those downloaded before; otherwise close, so that the player is asked */
    FETCH_TO_CACHE,
    FETCH_TO_MEMORY, /* for a client that has no disk */
};

struct client_config {
    char name[2 * NAME_SIZE];
    char code[CODE_SIZE];
    enum login_purpose purpose;
    struct key_pair key;
    struct address_list addresses;
    struct library *library; /* NULL for a query or a probe */
    enum fetching fetching;
    struct voucher voucher;

    /* The key that the shard must have, if one is known. */
    bool knows_shard_key;
    uint8_t shard_key[KEY_SIZE];
};

enum client_stage {
    CLIENT_DIALLING,
    CLIENT_LOGGING_IN,
    CLIENT_ONLINE,
    CLIENT_CLOSED
};

/* Where the player is. It stays as it was while the client dials again. */
enum client_place {
    PLACE_NOWHERE,
    PLACE_HALL,
    PLACE_WATCHING,
    PLACE_LOBBY,
    PLACE_MATCH
};

/* The shard's latest word on a request, or the reason for being sent back to the hall. */
struct notice {
    int count; /* rises with each */
    enum refusal refusal;
    char text[NOTICE_SIZE];
    int64_t at_ms;
};

/* Another shard of the cluster, to which the client has been sent. */
struct abroad {
    bool is_set;
    struct address_list addresses;
    struct move move;
};

struct client {
    struct client_config config;
    enum client_stage stage;
    enum client_place place;
    struct dialer dialer;
    struct abroad abroad;
    struct buffer last_wish;      /* the last request to enter a room, as it was sent */
    struct connection connection; /* from CLIENT_LOGGING_IN on */
    int64_t attempt_ends_ms;
    int64_t gives_up_ms;
    int64_t asking_ms; /* the last time that a request was on its way */
    int logins;
    bool was_answered;
    bool starts_over;
    bool awaits_match; /* it is back on a new connection, and the match has yet to say so */
    int rejected_datagrams;

    /* Between a refusal over assets and the next try, it is connected only to fetch them. */
    bool is_fetching;
    bool has_fetched;
    struct download *download;

    /* Why it closed. */
    enum refusal farewell;
    char farewell_text[2048];

    struct welcome welcome; /* its record is kept up to date */
    const struct ruleset *rules;
    struct notice notice;
    struct shard_screen hall;
    struct room_view room;
    int64_t room_starts_ms; /* NEVER_MS unless it is counting down */
    struct chat chat;       /* of the present place */
    int64_t chat_ms;
    struct play *play; /* the present match, or the last one in this room, or NULL */
    int matches_begun;
    int rounds_saved;

    int answers; /* pages, leaderboards and stats received */
    bool has_leaderboard;
    struct stats stats;
    struct leaderboard leaderboard;
    struct link_code link_code;
    struct dossier dossier;
    bool has_replays;
    struct replay_list replays;
    struct replay_fetch replay_fetch;
};

struct client *client_new(const struct client_config *config, int64_t now_ms);
void client_free(struct client *client);

/* Returns whether the datagram brought a snapshot. */
bool client_receive(struct client *client, struct datagram *datagram);

/* Sends what is due, and returns when it next needs to. */
int64_t client_advance(struct client *client, int64_t now_ms, struct sink *sink);

/* Queues a request. False while the client isn't online. */
bool client_request(struct client *client, enum message_type type, const void *body);

/* Creates a room with the shard's default settings, or joins it if it exists and that is wanted. */
bool client_open_room(struct client *client, const char *name, bool or_join);
bool client_join_room(struct client *client, const char *name, const char *password);

/* An empty name stands for the busiest match. */
bool client_watch(struct client *client, const char *name, const char *password);
bool client_say(struct client *client, enum chat_channel channel, const char *text);

/* To a seat of the player's own crew, in the lobby or the match: at once, or by asking its holder.
 */
void client_change_seat(struct client *client, int seat, int64_t now_ms);

/* Whoever is asking for the player's seat, or NULL. */
const struct member_entry *client_seat_asker(const struct client *client);

void client_close(struct client *client, enum farewell farewell, struct sink *sink);

static inline bool client_owns_room(const struct client *client)
{
    return client->room.owner == client->welcome.player_id;
}

/* How many the owner is still waiting for. */
int client_count_unready(const struct client *client);

/* The player's own entry in the room, or NULL. */
const struct member_entry *client_own_member(const struct client *client);

/* For client.c and client_messages.c. */
void client_take_message(struct client *client, const struct message *message, int64_t now_ms);
void client_post_notice(struct client *client, int refusal, const char *text, int64_t now_ms);
void client_fail(struct client *client, enum refusal refusal, const char *text);
bool client_write(struct client *client, enum message_type type, const void *body);

/* Leaves this connection at the next advance, and logs in afresh. */
void client_start_over(struct client *client);
