/* Shortcuts and questions that several screens have. */
#pragma once

#include "client/ui/app.h"

bool common_move_cursor(struct app *app, const struct key *key, int rows);
void common_close_page(struct app *app);
void common_open_options(struct app *app);
bool common_knows_people(const struct app *app);
void common_open_people(struct app *app);
void common_open_profile(struct app *app, const char *name);
void common_begin_chat(struct app *app);
void common_begin_chat_with(struct app *app, const char *text);
void common_begin_command(struct app *app);
void common_delete_chat(struct app *app);
void common_leave_room(struct app *app, int64_t unused);
void common_ask_code(struct app *app);
void common_ask_name(struct app *app, const char *reason);
bool common_owns_room(const struct app *app);
bool common_leaving_closes_room(const struct app *app);
int common_seconds_to_start(const struct app *app);

/* Moves a setting one step up or down, and returns whether it changed. */
bool common_step_setting(const struct setting *setting, void *values, int way);

/* Rows for the shortcuts of every screen that has a chat. */
/* clang-format off */
#define COMMON_SOCIAL_SHORTCUTS \
    {"u", "People", "People, to join or report", common_open_people, common_knows_people}, \
    {"/", NULL, "A command; Tab completes", common_begin_command, common_knows_people}
/* clang-format on */
