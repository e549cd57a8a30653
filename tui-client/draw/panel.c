#include "tui-client/draw/panel.h"

#include "base/text.h"
#include "tui-client/draw/stage.h"
#include "tui-client/draw/widgets.h"

enum {
    TUBE_COLUMNS = 11,
    VESSEL_COLUMNS = 2 * TUBE_COLUMNS + 19,
    CLOCK_COLUMNS = 8,
    TEAMS_COLUMNS = 33,
    LINK_COLUMNS = 22,
    SEAT_COLUMNS = 10,
    ONE_ROW_SEAT_COLUMNS = 24
};

void panel_draw_link(struct canvas *canvas, struct rect line, const struct link_status *link)
{
    if (!link->is_measured) {
        return;
    }

    char text[48];
    const char *mark = link->is_poor ? "! " : "";
    TEXT_FORMAT(text, " %sping %d ms  loss %d%% ", mark, link->ping_ms, link->loss_percent);
    if (canvas_text_width(canvas, text) > line.width) {
        TEXT_FORMAT(text, " %s%d ms  loss %d%% ", mark, link->ping_ms, link->loss_percent);
    }
    canvas_label(canvas, line, ALIGN_RIGHT, plain(link->is_poor ? INK_BAD : INK_DIM), "%s", text);
}

/* Each zone is in brackets of its holder's shape, for those who can't go by colour. */
static void draw_teams(struct canvas *canvas, struct rect *line, const struct hud_teams *teams)
{
    canvas_print(canvas, line, strong(INK_ALLY), "%s %d ", teams->names[0], teams->scores[0]);
    for (int i = 0; i < teams->zone_count; i++) {
        const struct scene_zone *zone = &teams->zones[i];
        const char *brackets = zone->leaning == ALLEGIANCE_ALLY ? "[]" : "><";
        if (zone->is_held) {
            canvas_print(canvas, line, on_ground(INK_PAPER, stage_ink(zone->leaning)), "%c%d%c",
                         brackets[0], i + 1, brackets[1]);
        } else {
            canvas_print(canvas, line, plain(INK_DIM), " %d ", i + 1);
        }
    }
    canvas_text(canvas, line, plain(INK_DIM), teams->zone_count == 0 ? ":" : "");
    canvas_print(canvas, line, strong(INK_ENEMY), " %d %s", teams->scores[1], teams->names[1]);
    if (teams->goal > 0) {
        canvas_print(canvas, line, plain(INK_DIM), ", to %d", teams->goal);
    }
}

void panel_draw_status(struct canvas *canvas, struct rect line, const struct hud *hud,
                       const struct link_status *link)
{
    const struct hud_round *round = &hud->round;
    canvas_fill(canvas, line, ' ', on_ground(INK_TEXT, INK_PANEL));
    line = rect_inset(line, 1, 0);

    /* The teams' scores take the middle, and in a narrow terminal the place of a sound link. */
    struct rect clock = rect_centre(line, CLOCK_COLUMNS, 1);
    if (hud->teams.is_shown) {
        struct rect middle = rect_centre(line, CLOCK_COLUMNS + TEAMS_COLUMNS, 1);
        clock = rect_take_left(&middle, CLOCK_COLUMNS);
        draw_teams(canvas, &middle, &hud->teams);
        if (link->is_poor || line.x + line.width - middle.x >= LINK_COLUMNS) {
            panel_draw_link(canvas, line, link);
        }
    } else {
        panel_draw_link(canvas, line, link);
    }
    canvas_label(canvas, clock, ALIGN_CENTRE, strong(round->is_ending ? INK_BAD : INK_BRIGHT),
                 "%d:%02d", round->seconds_left / 60, round->seconds_left % 60);
    line.width = clock.x - line.x;

    if (round->region != NULL) {
        canvas_print(canvas, &line, strong(INK_GOLD), "For %s", round->region);
        return;
    }
    canvas_print(canvas, &line, strong(INK_TEXT), "Round %d", round->number);
    if (round->count > 1) {
        canvas_print(canvas, &line, plain(INK_TEXT), "/%d", round->count);
    }
    canvas_print(canvas, &line, plain(INK_DIM), "  %s", round->mode);
}

static void draw_load(struct canvas *canvas, struct rect line, enum align align,
                      const struct hud_mount *mount)
{
    if (mount->state == LOAD_LOADING) {
        canvas_label(canvas, line, align, plain(INK_WAITING), "%s %.1fs", mount->load,
                     mount->seconds_left);
    } else {
        struct style style = mount->state == LOAD_READY ? strong(INK_GOOD) : plain(INK_DIM);
        canvas_label(canvas, line, align, style, "%s", mount->load);
    }
}

