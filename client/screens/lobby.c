#include "client/screens/lobby.h"

#include "base/clock.h"
#include "base/text.h"
#include "client/model/listing.h"
#include "client/model/war_battle.h"
#include "client/model/war_words.h"
#include "client/screens/crews.h"
#include "client/session/war.h"
#include "client/ui/common.h"
#include "room/settings/game_options.h"
#include "room/settings/offer.h"
#include "room/settings/playlist.h"
#include "room/settings/room_preset.h"

static bool has_crews(const struct app *app)
{
    return room_has_crews(&app->client->room.settings);
}

bool lobby_edits_rules(const struct app *app)
{
    return common_owns_room(app) && (app->lobby.edits_rules || !has_crews(app));
}

bool lobby_picks_points(const struct app *app)
{
    return has_crews(app) && !lobby_edits_rules(app) && room_view_has_lobby(&app->client->room);
}

static bool chooses_vehicles(const struct app *app)
{
    return has_crews(app) && room_view_has_lobby(&app->client->room);
}

static bool can_turn_to_rules(const struct app *app)
{
    return common_owns_room(app) && lobby_picks_points(app);
}

static bool can_turn_to_points(const struct app *app)
{
    return has_crews(app) && lobby_edits_rules(app);
}

/* Fills in the rules that mean something in this room, and returns how many. */
int lobby_list_rules(const struct app *app, const struct setting *rows[MAX_RULES])
{
    int count = 0;
    for (int i = 0; i < room_settings_table.count; i++) {
        const struct setting *row = &room_settings_table.rows[i];
        bool is_offered = strcmp(row->key, "preset") != 0 ||
                          (client_has_expansion(app->client) && app->client->room.owner != 0);
        if (is_offered && room_setting_applies(row, &app->client->room.settings)) {
            rows[count++] = row;
        }
    }
    return count;
}

void lobby_append_title(const struct app *app, char *text, size_t size)
{
    const char *region = war_battle_region_name(app->client);
    text_append(text, size, "%s", listing_room_title(&app->client->room).text);
    if (region != NULL) {
        text_append(text, size, ", for %s", region);
    }
}

const char *lobby_rule_help(const struct app *app)
{
    const struct setting *rows[MAX_RULES];
    int count = lobby_list_rules(app, rows);
    const char *summary = mode_get(app->client->room.settings.mode)->summary;
    if (app->lobby.sides[0] != '\0') {
        return app->lobby.sides;
    }
    if (lobby_picks_points(app) || app->client->room.owner == 0 || app->nav.cursor >= count) {
        return summary;
    }
    return strcmp(rows[app->nav.cursor]->key, "mode") == 0 ? summary
                                                           : rows[app->nav.cursor]->detail;
}

static bool is_guest(const struct app *app)
{
    return !common_owns_room(app) && room_view_has_lobby(&app->client->room);
}

static bool preview_is_current(const struct app *app)
{
    const struct room_view *room = &app->client->room;
    for (int i = 0; i < room_settings_table.count; i++) {
        const struct setting *row = &room_settings_table.rows[i];
        if (setting_number(row, &room->settings) !=
            setting_number(row, &app->lobby.preview.settings)) {
            return false;
        }
    }
    return app->lobby.preview.seed == room->map_seed &&
           app->lobby.preview.rules_changes == app->rules_changes;
}

/* Only a sea is kept. Land costs nothing to make, and points into assets that may be replaced. */
static void update_preview(struct app *app)
{
    const struct room_view *room = &app->client->room;
    struct preview *preview = &app->lobby.preview;
    if (room->settings.theatre == THEATRE_LAND || !preview_is_current(app)) {
        struct game_options options =
            game_options_from(&room->settings, CLAMP(room->settings.size, 1, MAX_VEHICLES));
        terrain_generate(&preview->terrain, app->client->rules, &options, (uint32_t)room->map_seed);
        preview->settings = room->settings;
        preview->seed = room->map_seed;
        preview->rules_changes = app->rules_changes;
    }
}

static bool has_enemy(const struct room_view *room, int own_point)
{
    for (int i = 0; i < room->members_count; i++) {
        int point = room->members[i].point;
        if (point >= 0 &&
            (room->settings.teams ? point % 2 != own_point % 2 : point != own_point)) {
            return true;
        }
    }
    return false;
}

