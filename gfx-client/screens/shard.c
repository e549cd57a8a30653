#include "gfx-client/screens/shard.h"

#include "client/model/war_words.h"
#include "client/screens/shard.h"
#include "gfx-client/draw/poster.h"
#include "gfx-client/war/war_map.h"

enum {
    NAME_HEIGHT = 76,
    MOST_MOTD_HEIGHT = 116,
    CARDS_ACROSS = PLAYLIST_COUNT - PLAYLIST_HUNT,
    CHAT_WIDTH = 474,
    CARD_HEIGHT = POSTER_HEIGHT + 112
};

static void draw_room(struct gfx *gfx, struct box line, struct listing_row room, struct banner note)
{
    struct box action = box_take_right(&line, 80);
    if (room.is_running) {
        widget_label(gfx, action, ALIGN_RIGHT, FACE_TEXT, COLOUR_ACCENT,
                     room.is_joined ? "Join" : "Watch");
    }
    widget_label(gfx, box_take_right(&line, 90), ALIGN_RIGHT, FACE_TEXT,
                 room.is_full ? COLOUR_DIM : COLOUR_GOOD, "%d / %d", room.seats_taken, room.seats);
    struct box about = box_take_right(&line, 360);
    if (note.text[0] != '\0') {
        type_draw(&gfx->type, about, ALIGN_LEFT, FACE_SMALL,
                  note.tone == TONE_PLAIN ? COLOUR_ACCENT : widget_tone_colour(gfx, note.tone),
                  note.text);
    } else {
        widget_label(gfx, box_take_right(&about, 200), ALIGN_LEFT, FACE_TEXT, COLOUR_TEXT, "%s %s",
                     room.theatre, room.game);
        box_take_right(&about, GAP);
        type_draw(&gfx->type, about, ALIGN_LEFT, FACE_TEXT, COLOUR_DIM, room.owner);
    }
    widget_words(gfx, &line, FACE_TEXT, COLOUR_OWN, room.has_roster ? "[roster] " : "");
    widget_words(gfx, &line, FACE_TEXT, COLOUR_OWN, room.has_password ? "[password] " : "");
    widget_words(gfx, &line, FACE_TEXT, COLOUR_BRIGHT, room.name);
}

/* Left and Right turn the page only while the cursor is in the list, so a click takes it there. */
static void draw_page_button(struct gfx *gfx, struct box *line, const char *key, const char *words,
                             int first_row)
{
    struct box button = *line;
    widget_button(gfx, line, key, words);
    button.width -= line->width;
    widget_hotspot(gfx, (struct hotspot){button, {key, CURSOR_ROW, first_row}});
}

/* `first_row` is the cursor's for the row that creates a room. */
static void draw_rooms(struct gfx *gfx, struct box box, int first_row)
{
    const struct shard_screen *shard = &gfx->app->client->shard_screen;
    struct box list = widget_panel(gfx, box, "Rooms and matches");
    if (shard_count_pages(shard) > 1 || shard->first_room > 0) {
        struct box line = {list.x + list.width - 420, list.y - ROW_HEIGHT - 2, 420, ROW_HEIGHT};
        widget_label(gfx, box_take_left(&line, 170), ALIGN_LEFT, FACE_SMALL, COLOUR_DIM,
                     "Page %d of %d", shard->first_room / ROOMS_PER_PAGE + 1,
                     shard_count_pages(shard));
        draw_page_button(gfx, &line, "left", "Back", first_row);
        draw_page_button(gfx, &line, "right", "On", first_row);
    }

    int count = 1 + shard_count_listed(shard);
    for (int i = widget_first_row(gfx->app->nav.cursor - first_row, count, list); i < count; i++) {
        struct box line = widget_list_row(gfx, &list, first_row + i, "enter");
        if (i > 0) {
            draw_room(gfx, line, listing_get_row(shard, i - 1),
                      listing_get_note(gfx->app->client, i - 1, gfx->app->now_ms));
        } else {
            widget_words(gfx, &line, FACE_BOLD, COLOUR_BRIGHT, "Create a room");
            widget_words(gfx, &line, FACE_TEXT, COLOUR_DIM, ", with your rules");
        }
    }
    if (count == 1) {
        type_draw(&gfx->type, list, ALIGN_CENTRE, FACE_TEXT, COLOUR_DIM,
                  "Pick a playlist above. Bots fill every place until people come.");
    }
}

static void draw_online(struct gfx *gfx, struct box line)
{
    const struct client *client = gfx->app->client;
    const struct shard_screen *shard = &client->shard_screen;
    char title[32];
    TEXT_FORMAT(title, "Online: %d", shard->online_total);
    widget_words(gfx, &line, FACE_SMALL, COLOUR_ACCENT, title);

    for (int i = 0; i < shard->online_count; i++) {
        const char *name = shard->online[i].text;
        bool is_own = strcmp(name_without_label(name), client->welcome.record.name) == 0;
        if (type_width(&gfx->type, FACE_SMALL, name) + GAP <= line.width) {
            box_take_left(&line, GAP);
            widget_words(gfx, &line, FACE_SMALL, is_own ? COLOUR_OWN : COLOUR_TEXT, name);
        }
    }
}