/* The selected tube's arrow is also doubled and bracketed, for those who can't go by colour. */
static void draw_arrow(struct canvas *canvas, struct rect *line, bool forward, bool selected)
{
    static const char *const fine[2][2] = {{"   ◁ ", " [◀◀]"}, {" ▷   ", "[▶▶] "}};
    static const char *const ascii[2][2] = {{"   < ", " [<<]"}, {" >   ", "[>>] "}};
    canvas_text(canvas, line, strong(selected ? INK_GOOD : INK_BAD),
                GLYPH(canvas, fine, ascii)[forward][selected]);
}

static void draw_tubes(struct canvas *canvas, struct rect line, const struct hud_station *station)
{
    struct rect aft = rect_take_left(&line, TUBE_COLUMNS);
    if (station->mount_count > 1) {
        draw_load(canvas, aft, ALIGN_RIGHT, &station->mounts[1]);
        draw_arrow(canvas, &line, false, station->mounts[1].is_selected);
    }
    canvas_text(canvas, &line, strong(INK_OWN), GLYPH(canvas, "╪▄▄▟█▄▄▄▖", "}===A===)"));
    draw_arrow(canvas, &line, true, station->mounts[0].is_selected);
    draw_load(canvas, line, ALIGN_LEFT, &station->mounts[0]);
}

static void draw_guns(struct canvas *canvas, struct rect line, const struct hud_station *station)
{
    for (int i = 0; i < station->mount_count; i++) {
        draw_arrow(canvas, &line, true, station->mounts[i].is_selected);
        draw_load(canvas, rect_take_left(&line, TUBE_COLUMNS - 2), ALIGN_LEFT, &station->mounts[i]);
    }
}

static void draw_lookout(struct canvas *canvas, struct rect line, const struct hud_station *station)
{
    canvas_print(canvas, &line, plain(station->enemies_in_sight > 0 ? INK_BAD : INK_DIM),
                 "Enemies in sight: %d", station->enemies_in_sight);
    if (station->has_mark) {
        canvas_print(canvas, &line, strong(INK_BRIGHT), "  [marked %d s]", station->mark_seconds);
    }
}

static void draw_command(struct canvas *canvas, struct rect line, const struct hud_station *station)
{
    for (int i = 0; i < station->mount_count; i++) {
        draw_load(canvas, rect_take_left(&line, TUBE_COLUMNS + 2), ALIGN_LEFT, &station->mounts[i]);
    }
    canvas_print(canvas, &line, plain(station->enemies_in_sight > 0 ? INK_BAD : INK_DIM),
                 "%d in sight", station->enemies_in_sight);
}

static void draw_helm(struct canvas *canvas, struct rect line, const struct hud_motion *motion)
{
    const char *to = GLYPH(canvas, "→", ">");
    bool roomy = line.width >= 34;
    canvas_text(canvas, &line, plain(INK_DIM), roomy ? "Speed " : "");
    canvas_print(canvas, &line, strong(INK_BRIGHT), "%3d", motion->speed);
    canvas_print(canvas, &line, plain(INK_ACCENT), "%s%-3d ", to, motion->speed_goal);

    canvas_text(canvas, &line, plain(INK_DIM), roomy ? " Heading " : " ");
    canvas_print(canvas, &line, strong(INK_BRIGHT), "%03d", motion->heading);
    if (motion->rudder == 0) {
        canvas_print(canvas, &line, plain(INK_ACCENT), "%s%03d ", to, motion->heading_goal);
    } else {
        canvas_print(canvas, &line, plain(INK_ACCENT), "%s%s ", to,
                     motion->rudder < 0 ? "<<<" : ">>>");
    }
    canvas_put(canvas, line.x, line.y, stage_arrow(canvas, motion->heading_radians),
               strong(INK_OWN));
}

static void draw_turret(struct canvas *canvas, struct rect line, const struct hud_motion *motion)
{
    canvas_text(canvas, &line, plain(INK_DIM), "Turret ");
    canvas_print(canvas, &line, strong(INK_BRIGHT), "%03d", motion->turret);
    canvas_print(canvas, &line, plain(INK_ACCENT), "%s%03d", GLYPH(canvas, "→", ">"),
                 motion->turret_goal);
    canvas_print(canvas, &line, plain(INK_DIM), "  Hull %03d at %d", motion->heading,
                 motion->speed);
}

