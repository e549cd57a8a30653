/* A room before its match: the players, the rules, the map and the chat. */
#include "base/clock.h"
#include "base/text.h"
#include "proto/room_settings.h"
#include "room/catalog/offer.h"
#include "room/sync/game_options.h"
#include "tui-client/app.h"
#include "tui-client/draw/widgets.h"

enum {
    RULES_COLUMNS = 38,
    MAX_RULES = 32
};

static bool has_crews(const struct app *app)
{
    return room_has_crews(&app->client->room.settings);
}

static bool edits_rules(const struct app *app)
{
    return shared_owns_room(app) && (app->edits_rules || !has_crews(app));
}

static bool picks_points(const struct app *app)
{
    return has_crews(app) && !edits_rules(app);
}

static bool can_switch_focus(const struct app *app)
{
    return shared_owns_room(app) && has_crews(app);
}

/* Fills in the rules that mean something in this room, and returns how many. */
static int list_rules(const struct app *app, const struct setting *rows[MAX_RULES])
{
    int count = 0;
    for (int i = 0; i < room_settings_table.count; i++) {
        if (room_setting_applies(&room_settings_table.rows[i], &app->client->room.settings)) {
            rows[count++] = &room_settings_table.rows[i];
        }
    }
    return count;
}

static bool is_guest(const struct app *app)
{
    return !shared_owns_room(app) && app->client->room.owner != 0;
}

static void draw_members(struct app *app, struct rect box)
{
    const struct room_view *room = &app->client->room;
    char title[32];
    TEXT_FORMAT(title, has_crews(app) ? "Crews (%d here)" : "Players %d/%d", room->members_count,
                room->settings.size);
    struct rect inside = widget_box(app->canvas, box, title, INK_PAPER);

    if (!has_crews(app) && inside.height > room->members_count) {
        canvas_label(app->canvas, rect_take_bottom(&inside, 1), ALIGN_LEFT, plain(INK_GOLD), "%s",
                     room->settings.mode == MODE_DEATHMATCH ? "Most frags win. The sunk return."
                                                            : "The last one left wins a round.");
    }
    if (room->owner == 0 && inside.height > room->members_count) {
        canvas_label(app->canvas, rect_take_bottom(&inside, 1), ALIGN_LEFT, plain(INK_DIM),
                     "Bots take the empty places.");
    }
    crews_draw_list(app, inside);
}

static void draw_rules(struct app *app, struct rect box)
{
    const struct client *client = app->client;
    const struct setting *rows[MAX_RULES];
    int count = list_rules(app, rows);
    struct rect inside = widget_box(app->canvas, box, "Rules", INK_PAPER);
    int first = widget_scroll(app->cursor, count, inside.height);
    if (first + inside.height < count) {
        canvas_label(app->canvas, rect_row(inside, inside.height), ALIGN_RIGHT, plain(INK_DIM),
                     " %d more below ", count - first - inside.height);
    }

    for (int i = first; i < count; i++) {
        struct rect line = rect_take_top(&inside, 1);
        shared_draw_setting(app, line, rows[i], &client->room.settings,
                            (edits_rules(app) || !shared_owns_room(app)) && !picks_points(app) &&
                                i == app->cursor && client->room.owner != 0);
        if (strcmp(rows[i]->key, "map") == 0 &&
            client->room.settings.map < client->rules->map_count) {
            canvas_label(app->canvas, rect_inset(line, 6, 0), ALIGN_RIGHT, plain(INK_ACCENT), "%s",
                         client->rules->maps[client->room.settings.map].name);
        }
    }
}

/* Takes the rows that it uses from the top of `area`. */
static void draw_map(struct app *app, struct rect *area)
{
    const struct room_view *room = &app->client->room;
    struct terrain *terrain = &app->preview;
    struct game_options options =
        game_options_from(&room->settings, CLAMP(room->settings.size, 1, MAX_VEHICLES));
    terrain_generate(terrain, app->client->rules, &options, (uint32_t)room->map_seed);

    struct rect rect = map_fit(
        (struct rect){area->x + 1, area->y, area->width - 2, area->height * 3 / 5}, terrain->size);
    rect.y = rect_take_top(area, rect.height).y;
    map_draw(&app->map, app->canvas, rect, terrain, terrain->size);
    crews_draw_points(app, terrain);
}