static const char *next_step(const struct app *app)
{
    const struct room_view *room = &app->client->room;
    const struct member_entry *own = client_own_member(app->client);
    if (room->running || own == NULL) {
        return "Starting";
    }
    if (own->point < 0) {
        return lobby_picks_points(app) ? "Choose a spawn point, and press Space"
                                       : "Press Tab to choose a spawn point";
    }
    if (roster_point_state(room, own->point) == POINT_LOCKED) {
        return "Space on your point chooses a vehicle";
    }
    if (room->is_standing && own->ready) {
        return "Waiting for the others, or for an admin";
    }
    if (!common_owns_room(app)) {
        return own->ready ? "Waiting for the owner to start" : "Press R when you are ready";
    }

    if (app->lobby.bot_fill.is_running) {
        return "Adding bots...";
    }
    if (room->members_count == 1) {
        return app->login.intent == INTENT_PRACTICE ? "Press B for bots"
                                                    : "Wait for friends, or press B for bots";
    }
    return has_enemy(room, own->point) ? "Press S to start" : "No enemy yet: press B for bots";
}

void lobby_next_step(const struct app *app, char *text, size_t size)
{
    if (app->client->room_starts_ms != NEVER_MS && app->client->room.is_standing) {
        char span[SPAN_TEXT_SIZE];
        war_words_span(span, common_seconds_to_start(app));
        text_format(text, size, "Starts in %s", span);
    } else if (app->client->room_starts_ms != NEVER_MS) {
        text_format(text, size, "Starting in %d", common_seconds_to_start(app));
    } else {
        text_copy(text, size, next_step(app));
    }
}

static void change_rule(struct app *app, const struct setting *row, int way)
{
    const struct ruleset *rules = app->client->rules;
    struct change_settings change = {app->client->room.settings};
    struct room_settings *settings = &change.settings;
    struct setting stepped = *row;
    if (strcmp(row->key, "mode") == 0 && room_is_classic(settings)) {
        stepped.high = CLASSIC_MODE_COUNT - 1;
    }
    common_step_setting(&stepped, settings, way);
    room_preset_follow_change(settings, row, rules, &app->client->welcome.shard.room_defaults,
                              app->client->room.members_count);

    app->lobby.edits_rules = true;
    client_request(app->client, MESSAGE_CHANGE_SETTINGS, &change);
}

static bool take_key(struct app *app, const struct key *key)
{
    const struct setting *rows[MAX_RULES];
    int count = lobby_list_rules(app, rows);
    if (lobby_picks_points(app)) {
        return crews_take_key(app, key);
    }
    if (!common_owns_room(app) || (!key_is(key, "left") && !key_is(key, "right"))) {
        return common_move_cursor(app, key, count);
    }

    if (app->nav.cursor < count) {
        change_rule(app, rows[app->nav.cursor], key_is(key, "left") ? -1 : 1);
    }
    return true;
}

void lobby_focus_points(struct app *app, float across)
{
    (void)across;
    app->lobby.edits_rules = false;
}

void lobby_focus_rules(struct app *app, float across)
{
    (void)across;
    app->lobby.edits_rules = true;
}

static void switch_focus(struct app *app)
{
    app->lobby.edits_rules = !app->lobby.edits_rules;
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
    client_request(app->client, MESSAGE_ADD_BOT,
                   &(struct add_bot){(int32_t)skill, app->lobby.point});
}

static void add_bot(struct app *app)
{
    dialog_choice(&app->dialog, "Add a bot",
                  has_crews(app) ? "One bot joins the spawn point under the cursor." : "");
    for (int skill = 0; skill < BOT_SKILLS; skill++) {
        dialog_add(&app->dialog, room_skill_name(skill), send_bot, skill);
    }
    for (int skill = 0; skill < BOT_SKILLS && crews_can_fill(app); skill++) {
        char label[CHOICE_SIZE];
        TEXT_FORMAT(label, "Fill every empty place with %s bots", room_skill_name(skill));
        dialog_add(&app->dialog, label, crews_fill, skill);
    }
}

static void send_removal(struct app *app, int64_t id)
{
    client_request(app->client, MESSAGE_REMOVE_MEMBER, &(struct remove_member){(int32_t)id});
}

