/* A room before its match: the players, the rules, the map and the chat. */
#include "base/clock.h"
#include "base/text.h"
#include "proto/room_settings.h"
#include "tui-client/app.h"
#include "tui-client/draw/widgets.h"

enum {
    RULES_COLUMNS = 36
};

static bool is_guest(const struct app *app)
{
    return !shared_owns_room(app) && app->client->room.owner != 0;
}

static void draw_member(struct app *app, struct rect line, const struct member_entry *member)
{
    const struct client *client = app->client;
    const char *mark = member->ready ? GLYPH(app->canvas, "✓ ready", "* ready") : "not ready";
    bool is_owner = member->id == client->room.owner;
    mark = member->bot ? room_skill_name(member->skill) : mark;
    if (client->room.owner != 0) {
        canvas_label(app->canvas, rect_take_right(&line, 10), ALIGN_RIGHT,
                     plain(member->ready || is_owner ? INK_GOOD : INK_DIM), "%s",
                     is_owner ? "owner" : mark);
    }
    canvas_print(app->canvas, &line, plain(INK_DIM), "%d ", member->point + 1);
    canvas_text(app->canvas, &line,
                member->id == client->welcome.player_id ? strong(INK_OWN) : plain(INK_TEXT),
                member->name);
}

static void draw_members(struct app *app, struct rect box)
{
    const struct room_view *room = &app->client->room;
    char title[32];
    TEXT_FORMAT(title, "Players %d/%d", room->members_count, room->settings.size);
    struct rect inside = widget_box(app->canvas, box, title, INK_PAPER);
    canvas_label(app->canvas, rect_take_bottom(&inside, inside.height > room->members_count),
                 ALIGN_LEFT, plain(INK_GOLD), "%s",
                 room->settings.mode == MODE_DEATHMATCH ? "Most frags win. The sunk return."
                                                        : "The last one left wins a round.");
    for (int i = 0; i < room->members_count; i++) {
        draw_member(app, rect_take_top(&inside, 1), &room->members[i]);
    }
    if (room->owner == 0 && room->members_count < room->settings.size) {
        canvas_label(app->canvas, inside, ALIGN_LEFT, plain(INK_DIM),
                     "Bots take the empty places.");
    }
}

static void draw_rules(struct app *app, struct rect box)
{
    bool editable = shared_owns_room(app);
    struct rect inside = widget_box(app->canvas, box, "Rules", INK_PAPER);
    for (int i = widget_scroll(app->cursor, room_settings_table.count, inside.height);
         i < room_settings_table.count; i++) {
        shared_draw_setting(app, rect_take_top(&inside, 1), &room_settings_table.rows[i],
                            &app->client->room.settings, editable && i == app->cursor);
    }
}

static void draw_map(struct app *app, struct rect area)
{
    const struct room_view *room = &app->client->room;
    struct terrain *terrain = &app->preview.terrain;
    int points = CLAMP(room->settings.size, 1, MAX_VEHICLES);
    if (terrain->seed != (uint32_t)room->map_seed || terrain->spawn_count != points) {
        terrain_generate(terrain, &app->client->rules->sea, points, (uint32_t)room->map_seed);
    }
    map_draw(&app->map, app->canvas, map_fit(area, terrain->size), terrain);

    for (int point = 0; point < points; point++) {
        struct style style = plain(INK_DIM);
        for (int i = 0; i < room->members_count; i++) {
            if (room->members[i].point == point) {
                style = on_ground(INK_PAPER, room->members[i].id == app->client->welcome.player_id
                                                 ? INK_OWN
                                                 : INK_ENEMY);
            }
        }
        struct screen_spot at = map_project(&app->map, spot_of(terrain->spawns[point].at));
        canvas_label(app->canvas, (struct rect){at.x, at.y, 2, 1}, ALIGN_LEFT, style, "%d",
                     point + 1);
    }
}

static void describe_next_step(const struct app *app, char *text, size_t size)
{
    const struct client *client = app->client;
    const struct member_entry *own = client_own_member(client);
    if (client->room_starts_ms != NEVER_MS) {
        text_format(text, size, "Starting in %d",
                    (int)(MAX(client->room_starts_ms - app->now_ms, 0) / MS_PER_S + 1));
    } else if (client->room.running) {
        text_copy(text, size, "Starting");
    } else if (shared_owns_room(app)) {
        text_copy(text, size,
                  client->room.members_count > 1 ? "Press S to start"
                                                 : "Wait for friends, or press B for a bot");
    } else {
        text_copy(text, size,
                  own != NULL && own->ready ? "Waiting for the owner to start"
                                            : "Press R when you are ready");
    }
}

