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

/* Sees each press first, and returns whether that was only for the reply. */
bool reply_take_key(struct app *app, const struct key *key);
void reply_close(struct app *app);

/* For a click on it. */
void reply_take_click(struct app *app, float across);

/* What a page has in place of the chat: the shard's lines, and the player's personal ones. The
 * lines stay the client's. */
void reply_list_notes(const struct app *app, struct chat *notes);
