#include "gfx-client/screens/title.h"

#include "client/screens/connect.h"
#include "client/screens/menu.h"
#include "gfx-client/draw/water.h"
#include "gfx-client/draw/widgets.h"

enum {
    TITLE_HEIGHT = 290,
    MENU_WIDTH = 680,
    LABEL_WIDTH = 290,
    WORDS_WIDTH = 220,
    PING_WIDTH = 100,
    CAPTION_WIDTH = 860,
    SONAR_MS = 4000
};

/* Covers the screen with a sea, and returns the room under the name. */
static struct box draw_title(struct gfx *gfx, struct box area)
{
    static const struct terrain sea = {
        .size = {VIEW_WIDTH * UNIT, VIEW_HEIGHT * UNIT},
        .island_count = 6,
        .largest_radius = 190 * UNIT,
        .islands = {{{60 * UNIT, 700 * UNIT}, 190 * UNIT},
                    {{150 * UNIT, 150 * UNIT}, 70 * UNIT},
                    {{230 * UNIT, 830 * UNIT}, 110 * UNIT},
                    {{1230 * UNIT, 720 * UNIT}, 85 * UNIT},
                    {{1380 * UNIT, 330 * UNIT}, 140 * UNIT},
                    {{1440 * UNIT, 190 * UNIT}, 100 * UNIT}},
    };
    struct camera camera = {area, .zoom = 1};
    int64_t now_ms = gfx->app->options.waves ? gfx->app->now_ms : 0;
    display_clip(&gfx->display, &area);
    ground_draw(&gfx->ground, &gfx->display, &camera, &sea);
    water_draw_waves(&gfx->display, &camera, &sea, now_ms);

    float age = (float)(now_ms % SONAR_MS) / SONAR_MS;
    display_ring(&gfx->display, (struct spot){VIEW_WIDTH / 2.0F, 160}, 600 * age, 2,
                 colour_fade(COLOUR_ACCENT, 0.35F * (1 - age)));
    display_clip(&gfx->display, NULL);

    struct box top = box_take_top(&area, TITLE_HEIGHT);
    type_draw(&gfx->type, box_take_bottom(&top, 70), ALIGN_CENTRE, FACE_HEADING, COLOUR_ACCENT,
              "Hunt submarines. Crew tanks.");
    type_draw(&gfx->type, box_take_bottom(&top, 130), ALIGN_CENTRE, FACE_TITLE, COLOUR_BRIGHT,
              "HULLDOWN");
    return area;
}

static void draw_item(struct gfx *gfx, struct box line, const struct menu_item *item)
{
    const struct shard_status *status = &item->status;
    type_draw(&gfx->type, box_take_left(&line, LABEL_WIDTH), ALIGN_LEFT, FACE_BOLD, COLOUR_BRIGHT,
              item->label);
    line = box_inset(line, 8, 0);

    if (status->words[0] != '\0') {
        type_draw(&gfx->type, box_take_right(&line, PING_WIDTH), ALIGN_RIGHT, FACE_TEXT,
                  COLOUR_TEXT, status->ping);
        type_draw(&gfx->type, box_take_right(&line, WORDS_WIDTH), ALIGN_RIGHT, FACE_TEXT,
                  status->has_people ? COLOUR_GOOD : COLOUR_DIM, status->words);
    }
    type_draw(&gfx->type, line, ALIGN_LEFT, FACE_TEXT, COLOUR_ACCENT, item->detail);
}

void paint_menu(struct gfx *gfx, struct box area)
{
    struct menu_item items[MAX_MENU_ITEMS];
    int count = menu_list_items(gfx->app, items);
    float width = MENU_WIDTH + (menu_has_statuses(gfx->app) ? WORDS_WIDTH + PING_WIDTH : 0);

    area = draw_title(gfx, area);
    struct box list =
        widget_panel(gfx, box_centre(area, width, (float)(count + 1) * ROW_HEIGHT), "");
    for (int i = 0; i < count; i++) {
        draw_item(gfx, widget_list_row(gfx, &list, i, "enter"), &items[i]);
    }
}

void paint_connect(struct gfx *gfx, struct box area)
{
    struct caption caption;
    connect_describe(gfx->app, &caption);
    area = draw_title(gfx, area);

    float height = widget_wrapped_height(gfx, FACE_TEXT, caption.text, CAPTION_WIDTH - 3 * GAP) +
                   (caption.title[0] != '\0' ? 90.0F : 60.0F);
    struct box inside = widget_panel(gfx, box_centre(area, CAPTION_WIDTH, height), caption.title);
    widget_wrapped(gfx, &inside, FACE_TEXT, COLOUR_BRIGHT, caption.text);
    if (caption.has_progress) {
        widget_meter(gfx, inside, caption.progress, COLOUR_ACCENT);
    }
}
