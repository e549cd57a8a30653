#include "client/screens/help.h"

#include <utf8proc.h>

#include "base/text.h"
#include "client/screens/lobby.h"

static void add(struct help *help, const char *key, const char *words)
{
    help->keys[help->count] = key;
    TEXT_COPY(help->words[help->count], words);
    help->count++;
}

static void add_steering(const struct app *app, struct help *help, const struct seat_design *seat)
{
    if (seat->drives) {
        for (int i = ACTION_FASTER; i <= ACTION_HARD_RIGHT; i++) {
            add(help, app->options.keys[i], i == ACTION_STOP ? "All stop" : actions[i].help);
        }
        for (int i = ACTION_TURRET_LEFT;
             i <= ACTION_TURRET_AHEAD && app->match.scene.station != app->match.scene.seat; i++) {
            add(help, app->options.keys[i], actions[i].help);
        }
    } else if (seat->traverse > 0) {
        add(help, app->options.keys[ACTION_LEFT], "Turret left");
        add(help, app->options.keys[ACTION_RIGHT], "Turret right");
        add(help, app->options.keys[ACTION_HARD_LEFT], "Turret left, by 45");
        add(help, app->options.keys[ACTION_HARD_RIGHT], "Turret right, by 45");
    }
}

static void add_weapons(const struct app *app, struct help *help, const struct scene *scene)
{
    char words[HELP_WORDS_SIZE];
    const struct preset *preset = scene->own->preset;
    const struct seat_design *seat = &preset->seats[scene->station];
    int selected = scene->own->vehicle->seats[scene->station].selected;
    if (selected >= seat->mount_count) {
        if (seat->marks) {
            add(help, app->options.keys[ACTION_FIRE], "Mark the nearest enemy");
        }
        return;
    }

    add(help, app->options.keys[ACTION_FIRE], seat->marks ? "Fire, and mark" : "Fire");
    for (int i = 0; i < 2 && seat->mount_count > 1; i++) {
        TEXT_FORMAT(words, "%s%s", preset->mounts[seat->mounts[i]].name,
                    preset->theatre == THEATRE_SEA && seat->traverse == 0 ? " tube" : "");
        add(help, app->options.keys[ACTION_SELECT_FIRST + i], words);
    }

    const weapon_id *weapons = preset->mounts[seat->mounts[selected]].weapons;
    for (int i = 0; i < WEAPONS_PER_MOUNT && weapons[i] != WEAPON_NONE; i++) {
        TEXT_FORMAT(words, "Load: %s",
                    app_play(app)->prediction.arena.rules->weapons[weapons[i]].name);
        add(help, app->options.keys[ACTION_LOAD_1 + i], words);
    }
}

static void add_command(const struct app *app, struct help *help, const struct scene *scene)
{
    const struct preset *preset = scene->own->preset;
    const struct seat_design *seat = &preset->seats[scene->seat];
    add(help, "arrows", "Move the cursor");
    add(help, app->options.keys[ACTION_FIRE], "Mark the enemy near it");
    add(help, app->options.keys[ACTION_STOP], "Send your side there");
    for (int i = 0; i < seat->mount_count; i++) {
        char words[HELP_WORDS_SIZE];
        TEXT_FORMAT(words, "Call: %s", preset->mounts[seat->mounts[i]].name);
        add(help, app->options.keys[ACTION_LOAD_1 + i], words);
    }
}

/* Only the keys that do something in the player's seat. */
static void add_seat(const struct app *app, struct help *help, const struct scene *scene)
{
    const struct preset *preset = scene->own->preset;
    if (cursor_is_in_use(&app->client->play->prediction)) {
        add_command(app, help, scene);
    } else {
        add_steering(app, help, &preset->seats[scene->seat]);
        add_weapons(app, help, scene);
    }

    for (int i = 0; i < preset->seat_count; i++) {
        char words[HELP_WORDS_SIZE];
        TEXT_FORMAT(words, "Seat: %s", preset->seats[i].name);
        if (i != scene->seat) {
            add(help, app->options.keys[ACTION_SEAT_1 + i], words);
        }
    }
}

/* Such as "Q Й", since those keyboards have both on the key. */
static void label_key(const struct layout *layout, const char *key, char label[KEY_NAME_SIZE])
{
    key_label(label, KEY_NAME_SIZE, key);

    int32_t character = (int32_t)layout_character_for(layout, key);
    if (character != 0) {
        char text[KEY_NAME_SIZE] = "";
        utf8proc_encode_char(utf8proc_totitle(character), (uint8_t *)text);
        text_append(label, KEY_NAME_SIZE, " %s", text);
    }
}

void help_gather(const struct app *app, struct help *help)
{
    if (app_shows(app, SCREEN_MATCH)) {
        if (app->match.scene.own != NULL) {
            add_seat(app, help, &app->match.scene);
        }
        add(help, app->options.keys[ACTION_SCOREBOARD], actions[ACTION_SCOREBOARD].help);
        add(help, app->options.keys[ACTION_ZOOM], actions[ACTION_ZOOM].help);
    }
    for (int i = 0; i < MAX_SEATS && app_shows(app, SCREEN_LOBBY) && lobby_picks_points(app); i++) {
        add(help, app->options.keys[ACTION_SEAT_1 + i], actions[ACTION_SEAT_1 + i].help);
    }
    const struct shortcut *shortcut = NULL;
    while ((shortcut = screen_next_shortcut(app->nav.screen, shortcut)) != NULL) {
        if (shortcut->key[0] != '\0' && shortcut->help != NULL && shortcut_applies(shortcut, app)) {
            add(help, shortcut->key, shortcut->help);
        }
    }
    if (app_has_chat(app) && app->nav.page == SCREEN_NONE) {
        add(help, "page-up", "Older chat");
    }
    add(help, "ctrl-c", "Quit at once");

    for (int i = 0; i < help->count; i++) {
        label_key(app->layout, help->keys[i], help->labels[i]);
    }
}