/* Returns the room within. */
static struct box open_card(struct gfx *gfx, struct box box, struct click click, bool is_chosen)
{
    box = box_inset(box, GAP / 2.0F, GAP / 2.0F);
    bool is_pointed_at = widget_hotspot(gfx, (struct hotspot){box, click});
    colour rim = is_pointed_at ? COLOUR_ACCENT : COLOUR_BUTTON;
    display_round(&gfx->display, box_inset(box, -3, -3), 12, is_chosen ? COLOUR_OWN : rim);
    display_round(&gfx->display, box, 10, is_chosen ? COLOUR_BUTTON : COLOUR_PANEL);
    return box_inset(box, 8, 8);
}

static void draw_card_title(struct gfx *gfx, struct box *line, const char *key, const char *title,
                            bool is_chosen)
{
    type_draw(&gfx->type, box_take_left(line, 28), ALIGN_LEFT, FACE_TEXT, COLOUR_ACCENT, key);
    widget_words(gfx, line, FACE_HEADING, is_chosen ? COLOUR_OWN : COLOUR_BRIGHT, title);
}

static void draw_card(struct gfx *gfx, struct box box, const struct playlist_card *card, int row)
{
    bool is_chosen = row == gfx->app->nav.cursor;
    box = open_card(gfx, box, (struct click){"enter", CURSOR_ROW, row}, is_chosen);
    poster_draw(gfx, box_take_top(&box, POSTER_HEIGHT), card->playlist, shard_picture_ms(gfx->app));

    box = box_inset(box, 8, 2);
    struct box line = box_take_top(&box, 44);
    draw_card_title(gfx, &line, card->key, card->title, is_chosen);
    type_draw(&gfx->type, line, ALIGN_RIGHT, FACE_SMALL,
              card->players > 0 ? COLOUR_GOOD : COLOUR_DIM, card->crowd);
    widget_words(gfx, &box, FACE_SMALL, COLOUR_TEXT, card->blurb);
    type_draw(&gfx->type, box, ALIGN_RIGHT, FACE_SMALL, COLOUR_OWN, is_chosen ? "Enter plays" : "");
}

static void draw_war_card(struct gfx *gfx, struct box box, int row)
{
    bool is_chosen = row == gfx->app->nav.cursor;
    struct war_summary summary = war_words_summary(gfx->app->client, gfx->app->now_ms);
    box = open_card(gfx, box, (struct click){"m"}, is_chosen);
    war_map_draw(gfx, &gfx->war_maps->card, box_take_top(&box, POSTER_HEIGHT));
    war_map_pin(gfx, &gfx->war_maps->card);

    box = box_inset(box, 8, 2);
    struct box line = box_take_top(&box, 44);
    draw_card_title(gfx, &line, "M", "The war", is_chosen);
    struct box score = box_take_right(&line, 84);
    type_draw(&gfx->type, score, ALIGN_CENTRE, FACE_TEXT, COLOUR_DIM, ":");
    for (int side = 0; side < TEAM_SIDES; side++) {
        widget_label(gfx, box_take_left(&score, 42), ALIGN_CENTRE, FACE_BOLD,
                     war_map_side_colour(gfx, side), "%d", summary.regions_held[side]);
    }
    widget_words(gfx, &box, FACE_SMALL, summary.fighters > 0 ? COLOUR_GOOD : COLOUR_TEXT,
                 summary.front.text);
}

/* Returns how many there are. */
static int draw_cards(struct gfx *gfx, struct box row)
{
    struct playlist_card cards[PLAYLIST_COUNT];
    int count = shard_list_playlists(gfx->app, cards);
    int all = shard_count_cards(gfx->app);
    float width = row.width / (float)MAX(all, CARDS_ACROSS);
    row = box_centre(row, (float)all * width, CARD_HEIGHT);
    for (int i = 0; i < count; i++) {
        draw_card(gfx, box_take_left(&row, width), &cards[i], i);
    }
    if (all > count) {
        draw_war_card(gfx, row, count);
    }
    return all;
}

void paint_shard(struct gfx *gfx, struct box area)
{
    const struct welcome *welcome = &gfx->app->client->welcome;
    char aside[RECORD_LINE_SIZE];
    listing_format_record(aside, &welcome->record, "    ", "    ");
    widget_top(gfx, &area, welcome->shard.name, aside);
    type_draw(&gfx->type, box_take_top(&area, NAME_HEIGHT), ALIGN_CENTRE, FACE_NAME, COLOUR_BRIGHT,
              "HULLDOWN");

    const char *motd = welcome->shard.motd;
    float width = MIN(type_width(&gfx->type, FACE_TEXT, motd) + 4, area.width - 2 * GAP);
    float height = MIN(widget_wrapped_height(gfx, FACE_TEXT, motd, width), MOST_MOTD_HEIGHT);
    struct box lines = box_centre(box_take_top(&area, height), width, height);
    widget_wrapped(gfx, &lines, FACE_TEXT, COLOUR_OWN, motd);

    int count = draw_cards(gfx, box_take_top(&area, CARD_HEIGHT));
    draw_online(gfx, box_inset(box_take_bottom(&area, 26), GAP, 0));
    widget_chat(gfx, box_take_right(&area, CHAT_WIDTH), "Shard chat", "t");
    draw_rooms(gfx, area, count);
}
