/* The player's own settings and key bindings, kept as text in client.ini. */
#pragma once

#include "base/config/setting.h"
#include "base/name.h"
#include "client/input/action.h"
#include "proto/transport/address.h"

enum {
    RECENT_SHARDS = 4,
    OPTIONS_TEXT_SIZE = 4096,
    SHARD_TEXT_SIZE = HOST_SIZE + 8
};

enum palette {
    PALETTE_STANDARD,
    PALETTE_COLOUR_BLIND,
    PALETTE_NONE
};
enum glyphs {
    GLYPHS_AUTO,
    GLYPHS_UNICODE,
    GLYPHS_ASCII
};

struct options {
    char name[NAME_SIZE];
    char home_shard[SHARD_TEXT_SIZE];
    int32_t palette;
    int32_t glyphs;
    bool aim_line;
    bool waves;
    bool tips;
    bool mouse; /* in a terminal */
    int32_t sound;
    int32_t music;
    bool full_screen;
    char keys[ACTION_COUNT][KEY_NAME_SIZE];
    char recent[RECENT_SHARDS][SHARD_TEXT_SIZE];
};

/* A row's help is its label on the options screen. The first few mean nothing over SSH, and the
 * last few nothing in a terminal. */
enum {
    LOCAL_OPTION_ROWS = 2,
    WINDOW_OPTION_ROWS = 3,
    MAX_VOLUME = 10
};
extern const struct setting_table options_table;

void options_init(struct options *options);
void options_reset_keys(struct options *options);

/* Changes nothing when it fails. */
bool options_parse(struct options *options, const char *label, const char *text,
                   struct error *error);

void options_format(const struct options *options, char text[OPTIONS_TEXT_SIZE]);

/* Enter, Esc and ? can't be bound. An action that had the key gets this one's old key. */
bool options_bind(struct options *options, enum action action, const char *key);
enum action options_action_for(const struct options *options, const char *key);

void options_note_recent(struct options *options, const char *address);
