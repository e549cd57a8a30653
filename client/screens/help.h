/* The keys of the present screen, from the same tables that act on them. */
#pragma once

#include "client/ui/app.h"

enum {
    MAX_HELP_LINES = 48,
    HELP_WORDS_SIZE = 96
};

struct help {
    const char *keys[MAX_HELP_LINES];
    char labels[MAX_HELP_LINES][KEY_NAME_SIZE]; /* the keys as the player's keyboard has them */
    char words[MAX_HELP_LINES][HELP_WORDS_SIZE];
    int count;
};
void help_gather(const struct app *app, struct help *help);
