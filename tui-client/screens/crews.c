/* Draws the lobby's spawn points and their crews. */
#include "base/text.h"
#include "client/screens/screens.h"
#include "room/catalog/offer.h"
#include "room/settings/room_settings.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/painter.h"

static const struct {
    const char *mark;
    enum ink ink;
} states[POINT_STATE_COUNT] = {
    [POINT_EMPTY] = {"o", INK_TEXT},
    [POINT_LOCKED] = {"?", INK_WAITING},
    [POINT_UNLOCKED] = {"+", INK_GOOD},
    [POINT_FULL] = {"x", INK_BAD},
};

static void draw_member(struct app *app, struct rect line, const struct member_entry *member,
                        const char *role)
{
    const struct client *client = app->client;
    const char *mark = member->ready ? GLYPH(canvas_of(app), "✓ ready", "* ready") : "not ready";
    bool is_owner = member->id == client->room.owner;
    mark = member->bot ? room_skill_name(member->skill) : mark;
    if (client->room.owner != 0) {
        canvas_label(canvas_of(app), rect_take_right(&line, 10), ALIGN_RIGHT,
                     plain(member->ready || is_owner ? INK_GOOD : INK_DIM), "%s",
                     is_owner ? "owner" : mark);
    }
    canvas_text(canvas_of(app), &line, plain(INK_DIM), role);
    canvas_text(canvas_of(app), &line,
                member->id == client->welcome.player_id ? strong(INK_OWN) : plain(INK_TEXT),
                member->name);
}

static void draw_point(struct app *app, struct rect line, int point)
{
    const struct room_view *room = &app->client->room;
    int state = crews_state_of(room, point);
    line = widget_row(canvas_of(app), line, point == app->point && !app->edits_rules);
    canvas_label(canvas_of(app), rect_take_right(&line, 7), ALIGN_RIGHT, plain(states[state].ink),
                 "%s", crews_state_name(state));
    canvas_print(canvas_of(app), &line, strong(states[state].ink), "%s%d ", states[state].mark,
                 point + 1);
    canvas_text(canvas_of(app), &line, plain(INK_DIM),
                !room->settings.teams ? ""
                : point % 2 == 0      ? "A "
                                      : "B ");
    canvas_text(canvas_of(app), &line, plain(INK_BRIGHT),
                state != POINT_EMPTY ? crews_preset_of(app->client, point)->name : "");
}

/* Only the crew under the cursor is listed seat by seat. */
static void draw_seats(struct app *app, struct rect *area, int point)
{
    const struct room_view *room = &app->client->room;
    const struct preset *preset = crews_preset_of(app->client, point);
    for (int seat = 0; seat < preset->seat_count && crews_state_of(room, point) != POINT_EMPTY;
         seat++) {
        char role[TITLE_SIZE + 8];
        struct rect line = rect_take_top(area, 1);
        TEXT_FORMAT(role, "  %d %-9.9s ", seat + 1, preset->seats[seat].name);
        canvas_label(canvas_of(app), line, ALIGN_LEFT, plain(INK_DIM), "%s-", role);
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
        int state = crews_state_of(room, point);
        bool is_chosen = point == app->point && room_has_crews(&room->settings);
        struct style style = point == crews_own_point(app->client)
                                 ? on_ground(INK_PAPER, INK_OWN)
                                 : on_ground(states[state].ink, is_chosen ? INK_CHOSEN : INK_PAPER);
        struct screen_spot at = map_project(&tui_of(app)->map, spot_of(terrain->spawns[point].at));
        struct rect line = {CLAMP(at.x - 1, tui_of(app)->map.rect.x,
                                  tui_of(app)->map.rect.x + tui_of(app)->map.rect.width - 3),
                            at.y, 3, 1};
        canvas_label(canvas_of(app), line, ALIGN_LEFT, style, "%s%d", states[state].mark,
                     point + 1);
    }
}