static void describe_next_step(const struct app *app, char *text, size_t size)
{
    const struct client *client = app->client;
    const struct member_entry *own = client_own_member(client);
    if (client->room_starts_ms != NEVER_MS) {
        text_format(text, size, "Starting in %d", shared_seconds_to_start(app));
    } else if (client->room.running) {
        text_copy(text, size, "Starting");
    } else if (own != NULL && own->point < 0) {
        text_copy(text, size,
                  picks_points(app) ? "Choose a spawn point, and press Space"
                                    : "Press Tab to choose a spawn point");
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
    char name[NAME_SIZE + 8];
    TEXT_FORMAT(name, "%s%s", app->client->room.has_password ? "[pw] " : "",
                app->client->room.name);
    widget_heading(app->canvas, rect_take_top(&area, 1), name, next_step);

    area = rect_centre(area, 150, area.height);
    struct rect left = rect_take_left(&area, MAX(RULES_COLUMNS, area.width * 3 / 10));
    draw_rules(app, rect_take_bottom(&left, picks_points(app) ? left.height / 3 : left.height / 2));
    draw_members(app, left);

    draw_map(app, &area);
    frame_draw_chat(app, area, "Chat");
}

static void change_rule(struct app *app, const struct setting *row, int way)
{
    const struct ruleset *rules = app->client->rules;
    struct change_settings change = {app->client->room.settings};
    struct room_settings *settings = &change.settings;
    shared_step_setting(row, settings, way);

    /* Another map or theatre brings its own number of spawn points. */
    settings->map = MIN(settings->map, MAX(rules->map_count - 1, 0));
    int points = offer_spawn_points(rules, settings->theatre, settings->map, settings->large_ocean);
    settings->size = strcmp(row->key, "map") == 0 ? points : MIN(settings->size, points);
    app->edits_rules = true;
    client_request(app->client, MESSAGE_CHANGE_SETTINGS, &change);
}

static bool take_key(struct app *app, const struct key *key)
{
    const struct setting *rows[MAX_RULES];
    int count = list_rules(app, rows);
    if (picks_points(app)) {
        return crews_take_key(app, key);
    }
    if (!shared_owns_room(app) || (!key_is(key, "left") && !key_is(key, "right"))) {
        return shared_move_cursor(app, key, count);
    }

    if (app->cursor < count) {
        change_rule(app, rows[app->cursor], key_is(key, "left") ? -1 : 1);
    }
    return true;
}

static void switch_focus(struct app *app)
{
    app->edits_rules = !app->edits_rules;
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
    client_request(app->client, MESSAGE_ADD_BOT, &(struct add_bot){(int32_t)skill, app->point});
}

static void add_bot(struct app *app)
{
    dialog_choice(&app->dialog, "Add a bot",
                  has_crews(app) ? "It joins the spawn point under the cursor." : "");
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

static void send_heir(struct app *app, int64_t id)
{
    client_request(app->client, MESSAGE_HAND_OVER, &(struct hand_over){(int32_t)id});
}

static void hand_over(struct app *app)
{
    const struct room_view *room = &app->client->room;
    dialog_choice(&app->dialog, "Hand the room over", "");
    for (int i = 0; i < room->members_count; i++) {
        if (room->members[i].id != room->owner && !room->members[i].bot) {
            dialog_add(&app->dialog, room->members[i].name, send_heir, room->members[i].id);
        }
    }
    dialog_add(&app->dialog, "Keep it", NULL, 0);
}

static void send_password(struct app *app, const char *text)
{
    struct set_password request;
    TEXT_COPY(request.password, text);
    client_request(app->client, MESSAGE_SET_PASSWORD, &request);
}

static void ask_password(struct app *app)
{
    dialog_prompt(&app->dialog, "The room's password",
                  "Newcomers will need it. Leave it empty for none.", "", PASSWORD_SIZE - 1,
                  send_password);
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

    bool closes = shared_leaving_closes_room(app);

    dialog_choice(&app->dialog, "Leave the room",
                  closes ? "You own this room, so it will close for everyone." : "");
    dialog_add(&app->dialog, "Leave", shared_leave_room, 0);
    dialog_add(&app->dialog, "Stay", NULL, 0);
}

static const struct shortcut shortcuts[] = {
    {"space", "Point", "Join the chosen spawn point, or leave it", crews_choose, picks_points},
    {"s", "Start", "Start the match", start, shared_owns_room},
    {"r", "Ready", "Say that you are ready, or take it back", toggle_ready, is_guest},
    {"space", NULL, "The same", toggle_ready, is_guest},
    {"b", "Add bot", "Add a bot", add_bot, shared_owns_room},
    {"x", NULL, "Remove a player or a bot", remove_member, has_company},
    {"arrows", "Rules", "Choose a rule and change it", NULL, edits_rules},
    {"tab", "Points/rules", "Switch the arrows between points and rules", switch_focus,
     can_switch_focus},
    {"1-4", "Seat", "Take that seat, or ask its holder for it", NULL, picks_points},
    {"f", NULL, "Choose your faction", crews_ask_faction, has_crews},
    {"p", NULL, "Set the room's password", ask_password, shared_owns_room},
    {"h", NULL, "Hand the room over", hand_over, has_company},
    {"enter", "Chat", "Write a chat line, and send it", shared_begin_chat},
    {"d", NULL, "Delete one of your messages", shared_delete_chat},
    {"o", NULL, "Options and keys", shared_open_options},
    {"esc", "Leave", "Leave the room", leave},
    {NULL},
};

const struct view view_lobby = {draw, shortcuts, take_key, .frame_ms = 250, .has_chat = true};
