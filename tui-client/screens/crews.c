#include "tui-client/screens/crews.h"

#include "base/text.h"
#include "client/screens/lobby.h"
#include "tui-client/draw/labels.h"
#include "tui-client/draw/widgets.h"

static const struct {
    const char *mark;
    enum ink ink;
} states[POINT_STATE_COUNT] = {
    [POINT_EMPTY] = {"o", INK_TEXT},
    [POINT_LOCKED] = {"?", INK_WAITING},
    [POINT_UNLOCKED] = {"+", INK_GOOD},
    [POINT_FULL] = {"x", INK_BAD},
};

static void draw_member(struct canvas *canvas, struct rect line, const struct member_row *member,
                        const char *role)
{
    if (member->status != NULL) {
        canvas_label(canvas, rect_take_right(&line, 10), ALIGN_RIGHT,
                     plain(member->is_ready ? INK_GOOD : INK_DIM), "%s%s",
                     member->has_tick ? GLYPH(canvas, "✓ ", "* ") : "", member->status);
    }
    canvas_text(canvas, &line, plain(INK_DIM), role);
    canvas_text(canvas, &line, member->is_own ? strong(INK_OWN) : plain(INK_TEXT), member->name);
}

static void draw_point(struct canvas *canvas, struct rect line, const struct point_row *point,
                       int number)
{
    enum ink ink = states[point->state].ink;
    canvas_label(canvas, rect_take_right(&line, 7), ALIGN_RIGHT, plain(ink), "%s",
                 point->state_name);
    canvas_print(canvas, &line, strong(ink), "%s%d ", states[point->state].mark, number);
    if (point->team[0] != '\0') {
        canvas_print(canvas, &line, plain(INK_DIM), "%s ", point->team);
    }
    canvas_text(canvas, &line, plain(INK_BRIGHT), point->vehicle);
}

/* Only the crew under the cursor is listed seat by seat. */
static void draw_seats(struct canvas *canvas, struct rect *area, const struct roster *roster,
                       const struct options *options)
{
    for (int i = 0; i < roster->seat_count; i++) {
        char role[TITLE_SIZE + 8];
        struct rect line = rect_take_top(area, 1);
        char label[KEY_NAME_SIZE];
        const char *key = options->keys[ACTION_SEAT_1 + i];
        canvas_offer_click(canvas, line, (struct click){key, .prepare = lobby_focus_points});
        TEXT_FORMAT(role, "  %s %-9.9s ", key_label(label, sizeof label, key),
                    roster->seats[i].name);
        canvas_label(canvas, line, ALIGN_LEFT, plain(INK_DIM), "%s-", role);
        if (roster->seats[i].holder != NULL) {
            draw_member(canvas, line, roster->seats[i].holder, role);
        }
    }
}

void crews_draw_list(struct canvas *canvas, struct rect area, const struct roster *roster,
                     const struct app *app)
{
    const struct lobby_screen *lobby = &app->lobby;
    for (int i = 0; i < roster->member_count; i++) {
        const struct member_row *member = &roster->members[i];
        if (!roster->has_crews) {
            char role[32];
            TEXT_FORMAT(role, "%d%s%s ", member->point + 1, member->team[0] != '\0' ? " " : "",
                        member->team);
            draw_member(canvas, rect_take_top(&area, 1), member, role);
        } else if (member->point < 0 && area.height > MAX_SEATS + 2) {
            draw_member(canvas, rect_take_bottom(&area, 1), member, "no seat: ");
        }
    }
    if (!roster->has_crews) {
        return;
    }

    for (int i = widget_scroll(lobby->point, roster->point_count, MAX(area.height - MAX_SEATS, 1));
         i < roster->point_count; i++) {
        bool is_chosen = i == lobby->point;
        struct rect line = widget_choice(
            canvas, rect_take_top(&area, 1), is_chosen && !lobby->edits_rules,
            (struct click){is_chosen ? "space" : NULL, CURSOR_POINT, i, lobby_focus_points});
        draw_point(canvas, line, &roster->points[i], i + 1);
        if (is_chosen) {
            draw_seats(canvas, &area, roster, &app->options);
        }
    }
}

void crews_draw_points(struct canvas *canvas, const struct map *map, const struct roster *roster,
                       const struct lobby_screen *lobby)
{
    const struct terrain *terrain = &lobby->preview.terrain;
    struct placement placement = {plot_of(map->rect)};
    for (int i = 0; i < MIN(roster->point_count, terrain->spawn_count); i++) {
        const struct point_row *point = &roster->points[i];
        enum ink ground = i == lobby->point && roster->has_crews ? INK_CHOSEN : INK_PAPER;
        struct style style = point->is_own ? on_ground(INK_PAPER, INK_OWN)
                                           : on_ground(states[point->state].ink, ground);
        struct screen_spot at = map_project(map, spot_of(terrain->spawns[i].at));
        struct plot plot = {at.x - 1, at.y, i + 1 < 10 ? 2 : 3, 1};
        if (placement_put_near(&placement, &plot)) {
            canvas_label(canvas, rect_of(plot), ALIGN_LEFT, style, "%s%d",
                         states[point->state].mark, i + 1);
            canvas_offer_click(canvas, rect_of(plot),
                               (struct click){roster->has_crews ? "space" : NULL, CURSOR_POINT, i,
                                              lobby_focus_points});
        }
    }
}
