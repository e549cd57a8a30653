#include "tui-client/screens/shard.h"

#include "base/text.h"
#include "client/screens/shard.h"
#include "tui-client/draw/widgets.h"

enum {
    ONLINE_COLUMNS = 22
};

static void draw_room(struct canvas *canvas, struct rect line, struct listing_row room)
{
    canvas_label(canvas, rect_take_right(&line, 6), ALIGN_RIGHT,
                 plain(room.is_full ? INK_BAD : INK_GOOD), "%d/%d", room.seats_taken, room.seats);
    canvas_label(canvas, rect_take_right(&line, 16), ALIGN_LEFT, plain(INK_TEXT), " %s %s",
                 room.theatre, room.game);
    canvas_label(canvas, rect_take_right(&line, line.width * 2 / 5), ALIGN_LEFT, plain(INK_DIM),
                 " %s", room.owner);
    canvas_text(canvas, &line, plain(INK_GOLD), room.has_password ? "[pw] " : "");
    canvas_text(canvas, &line, plain(INK_BRIGHT), room.name);
}

/* The rooms to join, and under a heading of their own the matches to watch. */
static void draw_listings(const struct painter *painter, struct rect area)
{
    const struct app *app = painter->app;
    struct canvas *canvas = painter->canvas;
    const struct shard_screen *shard = &app->client->shard_screen;
    int heading = MAX(shard->rooms_count, 1);
    int lines = shard->matches_count > 0 ? heading + 1 + shard->matches_count : heading;
    int chosen = app->nav.cursor - FIXED_ROWS;
    chosen += chosen >= shard->rooms_count ? heading + 1 - shard->rooms_count : 0;

    for (int i = widget_scroll(chosen, lines, area.height); i < lines; i++) {
        struct rect line = widget_row(canvas, rect_take_top(&area, 1), i == chosen);
        if (i < shard->rooms_count) {
            draw_room(canvas, line, listing_get_row(shard, i));
        } else if (i > heading) {
            draw_room(canvas, line, listing_get_row(shard, shard->rooms_count + i - heading - 1));
        } else {
            canvas_text(canvas, &line, i == heading ? strong(INK_ACCENT) : plain(INK_DIM),
                        i == heading ? "Matches to watch" : "No rooms are open.");
        }
    }
}

static void draw_rooms(const struct painter *painter, struct rect box)
{
    const struct app *app = painter->app;

    struct canvas *canvas = painter->canvas;
    const struct shard_screen *shard = &app->client->shard_screen;
    struct rect inside = widget_box(canvas, box, "Rooms", INK_PAPER);
    if (shard_count_pages(shard) > 1 || shard->first_room > 0) {
        canvas_label(canvas, rect_row(inside, -1), ALIGN_RIGHT, plain(INK_DIM),
                     " Left/Right: page %d of %d ", shard->first_room / ROOMS_PER_PAGE + 1,
                     shard_count_pages(shard));
    }

    for (int i = 0; i < FIXED_ROWS; i++) {
        struct rect line = widget_row(canvas, rect_take_top(&inside, 1), i == app->nav.cursor);
        canvas_print(canvas, &line, strong(INK_BRIGHT), "%-15s", shard_fixed_rows[i][0]);
        canvas_text(canvas, &line, plain(INK_DIM), shard_fixed_rows[i][1]);
    }
    canvas_fill(canvas, rect_take_top(&inside, 1), GLYPH(canvas, U'┈', '.'), plain(INK_FRAME));

    draw_listings(painter, inside);
}

static void draw_online(const struct painter *painter, struct rect box)
{
    const struct app *app = painter->app;
    const struct shard_screen *shard = &app->client->shard_screen;
    char title[32];
    TEXT_FORMAT(title, "Online: %d", shard->online_total);
    struct rect inside = widget_box(painter->canvas, box, title, INK_PAPER);

    int shown = MIN(shard->online_count,
                    shard->online_total > inside.height ? inside.height - 1 : inside.height);
    for (int i = 0; i < shown; i++) {
        bool is_own = strcmp(shard->online[i].text, app->client->welcome.record.name) == 0;
        canvas_label(painter->canvas, rect_take_top(&inside, 1), ALIGN_LEFT,
                     plain(is_own ? INK_OWN : INK_TEXT), "%s", shard->online[i].text);
    }
    if (shard->online_total > shown) {
        canvas_label(painter->canvas, inside, ALIGN_LEFT, plain(INK_DIM), "and %d more",
                     shard->online_total - shown);
    }
}

static void draw_claim_advice(const struct painter *painter, struct rect *area)
{
    const struct app *app = painter->app;
    const struct client *client = app->client;
    if (app->login.guest_code[0] != '\0') {
        canvas_label(painter->canvas, rect_take_top(area, 1), ALIGN_LEFT, plain(INK_ACCENT),
                     " Guest code %s: keep it, to claim this name with an SSH key later.",
                     app->login.guest_code);
    } else if (!client->welcome.claimed && client->config.voucher.given) {
        canvas_label(painter->canvas, rect_take_top(area, 1), ALIGN_LEFT, plain(INK_DIM),
                     " This name is unclaimed, so anyone can use it.%s",
                     client->config.voucher.has_key ? " K claims it, with its code." : "");
    }
}

void shard_draw(const struct painter *painter, struct rect area)
{
    const struct welcome *welcome = &painter->app->client->welcome;
    char aside[RECORD_LINE_SIZE];
    listing_format_record(aside, &welcome->record, "   ", "  ");
    widget_heading(painter->canvas, rect_take_top(&area, 1), welcome->shard.name, aside);

    area = rect_centre(area, 130, area.height);
    struct rect motd = rect_inset(
        rect_take_top(
            &area,
            MIN(widget_count_lines(painter->canvas, welcome->shard.motd, area.width - 2), 3)),
        1, 0);
    widget_paragraph(painter->canvas, &motd, plain(INK_GOLD), welcome->shard.motd);

    draw_claim_advice(painter, &area);

    struct rect top =
        rect_take_top(&area, MIN(area.height * 3 / 5, FIXED_ROWS + ROOMS_PER_PAGE + 3));
    draw_online(painter, rect_take_right(&top, MIN(ONLINE_COLUMNS, top.width / 4)));
    draw_rooms(painter, top);
    painter_draw_chat(painter, area, "Shard chat");
}
