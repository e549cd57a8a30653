/* Shortcuts and questions that several screens have. */
#pragma once

#include "client/ui/app.h"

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
