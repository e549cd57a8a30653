#include "gfx-client/screens/war.h"

#include "client/model/war_region.h"
#include "client/model/war_words.h"
#include "client/screens/war.h"
#include "client/ui/reply.h"
#include "gfx-client/war/war_map.h"

enum {
    SIDE_WIDTH = 392,
    BALANCE_HEIGHT = 108,
    REGION_HEIGHT = 400,
    TITLE_HEIGHT = 44,
    BUTTON_HEIGHT = 46,
    HONOUR_HEIGHT = 25,
    NOTE_LINES = 2
};

static bool aim_at_region(const struct gfx *gfx, struct click *click)
{
    int region = atlas_region_at(&gfx->war_maps->whole, gfx->mouse);
    if (region != NO_REGION) {
        *click = war_screen_click(gfx->app, region);
    }
    return region != NO_REGION;
}

/* They lie over the foot of the map, which would be painted anew if it made room for them. */
static void draw_notes(struct gfx *gfx, struct box *map)
{
    struct chat notes;
    reply_list_notes(gfx->app, &notes);
    struct box box = box_take_bottom(map, (float)MIN(notes.count, NOTE_LINES) * LINE_HEIGHT);
    display_fill(&gfx->display, box, colour_fade(COLOUR_PAPER, 0.8F));
    widget_chat_lines(gfx, box_inset(box, GAP, 0), &notes);
}

static void draw_map(struct gfx *gfx, struct box area)
{
    struct atlas *atlas = &gfx->war_maps->whole;
    area = box_inset(area, GAP / 2.0F, GAP / 2.0F);
    display_round(&gfx->display, box_inset(area, -2, -2), 4, COLOUR_BUTTON);
    display_fill(&gfx->display, area, COLOUR_PANEL);
    war_map_draw(gfx, atlas, area);
    widget_hotspot(gfx, (struct hotspot){atlas->box, .aim = aim_at_region});

    int chosen = war_screen_chosen(gfx->app);
    int pointed_at = gfx->mouse_is_idle ? NO_REGION : atlas_region_at(atlas, gfx->mouse);
    if (pointed_at != NO_REGION && pointed_at != chosen && gfx->app->dialog.kind == DIALOG_NONE) {
        atlas_outline(atlas, &gfx->display, pointed_at, colour_fade(COLOUR_BRIGHT, 0.5F));
    }
    atlas_outline(atlas, &gfx->display, chosen, COLOUR_BRIGHT);
    draw_notes(gfx, &area);
    war_map_label(gfx, atlas, area, chosen);
}

/* A block for each region, and each faction's from its own end. */
static void draw_balance(struct gfx *gfx, struct box box, const struct war_summary *summary)
{
    const struct war_view *view = &gfx->app->client->war.view;
    box = widget_panel(gfx, box, "");
    struct box names = box_take_top(&box, 28);
    struct box figures = box_take_bottom(&box, 26);
    type_draw(&gfx->type, names, ALIGN_CENTRE, FACE_SMALL, COLOUR_OWN, summary->oath.text);
    for (int side = 0; side < TEAM_SIDES; side++) {
        enum align align = side == 0 ? ALIGN_LEFT : ALIGN_RIGHT;
        int held = summary->regions_held[side];
        type_draw(&gfx->type, names, align, FACE_BOLD, war_map_side_colour(gfx, side),
                  summary->factions[side]);
        int active = view->sides[side].active;
        widget_label(gfx, figures, align, FACE_SMALL, COLOUR_DIM,
                     "%d region%s, %d player%s this week", held, held == 1 ? "" : "s", active,
                     active == 1 ? "" : "s");
    }

    float width = box.width / (float)view->regions_count;
    for (int i = 0; i < view->regions_count; i++) {
        display_round(&gfx->display, box_inset(box_take_left(&box, width), 1.5F, 4), 3,
                      war_map_side_colour(gfx, i < summary->regions_held[0] ? 0 : 1));
    }
}

static void draw_fact(struct gfx *gfx, struct box *area, const struct banner *fact)
{
    colour paint = fact->tone == TONE_PLAIN ? COLOUR_TEXT : widget_tone_colour(gfx, fact->tone);
    if (widget_wrapped_height(gfx, FACE_TEXT, fact->text, area->width) <= area->height) {
        widget_wrapped(gfx, area, FACE_TEXT, paint, fact->text);
    }
}