static void draw(struct app *app, struct rect area)
{
    char next_step[64];
    describe_next_step(app, next_step, sizeof next_step);
    widget_heading(app->canvas, rect_take_top(&area, 1), app->client->room.name, next_step);

    area = rect_centre(area, 150, area.height);
    struct rect left = rect_take_left(&area, MAX(RULES_COLUMNS, area.width * 3 / 10));
    draw_rules(app, rect_take_bottom(&left, MIN(room_settings_table.count + 2, left.height / 2)));
    draw_members(app, left);

    struct point size = {app->client->rules->sea.width, app->client->rules->sea.height};
    struct rect room_for_map = {area.x, area.y, area.width - 2, area.height * 3 / 5};
    draw_map(app, rect_take_top(&area, map_fit(room_for_map, size).height));
    frame_draw_chat(app, area, "Chat");
}

static bool take_key(struct app *app, const struct key *key)
{
    if (!shared_owns_room(app)) {
        return false;
    }
    if (!key_is(key, "left") && !key_is(key, "right")) {
        return shared_move_cursor(app, key, room_settings_table.count);
    }

    struct change_settings change = {app->client->room.settings};
    if (shared_step_setting(&room_settings_table.rows[app->cursor], &change.settings,
                            key_is(key, "left") ? -1 : 1) &&
        change.settings.size <= app->client->rules->sea.spawn_points) {
        client_request(app->client, MESSAGE_CHANGE_SETTINGS, &change);
    }
    return true;
}

static void toggle_ready(struct app *app)
{
    const struct member_entry *own = client_own_member(app->client);
    client_request(app->client, MESSAGE_SET_READY, &(struct set_ready){own == NULL || !own->ready});
}

static void send_start(struct app *app, int64_t force)
{
    client_request(app->client, MESSAGE_START_MATCH, &(struct start_match){force != 0});
}

static void start(struct app *app)
{
    if (client_count_unready(app->client) == 0) {
        send_start(app, false);
        return;
    }

    dialog_choice(&app->dialog, "Start the match", "Not everyone is ready.");
    dialog_add(&app->dialog, "Start anyway, after a countdown", send_start, true);
    dialog_add(&app->dialog, "Wait for them", NULL, 0);
}

static void send_bot(struct app *app, int64_t skill)
{
    client_request(app->client, MESSAGE_ADD_BOT, &(struct add_bot){(int32_t)skill});
}

static void add_bot(struct app *app)
{
    dialog_choice(&app->dialog, "Add a bot", "");
    for (int skill = 0; skill < BOT_SKILLS; skill++) {
        dialog_add(&app->dialog, room_skill_name(skill), send_bot, skill);
    }
}

static void send_removal(struct app *app, int64_t id)
{
    client_request(app->client, MESSAGE_REMOVE_MEMBER, &(struct remove_member){(int32_t)id});
}

static bool has_company(const struct app *app)
{
    return shared_owns_room(app) && app->client->room.members_count > 1;
}

static void remove_member(struct app *app)
{
    const struct room_view *room = &app->client->room;
    dialog_choice(&app->dialog, "Remove from the room", "");
    for (int i = 0; i < room->members_count; i++) {
        if (room->members[i].id != room->owner) {
            dialog_add(&app->dialog, room->members[i].name, send_removal, room->members[i].id);
        }
    }
}

static void leave(struct app *app)
{
    const struct room_view *room = &app->client->room;
    int people = 0;
    for (int i = 0; i < room->members_count; i++) {
        people += !room->members[i].bot;
    }
    if (people == 1) {
        shared_leave_room(app, 0);
        return;
    }

    bool closes = shared_owns_room(app) && !room->settings.pass_on;

    dialog_choice(&app->dialog, "Leave the room",
                  closes ? "You own this room, so it will close for everyone." : "");
    dialog_add(&app->dialog, "Leave", shared_leave_room, 0);
    dialog_add(&app->dialog, "Stay", NULL, 0);
}

static const struct shortcut shortcuts[] = {
    {"s", "Start", "Start the match", start, shared_owns_room},
    {"r", "Ready", "Say that you are ready, or take it back", toggle_ready, is_guest},
    {"space", NULL, "The same", toggle_ready, is_guest},
    {"b", "Add bot", "Add a bot", add_bot, shared_owns_room},
    {"x", "Remove", "Remove a player or a bot", remove_member, has_company},
    {"arrows", "Rules", "Choose a rule and change it", NULL, shared_owns_room},
    {"enter", "Chat", "Write a chat line, and send it", shared_begin_chat},
    {"d", NULL, "Delete one of your messages", shared_delete_chat},
    {"o", NULL, "Options and keys", shared_open_options},
    {"esc", "Leave", "Leave the room", leave},
    {NULL},
};

const struct view view_lobby = {draw, shortcuts, take_key, .frame_ms = 250, .has_chat = true};
