#include "client/screens/crews.h"

#include "base/text.h"
#include "client/model/roster.h"
#include "client/session/war.h"
#include "room/settings/offer.h"
#include "room/settings/room_settings.h"

static void ask_preset(struct app *app, int faction);

static void send_preset(struct app *app, int64_t preset)
{
    client_request(app->client, MESSAGE_CHOOSE_PRESET, &(struct choose_preset){(int32_t)preset});
}

static void send_faction(struct app *app, int64_t faction)
{
    client_request(app->client, MESSAGE_CHOOSE_FACTION, &(struct choose_faction){(int32_t)faction});
}

static void switch_faction(struct app *app, int64_t faction)
{
    send_faction(app, faction);
    ask_preset(app, (int)faction);
}

static void ask_preset(struct app *app, int faction)
{
    const struct client *client = app->client;
    const struct ruleset *rules = client->rules;
    bool on_land = client->room.settings.theatre == THEATRE_LAND;
    char label[CHOICE_SIZE];
    dialog_choice(&app->dialog, "Choose your crew's vehicle",
                  on_land && faction >= 0 && faction < rules->faction_count
                      ? rules->factions[faction].name
                      : "");

    for (int i = 0; i < rules->preset_count; i++) {
        const struct preset *preset = &rules->presets[i];
        if (offer_has_preset(rules, &client->room.settings, faction, i)) {
            TEXT_FORMAT(label, "%-17s seats %d  HP %-3d  speed %d", preset->name,
                        preset->seat_count, preset->hit_points, preset->top_speed / UNIT_PER_S);
            app->dialog.chosen = i == client->room.points[app->lobby.point].preset
                                     ? app->dialog.choice_count
                                     : app->dialog.chosen;
            dialog_add(&app->dialog, label, send_preset, i);
        }
    }
    for (int i = 0; i < rules->faction_count && on_land; i++) {
        TEXT_FORMAT(label, "Change to the %s...", rules->factions[i].name);
        if (i != faction) {
            dialog_add(&app->dialog, label, switch_faction, i);
        }
    }
}

void crews_ask_faction(struct app *app)
{
    const struct ruleset *rules = app->client->rules;
    dialog_choice(&app->dialog, "Your faction",
                  "It decides which vehicles a crew that you found can have.");
    for (int i = 0; i < rules->faction_count; i++) {
        char label[CHOICE_SIZE];
        TEXT_FORMAT(label, "%s: %s", rules->factions[i].name, rules->factions[i].motto);
        dialog_add(&app->dialog, label, send_faction, i);
    }
}

void crews_choose(struct app *app)
{
    const struct member_entry *own = client_own_member(app->client);
    if (own == NULL) {
        return;
    }

    if (own->point == app->lobby.point &&
        roster_point_state(&app->client->room, app->lobby.point) == POINT_LOCKED) {
        ask_preset(app, own->faction);
    } else if (own->point == app->lobby.point) {
        client_request(app->client, MESSAGE_CHOOSE_POINT, &(struct choose_point){-1});
    } else {
        app->lobby.founds_crew = own->point < 0;
        client_request(app->client, MESSAGE_CHOOSE_POINT, &(struct choose_point){app->lobby.point});
    }
}

static bool is_fought_alone(const struct client *client, int point)
{
    int preset = client->room.points[point].preset;
    return preset >= 0 && preset < client->rules->preset_count &&
           client->rules->presets[preset].seats[0].stands_in_for >= 0;
}

/* The player's own crew comes first, and where that needs nobody, only empty points are filled.
 * Negative if no point has a free seat. */
static int point_to_fill(const struct client *client)
{
    const struct room_view *room = &client->room;
    int own = roster_own_point(client);
    bool fills_crews = own < 0 || !is_fought_alone(client, own);
    if (fills_crews && own >= 0 && roster_point_state(room, own) == POINT_UNLOCKED) {
        return own;
    }

    /* Every vehicle gets a driver before any gets a second bot, in case the room fills up. */
    static const int states[] = {POINT_EMPTY, POINT_UNLOCKED};
    for (int i = 0; i < (fills_crews ? COUNT_OF(states) : 1); i++) {
        for (int point = 0; point < room->points_count; point++) {
            if (roster_point_state(room, point) == states[i]) {
                return point;
            }
        }
    }
    return -1;
}