static void draw_fight_button(struct gfx *gfx, struct box box, const struct region_details *region)
{
    bool is_pointed_at = widget_hotspot(gfx, (struct hotspot){box, {"enter"}});
    display_round(&gfx->display, box, 9, is_pointed_at ? COLOUR_BRIGHT : COLOUR_OWN);
    widget_label(gfx, box_inset(box, 8, 0), ALIGN_CENTRE, FACE_BOLD, COLOUR_PAPER, "%s %s",
                 region->verb, region->name);
}

static void draw_region(struct gfx *gfx, struct box box)
{
    const struct client *client = gfx->app->client;
    struct region_details region = war_region_describe(client, war_screen_chosen(gfx->app));
    colour paint = war_map_side_colour(gfx, region.owner);
    box = widget_panel(gfx, box, "");
    type_draw(&gfx->type, box_take_top(&box, TITLE_HEIGHT), ALIGN_LEFT, FACE_HEADING, COLOUR_BRIGHT,
              region.name);
    widget_wrapped(gfx, &box, FACE_TEXT, paint, region.status.text);

    if (!region.is_home) {
        struct box line = box_take_top(&box, ROW_HEIGHT);
        widget_label(gfx, box_take_left(&line, 108), ALIGN_LEFT, FACE_TEXT, COLOUR_BRIGHT,
                     "Hold %d", region.hold);
        war_map_draw_hold(gfx, box_centre(line, line.width, 12), region.owner, region.hold);
    }
    box_take_bottom(&box, 6);
    if (region.is_front && client->location == AT_SHARD_SCREEN) {
        draw_fight_button(gfx, box_take_bottom(&box, BUTTON_HEIGHT), &region);
    }

    box_take_top(&box, 8);
    draw_fact(gfx, &box, &region.battlefield);
    draw_fact(gfx, &box, &region.fighters);
    draw_fact(gfx, &box, &region.garrison);
    box_take_top(&box, 12);
    draw_fact(gfx, &box, &region.stakes);
}

static void draw_honours(struct gfx *gfx, struct box *list, const struct honour_row *rows,
                         int count)
{
    for (int i = 0; i < count && list->height >= HONOUR_HEIGHT; i++) {
        struct box line = box_take_top(list, HONOUR_HEIGHT);
        struct box mark = box_take_left(&line, 24);
        display_round(&gfx->display, box_centre(box_take_left(&mark, 14), 14, 14), 3,
                      war_map_side_colour(gfx, rows[i].side));
        widget_label(gfx, box_take_right(&line, 80), ALIGN_RIGHT, FACE_SMALL, COLOUR_DIM, "%d",
                     rows[i].merit);
        widget_words(gfx, &line, FACE_SMALL, rows[i].is_own ? COLOUR_OWN : COLOUR_TEXT,
                     rows[i].name);
    }
}

static void draw_leaders(struct gfx *gfx, struct box box, const struct war_summary *summary)
{
    struct honour_row rows[MAX_HONOURS];
    struct box list = widget_panel(gfx, box, "Most merit");
    int count = war_words_leaders(gfx->app->client, rows);
    draw_honours(gfx, &list, rows, count);
    if (count == 0) {
        widget_wrapped(gfx, &list, FACE_SMALL, COLOUR_DIM, "Fight a battle to be the first.");
    }

    type_draw(&gfx->type, box_take_top(&list, ROW_HEIGHT), ALIGN_LEFT, FACE_SMALL, COLOUR_ACCENT,
              summary->before.text);
    draw_honours(gfx, &list, rows, war_words_honours(gfx->app->client, rows));
}

void paint_war(struct gfx *gfx, struct box area)
{
    struct war_summary summary = war_words_summary(gfx->app->client, gfx->app->now_ms);
    widget_top(gfx, &area, summary.campaign, summary.season);

    struct box side = box_take_right(&area, SIDE_WIDTH);
    draw_region(gfx, box_take_top(&side, REGION_HEIGHT));
    draw_leaders(gfx, side, &summary);

    draw_balance(gfx, box_take_top(&area, BALANCE_HEIGHT), &summary);
    draw_map(gfx, area);
}
