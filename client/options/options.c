#include "client/options/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/config/keyfile.h"
#include "base/text.h"

static const char *const palettes[] = {"standard", "colour-blind", "none", NULL};
static const char *const glyph_sets[] = {"auto", "unicode", "ascii", NULL};

#define ROW(member) SETTING_AT(struct options, member)
static const struct setting rows[] = {
    {ROW(name), SETTING_TEXT, "", .help = "Name"},
    {ROW(home_shard), SETTING_TEXT, "localhost", .help = "Home shard"},
    {ROW(palette), SETTING_CHOICE, "standard", 0, PALETTE_NONE, .choices = palettes,
     .help = "Colours"},
    {ROW(glyphs), SETTING_CHOICE, "auto", 0, GLYPHS_ASCII, .choices = glyph_sets,
     .help = "Characters"},
    {ROW(aim_line), SETTING_SWITCH, "yes", 0, 1, .help = "Aim line"},
    {ROW(waves), SETTING_SWITCH, "yes", 0, 1, .help = "Moving water"},
    {ROW(tips), SETTING_SWITCH, "yes", 0, 1, .help = "Tips in a match"},
    {ROW(mouse), SETTING_SWITCH, "yes", 0, 1, .help = "Mouse (Shift selects text)"},
    {ROW(sound), SETTING_NUMBER, "7", 0, MAX_VOLUME, .help = "Sound volume"},
    {ROW(music), SETTING_NUMBER, "3", 0, MAX_VOLUME, .help = "Music volume"},
    {ROW(full_screen), SETTING_SWITCH, "no", 0, 1, .help = "Full screen (F11)"},
};

const struct setting_table options_table = {rows, COUNT_OF(rows)};

void options_reset_keys(struct options *options)
{
    for (int i = 0; i < ACTION_COUNT; i++) {
        TEXT_COPY(options->keys[i], actions[i].default_key);
    }
}

void options_init(struct options *options)
{
    *options = (struct options){0};
    setting_apply_defaults(&options_table, options);
    options_reset_keys(options);
}

enum action options_action_for(const struct options *options, const char *key)
{
    for (int i = 0; i < ACTION_COUNT; i++) {
        if (strcasecmp(options->keys[i], key) == 0) {
            return (enum action)i;
        }
    }
    return ACTION_NONE;
}

bool options_bind(struct options *options, enum action action, const char *key)
{
    if (key[0] == '\0' || strcasecmp(key, "enter") == 0 || strcasecmp(key, "esc") == 0 ||
        strcmp(key, "?") == 0) {
        return false;
    }

    enum action holder = options_action_for(options, key);
    if (holder != ACTION_NONE && holder != action) {
        TEXT_COPY(options->keys[holder], options->keys[action]);
    }
    TEXT_COPY(options->keys[action], key);
    return true;
}

void options_note_recent(struct options *options, const char *address)
{
    char newest[SHARD_TEXT_SIZE];
    TEXT_COPY(newest, address);

    int index = 0;
    while (index < RECENT_SHARDS - 1 && strcmp(options->recent[index], newest) != 0) {
        index++;
    }
    memmove(options->recent + 1, options->recent, (size_t)index * sizeof options->recent[0]);
    TEXT_COPY(options->recent[0], newest);
}

static bool take_binding(struct options *options, const struct keyfile_entry *entry,
                         struct error *error)
{
    int nearest = 0;
    for (int i = 0; i < ACTION_COUNT; i++) {
        nearest = text_distance(actions[i].id, entry->key) <
                          text_distance(actions[nearest].id, entry->key)
                      ? i
                      : nearest;
    }

    if (strcmp(actions[nearest].id, entry->key) != 0) {
        return FAIL(error, "unknown action '%s'; did you mean '%s'?", entry->key,
                    actions[nearest].id);
    }
    return options_bind(options, (enum action)nearest, entry->value) ||
           FAIL(error, "'%s' can't be bound; Enter, Esc and ? keep their meaning", entry->value);
}

static bool take_entry(void *context, const struct keyfile_entry *entry, struct error *error)
{
    struct options *options = context;
    if (strcmp(entry->section, "keys") == 0) {
        return take_binding(options, entry, error);
    }
    if (strcmp(entry->section, "recent") == 0) {
        options_note_recent(options, entry->value);
        return true;
    }
    return setting_assign(&options_table, options, entry->key, entry->value, error);
}

bool options_parse(struct options *options, const char *label, const char *text,
                   struct error *error)
{
    struct options parsed = *options;
    if (!keyfile_parse(label, text, take_entry, &parsed, error)) {
        return false;
    }
    *options = parsed;
    return true;
}

static void write_entry(FILE *file, const char *key, const char *value)
{
    char quote = strchr(value, '"') != NULL ? '\'' : '"';
    if (strpbrk(value, "#;\"' ") != NULL) {
        fprintf(file, "%s = %c%s%c\n", key, quote, value, quote);
    } else {
        fprintf(file, "%s = %s\n", key, value);
    }
}

/* What the first release lacks is left out while it is as usual, so that its programs can still
 * read the rest. */
void options_format(const struct options *options, char text[OPTIONS_TEXT_SIZE])
{
    text[0] = '\0';
    FILE *file = fmemopen(text, OPTIONS_TEXT_SIZE, "w");
    if (file == NULL) {
        return;
    }

    for (int i = 0; i < COUNT_OF(rows); i++) {
        char value[SETTING_TEXT_SIZE];
        setting_format(&rows[i], options, value);
        if (rows[i].offset != offsetof(struct options, mouse) || !options->mouse) {
            write_entry(file, rows[i].key, value);
        }
    }

    fputs("\n[keys]\n", file);
    for (int i = 0; i < ACTION_COUNT; i++) {
        if (i < FIRST_RELEASE_ACTIONS || strcmp(options->keys[i], actions[i].default_key) != 0) {
            write_entry(file, actions[i].id, options->keys[i]);
        }
    }

    fputs("\n[recent]\n", file);
    for (int i = RECENT_SHARDS - 1; i >= 0; i--) {
        if (options->recent[i][0] != '\0') {
            write_entry(file, "shard", options->recent[i]);
        }
    }
    fclose(file);
}
