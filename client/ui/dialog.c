#include "client/ui/dialog.h"

#include "base/macros.h"
#include "base/text.h"

static void open_dialog(struct dialog *dialog, enum dialog_kind kind, const char *title,
                        const char *text)
{
    dialog->kind = kind;
    dialog->choice_count = 0;
    dialog->chosen = 0;
    TEXT_COPY(dialog->title, title);
    TEXT_COPY(dialog->text, text);
}

void dialog_message(struct dialog *dialog, const char *title, const char *text)
{
    open_dialog(dialog, DIALOG_MESSAGE, title, text);
}

void dialog_prompt(struct dialog *dialog, const char *title, const char *text, const char *initial,
                   size_t limit, answer_handler *answered)
{
    open_dialog(dialog, DIALOG_PROMPT, title, text);
    text_field_start(&dialog->field, initial, limit);
    dialog->answered = answered;
}

void dialog_choice(struct dialog *dialog, const char *title, const char *text)
{
    open_dialog(dialog, DIALOG_CHOICE, title, text);
}

void dialog_add(struct dialog *dialog, const char *label, choice_handler *handle, int64_t value)
{
    if (dialog->choice_count < MAX_CHOICES) {
        TEXT_COPY(dialog->choices[dialog->choice_count].label, label);
        dialog->choices[dialog->choice_count].handle = handle;
        dialog->choices[dialog->choice_count++].value = value;
    }
}

static void accept_dialog(struct dialog *dialog, struct app *app)
{
    enum dialog_kind kind = dialog->kind;
    dialog->kind = DIALOG_NONE;

    if (kind == DIALOG_PROMPT) {
        struct text_field answer = dialog->field;
        dialog->answered(app, text_trim(answer.text));
    } else if (dialog->choice_count > 0 && dialog->choices[dialog->chosen].handle != NULL) {
        dialog->choices[dialog->chosen].handle(app, dialog->choices[dialog->chosen].value);
    }
}

void dialog_take_key(struct dialog *dialog, struct app *app, const struct key *key)
{
    int count = dialog->choice_count;
    if (key_is(key, "esc")) {
        dialog->kind = DIALOG_NONE;
    } else if (key_is(key, "enter")) {
        accept_dialog(dialog, app);
    } else if (dialog->kind == DIALOG_PROMPT) {
        text_field_take_key(&dialog->field, key);
    } else if (key->character >= '1' && key->character <= '9' &&
               (int)key->character - '1' < count) {
        dialog->chosen = (int)key->character - '1';
        accept_dialog(dialog, app);
    } else if (count > 0 && (key_is(key, "up") || key_is(key, "down"))) {
        dialog->chosen = (dialog->chosen + (key_is(key, "up") ? count - 1 : 1)) % count;
    }
}
