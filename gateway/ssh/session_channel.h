/* Runs the terminal client on a pty, with an environment and a command line that are all ours. */
#pragma once

#include "gateway/ssh/session.h"

void game_note_terminal(struct terminal_request *terminal, const char *type);
void game_note_size(struct session *session, int columns, int rows);
void game_note_variable(struct terminal_request *terminal, const char *name, const char *value);
bool game_start(struct session *session, struct error *error);

/* Hangs up on it if it still runs, and returns its exit status. */
int game_finish(struct session *session);
