/* The shard screen: rooms to join, who is online, and the shard's chat. */
#include "base/text.h"
#include "proto/room_settings.h"
#include "tui-client/app.h"
#include "tui-client/draw/widgets.h"

enum {
    ROW_QUICK_PLAY,
    ROW_CREATE,
    FIXED_ROWS
};
enum {
    ONLINE_COLUMNS = 22
};

static int count_rows(const struct hall_view *hall)
{
    return FIXED_ROWS + hall->rooms_count + hall->matches_count;
}

static int count_pages(const struct hall_view *hall)
{
    return MAX((hall->room_total - 1) / ROOMS_PER_PAGE,
               (hall->watchable_total - 1) / MATCHES_PER_PAGE) +
           1;
}

static void draw_room(struct canvas *canvas, struct rect line, const struct room_listing *room)
{
    bool full = room->seats_taken >= room->seats;
    canvas_label(canvas, rect_take_right(&line, 6), ALIGN_RIGHT, plain(full ? INK_BAD : INK_GOOD),
                 "%d/%d", room->seats_taken, room->seats);
    canvas_label(canvas, rect_take_right(&line, 16), ALIGN_LEFT, plain(INK_TEXT), " %s %s",
                 room->theatre == THEATRE_LAND ? "land" : "sea",
                 room->teams ? "teams" : room_mode_name(room->mode));
    canvas_label(canvas, rect_take_right(&line, line.width * 2 / 5), ALIGN_LEFT, plain(INK_DIM),
                 " %s", room->owner);
    canvas_text(canvas, &line, plain(INK_GOLD), room->has_password ? "[pw] " : "");
    canvas_text(canvas, &line, plain(INK_BRIGHT), room->name);
}

/* The rooms to join, and under a heading of their own the matches to watch. */
static void draw_listings(struct app *app, struct rect area)
{
    struct canvas *canvas = app->canvas;
    const struct hall_view *hall = &app->client->hall;
    int heading = MAX(hall->rooms_count, 1);
    int lines = heading + (hall->matches_count > 0) + hall->matches_count;
    int chosen = app->cursor - FIXED_ROWS;
    chosen += chosen >= hall->rooms_count ? heading + 1 - hall->rooms_count : 0;

    for (int i = widget_scroll(chosen, lines, area.height); i < lines; i++) {
        struct rect line = widget_row(canvas, rect_take_top(&area, 1), i == chosen);
        if (i < hall->rooms_count) {
            draw_room(canvas, line, &hall->rooms[i]);
        } else if (i > heading) {
            draw_room(canvas, line, &hall->matches[i - heading - 1]);
        } else {
            canvas_text(canvas, &line, i == heading ? strong(INK_ACCENT) : plain(INK_DIM),
                        i == heading ? "Matches to watch" : "No rooms are open.");
        }
    }
}

static void draw_rooms(struct app *app, struct rect box)
{
    static const char *const fixed[FIXED_ROWS][2] = {{"Quick play", "a sea battle, right now"},
                                                     {"Create a room", "your rules, your friends"}};

    struct canvas *canvas = app->canvas;
    const struct hall_view *hall = &app->client->hall;
    struct rect inside = widget_box(canvas, box, "Rooms", INK_PAPER);
    app->cursor = MIN(app->cursor, count_rows(hall) - 1);
    if (count_pages(hall) > 1 || hall->first_room > 0) {
        canvas_label(canvas, rect_row(inside, -1), ALIGN_RIGHT, plain(INK_DIM),
                     " Left/Right: page %d of %d ", hall->first_room / ROOMS_PER_PAGE + 1,
                     count_pages(hall));
    }

    for (int i = 0; i < FIXED_ROWS; i++) {
        struct rect line = widget_row(canvas, rect_take_top(&inside, 1), i == app->cursor);
        canvas_print(canvas, &line, strong(INK_BRIGHT), "%-15s", fixed[i][0]);
        canvas_text(canvas, &line, plain(INK_DIM), fixed[i][1]);
    }
    canvas_fill(canvas, rect_take_top(&inside, 1), GLYPH(canvas, U'┈', '.'), plain(INK_FRAME));

    draw_listings(app, inside);
}

static void draw_online(struct app *app, struct rect box)
{
    const struct hall_view *hall = &app->client->hall;
    char title[32];
    TEXT_FORMAT(title, "Online: %d", hall->online_total);
    struct rect inside = widget_box(app->canvas, box, title, INK_PAPER);

    int shown = MIN(hall->online_count,
                    hall->online_total > inside.height ? inside.height - 1 : inside.height);
    for (int i = 0; i < shown; i++) {
        bool is_own = strcmp(hall->online[i].text, app->client->welcome.record.name) == 0;
        canvas_label(app->canvas, rect_take_top(&inside, 1), ALIGN_LEFT,
                     plain(is_own ? INK_OWN : INK_TEXT), "%s", hall->online[i].text);
    }
    if (hall->online_total > shown) {
        canvas_label(app->canvas, inside, ALIGN_LEFT, plain(INK_DIM), "and %d more",
                     hall->online_total - shown);
    }
}

