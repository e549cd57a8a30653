/* A client as a whole, short of drawing: which screen is up, and what the screens share. The
 * terminal and the window each feed it keys and draw it. */
#pragma once

#include "base/clock.h"
#include "base/macros.h"
#include "base/text.h"
#include "client/input/layout.h"
#include "client/native/launch.h"
#include "client/native/practice.h"
#include "client/native/ssh_login.h"
#include "client/net/link.h"
#include "client/options/options.h"
#include "client/replay/playback.h"
#include "client/scene/effects.h"
#include "client/ui/dialog.h"

struct app;

struct shortcut {
    const char *key;  /* NULL ends a table */
    const char *hint; /* for the bottom line, or NULL to leave it to the help */
    const char *help;
    void (*run)(struct app *app);
    bool (*applies)(const struct app *app); /* NULL for always */
};

enum view_id {
    VIEW_MENU,
    VIEW_CONNECT,
    VIEW_SHARD,
    VIEW_LEADERBOARD,
    VIEW_LOBBY,
    VIEW_MATCH,
    VIEW_RESULTS,
    VIEW_OPTIONS,
    VIEW_KEYS,
    VIEW_PRIVACY,
    VIEW_WATCH,
    VIEW_REPLAYS,
    VIEW_COUNT
};

struct view {
    enum view_id id;
    const struct shortcut *shortcuts;

    /* May be NULL. It sees keys, releases too, and returns whether it used one. */
    bool (*take_key)(struct app *app, const struct key *key);

    int frame_ms; /* how often it changes by itself, or 0 for never */
    bool has_chat;
};

/* What belongs to one match on the screen. */
struct match_screen {
    int match; /* the client's count of matches begun */
    struct scene scene;
    struct effects effects;
    struct helm helm;
    int64_t lobby_chat_id; /* lines up to this were said before it began */
    bool shows_scores;
    bool results_seen;
};

/* The same key does different things in each, so each is taught apart. */
enum role {
    ROLE_SKIPPER, /* alone in a submarine */
    ROLE_DRIVER,
    ROLE_GUNNER,
    ROLE_TUBES,
    ROLE_LOOKOUT,
    ROLE_COUNT
};

/* The lobby's map, with what it was made from. */
struct preview {
    struct terrain terrain;
    struct room_settings settings;
    int64_t seed;
    int rules_changes;
};

/* Bots that are being added one after another, until the room is full. */
struct bot_fill {
    bool is_running;
    int skill;
    int members; /* in the room when the last was asked for */
};

/* For a player whose home folder takes no key. It lasts until the program ends. */
struct temporary_key {
    bool is_made;
    bool is_in_use;
    struct key_pair pair;
    struct error cause;
};

struct app {
    const struct launch *launch;
    struct options options;
    struct library library;
    int rules_changes; /* after each, pictures of maps are out of date */
    int64_t now_ms;    /* the loop that runs it sets both clocks */
    int64_t wall_s;
    bool quitting;
    enum farewell farewell;

    char name[2 * NAME_SIZE];
    char code[CODE_SIZE];
    struct temporary_key temporary_key;
    char address[SHARD_TEXT_SIZE];
    enum intent intent;
    bool fetches_assets;         /* for the next connection */
    char wanted_room[NAME_SIZE]; /* the last that the player asked to join */
    bool wants_to_watch;         /* it, instead */
    struct playback *playback;   /* of the replay that is on the screen, or NULL */
    int notices_seen;
    struct link link;
    struct client *client; /* the link's; NULL at the main menu */
    struct practice practice;
    int logins_seen;
    char guest_code[CODE_SIZE];
    bool away;
    int64_t terminal_silence_ms;
    int64_t connected_ms; /* the last time that it was, or was trying to be */

    const struct view *view;
    const struct view *page; /* one that the player opened over their place, or NULL */
    int cursor;              /* the chosen row of the view */
    struct dialog dialog;
    bool shows_help;
    bool binds_key;
    const struct layout *layout; /* of the keyboard, as far as its keys have shown; or NULL */
    int point;                   /* the spawn point under the lobby's cursor */
    bool founds_crew;            /* or may: the shard has yet to answer */
    bool edits_rules;            /* where the arrows would otherwise move that cursor */
    struct bot_fill bot_fill;

    bool typing;
    enum chat_channel chat_channel;
    struct text_field chat_line;
    int chat_scroll; /* lines back from the newest */

    struct preview preview;
    struct match_screen match;
    unsigned actions_learnt[ROLE_COUNT]; /* one bit each */
    bool has_changed_seats;
};

extern const struct view view_menu, view_connect, view_shard, view_leaderboard, view_lobby,
    view_match, view_results, view_options, view_keys, view_privacy, view_watch, view_replays;

/* app.c */
bool app_init(struct app *app, const struct launch *launch, struct error *error);
void app_destroy(struct app *app);

/* Does what the command line asked for. */
void app_begin(struct app *app);

/* After any keys: steers, sends what is due, and returns when it next needs to. */
int64_t app_advance(struct app *app);

/* The screen goes with the program, so a reason for failing has to be said again after it. */
bool app_ended_well(const struct app *app, struct error *error);

/* What the player most needs to know about the link or their last request, or NULL. */
const char *app_alert(const struct app *app, char scratch[NOTICE_SIZE]);

void app_connect(struct app *app, const char *address, enum intent intent);
void app_disconnect(struct app *app);

/* To the main menu or, over SSH, out. */
void app_leave_shard(struct app *app);
void app_quit(struct app *app);
void app_save_options(struct app *app);

/* Acts on what the shard has said, and picks the view. */
void app_follow_client(struct app *app);

/* Joins or watches a room, and asks for its password if it has one. */
void app_enter_room(struct app *app, const char *name, bool only_watches);

/* The match on the screen: a replay's, or the client's. */
static inline struct play *app_play(const struct app *app)
{
    return app->playback != NULL ? app->playback->play : app->client->play;
}

/* Takes the replay, or with NULL closes the one that is open. */
void app_show_replay(struct app *app, struct replay *replay);

/* remote.c: what differs for an SSH player. */
void remote_load_options(struct app *app);
void remote_save_options(struct app *app);
void remote_watch(struct app *app);

/* input.c */
bool input_is_typing(const struct app *app);
void input_take_key(struct app *app, const struct key *typed);
