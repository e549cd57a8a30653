/* What each screen has to say and to offer, for whoever draws it, and what the screens share. */
#pragma once

#include "client/ui/app.h"

enum {
    MAX_MENU_ITEMS = 8 + RECENT_SHARDS,
    MAX_RULES = 32,
    MAX_HELP_LINES = 48,
    HELP_WORDS_SIZE = 96,
    MAX_BANNERS = 2,
    TIP_SIZE = 512,
};

enum tone {
    TONE_PLAIN,
    TONE_OWN,
    TONE_GOOD,
    TONE_WAITING,
    TONE_BAD,
    TONE_COUNT
};

struct banner {
    enum tone tone;
    char text[FEED_TEXT_SIZE];
};

/* connect.c */
struct caption {
    char title[NAME_SIZE + 32];
    char text[SIZE_OF_MEMBER(struct client, farewell_text)];
};
bool connect_has_failed(const struct app *app);
void connect_describe(const struct app *app, struct caption *caption);

/* menu.c */
struct menu_item {
    const char *label;
    const char *detail;
    void (*choose)(struct app *app, const char *detail);
};
int menu_list_items(const struct app *app, struct menu_item items[MAX_MENU_ITEMS]);

/* shard.c: after its fixed rows come the rooms, and then the matches. */
enum {
    ROW_QUICK_PLAY,
    ROW_CREATE,
    FIXED_ROWS
};
extern const char *const shard_fixed_rows[FIXED_ROWS][2];
int shard_count_rows(const struct shard_screen *shard);
int shard_count_pages(const struct shard_screen *shard);

/* lobby.c */
bool lobby_has_crews(const struct app *app);
bool lobby_edits_rules(const struct app *app);
bool lobby_picks_points(const struct app *app);
int lobby_list_rules(const struct app *app, const struct setting *rows[MAX_RULES]);
void lobby_next_step(const struct app *app, char *text, size_t size);
const struct terrain *lobby_preview(struct app *app);

/* crews.c: the lobby's spawn points, presets, factions and seats. */
int crews_state_of(const struct room_view *room, int point);
const char *crews_state_name(int state);
const struct preset *crews_preset_of(const struct client *client, int point);
int crews_own_point(const struct client *client);
bool crews_take_key(struct app *app, const struct key *key);
void crews_choose(struct app *app);
void crews_ask_faction(struct app *app);

/* Bots may take the empty places only once no person is still choosing one. */
bool crews_can_fill(const struct app *app);
void crews_fill(struct app *app, int64_t skill);

/* match.c, after the scene has been updated. A label may be NULL. */
const char *match_label(const struct app *app, const struct scene_vehicle *seen);
int match_banners(const struct app *app, struct banner banners[MAX_BANNERS]);
bool match_shows_chat(const struct app *app, int *first);
bool match_has_fog(const struct app *app);
bool match_sees(const struct app *app, struct point place);

/* tips.c: false if there is nothing to teach. Keys stand between two marks. */
#define TIP_KEY_MARK "`"
bool tips_compose(const struct app *app, char line[TIP_SIZE]);

/* The player has used this action in their present seat, and needs no more telling. */
void tips_note_action(struct app *app, enum action action);

/* results.c */
struct banner results_verdict(const struct app *app);
struct banner results_record(const struct app *app);
struct banner results_next_step(const struct app *app);

/* options.c: after its rows comes one for the keys. */
int options_screen_count_rows(const struct app *app);
const struct setting *options_screen_row(const struct app *app, int index);

/* help.c */
struct help {
    const char *keys[MAX_HELP_LINES];
    char labels[MAX_HELP_LINES][KEY_NAME_SIZE]; /* the keys as the player's keyboard has them */
    char words[MAX_HELP_LINES][HELP_WORDS_SIZE];
    int count;
};
void help_gather(const struct app *app, struct help *help);

/* These act on what the shard has said: offering a founder the vehicles, saving an export, and
 * opening a replay. */
void crews_follow(struct app *app);
void privacy_follow(struct app *app);
void replays_follow(struct app *app);

/* shared.c: shortcuts and questions that several screens have. */
bool common_move_cursor(struct app *app, const struct key *key, int rows);
void common_close_page(struct app *app);
void common_open_options(struct app *app);
void common_begin_chat(struct app *app);
void common_delete_chat(struct app *app);
void common_leave_room(struct app *app, int64_t unused);
void common_ask_code(struct app *app);
void common_ask_name(struct app *app, const char *reason);
bool common_owns_room(const struct app *app);
bool common_leaving_closes_room(const struct app *app);
int common_seconds_to_start(const struct app *app);

/* Moves a setting one step up or down, and returns whether it changed. */
bool common_step_setting(const struct setting *setting, void *values, int way);
void common_format_setting(const struct app *app, const struct setting *setting, const void *values,
                           char text[SETTING_TEXT_SIZE]);
