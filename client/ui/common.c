#include "client/ui/common.h"

#include "base/clock.h"
#include "base/text.h"

bool common_move_cursor(struct app *app, const struct key *key, int rows)
{
    bool moves = key_is(key, "up") || key_is(key, "down");
    if (moves && rows > 0) {
        app->nav.has_moved = true;
        app->nav.cursor =
            (MIN(app->nav.cursor, rows - 1) + (key_is(key, "up") ? rows - 1 : 1)) % rows;
    }
    return moves;
}

void common_close_page(struct app *app)
{
    app->nav.page = SCREEN_NONE;
}

void common_open_options(struct app *app)
{
    app->nav.page = SCREEN_OPTIONS;
}

bool common_knows_people(const struct app *app)
{
    return app->client != NULL && app->playback == NULL && social_is_offered(app->client);
}

void common_open_people(struct app *app)
{
    app->people = (struct people_screen){0};
    app->nav.page = SCREEN_PEOPLE;
}

void common_open_profile(struct app *app, const char *name)
{
    TEXT_COPY(app->profile.name, name);
    app->profile.opened_from = app->nav.page;
    app->profile.opened_from_row = app->nav.cursor;
    app->people.refresh_ms = 0;
    app->nav.page = SCREEN_PROFILE;
}

void common_begin_chat_with(struct app *app, const char *text)
{
    app->chat.is_typing = true;
    app->chat.channel = CHAT_ROOM;
    app->chat.completion.state = COMPLETION_IDLE;
    text_field_start(&app->chat.line, text, CHAT_SIZE - 1);
}

void common_begin_chat(struct app *app)
{
    common_begin_chat_with(app, "");
}

void common_begin_command(struct app *app)
{
    common_begin_chat_with(app, "/");
}

static void delete_line(struct app *app, int64_t id)
{
    client_request(app->client, MESSAGE_UNSAY, &(struct unsay){id});
}

void common_delete_chat(struct app *app)
{
    const struct client *client = app->client;
    dialog_choice(&app->dialog, "Delete one of your messages", "");
    for (int i = client->chat.count - 1; i >= 0; i--) {
        const struct chat_line *line = client->chat.lines[i];
        if (strcmp(line->sender, client->welcome.record.name) == 0 &&
            !conversation_is_personal(line)) {
            dialog_add(&app->dialog, line->text, delete_line, line->id);
        }
    }
    if (app->dialog.choice_count == 0) {
        dialog_message(&app->dialog, "Nothing to delete", "You have no messages here.");
    }
}

void common_leave_room(struct app *app, int64_t unused)
{
    (void)unused;
    if (app->login.intent == INTENT_PRACTICE) {
        app_disconnect(app);
    } else {
        client_request(app->client, MESSAGE_LEAVE_ROOM, NULL);
    }
}

static void take_name(struct app *app, const char *text)
{
    struct name name;
    if (!name_parse(&name, text)) {
        dialog_prompt(&app->dialog, "Your name", name_rule, text, NAME_SIZE - 1, take_name);
        return;
    }

    TEXT_COPY(app->login.name, name.shown);
    if (!app->host->is_remote) {
        TEXT_COPY(app->options.name, name.shown);
        app_save_options(app);
    }
    if (app_shows(app, SCREEN_CONNECT)) {
        app_connect(app, app->login.address, app->login.intent);
    }
}

void common_ask_name(struct app *app, const char *reason)
{
    dialog_prompt(&app->dialog, "Your name", reason, app->login.name, NAME_SIZE - 1, take_name);
}

static void take_code(struct app *app, const char *code)
{
    TEXT_COPY(app->login.code, code);
    app_connect(app, app->login.address,
                app_shows(app, SCREEN_CONNECT) ? app->login.intent : INTENT_NONE);
}

void common_ask_code(struct app *app)
{
    if (app->login.needs_invitation && app_shows(app, SCREEN_CONNECT)) {
        char text[sizeof app->dialog.text];
        TEXT_FORMAT(text,
                    "%sThis shard is by invitation. Type the code that its admin gave you for the "
                    "name %s, or a link code if that name is yours already.",
                    app->client->config.code[0] != '\0' ? "That code did not work. " : "",
                    app->login.name);
        dialog_prompt(&app->dialog, "Invitation code", text, "", CODE_SIZE - 1, take_code);
        return;
    }

    dialog_prompt(&app->dialog, "Link code",
                  "Type the code that this name's guest was given. Or log in where the name "
                  "already works, press K on the shard screen, and type that code.",
                  "", CODE_SIZE - 1, take_code);
}

bool common_owns_room(const struct app *app)
{
    return client_owns_room(app->client);
}

bool common_leaving_closes_room(const struct app *app)
{
    return common_owns_room(app) && !app->client->room.settings.pass_on;
}

int common_seconds_to_start(const struct app *app)
{
    return (int)(MAX(app->client->room_starts_ms - app->now_ms, 0) / MS_PER_S + 1);
}

/* Numbers move by about a tenth, in round steps. */
static int32_t step_from(int32_t value)
{
    static const struct {
        int32_t from;
        int32_t step;
    } steps[] = {{600, 300}, {120, 30}, {30, 15}, {10, 5}};

    for (int i = 0; i < COUNT_OF(steps); i++) {
        if (value >= steps[i].from) {
            return steps[i].step;
        }
    }
    return 1;
}

bool common_step_setting(const struct setting *setting, void *values, int way)
{
    int32_t value = setting_number(setting, values);
    int32_t next;
    if (setting->type != SETTING_NUMBER) {
        int32_t count = setting->high - setting->low + 1;
        next = (value + way + count) % count;
    } else if (way > 0) {
        next = (value / step_from(value) + 1) * step_from(value);
    } else {
        next = (value - 1) / step_from(value - 1) * step_from(value - 1);
    }

    setting_set_number(setting, values, CLAMP(next, setting->low, setting->high));
    return setting_number(setting, values) != value;
}
