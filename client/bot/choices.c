#include "client/bot/choices.h"

#include <string.h>

#include "base/name.h"
#include "base/text.h"

void choices_add(struct choices *choices, const char *name, const char *title)
{
    if (choices->count < MAX_CHOICES) {
        choices->names[choices->count] = name;
        choices->titles[choices->count++] = title != NULL ? title : name;
    }
}

static int find_text(const char *const *texts, int count, const char *text)
{
    char wanted[NAME_KEY_SIZE];
    char folded[NAME_KEY_SIZE];
    for (int i = 0; i < count && name_fold(wanted, text); i++) {
        if (name_fold(folded, texts[i]) && strcmp(folded, wanted) == 0) {
            return i;
        }
    }
    return -1;
}

static int find(const struct choices *choices, const json_t *value)
{
    const char *text = json_string_value(value);
    if (text == NULL) {
        double number = json_number_value(value);
        return number >= 0 && number < choices->count ? (int)number : -1;
    }

    int index = find_text(choices->names, choices->count, text);
    return index >= 0 ? index : find_text(choices->titles, choices->count, text);
}

bool choices_find(const struct choices *choices, const json_t *value, int *index,
                  struct error *error)
{
    *index = find(choices, value);
    if (*index >= 0) {
        return true;
    }

    if (json_is_string(value)) {
        error_set(error, "There is no %s '%.60s' here.", choices->noun, json_string_value(value));
    } else {
        error_set(error, "There is no %s %g here.", choices->noun, json_number_value(value));
    }
    for (int i = 0; i < choices->count; i++) {
        TEXT_APPEND(error->text, "%s%s", i == 0 ? " Choose from: " : ", ", choices->names[i]);
    }
    return false;
}
