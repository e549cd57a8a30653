/* A box over the screen that takes the keys: a message, a question to type an answer to, or a
 * choice. */
#pragma once

#include "client/input/text_field.h"

struct app;

enum {
    MAX_CHOICES = 64,
    CHOICE_SIZE = NAME_SIZE + 64
};

enum dialog_kind {
    DIALOG_NONE,
    DIALOG_MESSAGE,
    DIALOG_PROMPT,
    DIALOG_CHOICE
};

/* Each is called after the dialog has closed, so it may open another. Esc calls nothing. */
typedef void answer_handler(struct app *app, const char *text);
typedef void choice_handler(struct app *app, int64_t value);

struct dialog {
    enum dialog_kind kind;
    char title[64];
    char text[1024];

    struct text_field field;
    answer_handler *answered;

    struct {
        char label[CHOICE_SIZE];
        choice_handler *handle; /* may be NULL */
        int64_t value;
    } choices[MAX_CHOICES];
    int choice_count;
    int chosen;
};

void dialog_message(struct dialog *dialog, const char *title, const char *text);
void dialog_prompt(struct dialog *dialog, const char *title, const char *text, const char *initial,
                   size_t limit, answer_handler *answered);

/* Then add the choices. */
void dialog_choice(struct dialog *dialog, const char *title, const char *text);
void dialog_add(struct dialog *dialog, const char *label, choice_handler *handle, int64_t value);

void dialog_take_key(struct dialog *dialog, struct app *app, const struct key *key);