static void draw_weapon_keys(struct canvas *canvas, struct rect line,
                             const struct hud_station *station)
{
    struct rect help = rect_take_right(&line, 6);
    widget_hint(canvas, &help, "?", "Help");

    if (station->kind == STATION_COMMAND) {
        widget_hint(canvas, &line, "arrows", "Cursor");
        widget_hint(canvas, &line, station->fire_key, "Mark");
        widget_hint(canvas, &line, station->waypoint_key, "Waypoint");
        for (int i = 0; i < station->mount_count; i++) {
            widget_hint(canvas, &line, station->mounts[i].key, station->mounts[i].name);
        }
        return;
    }
    if (!station->can_fire) {
        widget_hint(canvas, &line, station->drives ? "arrows" : station->fire_key,
                    station->drives ? "Steer" : "Mark the nearest enemy");
        widget_hint(canvas, &line, "c", "Call out");
        widget_hint(canvas, &line, "g", "Crew chat");
        return;
    }

    bool roomy = line.width >= 84;
    if (station->turret_keys[0] != NULL) {
        char label[KEY_NAME_SIZE];
        canvas_print(canvas, &line, strong(INK_ACCENT), "%s ",
                     key_label(label, sizeof label, station->turret_keys[0]));
        widget_hint(canvas, &line, station->turret_keys[1], "Turret");
    }
    for (int i = 0; i < station->weapon_count; i++) {
        const struct hud_weapon *weapon = &station->weapons[i];
        widget_hint(canvas, &line, weapon->key, roomy ? weapon->name : weapon->abbreviation);
    }
    widget_hint(canvas, &line, station->fire_key, "Fire");
    for (int i = 0; i < SELECTABLE_MOUNTS && station->mount_count > 1; i++) {
        widget_hint(canvas, &line, station->mounts[i].key, station->mounts[i].name);
    }
}

void panel_draw_vessel(struct canvas *canvas, struct rect area, const struct hud *hud)
{
    canvas_fill(canvas, area, ' ', on_ground(INK_TEXT, INK_PANEL));
    if (!hud->is_alive) {
        return;
    }

    area = rect_centre(rect_inset(area, 1, 0), 100, area.height);
    struct rect line = rect_take_top(&area, 1);
    struct rect left = rect_take_left(&line, VESSEL_COLUMNS);
    if (hud->station.kind == STATION_LOOKOUT) {
        draw_lookout(canvas, left, &hud->station);
    } else if (hud->station.kind == STATION_COMMAND) {
        draw_command(canvas, left, &hud->station);
    } else if (hud->station.kind == STATION_GUNS) {
        draw_guns(canvas, left, &hud->station);
    } else {
        draw_tubes(canvas, left, &hud->station);
    }

    if (hud->motion.shows_turret) {
        draw_turret(canvas, rect_take_right(&line, 35), &hud->motion);
    } else {
        draw_helm(canvas, rect_take_right(&line, 35), &hud->motion);
    }
    draw_weapon_keys(canvas, area, &hud->station);
}

void panel_draw_feed(struct canvas *canvas, struct rect area, const struct hud *hud)
{
    static const enum ink inks[] = {
        [FEED_PLAIN] = INK_DIM, [FEED_GOOD] = INK_GOOD, [FEED_BAD] = INK_BAD};

    for (int i = 0; i < hud->feed_count; i++) {
        const struct feed_line *line = hud->feed[i];
        int rows = widget_count_lines(canvas, line->text, area.width - 1);
        if (rows > area.height) {
            return;
        }

        struct rect entry = rect_take_bottom(&area, rows);
        canvas_put(canvas, entry.x, entry.y, GLYPH(canvas, U'▪', '-'), plain(INK_FRAME));
        rect_take_left(&entry, 1);
        widget_paragraph(canvas, &entry, plain(inks[line->tone]), line->text);
    }
}

void panel_draw_crew(struct canvas *canvas, struct rect *area, const struct hud *hud)
{
    if (hud->health.is_shown) {
        struct rect line = rect_take_top(area, 1);
        canvas_print(canvas, &line, strong(INK_BRIGHT), "HP %-3d ", hud->health.points);
        widget_bar(canvas, line, hud->health.share, hud->health.is_low ? INK_BAD : INK_GOOD);
    }

    for (int i = 0; i < hud->seat_count; i++) {
        const struct hud_seat *seat = &hud->seats[i];
        const char *name = seat->holder != NULL ? seat->holder : "-";
        char key[KEY_NAME_SIZE];
        struct rect line = rect_take_top(area, 1);
        canvas_print(canvas, &line, strong(INK_ACCENT), "%s ",
                     key_label(key, sizeof key, seat->key));
        canvas_print(canvas, &line, seat->is_own ? strong(INK_OWN) : plain(INK_TEXT), "%-*s ",
                     SEAT_COLUMNS, seat->name);

        /* In a narrow panel every holder has a row, so that nothing jumps when seats change. */
        if (area->width < ONE_ROW_SEAT_COLUMNS || canvas_text_width(canvas, name) > line.width) {
            line = rect_take_top(area, 1);
            rect_take_left(&line, CLAMP(line.width - canvas_text_width(canvas, name), 0, 2));
        }
        canvas_text(canvas, &line, plain(seat->is_own ? INK_OWN : INK_DIM),
                    seat->is_changing ? "..." : name);
    }
}
