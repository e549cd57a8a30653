#include "tui-client/screens/help.h"

#include "client/screens/help.h"
#include "room/settings/room_settings.h"
#include "tui-client/draw/stage.h"
#include "tui-client/draw/widgets.h"

enum {
    KEY_COLUMNS = 12,
    NARROW_COLUMNS = 64,
    WIDE_COLUMNS = 80,
    LEGEND_ROWS = 3
};

static void draw_legend(struct canvas *canvas, struct rect area,
                        const struct room_settings *settings)
{
    static const char *const names[] = {"you", "ally", "enemy"};

    bool on_land = settings->theatre == THEATRE_LAND;
    struct rect line = rect_row(area, 1);
    for (int i = 0; i < COUNT_OF(names); i++) {
        canvas_put(canvas, rect_take_left(&line, 1).x, line.y,
                   stage_badge(canvas, (enum allegiance)i), strong(stage_ink((enum allegiance)i)));
        canvas_print(canvas, &line, plain(INK_TEXT), " %s  ", names[i]);
    }
    canvas_print(canvas, &line, plain(INK_TEXT), "%s the %s",
                 GLYPH(canvas, "▶ ◢ ▼ ◣", "> J v L < F ^ 7"), on_land ? "front" : "bow");
    if (room_limits_sight(settings)) {
        canvas_print(canvas, &line, plain(INK_TEXT), "  %s out of sight",
                     canvas->rich ? "dark:" : "`");
    }

    const char *at_sea =
        GLYPH(canvas, "→ torpedo  ⇒ homing  ✱ mine  ¤ homing mine  ○ ◎ yours  § decoy  ! blast",
              "- torpedo  } homing  * mine  $ homing mine  0 Q yours  ? decoy  ! blast");
    const char *ashore =
        GLYPH(canvas, "─ ╲ │ ╱ a barrel  • shell  · bullet  [ ] marked  ! artillery",
              "- \\ | / a barrel  o shell  . bullet  [ ] marked  ! artillery");
    rect_take_top(&area, LEGEND_ROWS - 1);
    widget_paragraph(canvas, &area, plain(INK_TEXT), on_land ? ashore : at_sea);
}

void help_draw(const struct painter *painter)
{
    const struct app *app = painter->app;
    struct canvas *canvas = painter->canvas;
    struct help help = {0};
    help_gather(app, &help);

    int legend_rows = app_shows(app, SCREEN_MATCH) ? LEGEND_ROWS : 0;
    if (legend_rows > 0 && canvas->width < WIDE_COLUMNS) {
        legend_rows++; /* for its last line to wrap */
    }
    int columns = help.count + legend_rows + 2 > canvas->height || legend_rows > 0 ? 2 : 1;
    int rows = (help.count + columns - 1) / columns;
    struct rect box = rect_centre(
        canvas_bounds(canvas), columns > 1 ? WIDE_COLUMNS : NARROW_COLUMNS, rows + legend_rows + 2);
    struct rect inside = widget_box(canvas, box, "Keys (any key closes this)", INK_PANEL);
    canvas->has_cursor = false;
    canvas_offer_click(canvas, canvas_bounds(canvas), (struct click){"?"});
    if (legend_rows > 0) {
        draw_legend(canvas, rect_take_bottom(&inside, legend_rows), &app_play(app)->settings);
    }

    for (int i = 0; i < help.count; i++) {
        bool on_left = i < rows;
        int left_width = columns > 1 ? inside.width / 2 + 3 : inside.width;
        struct rect line = {inside.x + (on_left ? 0 : left_width), inside.y + i % rows,
                            on_left ? left_width - 1 : inside.width - left_width, 1};
        canvas_label(canvas, rect_take_left(&line, on_left ? KEY_COLUMNS : KEY_COLUMNS - 3),
                     ALIGN_LEFT, strong(INK_ACCENT), "%s", help.labels[i]);
        widget_clauses(canvas, &line, plain(INK_TEXT), help.words[i]);
    }
}
