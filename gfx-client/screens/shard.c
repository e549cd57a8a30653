#include "gfx-client/screens/shard.h"

#include "client/screens/shard.h"
#include "gfx-client/draw/widgets.h"

enum {
    ONLINE_WIDTH = 320,
    CHAT_HEIGHT = 230
};

static void draw_room(struct gfx *gfx, struct box line, struct listing_row room)
{
    if (room.is_running) {
        widget_label(gfx, box_take_right(&line, 130), ALIGN_RIGHT, FACE_TEXT, COLOUR_ACCENT,
                     "Watch");
    }
    widget_label(gfx, box_take_right(&line, room.is_running ? 90 : 220), ALIGN_RIGHT, FACE_TEXT,
                 room.is_full ? COLOUR_DIM : COLOUR_GOOD, "%d / %d", room.seats_taken, room.seats);
    widget_label(gfx, box_take_right(&line, 200), ALIGN_LEFT, FACE_TEXT, COLOUR_TEXT, "%s %s",
                 room.theatre, room.game);
    type_draw(&gfx->type, box_inset(box_take_right(&line, 220), 10, 0), ALIGN_LEFT, FACE_TEXT,
              COLOUR_DIM, room.owner);
    widget_words(gfx, &line, FACE_TEXT, COLOUR_OWN, room.has_password ? "[password] " : "");
    widget_words(gfx, &line, FACE_TEXT, COLOUR_BRIGHT, room.name);
}

static void draw_rooms(struct gfx *gfx, struct box box)
{
    const struct shard_screen *shard = &gfx->app->client->shard_screen;
    struct box list = widget_panel(gfx, box, "Rooms");
    if (shard_count_pages(shard) > 1 || shard->first_room > 0) {
        struct box line = {list.x + list.width - 420, list.y - ROW_HEIGHT - 2, 420, ROW_HEIGHT};
        widget_label(gfx, box_take_left(&line, 170), ALIGN_LEFT, FACE_SMALL, COLOUR_DIM,
                     "Page %d of %d", shard->first_room / ROOMS_PER_PAGE + 1,
                     shard_count_pages(shard));
        widget_button(gfx, &line, "left", "Back");
        widget_button(gfx, &line, "right", "On");
    }

    for (int i = 0; i < FIXED_ROWS; i++) {
        struct box line = widget_list_row(gfx, &list, i, "enter");
        type_draw(&gfx->type, box_take_left(&line, 220), ALIGN_LEFT, FACE_BOLD, COLOUR_BRIGHT,
                  shard_fixed_rows[i][0]);
        widget_words(gfx, &line, FACE_TEXT, COLOUR_DIM, shard_fixed_rows[i][1]);
    }
    display_fill(&gfx->display, box_inset(box_take_top(&list, 14), 0, 6), COLOUR_BUTTON);

    int count = shard->rooms_count + shard->matches_count;
    if (shard->rooms_count == 0) {
        type_draw(&gfx->type, box_inset(box_take_top(&list, ROW_HEIGHT), 12, 0), ALIGN_LEFT,
                  FACE_TEXT, COLOUR_DIM, "No rooms are open.");
    }
    for (int i = widget_first_row(gfx->app->nav.cursor - FIXED_ROWS, count + 1, list); i < count;
         i++) {
        if (i == shard->rooms_count) {
            type_draw(&gfx->type, box_take_top(&list, ROW_HEIGHT), ALIGN_LEFT, FACE_BOLD,
                      COLOUR_ACCENT, "Matches to watch");
        }
        draw_room(gfx, widget_list_row(gfx, &list, FIXED_ROWS + i, "enter"),
                  listing_get_row(shard, i));
    }
}

static void draw_online(struct gfx *gfx, struct box box)
{
    const struct client *client = gfx->app->client;
    char title[32];
    TEXT_FORMAT(title, "Online: %d", client->shard_screen.online_total);

    struct box list = widget_panel(gfx, box, title);
    for (const struct short_text *name = client->shard_screen.online;
         name < client->shard_screen.online + client->shard_screen.online_count; name++) {
        type_draw(&gfx->type, box_take_top(&list, 30), ALIGN_LEFT, FACE_TEXT,
                  strcmp(name->text, client->welcome.record.name) == 0 ? COLOUR_OWN : COLOUR_TEXT,
                  name->text);
    }
}

void paint_shard(struct gfx *gfx, struct box area)
{
    const struct welcome *welcome = &gfx->app->client->welcome;
    char aside[RECORD_LINE_SIZE];
    listing_format_record(aside, &welcome->record, "    ", "    ");
    widget_top(gfx, &area, welcome->shard.name, aside);

    struct box motd =
        box_inset(box_take_top(&area, widget_wrapped_height(gfx, FACE_TEXT, welcome->shard.motd,
                                                            area.width - 2 * GAP)),
                  GAP, 0);
    widget_wrapped(gfx, &motd, FACE_TEXT, COLOUR_OWN, welcome->shard.motd);
    draw_online(gfx, box_take_right(&area, ONLINE_WIDTH));
    widget_chat(gfx, box_take_bottom(&area, CHAT_HEIGHT), "Shard chat", "t");
    draw_rooms(gfx, area);
}
