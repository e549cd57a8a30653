#include "tui-client/draw/chat_pane.h"

#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "client/model/chat_label.h"
#include "tui-client/draw/stage.h"
#include "tui-client/draw/widgets.h"

enum {
    TIME_WIDTH = 5,
    LEAST_COLUMNS_WITH_TIME = 28,
    MOST_DAYS = 999,
};

/* An age and not a time of day, since over SSH the player's time zone is unknown. */
static void format_age(char text[TIME_WIDTH + 1], int64_t said_s, int64_t now_s)
{
    int64_t age_s = now_s - CLAMP(said_s, now_s - (int64_t)MOST_DAYS * S_PER_DAY, now_s);
    if (age_s < S_PER_MINUTE) {
        text_copy(text, TIME_WIDTH + 1, "now ");
    } else if (age_s < S_PER_HOUR) {
        text_format(text, TIME_WIDTH + 1, "%dm ", (int)(age_s / S_PER_MINUTE));
    } else if (age_s < S_PER_DAY) {
        text_format(text, TIME_WIDTH + 1, "%dh ", (int)(age_s / S_PER_HOUR));
    } else {
        text_format(text, TIME_WIDTH + 1, "%dd ", (int)(age_s / S_PER_DAY));
    }
}

/* Draws one line so that it ends at the bottom of `area`, and takes those rows from it. */
static void draw_line(struct canvas *canvas, struct rect *area, const struct chat_line *line,
                      int32_t own_id, int64_t wall_s, enum ink ground)
{
    struct chat_label label = chat_label_of(line, own_id);
    enum ink label_ink = label.tone == TONE_PLAIN ? INK_ACCENT : tone_inks[label.tone];
    char whole[CHAT_LABEL_SIZE + CHAT_SIZE];
    char stamp[TIME_WIDTH + 1];
    TEXT_FORMAT(whole, "%s%s", label.text, line->text);
    format_age(stamp, line->time, wall_s);

    int time_width = area->width >= LEAST_COLUMNS_WITH_TIME ? TIME_WIDTH : 0;
    int width = area->width - time_width;
    int count = widget_count_lines(canvas, whole, width);
    int y = area->y + area->height - count;
    size_t sender_left = strlen(whole) - strlen(line->text);

    for (const char *at = whole; *at != '\0'; y++) {
        size_t size = widget_wrap_point(canvas, at, width);
        size_t sender_part = MIN(sender_left, size);
        struct rect row = {area->x, y, area->width, y >= area->y};
        canvas_print(canvas, &row, on_ground(INK_DIM, ground), "%*.*s", time_width, time_width,
                     at == whole ? stamp : "");
        canvas_print(canvas, &row, on_ground(label_ink, ground), "%.*s", (int)sender_part, at);
        canvas_print(canvas, &row, on_ground(INK_TEXT, ground), "%.*s", (int)(size - sender_part),
                     at + sender_part);
        sender_left -= sender_part;
        at += size;
    }
    rect_take_bottom(area, count);
}

void chat_pane_draw(struct canvas *canvas, struct rect area, const struct chat *chat,
                    int32_t own_id, int64_t wall_s, enum ink ground)
{
    for (int i = chat->count - 1; i >= 0 && area.height > 0 && area.width > TIME_WIDTH + 2; i--) {
        draw_line(canvas, &area, chat->lines[i], own_id, wall_s, ground);
    }
}
