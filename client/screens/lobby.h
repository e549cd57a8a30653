/* A room before its match: the players, the rules, the map and the chat. */
#pragma once

#include "client/model/roster.h"
#include "client/ui/app.h"

extern const struct screen_type screen_lobby;

enum {
    MAX_RULES = 32
};

bool lobby_edits_rules(const struct app *app);
bool lobby_picks_points(const struct app *app);
int lobby_list_rules(const struct app *app, const struct setting *rows[MAX_RULES]);
void lobby_next_step(const struct app *app, char *text, size_t size);

/* Appends the room's name, with its playlist or its region. */
void lobby_append_title(const struct app *app, char *text, size_t size);

/* A line about the rule under the cursor, or else about the sides or the mode. */
const char *lobby_rule_help(const struct app *app);

/* For a click on the points or the rules, which gives them the arrows. */
void lobby_focus_points(struct app *app, float across);
void lobby_focus_rules(struct app *app, float across);