static void draw_claim_advice(struct app *app, struct rect *area)
{
    const struct client *client = app->client;
    if (app->guest_code[0] != '\0') {
        canvas_label(app->canvas, rect_take_top(area, 1), ALIGN_LEFT, plain(INK_ACCENT),
                     " Guest code %s: keep it, to claim this name with an SSH key later.",
                     app->guest_code);
    } else if (!client->welcome.claimed && client->config.voucher.given) {
        canvas_label(app->canvas, rect_take_top(area, 1), ALIGN_LEFT, plain(INK_DIM),
                     " This name is unclaimed, so anyone can use it.%s",
                     client->config.voucher.has_key ? " K claims it, with its code." : "");
    }
}

static void draw(struct app *app, struct rect area)
{
    const struct welcome *welcome = &app->client->welcome;
    const struct player_record *record = &welcome->record;
    char aside[NAME_SIZE + 96];
    TEXT_FORMAT(aside, "%s   wins %lld  frags %lld  rating %.1f", record->name,
                (long long)record->wins, (long long)record->frags,
                (double)record->rating_hundredths / 100);
    widget_heading(app->canvas, rect_take_top(&area, 1), welcome->shard.name, aside);

    area = rect_centre(area, 130, area.height);
    struct rect motd = rect_inset(
        rect_take_top(&area,
                      MIN(widget_count_lines(app->canvas, welcome->shard.motd, area.width - 2), 3)),
        1, 0);
    widget_paragraph(app->canvas, &motd, plain(INK_GOLD), welcome->shard.motd);

    draw_claim_advice(app, &area);

    struct rect top =
        rect_take_top(&area, MIN(area.height * 3 / 5, FIXED_ROWS + ROOMS_PER_PAGE + 3));
    draw_online(app, rect_take_right(&top, MIN(ONLINE_COLUMNS, top.width / 4)));
    draw_rooms(app, top);
    frame_draw_chat(app, area, "Shard chat");
}

static bool take_key(struct app *app, const struct key *key)
{
    const struct hall_view *hall = &app->client->hall;
    if (key_is(key, "left") || key_is(key, "right")) {
        int64_t first =
            (int64_t)hall->first_room + (key_is(key, "left") ? -ROOMS_PER_PAGE : ROOMS_PER_PAGE);
        if (first / ROOMS_PER_PAGE < count_pages(hall) || first < hall->first_room) {
            client_request(app->client, MESSAGE_BROWSE, &(struct browse){(int32_t)MAX(first, 0)});
        }
        return true;
    }
    return shared_move_cursor(app, key, count_rows(hall));
}

static void quick_play(struct app *app)
{
    client_request(app->client, MESSAGE_QUICK_PLAY, NULL);
}

static void create_room(struct app *app, const char *name)
{
    client_open_room(app->client, name, false);
}

static void ask_room_name(struct app *app)
{
    char name[NAME_SIZE];
    TEXT_FORMAT(name, "%s's room", app->client->welcome.record.name);
    dialog_prompt(&app->dialog, "Create a room", "Name it. You choose its rules in the lobby.",
                  name, NAME_SIZE - 1, create_room);
}

static void choose(struct app *app)
{
    const struct hall_view *hall = &app->client->hall;
    if (app->cursor == ROW_QUICK_PLAY) {
        quick_play(app);
    } else if (app->cursor == ROW_CREATE) {
        ask_room_name(app);
    } else if (app->cursor - FIXED_ROWS < hall->rooms_count) {
        app_enter_room(app, hall->rooms[app->cursor - FIXED_ROWS].name, false);
    } else if (app->cursor < count_rows(hall)) {
        app_enter_room(app, hall->matches[app->cursor - FIXED_ROWS - hall->rooms_count].name, true);
    }
}

static void open_leaderboard(struct app *app)
{
    client_request(app->client, MESSAGE_ASK_LEADERBOARD, NULL);
    app->page = &view_leaderboard;
}

static void open_replays(struct app *app)
{
    client_request(app->client, MESSAGE_ASK_REPLAYS, NULL);
    app->page = &view_replays;
}

static void watch_busiest(struct app *app)
{
    app_enter_room(app, "", true);
}

static void open_privacy(struct app *app)
{
    app->page = &view_privacy;
}

static void link_key(struct app *app)
{
    if (app->client->welcome.claimed) {
        client_request(app->client, MESSAGE_ASK_CODE, NULL);
    } else {
        shared_ask_code(app);
    }
}

static const struct shortcut shortcuts[] = {
    {"up/down", NULL, "Move through the rooms"},
    {"left/right", NULL, "Turn the page of rooms"},
    {"enter", "Choose", "Play, create, join or watch", choose},
    {"q", NULL, "Quick play", quick_play},
    {"c", NULL, "Create a room", ask_room_name},
    {"t", "Chat", "Write to everyone on this screen", shared_begin_chat},
    {"d", NULL, "Delete one of your messages", shared_delete_chat},
    {"l", "Leaders", "Leaderboard", open_leaderboard},
    {"r", "Replays", "Your recent matches", open_replays},
    {"w", NULL, "Watch the busiest match", watch_busiest},
    {"o", "Options", "Options and keys", shared_open_options},
    {"p", "Privacy", "What is stored about you", open_privacy},
    {"k", NULL, "Link another key to your name, with a code", link_key},
    {"esc", "Leave", "Leave the shard", app_leave_shard},
    {NULL},
};

const struct view view_hall = {draw, shortcuts, take_key, .has_chat = true};
