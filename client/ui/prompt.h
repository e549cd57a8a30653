/* The shard's open question, as a banner on any screen. It takes no keys but its own two, which
 * neither steer nor type. */
#pragma once

#include "client/ui/app.h"

#define PROMPT_YES_KEY "ctrl-y"
#define PROMPT_NO_KEY "ctrl-n"

struct prompt_view {
    const char *text;
    char countdown[16]; /* such as "25 s" */
    bool has_answers;   /* otherwise any key will do */
};

/* Returns whether there is one. */
bool prompt_describe(const struct app *app, struct prompt_view *view);
bool prompt_has_key(const char *name);

/* Returns whether the key was for it. */
bool prompt_take_key(struct app *app, const struct key *key);