static bool has_company(const struct app *app)
{
    return common_owns_room(app) && app->client->room.members_count > 1;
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

static void send_new_owner(struct app *app, int64_t id)
{
    client_request(app->client, MESSAGE_HAND_OVER, &(struct hand_over){(int32_t)id});
}

static void hand_over(struct app *app)
{
    const struct room_view *room = &app->client->room;
    dialog_choice(&app->dialog, "Hand the room over", "");
    for (int i = 0; i < room->members_count; i++) {
        if (room->members[i].id != room->owner && !room->members[i].bot) {
            dialog_add(&app->dialog, room->members[i].name, send_new_owner, room->members[i].id);
        }
    }
    dialog_add(&app->dialog, "Keep it", NULL, 0);
}

static bool can_even_teams(const struct app *app)
{
    return has_company(app) && app->client->room.settings.teams &&
           app->client->welcome.revision >= REVISION_SECOND_RELEASE;
}

static void even_teams(struct app *app)
{
    client_request(app->client, MESSAGE_EVEN_TEAMS, NULL);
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
    if (client_count_people(app->client) == 1 || app->client->room.owner == 0) {
        common_leave_room(app, 0);
        return;
    }

    bool closes = common_leaving_closes_room(app);

    dialog_choice(&app->dialog, "Leave the room",
                  closes ? "You own this room, so it will close for everyone." : "");
    dialog_add(&app->dialog, "Leave", common_leave_room, 0);
    dialog_add(&app->dialog, "Stay", NULL, 0);
}

static bool points_elsewhere(const struct app *app)
{
    return lobby_picks_points(app) && app->lobby.point != roster_own_point(app->client);
}

static bool points_at_own_lock(const struct app *app)
{
    return lobby_picks_points(app) && !points_elsewhere(app) &&
           roster_point_state(&app->client->room, app->lobby.point) == POINT_LOCKED;
}

static bool points_at_own_crew(const struct app *app)
{
    return lobby_picks_points(app) && !points_elsewhere(app) && !points_at_own_lock(app);
}

static void name_sides(struct app *app)
{
    app->lobby.sides[0] = '\0';
    if (war_room_region(app->client) != NO_REGION && lobby_picks_points(app)) {
        TEXT_FORMAT(app->lobby.sides, "A is %s, and B is %s.", war_words_faction(app->client, 0),
                    war_words_faction(app->client, 1));
    }
}

static void prepare_frame(struct app *app)
{
    name_sides(app);
    app->lobby.point = CLAMP(app->lobby.point, 0, MAX(app->client->room.points_count - 1, 0));
    update_preview(app);
}

static const struct shortcut shortcuts[] = {
    {"space", "Join", "Join the chosen spawn point", crews_choose, points_elsewhere},
    {"space", "Out", "Leave your spawn point", crews_choose, points_at_own_crew},
    {"space", "Vehicle", "Choose your crew's vehicle", crews_choose, points_at_own_lock},
    {"s", "Start", "Start the match", start, common_owns_room},
    {"r", "Ready", "Say that you are ready, or take it back", toggle_ready, is_guest},
    {"space", NULL, "The same", toggle_ready, is_guest},
    {"b", "Bots", "Add a bot, or fill the room with them", add_bot, common_owns_room},
    {"x", NULL, "Remove a player or a bot", remove_member, has_company},
    {"arrows", "Rules", "Choose a rule and change it", NULL, lobby_edits_rules},
    {"tab", "Rules", "Move the arrows to the rules", switch_focus, can_turn_to_rules},
    {"tab", "Points", "Move the arrows to the spawn points", switch_focus, can_turn_to_points},
    {"e", "Even", "Even out the teams, by rating", even_teams, can_even_teams},
    {"f", NULL, "Choose your faction", crews_ask_faction, chooses_vehicles},
    {"p", NULL, "Set the room's password", ask_password, common_owns_room},
    {"h", NULL, "Hand the room over", hand_over, has_company},
    {"enter", "Chat", "Write a chat line, and send it", common_begin_chat},
    {"d", NULL, "Delete one of your messages", common_delete_chat},
    {"o", NULL, "Options", common_open_options},
    {"esc", "Leave", "Leave the room", leave},
    COMMON_SOCIAL_SHORTCUTS,
    {NULL},
};

const struct screen_type screen_lobby = {SCREEN_LOBBY,     shortcuts,
                                         take_key,         .frame_ms = 250,
                                         .has_chat = true, .prepare_frame = prepare_frame};
