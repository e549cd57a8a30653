#include "tui-client/screens/shard.h"

#include "base/text.h"
#include "client/screens/shard.h"
#include "client/screens/war.h"
#include "tui-client/draw/poster.h"
#include "tui-client/draw/title.h"
#include "tui-client/draw/widgets.h"
#include "tui-client/screens/war.h"

enum {
    MOST_COLUMNS = 130,
    MOST_CARD_COLUMNS = 32,
    CARD_ROWS = 4, /* without its poster */
    LEAST_LIST_ROWS = 7,
    LEAST_ROWS_WITH_MAP = 16,
    LEAST_NAME_COLUMNS = 12,
    LEAST_NAME_COLUMNS_BESIDE_NOTE = 9, /* once that has been shortened */
    LEAST_COLUMNS_WITH_OWNER = 56
};

static void draw_card(const struct painter *painter, struct rect box,
                      const struct playlist_card *card, int row)
{
    struct canvas *canvas = painter->canvas;
    bool is_chosen = row == painter->app->nav.cursor;
    struct rect inside = widget_box(canvas, box, "", is_chosen ? INK_CHOSEN : INK_PAPER);
    canvas_offer_click(canvas, box, (struct click){"enter", CURSOR_ROW, row});

    struct rect title = rect_row(inside, -1);
    canvas_print(canvas, &title, strong(INK_ACCENT), " %s ", card->key);
    canvas_print(canvas, &title, strong(is_chosen ? INK_OWN : INK_BRIGHT), "%s ", card->title);
    if (is_chosen) {
        canvas_label(canvas, rect_row(inside, inside.height), ALIGN_CENTRE, strong(INK_OWN),
                     " %s Enter plays ", GLYPH(canvas, "▸", ">"));
    }

    if (inside.height > POSTER_ROWS) {
        poster_draw(canvas, rect_inset(rect_take_top(&inside, POSTER_ROWS), -1, 0), card->playlist,
                    shard_picture_ms(painter->app));
    }
    inside = rect_inset(inside, -1, 0);
    canvas_label(canvas, rect_row(inside, 0), ALIGN_CENTRE, plain(INK_TEXT), "%s", card->blurb);
    canvas_label(canvas, rect_row(inside, 1), ALIGN_CENTRE,
                 card->players > 0 ? strong(INK_GOOD) : plain(INK_DIM), "%s", card->crowd);
}

/* A note, such as a countdown, takes the place of the game and the owner. */
static void draw_note(struct canvas *canvas, struct rect *line, const struct banner *note)
{
    int columns = canvas_text_width(canvas, note->text);
    if (columns > line->width - LEAST_NAME_COLUMNS) {
        columns = canvas_text_width(canvas, note->text) -
                  canvas_text_width(canvas, note->text + strcspn(note->text, ","));
    }
    if (columns <= line->width - LEAST_NAME_COLUMNS_BESIDE_NOTE) {
        canvas_label(canvas, rect_take_right(line, columns + 1), ALIGN_LEFT,
                     plain(tone_inks[note->tone]), " %s", note->text);
    }
}

static void draw_room(const struct painter *painter, struct rect line, int index)
{
    struct canvas *canvas = painter->canvas;
    const struct client *client = painter->app->client;
    struct listing_row room = listing_get_row(&client->shard_screen, index);
    struct banner note = listing_get_note(client, index, painter->app->now_ms);
    bool has_note = note.text[0] != '\0';
    const char *action = room.is_joined ? "join" : "watch";
    bool shows_owner = line.width >= LEAST_COLUMNS_WITH_OWNER;
    canvas_label(canvas,
                 rect_take_right(&line, has_note && !room.is_running && !shows_owner ? 0 : 6),
                 ALIGN_RIGHT, plain(INK_ACCENT), "%s", room.is_running ? action : "");
    canvas_label(canvas, rect_take_right(&line, 6), ALIGN_RIGHT,
                 plain(room.is_full ? INK_BAD : INK_GOOD), "%d/%d", room.seats_taken, room.seats);
    if (has_note) {
        draw_note(canvas, &line, &note);
    } else {
        canvas_label(canvas, rect_take_right(&line, line.width > 24 ? 15 : 5), ALIGN_LEFT,
                     plain(INK_TEXT), " %s %s", room.theatre, room.game);
        canvas_label(canvas, rect_take_right(&line, shows_owner ? line.width * 2 / 5 : 0),
                     ALIGN_LEFT, plain(INK_DIM), " %s", room.owner);
    }
    canvas_text(canvas, &line, plain(INK_GOLD), room.is_standing ? GLYPH(canvas, "★ ", "* ") : "");
    canvas_text(canvas, &line, plain(INK_GOLD), room.has_password ? "[pw] " : "");
    canvas_text(canvas, &line, plain(INK_BRIGHT), room.name);
    if (room.has_roster && line.width >= (int)strlen(" [roster]")) {
        canvas_text(canvas, &line, plain(INK_GOLD), " [roster]");
    }
}

