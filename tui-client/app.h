/* The terminal client as a whole: which screen is up, and what the screens share. */
#pragma once

#include "client/effects.h"
#include "client/link.h"
#include "client/playback.h"
#include "client/practice.h"
#include "tui-client/dialog.h"
#include "tui-client/draw/map.h"
#include "tui-client/term/terminal.h"
#include "tui-client/ticket.h"

enum {
    MIN_COLUMNS = 60,
    MIN_ROWS = 20
};

/* What the command line asked for. */
struct launch {
    /* Set for an SSH player, who can name no file, shard or command: there is no main menu, and
     * their options live on the shard. */
    const struct ticket *ticket;

    const char *address; /* NULL for the main menu */
    const char *name;
    const char *code;
    const char *room;
    const char *replay; /* a file to play, and then quit */
    const char *assets;
    enum errand errand;
    bool ascii;
    bool fetches_assets;
    bool simulates;
    struct link_faults faults;
};

struct shortcut {
    const char *key;  /* NULL ends a table */
    const char *hint; /* for the bottom line, or NULL to leave it to the help */
    const char *help;
    void (*run)(struct app *app);
    bool (*applies)(const struct app *app); /* NULL for always */
};

struct view {
    /* Draws all but the bottom line, which shows the shortcuts or the chat line being typed. */
    void (*draw)(struct app *app, struct rect area);
    const struct shortcut *shortcuts;

    /* These may be NULL. The first sees keys, releases too, and returns whether it used one. */
    bool (*take_key)(struct app *app, const struct key *key);
    bool (*draw_bottom_line)(struct app *app, struct rect line);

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

struct app {
    const struct launch *launch;
    struct options options;
    struct library library;
    struct terminal terminal;
    struct canvas *canvas;
    int64_t now_ms;
    bool quitting;
    enum farewell farewell;

    char name[2 * NAME_SIZE];
    char code[CODE_SIZE];
    char address[SHARD_TEXT_SIZE];
    enum errand errand;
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
    int64_t connected_ms; /* the last time that it was, or was trying to be */

    const struct view *view;
    const struct view *page; /* one that the player opened over their place, or NULL */
    int cursor;              /* the chosen row of the view */
    struct dialog dialog;
    bool shows_help;
    bool binds_key;
    int point;        /* the spawn point under the lobby's cursor */
    bool founds_crew; /* or may: the shard has yet to answer */
    bool edits_rules; /* where the arrows would otherwise move that cursor */

    bool typing;
    enum chat_channel chat_channel;
    struct text_field chat_line;
    int chat_scroll; /* lines back from the newest */

    struct map map;
    struct map minimap;
    struct terrain preview;
    struct match_screen match;
    unsigned actions_learnt; /* one bit each */
};

extern const struct view view_menu, view_connect, view_hall, view_leaderboard, view_lobby,
    view_match, view_results, view_options, view_keys, view_privacy, view_watch, view_replays;

/* app.c */
bool app_init(struct app *app, const struct launch *launch, struct error *error);
void app_destroy(struct app *app);
void app_connect(struct app *app, const char *address, enum errand errand);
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

/* match.c: the picture that watching shares. False until there is one. */
bool match_draw(struct app *app, struct rect area);
void match_draw_banner(struct app *app, struct rect *rows, enum ink ink, const char *text);

/* replays.c: opens a replay once it has been fetched. */
void replays_follow(struct app *app);

/* remote.c: what differs for an SSH player. */
void remote_load_options(struct app *app);
void remote_save_options(struct app *app);
void remote_watch(struct app *app);

/* input.c */
bool input_is_typing(const struct app *app);
void input_take_key(struct app *app, const struct key *key);

/* frame.c */
void frame_draw(struct app *app);
void frame_draw_chat(struct app *app, struct rect box, const char *title);

/* loop.c: runs until the player quits. */
bool loop_run(const struct launch *launch, struct error *error);

/* check.c: logs in and out without a terminal. */
bool check_run(const struct launch *launch, struct error *error);

/* shared.c: shortcuts and questions that several views have. */
bool shared_move_cursor(struct app *app, const struct key *key, int rows);
void shared_close_page(struct app *app);
void shared_open_options(struct app *app);
void shared_begin_chat(struct app *app);
void shared_delete_chat(struct app *app);
void shared_leave_room(struct app *app, int64_t unused);
void shared_ask_code(struct app *app);
void shared_ask_name(struct app *app, const char *reason);
bool shared_owns_room(const struct app *app);
bool shared_leaving_closes_room(const struct app *app);
int shared_seconds_to_start(const struct app *app);

/* Moves a setting one step up or down, and returns whether it changed. */
bool shared_step_setting(const struct setting *setting, void *values, int way);
void shared_draw_setting(struct app *app, struct rect line, const struct setting *setting,
                         const void *values, bool chosen);

/* crews.c: the lobby's spawn points, presets, factions and seats. */
void crews_draw_list(struct app *app, struct rect area);
void crews_draw_points(struct app *app, const struct terrain *terrain);
bool crews_take_key(struct app *app, const struct key *key);
void crews_choose(struct app *app);
void crews_ask_faction(struct app *app);

/* Offers the vehicles once the shard has made the player a founder. */
void crews_follow(struct app *app);

/* privacy.c: saves an export once it is whole. */
void privacy_follow(struct app *app);

/* help.c and tips.c */
void help_draw(struct app *app);
bool tips_draw(struct app *app, struct rect line);
