/* A player's game, short of drawing and of input and output: which screen is up, and what the
 * screens share. The terminal and the window each feed it keys and draw it. */
#pragma once

#include "base/clock.h"
#include "base/macros.h"
#include "base/text.h"
#include "client/input/layout.h"
#include "client/replay/playback.h"
#include "client/session/intent.h"
#include "client/ui/dialog.h"
#include "client/ui/host.h"
#include "client/ui/screen.h"
#include "client/ui/screen_state.h"

/* Who the player is logging in as, where, and what for. */
struct app_login {
    char name[2 * NAME_SIZE];
    char code[CODE_SIZE];
    char address[SHARD_TEXT_SIZE];
    enum intent intent;
    enum playlist playlist;        /* for INTENT_QUICK */
    const char *first_room;        /* for INTENT_ROOM and INTENT_WATCH; for INTENT_JOIN, a player */
    enum theatre practice_theatre; /* for INTENT_PRACTICE */
    struct match_id replay;        /* for INTENT_REPLAY */
    bool fetches_assets;           /* on the next connection */

    char wanted_room[NAME_SIZE]; /* the last that the player asked to enter */
    bool wants_to_watch;         /* and not to join it */
    char guest_code[CODE_SIZE];
    int logins_seen;
    int notices_seen;
    int moves_seen;
    bool awaits_replay;    /* which is asked for from the shard screen */
    bool has_seen_refusal; /* of this connection */
    bool needs_invitation; /* this shard has said so */
};

/* For a player over SSH or in a browser. */
struct remote_state {
    bool away;
    int64_t terminal_silence_ms;
    int64_t connected_ms; /* the last time that the client was connected or connecting */
};

struct navigation {
    const struct screen_type *screen; /* NULL until the router has chosen one */
    enum screen_id page;              /* one that the player has opened, or SCREEN_NONE */
    int cursor;                       /* the screen's chosen row */
    bool has_moved;                   /* the player has moved that since the screen came up */
    bool shows_help;
    int64_t esc_ms; /* when Esc was last pressed, not counting a press that is being taken; or 0 */
    int64_t touched_ms; /* the last key or click, or when the screen came up */
};

enum completion_state {
    COMPLETION_IDLE,
    COMPLETION_WAITING, /* Tab has found nothing, but the shard has yet to answer */
    COMPLETION_CYCLING, /* Tab has put a choice in the line, and the next takes its place */
};

struct completion {
    enum completion_state state;
    char typed[CHAT_SIZE]; /* the line up to the cursor, before the first Tab */
    int chosen;
};

struct chat_input {
    bool is_typing;
    enum chat_channel channel;
    struct text_field line;
    int scroll; /* lines back from the newest */
    struct completion completion;
    int reply_closed; /* the count of the last reply that the player has put away */
    int reply_scroll; /* lines from its first */
};

struct app {
    struct app_host *host;
    struct options options;
    int64_t now_ms; /* the loop that runs it sets both clocks */
    int64_t wall_s;
    bool quitting;
    enum farewell farewell;

    struct app_login login;
    struct remote_state remote;
    struct client *client;     /* the host's; NULL at the main menu */
    struct playback *playback; /* of the replay that is on the screen, or NULL */
    int rules_changes;         /* after each, pictures of maps are out of date */

    struct navigation nav;
    struct dialog dialog;
    struct chat_input chat;
    const struct layout *layout; /* of the keyboard, as far as its keys have shown; or NULL */

    struct keys_screen keys;
    struct lobby_screen lobby;
    struct match_screen match;
    struct menu_screen menu;
    struct people_screen people;
    struct profile_screen profile;
    struct war_screen war;
    struct tips_state tips;
    int zoom_steps[THEATRE_COUNT]; /* how often the player has changed the usual zoom */
};

/* The app must be zeroed. */
void app_init(struct app *app, struct app_host *host);
void app_destroy(struct app *app);

/* Why the shard closed the client, for saying again once the screen has gone. */
bool app_ended_well(const struct app *app, struct error *error);

void app_connect(struct app *app, const char *address, enum intent intent);
void app_disconnect(struct app *app);

/* To the main menu or, over SSH, out. */
void app_leave_shard(struct app *app);
void app_quit(struct app *app);
void app_save_options(struct app *app);

/* The host calls this after each snapshot that the client takes. */
void app_note_snapshot(struct app *app);

/* Joins or watches a room. If it has a password, the router then asks for that. */
void app_enter_room(struct app *app, const char *name, bool only_watches);
void app_enter_with_password(struct app *app, const char *password);

/* Takes the replay, or with NULL closes the one that is open. */
void app_show_replay(struct app *app, struct replay *replay);

static inline bool app_shows(const struct app *app, enum screen_id id)
{
    return app->nav.screen != NULL && app->nav.screen->id == id;
}

/* A replay has no chat, and a first-release shard has none for spectators. */
static inline bool app_has_chat(const struct app *app)
{
    return app->client != NULL && app->nav.screen->has_chat && app->playback == NULL &&
           (app->client->location != AT_WATCHING || social_is_offered(app->client));
}

/* Who would hear the line that is being typed. */
enum chat_channel app_typed_channel(const struct app *app);

/* The match on the screen: a replay's, or the client's. */
static inline const struct play *app_play(const struct app *app)
{
    return app->playback != NULL ? app->playback->play : app->client->play;
}

static inline struct play *app_mutable_play(struct app *app)
{
    return app->playback != NULL ? app->playback->play : app->client->play;
}
