/* The lobby's spawn points, and choosing a point, a vehicle, a faction and a seat. */
#include "base/text.h"
#include "proto/room_settings.h"
#include "room/catalog/offer.h"
#include "tui-client/app.h"
#include "tui-client/draw/widgets.h"

static const struct {
    const char *mark;
    const char *name;
    enum ink ink;
} states[POINT_STATE_COUNT] = {
    [POINT_EMPTY] = {"o", "empty", INK_TEXT},
    [POINT_LOCKED] = {"?", "locked", INK_WAITING},
    [POINT_UNLOCKED] = {"+", "open", INK_GOOD},
    [POINT_FULL] = {"x", "full", INK_BAD},
};

static int state_of(const struct room_view *room, int point)
{
    return MIN(room->points[point].state, POINT_FULL);
}

static const struct preset *preset_of(const struct client *client, int point)
{
    return &client->rules->presets[client->room.points[point].preset % client->rules->preset_count];
}

static int own_point(const struct client *client)
{
    const struct member_entry *own = client_own_member(client);
    return own != NULL ? own->point : -1;
}

static void draw_member(struct app *app, struct rect line, const struct member_entry *member,
                        const char *role)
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
    canvas_text(app->canvas, &line, plain(INK_DIM), role);
    canvas_text(app->canvas, &line,
                member->id == client->welcome.player_id ? strong(INK_OWN) : plain(INK_TEXT),
                member->name);
}

static void draw_point(struct app *app, struct rect line, int point)
{
    const struct room_view *room = &app->client->room;
    int state = state_of(room, point);
    line = widget_row(app->canvas, line, point == app->point && !app->edits_rules);
    canvas_label(app->canvas, rect_take_right(&line, 7), ALIGN_RIGHT, plain(states[state].ink),
                 "%s", states[state].name);
    canvas_print(app->canvas, &line, strong(states[state].ink), "%s%d ", states[state].mark,
                 point + 1);
    canvas_text(app->canvas, &line, plain(INK_DIM),
                !room->settings.teams ? ""
                : point % 2 == 0      ? "A "
                                      : "B ");
    canvas_text(app->canvas, &line, plain(INK_BRIGHT),
                state != POINT_EMPTY ? preset_of(app->client, point)->name : "");
}

/* Only the crew under the cursor is listed seat by seat. */
static void draw_seats(struct app *app, struct rect *area, int point)
{
    const struct room_view *room = &app->client->room;
    const struct preset *preset = preset_of(app->client, point);
    for (int seat = 0; seat < preset->seat_count && state_of(room, point) != POINT_EMPTY; seat++) {
        char role[TITLE_SIZE + 8];
        struct rect line = rect_take_top(area, 1);
        TEXT_FORMAT(role, "  %d %-9.9s ", seat + 1, preset->seats[seat].name);
        canvas_label(app->canvas, line, ALIGN_LEFT, plain(INK_DIM), "%s-", role);
        for (int i = 0; i < room->members_count; i++) {
            if (room->members[i].point == point && room->members[i].seat == seat) {
                draw_member(app, line, &room->members[i], role);
            }
        }
    }
}

void crews_draw_list(struct app *app, struct rect area)
{
    const struct room_view *room = &app->client->room;
    bool has_crews = room_has_crews(&room->settings);
    for (int i = 0; i < room->members_count; i++) {
        char role[32];
        TEXT_FORMAT(role, "%d%s ", room->members[i].point + 1,
                    !room->settings.teams             ? ""
                    : room->members[i].point % 2 == 0 ? " A"
                                                      : " B");
        if (!has_crews) {
            draw_member(app, rect_take_top(&area, 1), &room->members[i], role);
        } else if (room->members[i].point < 0 && area.height > MAX_SEATS + 2) {
            draw_member(app, rect_take_bottom(&area, 1), &room->members[i], "no seat: ");
        }
    }

    app->point = CLAMP(app->point, 0, MAX(room->points_count - 1, 0));
    for (int point = widget_scroll(app->point, room->points_count, MAX(area.height - MAX_SEATS, 1));
         has_crews && point < room->points_count; point++) {
        draw_point(app, rect_take_top(&area, 1), point);
        if (point == app->point) {
            draw_seats(app, &area, point);
        }
    }
}

void crews_draw_points(struct app *app, const struct terrain *terrain)
{
    const struct room_view *room = &app->client->room;
    for (int point = 0; point < MIN(room->points_count, terrain->spawn_count); point++) {
        int state = state_of(room, point);
        bool is_chosen = point == app->point && room_has_crews(&room->settings);
        struct style style = point == own_point(app->client)
                                 ? on_ground(INK_PAPER, INK_OWN)
                                 : on_ground(states[state].ink, is_chosen ? INK_CHOSEN : INK_PAPER);
        struct screen_spot at = map_project(&app->map, spot_of(terrain->spawns[point].at));
        struct rect line = {
            CLAMP(at.x - 1, app->map.rect.x, app->map.rect.x + app->map.rect.width - 3), at.y, 3,
            1};
        canvas_label(app->canvas, line, ALIGN_LEFT, style, "%s%d", states[state].mark, point + 1);
    }
}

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
        if (offer_has_preset(rules, client->room.settings.theatre, faction, i)) {
            TEXT_FORMAT(label, "%-17s seats %d  HP %-3d  speed %d", preset->name,
                        preset->seat_count, preset->hit_points, preset->top_speed / UNIT_PER_S);
            app->dialog.chosen = i == client->room.points[app->point].preset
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

    if (own->point == app->point && state_of(&app->client->room, app->point) == POINT_LOCKED) {
        ask_preset(app, own->faction);
    } else if (own->point == app->point) {
        client_request(app->client, MESSAGE_CHOOSE_POINT, &(struct choose_point){-1});
    } else {
        app->founds_crew = own->point < 0;
        client_request(app->client, MESSAGE_CHOOSE_POINT, &(struct choose_point){app->point});
    }
}

void crews_follow(struct app *app)
{
    const struct member_entry *own = client_own_member(app->client);
    if (app->founds_crew && own != NULL && own->point >= 0) {
        app->founds_crew = false;
        app->point = own->point;
        if (state_of(&app->client->room, own->point) == POINT_LOCKED) {
            ask_preset(app, own->faction);
        }
    }
}

bool crews_take_key(struct app *app, const struct key *key)
{
    int count = MAX(app->client->room.points_count, 1);
    bool back = key_is(key, "up") || key_is(key, "left");
    if (back || key_is(key, "down") || key_is(key, "right")) {
        app->point = (app->point + (back ? count - 1 : 1)) % count;
        return true;
    }

    bool is_seat = key->character >= '1' && key->character < '1' + MAX_SEATS;
    if (is_seat) {
        client_change_seat(app->client, (int)key->character - '1', app->now_ms);
    }
    return is_seat;
}
