/* The shard's reply to a command, shown across the screen, since a chat pane is too small for it.
 * The next key puts it away, but it stays while another command is typed. */
#pragma once

#include "client/ui/app.h"

struct reply_view {
    const char *lines[CHAT_HISTORY];
    int count;
    int first; /* to show, after scrolling */
};

/* Returns whether it is up. */
bool reply_describe(const struct app *app, struct reply_view *view);

/* Whether blanks line it up in columns, as they do what a moderator's commands list. */
bool reply_is_table(const struct reply_view *view);

/* The bytes of a line's heading, such as "Talk: ", or 0. */
size_t reply_heading_size(const struct reply_view *view, int index);

/* How much of the text goes on a row that has room for `fitting` bytes. A list breaks after a
 * comma, which keeps a command with its arguments. */
size_t reply_row_size(const char *text, size_t fitting);

/* Sees each press first, and returns whether that was only for the reply. */
bool reply_take_key(struct app *app, const struct key *key);
void reply_close(struct app *app);

/* For a click on it. */
void reply_take_click(struct app *app, float across);

/* What a chat pane shows: the lines from `first` to where it is scrolled, but not a reply that is
 * up already. The lines stay the client's. */
void reply_list_chat(const struct app *app, int first, struct chat *shown);

/* What a page has in place of the chat: the shard's lines, and the player's personal ones. The
 * lines stay the client's. */
void reply_list_notes(const struct app *app, struct chat *notes);
