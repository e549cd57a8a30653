/* What a client knows of its shard, and the few changes that every part of the session makes. */
#pragma once

#include "client/assets/download.h"
#include "client/assets/library.h"
#include "client/match/play.h"
#include "client/session/conversation.h"
#include "client/session/data_export.h"
#include "client/session/knock.h"
#include "client/session/lookups.h"
#include "client/session/prompts.h"
#include "client/session/redial.h"
#include "client/session/replay_fetch.h"
#include "proto/refusal.h"
#include "proto/transport/dialer.h"

/* What to do when the shard has assets that the client lacks. */
enum fetching {
    FETCH_NOTHING,
    FETCH_CACHED, /* use those downloaded before; otherwise close, so that the player is asked */
    FETCH_TO_CACHE,
    FETCH_TO_MEMORY, /* for a client that has no disk */
};

/* Looks up the address of a shard that the client is redirected to. address_resolve() is one, but
 * it may block, so a process that serves many players gives none. */
typedef bool address_resolver(struct address_list *addresses, const char *text, int default_port,
                              struct error *error);

/* For a caller that passes on each message, and can't tell them from the state that they leave. */
struct client_observer {
    /* Once the client has taken it, from the welcome on. */
    void (*take_message)(struct client_observer *observer, const struct message *message,
                         int64_t now_ms);
};

struct client_config {
    char name[2 * NAME_SIZE];
    char code[CODE_SIZE];
    enum login_purpose purpose;
    enum client_kind kind;
    struct key_pair key;
    struct address_list addresses;
    struct library *library; /* NULL for a query or a probe */
    enum fetching fetching;
    struct voucher voucher;
    address_resolver *resolve;        /* or NULL, to answer later with client_take_addresses() */
    struct client_observer *observer; /* or NULL */
    bool is_impatient; /* a player who doesn't wait for a shard to restart, as in practice */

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
enum client_location {
    AT_NOWHERE,
    AT_SHARD_SCREEN,
    AT_WATCHING,
    AT_LOBBY,
    AT_MATCH
};

/* The shard's latest word on a request, or the reason for being sent back to the shard screen. */
struct notice {
    int count; /* rises with each */
    enum refusal refusal;
    char text[NOTICE_SIZE];
    int64_t at_ms;
};

/* Another shard of the cluster, to which the client has been sent. */
struct redirect {
    bool is_set;
    bool awaits_addresses; /* the caller is looking them up */
    struct address_list addresses;
    struct move move;
};

/* Reaching the shard, and reaching it again after a drop or a redirect. */
struct client_dial {
    struct dialer dialer;
    struct redirect redirect;
    struct redirect last_shard; /* the redirect of the last login, if it had one */
    struct knock knock;
    struct redial redial;
    struct buffer room_request; /* the last request to enter a room, to repeat after a redirect */
    int64_t attempt_ends_ms;
    int64_t gives_up_ms;
    int64_t asking_ms; /* the last time that a request was on its way */
    bool was_answered;
    bool starts_over;
    int rejected_datagrams;
};

/* Between a refusal over assets and the next login, a client is connected only to fetch them. */
enum asset_fetch_state {
    ASSET_FETCH_IDLE,
    ASSET_FETCH_RUNNING,
    ASSET_FETCH_WAITING, /* for another client, which is fetching into the same library */
    ASSET_FETCH_FINISHED,
};

struct asset_fetch {
    enum asset_fetch_state state;
    int offered_changes; /* the library's count, in the last login */
    struct download *download;
};

struct match_progress {
    int matches_begun;
    int rounds_saved;
    int last_saved_round;
    bool awaits_match; /* the client has reconnected, and MATCH_BEGIN has yet to come again */
};

/* The shard's latest answers to the player's queries. */
struct client_answers {
    int count; /* of pages of rooms or people, leaderboards, stats and wars received */
    struct stats stats;
    bool has_leaderboard;
    struct leaderboard leaderboard;
    struct link_code link_code;
    struct data_export export;
    bool has_replays;
    struct replay_list replays;
    struct replay_fetch replay_fetch;
};

/* The shard's latest word on the war. */
struct war_news {
    int64_t ends_ms;
    int result_match; /* the count of matches begun when the result came */
    struct battle_result result;
    struct war_view view;
};

struct client {
    struct client_config config;
    enum client_stage stage;
    enum client_location location;
    int moves; /* rises when the player enters or leaves a room, at their own wish or not */
    struct client_dial dial;
    struct connection connection; /* from CLIENT_LOGGING_IN on */
    int logins;
    struct asset_fetch fetch;

    /* Why it closed. */
    enum refusal farewell;
    char farewell_text[2048];

    struct welcome welcome; /* its record is kept up to date */
    const struct ruleset *rules;
    const struct campaign *campaign;
    struct notice notice;
    struct shard_screen shard_screen;
    int64_t shard_screen_ms; /* when that came */
    struct room_view room;
    int64_t room_starts_ms; /* NEVER_MS unless it is counting down */
    struct chat chat;       /* of the present location, with the player's personal lines */
    int64_t chat_ms;
    struct reply reply;
    struct prompts prompts;
    struct lookups lookups;
    int64_t presence_due_ms; /* the shard needs no STILL_HERE before then */
    struct play *play;       /* the present match, or the last one in this room, or NULL */
    struct match_progress progress;
    struct client_answers answers;
    struct war_news war;
};

/* Queues a request. False while the client isn't online. */
bool client_request(struct client *client, enum message_type type, const void *body);

/* Queues a message at any stage that has a connection. */
bool client_write(struct client *client, enum message_type type, const void *body);
void client_post_notice(struct client *client, int refusal, const char *text, int64_t now_ms);
void client_fail(struct client *client, enum refusal refusal, const char *text);

/* Keeps the library's note of its fetcher in step. */
void client_set_fetch(struct client *client, enum asset_fetch_state state);

/* Whether it is a player's, who has been online and would wait for the shard to come back. */
bool client_is_patient(const struct client *client);

/* Leaves this connection at the next advance, and logs in afresh. */
void client_start_over(struct client *client);