bool crews_can_fill(const struct app *app)
{
    const struct room_view *room = &app->client->room;
    for (int i = 0; i < room->members_count; i++) {
        int point = room->members[i].point;
        if (point < 0 || roster_point_state(room, point) == POINT_LOCKED) {
            return false;
        }
    }
    return room->members_count < MAX_ROOM_MEMBERS && point_to_fill(app->client) >= 0;
}

/* One at a time, since only the shard knows how many seats a bot's vehicle will have. */
void crews_fill(struct app *app, int64_t skill)
{
    struct add_bot request = {(int32_t)skill, point_to_fill(app->client)};
    if (app->client->room.members_count == MAX_ROOM_MEMBERS && request.point >= 0) {
        char text[128];
        TEXT_FORMAT(text, "A room holds %d players and bots in all, so the other seats stay empty.",
                    MAX_ROOM_MEMBERS);
        dialog_message(&app->dialog, "The room is full", text);
    }
    app->lobby.bot_fill = (struct bot_fill){
        .is_running = crews_can_fill(app) && client_request(app->client, MESSAGE_ADD_BOT, &request),
        .skill = (int)skill,
        .members = app->client->room.members_count};
}

void crews_cross_over(struct app *app)
{
    int point = app->lobby.point;
    app->lobby.point = point + 1 < app->client->room.points_count && point % TEAM_SIDES == 0
                           ? point + 1
                           : MAX(point - 1, 0);
}

/* In a new room, and whenever the player gets another point. */
static void point_at_own_place(struct app *app)
{
    const struct client *client = app->client;
    struct lobby_screen *lobby = &app->lobby;
    int own = roster_own_point(client);
    bool is_new_room = lobby->room_id != client->room.id;

    if (own >= 0 && (is_new_room || own != lobby->own_point)) {
        lobby->point = own;
    } else if (is_new_room) {
        /* The sides take the points in turn, so a side's number is also its first point. */
        lobby->point = war_room_region(client) != NO_REGION ? MAX(war_own_side(client), 0) : 0;
    }
    lobby->room_id = client->room.id;
    lobby->own_point = own;
}

/* In a battle of the war, those of the faction that the player fights for. */
static void offer_vehicles(struct app *app, const struct member_entry *own)
{
    int faction = war_room_region(app->client) != NO_REGION
                      ? app->client->campaign->factions[own->point % TEAM_SIDES]
                      : own->faction;
    if (faction != own->faction) {
        send_faction(app, faction);
    }
    ask_preset(app, faction);
}

void crews_follow(struct app *app)
{
    point_at_own_place(app);
    if (app->lobby.bot_fill.is_running &&
        app->client->room.members_count != app->lobby.bot_fill.members) {
        crews_fill(app, app->lobby.bot_fill.skill);
    }

    const struct member_entry *own = client_own_member(app->client);
    if (app->lobby.founds_crew && own != NULL && own->point >= 0) {
        app->lobby.founds_crew = false;
        if (roster_point_state(&app->client->room, own->point) == POINT_LOCKED) {
            offer_vehicles(app, own);
        }
    }
}

bool crews_take_key(struct app *app, const struct key *key)
{
    int count = MAX(app->client->room.points_count, 1);
    bool back = key_is(key, "up") || key_is(key, "left");
    if (back || key_is(key, "down") || key_is(key, "right")) {
        app->lobby.point = (app->lobby.point + (back ? count - 1 : 1)) % count;
        return true;
    }

    enum action action = options_action_for(&app->options, key->name);
    bool is_seat = action >= ACTION_SEAT_1 && action <= ACTION_SEAT_4;
    if (is_seat) {
        client_change_seat(app->client, (int)action - ACTION_SEAT_1, app->now_ms);
    }
    return is_seat;
}
