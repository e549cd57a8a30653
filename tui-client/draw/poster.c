#include "tui-client/draw/poster.h"

enum {
    BEAT_MS = 200,
    BURST_BEATS = 4,
    MAX_FIGURES = 6
};

/* Something that stands still. A negative column counts from the right. */
struct figure {
    int column;
    int row;
    enum ink ink;
    const char *fine;
    const char *ascii;
};

/* A shot flies along the middle row, from `from` to `to`, and bursts there. */
static const struct poster {
    enum ink ground;
    const char *fine_shot;
    const char *ascii_shot;
    int from;
    int to;
    struct figure figures[MAX_FIGURES];
} posters[PLAYLIST_COUNT] = {
    [PLAYLIST_HUNT] = {INK_DEEP,
                       "→",
                       "-",
                       5,
                       -5,
                       {{1, 1, INK_OWN, "━●━▶", "=@=>"},
                        {-4, 0, INK_ENEMY, "▲", "^"},
                        {-4, 1, INK_ENEMY, "◆", "X"},
                        {-4, 2, INK_ENEMY, "┃", "|"},
                        {7, 0, INK_SAND, "▝▀▀▀▘", ":%%%:"},
                        {3, 2, INK_WAVE, "~    ~", "~    ~"}}},
    [PLAYLIST_BRAWL] = {INK_DEEP,
                        "⇒",
                        "}",
                        6,
                        -6,
                        {{2, 1, INK_OWN, "━●━▶", "=@=>"},
                         {-5, 1, INK_ENEMY, "◀━◆━", "<=X="},
                         {7, 0, INK_ENEMY, "━◆━▶ →", "=X=> -"},
                         {5, 2, INK_ENEMY, "✱  ← ◀━◆━", "*  - <=X="},
                         {0, 0, INK_WAVE, "~", "~"}}},
    [PLAYLIST_TANKS] = {INK_FIELD,
                        "•",
                        "o",
                        7,
                        -7,
                        {{0, 0, INK_OWN, " ▄▄▄", "  __"},
                         {0, 1, INK_OWN, "▟███▙━━", "_|__|=="},
                         {0, 2, INK_OWN, "▜▀▀▀▛", "(ooo)"},
                         {-7, 0, INK_ENEMY, "   ▄▄▄", "   __"},
                         {-7, 1, INK_ENEMY, "━━▟███▙", "==|__|_"},
                         {-7, 2, INK_ENEMY, "  ▜▀▀▀▛", "  (ooo)"}}},
};

static void put(struct canvas *canvas, struct rect area, struct figure figure)
{
    struct rect line = rect_row(area, figure.row);
    rect_take_left(&line, figure.column < 0 ? area.width + figure.column : figure.column);
    canvas_text(canvas, &line, plain(figure.ink), GLYPH(canvas, figure.fine, figure.ascii));
}

void poster_draw(struct canvas *canvas, struct rect area, enum playlist playlist, int64_t now_ms)
{
    const struct poster *poster = &posters[playlist];
    canvas_fill(canvas, area, ' ', on_ground(INK_TEXT, poster->ground));
    area = rect_inset(area, 1, 0);
    for (int i = 0; i < MAX_FIGURES && poster->figures[i].fine != NULL; i++) {
        put(canvas, area, poster->figures[i]);
    }

    int flight = MAX(area.width + poster->to - poster->from, 1);
    int beat = (int)((now_ms / BEAT_MS + 5 * (int)playlist) % (flight + BURST_BEATS));
    if (beat < flight) {
        put(canvas, area,
            (struct figure){poster->from + beat, 1, INK_BRIGHT, poster->fine_shot,
                            poster->ascii_shot});
    } else {
        bool is_hot = beat - flight < BURST_BEATS / 2;
        put(canvas, area,
            (struct figure){poster->to - 1, 1, is_hot ? INK_FIRE : INK_EMBER,
                            is_hot ? "▓█▓" : "░▒░", is_hot ? "#@#" : "+*+"});
    }
}