/* `first_row` is the cursor's for the row that creates a room. */
static void draw_rooms(const struct painter *painter, struct rect box, int first_row)
{
    struct canvas *canvas = painter->canvas;
    const struct shard_screen *shard = &painter->app->client->shard_screen;
    struct rect list = widget_box(canvas, box, "Rooms and matches", INK_PAPER);
    if (shard_count_pages(shard) > 1 || shard->first_room > 0) {
        canvas_label(canvas, rect_row(list, list.height), ALIGN_RIGHT, plain(INK_DIM),
                     " Left/Right: page %d of %d ", shard->first_room / ROOMS_PER_PAGE + 1,
                     shard_count_pages(shard));
    }

    int chosen = painter->app->nav.cursor - first_row;
    int count = 1 + shard_count_listed(shard);
    list = rect_inset(list, -1, 0);
    list.width--;
    for (int i = widget_scroll(chosen, count, list.height); i < count && list.height > 0; i++) {
        struct rect line = widget_choice(canvas, rect_take_top(&list, 1), i == chosen,
                                         (struct click){"enter", CURSOR_ROW, first_row + i});
        if (i > 0) {
            draw_room(painter, line, i - 1);
        } else {
            canvas_text(canvas, &line, strong(INK_BRIGHT), "Create a room");
            canvas_text(canvas, &line, plain(INK_DIM), ", with your rules");
        }
    }
    if (count == 1) {
        list = rect_inset(list, 2, 1);
        widget_paragraph(canvas, &list, plain(INK_DIM),
                         "Pick a playlist above. Bots fill every place until people come.");
    }
}

static void draw_online(const struct painter *painter, struct rect line)
{
    const struct client *client = painter->app->client;
    const struct shard_screen *shard = &client->shard_screen;
    canvas_print(painter->canvas, &line, strong(INK_ACCENT), " Online: %d ", shard->online_total);
    if (social_is_offered(client)) {
        struct rect hint = rect_take_right(&line, strlen(" U People "));
        rect_take_left(&hint, 1);
        widget_hint(painter->canvas, &hint, "u", "People");
    }

    for (int i = 0; i < shard->online_count; i++) {
        const char *name = shard->online[i].text;
        bool is_own = strcmp(name_without_label(name), client->welcome.record.name) == 0;
        if (canvas_text_width(painter->canvas, name) + 2 <= line.width) {
            canvas_print(painter->canvas, &line, plain(is_own ? INK_OWN : INK_TEXT), " %s ", name);
        }
    }
}

static void draw_claim_advice(const struct painter *painter, struct rect *area)
{
    const struct app *app = painter->app;
    const struct client *client = app->client;
    if (app->login.guest_code[0] != '\0') {
        char advice[NOTICE_SIZE];
        struct rect line = rect_take_bottom(area, 1);
        TEXT_FORMAT(advice, " Guest code %s: keep it to claim this name, once you have %s key.",
                    app->login.guest_code, app->host->in_browser ? "a" : "an SSH");
        widget_clauses(painter->canvas, &line, plain(INK_ACCENT), advice);
    } else if (!client->welcome.claimed && client->config.voucher.given) {
        canvas_label(painter->canvas, rect_take_bottom(area, 1), ALIGN_LEFT, plain(INK_DIM),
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

    area = rect_centre(area, MOST_COLUMNS, area.height);
    if (area.height >= TITLE_NAME_ROWS + CARD_ROWS + POSTER_ROWS + LEAST_LIST_ROWS + 3) {
        rect_take_top(&area, area.height > 30 ? 1 : 0);
        title_draw_name(painter->canvas, rect_take_top(&area, TITLE_NAME_ROWS));
    } else {
        canvas_label(painter->canvas, rect_take_top(&area, 1), ALIGN_CENTRE, strong(INK_OWN),
                     "H U L L D O W N");
    }

    struct rect motd = rect_inset(
        rect_take_top(
            &area,
            MIN(widget_count_lines(painter->canvas, welcome->shard.motd, area.width - 2), 3)),
        1, 0);
    widget_paragraph(painter->canvas, &motd, plain(INK_GOLD), welcome->shard.motd);

    struct playlist_card cards[PLAYLIST_COUNT];
    int count = shard_list_playlists(painter->app, cards);
    bool has_posters = area.height >= CARD_ROWS + POSTER_ROWS + LEAST_LIST_ROWS + 1;
    int width = MIN(area.width / count, MOST_CARD_COLUMNS);
    struct rect row = rect_take_top(&area, CARD_ROWS + (has_posters ? POSTER_ROWS : 0));
    row = rect_centre(row, count * width, row.height);
    for (int i = 0; i < count; i++) {
        draw_card(painter, rect_take_left(&row, width), &cards[i], i);
    }

    bool has_war = war_screen_is_offered(painter->app);
    if (has_war) {
        war_draw_front(painter, rect_take_top(&area, 1));
    }
    draw_claim_advice(painter, &area);
    draw_online(painter, rect_take_bottom(&area, 1));
    draw_rooms(painter, rect_take_left(&area, area.width * 3 / 5), count);
    if (has_war && area.height >= LEAST_ROWS_WITH_MAP) {
        war_draw_small_map(painter, rect_take_top(&area, area.height / 2), NO_REGION);
    }
    painter_draw_chat(painter, area, "Shard chat");
    canvas_offer_click(painter->canvas, area,
                       (struct click){painter->app->chat.is_typing ? NULL : "t"});
}
