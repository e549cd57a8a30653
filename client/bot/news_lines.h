/* The lines that tell of one thing that has happened, and the scores. */
#pragma once

#include <jansson.h>

#include "client/session/state.h"

/* For a message that the client has just taken. NULL if it is no news to a program. */
json_t *news_line(const struct client *client, const struct message *message);

/* The `players` line. */
json_t *news_players_line(const struct play *play);

/* A line of this type, with a refusal's name and words. */
json_t *news_refusal_line(const char *type, int refusal, const char *text);
