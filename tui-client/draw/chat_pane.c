#include "tui-client/draw/chat_pane.h"

#include <string.h>
#include <time.h>

#include "base/text.h"
#include "tui-client/draw/widgets.h"

enum {
    TIME_WIDTH = 6
};

static void format_time(char text[TIME_WIDTH + 1], int64_t wall_s)
{
    struct tm parts = {0};
    time_t when = (time_t)wall_s;
    localtime_r(&when, &parts);
    text_format(text, TIME_WIDTH + 1, "%02d:%02d ", parts.tm_hour, parts.tm_min);
}

/* Draws one line so that it ends at the bottom of `area`, and takes those rows from it. */
static void draw_line(struct canvas *canvas, struct rect *area, const struct chat_line *line,
                      bool is_own, enum ink ground)
{
    char whole[NAME_SIZE + CHAT_SIZE + 16];
    char stamp[TIME_WIDTH + 1];
    TEXT_FORMAT(whole, "%s%s: %s", chat_channel_tag(line->channel), line->sender, line->text);
    format_time(stamp, line->time);

    int width = area->width - TIME_WIDTH;
    int count = widget_count_lines(canvas, whole, width);
    int y = area->y + area->height - count;
    size_t sender_left = strlen(whole) - strlen(line->text);

    for (const char *at = whole; *at != '\0'; y++) {
        size_t size = widget_wrap_point(canvas, at, width);
        size_t sender_part = MIN(sender_left, size);
        struct rect row = {area->x, y, area->width, y >= area->y};
        canvas_print(canvas, &row, on_ground(INK_DIM, ground), "%*s", TIME_WIDTH,
                     at == whole ? stamp : "");
        canvas_print(canvas, &row, on_ground(is_own ? INK_OWN : INK_ACCENT, ground), "%.*s",
                     (int)sender_part, at);
        canvas_print(canvas, &row, on_ground(INK_TEXT, ground), "%.*s", (int)(size - sender_part),
                     at + sender_part);
        sender_left -= sender_part;
        at += size;
    }
    rect_take_bottom(area, count);
}

void chat_pane_draw(struct canvas *canvas, struct rect area, const struct chat *chat, int first,
                    int end, int32_t own_id, enum ink ground)
{
    for (int i = end - 1; i >= first && area.height > 0 && area.width > TIME_WIDTH + 2; i--) {
        draw_line(canvas, &area, chat->lines[i], chat->lines[i]->sender_id == own_id, ground);
    }
}
