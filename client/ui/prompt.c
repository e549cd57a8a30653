#include "client/ui/prompt.h"

#include "base/clock.h"

enum {
    MOST_SECONDS = 2 * S_PER_MINUTE,
    MOST_MINUTES = 99,
};

bool prompt_describe(const struct app *app, struct prompt_view *view)
{
    if (app->client == NULL || app_shows(app, SCREEN_CONNECT)) {
        return false;
    }

    const struct open_prompt *open = prompts_first(&app->client->prompts);
    if (open == NULL) {
        return false;
    }

    int seconds = (int)((MAX(open->ends_ms - app->now_ms, 0) + MS_PER_S - 1) / MS_PER_S);
    view->text = open->prompt.text;
    view->has_answers = open->prompt.yes[0] != '\0';
    if (seconds <= MOST_SECONDS) {
        TEXT_FORMAT(view->countdown, "%d s", seconds);
    } else {
        TEXT_FORMAT(view->countdown, "%d min", MIN(seconds / S_PER_MINUTE, MOST_MINUTES));
    }
    return true;
}

bool prompt_has_key(const char *name)
{
    return strcmp(name, PROMPT_YES_KEY) == 0 || strcmp(name, PROMPT_NO_KEY) == 0;
}

bool prompt_take_key(struct app *app, const struct key *key)
{
    struct prompt_view view;
    if (!prompt_has_key(key->name) || app->keys.is_binding || !prompt_describe(app, &view)) {
        return false;
    }

    if (key->stroke != STROKE_REPEAT) {
        social_answer_prompt(app->client, key_is(key, PROMPT_YES_KEY), app->now_ms);
        app->people.refresh_ms = 0;
    }
    return true;
}
