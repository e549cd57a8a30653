/* Answers anyone's questions about players' totals. */
#pragma once

#include "shardd/sessions/question.h"

enum refusal stats_ask_player(struct store *store, struct session *session, const char *name);
enum refusal stats_ask_leaderboard(struct store *store, struct session *session, bool of_programs);
