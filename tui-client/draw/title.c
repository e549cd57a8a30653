#include "tui-client/draw/title.h"

#include <string.h>

/* A # is a full block, and ' and , its upper and lower halves. */
static const char *const letters[] = {
    "##  ## ##  ## ##    ##    #####,  ,####,  ##   ## ##,  ##",
    "##,,## ##  ## ##    ##    ##  ## ##    ## ## , ## ####,##",
    "##''## ##  ## ##    ##    ##  ## ##    ## ##,#,## ## '###",
    "##  ## '####' ##### ##### #####'  '####'  '##'##' ##   ##",
};

static const char *const submarine[] = {
    "             _|_            ",
    " |\\ ________|___\\________   ",
    "%|==_  o  o  o  o  o      ) ",
    " |/  ''------------------'  ",
};

enum {
    SEA_ROWS = 6,
    CRUISE_MS = 220,
    TORPEDO_LEAD = 46
};

/* A font's blocks may leave gaps between rows, and a background never does. */
static void put_part(struct canvas *canvas, int x, int y, char part, enum ink ink)
{
    if (part == ' ' || !canvas->unicode) {
        canvas_put(canvas, x, y, (uint32_t)part, plain(ink));
    } else if (part == ',') {
        canvas_put(canvas, x, y, U'▄', plain(ink));
    } else if (canvas->rich) {
        canvas_put(canvas, x, y, part == '#' ? ' ' : U'▄', on_ground(INK_PAPER, ink));
    } else {
        canvas_put(canvas, x, y, part == '#' ? U'█' : U'▀', plain(ink));
    }
}

void title_draw_name(struct canvas *canvas, struct rect area)
{
    static const enum ink shades[] = {INK_BRIGHT, INK_OWN, INK_FIRE, INK_GOLD};

    area = rect_centre(area, (int)strlen(letters[0]), COUNT_OF(letters));
    for (int row = 0; row < area.height; row++) {
        for (int column = 0; column < area.width; column++) {
            put_part(canvas, area.x + column, area.y + row, letters[row][column], shades[row]);
        }
    }
}

static void draw_sea(struct canvas *canvas, struct rect sea, int beat)
{
    static const uint32_t fine_swell[] = U"▁▂▃▄▄▃▂▁▁▁▂▃▂▁";
    static const char ascii_swell[] = "~~^~-~~^^~~-~~";

    canvas_fill(canvas, sea, ' ', on_ground(INK_WAVE, INK_DEEP));
    for (int x = 0; x < sea.width; x++) {
        int phase = (x + beat / 2) % (int)strlen(ascii_swell);
        bool fine = canvas->unicode && canvas->rich;
        canvas_put(canvas, sea.x + x, sea.y,
                   fine ? fine_swell[phase] : (uint32_t)ascii_swell[phase],
                   on_ground(fine ? INK_DEEP : INK_OLD_FOAM, INK_PAPER));
    }
}

static void draw_submarine(struct canvas *canvas, struct rect sea, int beat)
{
    int length = (int)strlen(submarine[0]);
    int left = (beat + sea.width / 2) % (sea.width + length) - length;

    for (int row = 0; row < COUNT_OF(submarine); row++) {
        for (int column = 0; column < length; column++) {
            char part = submarine[row][column];
            uint32_t glyph = part == '%' ? (uint32_t) "x+"[beat % 2] : (uint32_t)part;
            if (part != ' ') {
                canvas_put(canvas, left + column, sea.y + 1 + row, glyph,
                           plain(part == 'o' ? INK_FOAM : INK_OWN));
            }
        }
    }

    for (int i = 0; i < 4; i++) {
        canvas_put(canvas, left - 2 - 3 * i - beat % 3, sea.y + 3 - i / 2, (uint32_t) "oo.."[i],
                   plain(INK_OLD_FOAM));
    }

    struct rect torpedo = {left + length + 3 * beat % TORPEDO_LEAD, sea.y + 3, sea.width, 1};
    if (torpedo.x >= 0) {
        canvas_text(canvas, &torpedo, plain(INK_OLD_FOAM), ". . ");
        canvas_text(canvas, &torpedo, strong(INK_BRIGHT), GLYPH(canvas, "━━▶", "==>"));
    }
}

void title_draw(struct canvas *canvas, struct rect area, int64_t now_ms)
{
    if (area.height >= TITLE_ROWS - 1) {
        int beat = (int)(now_ms / CRUISE_MS % 1000000);
        struct rect sea = rect_take_bottom(&area, SEA_ROWS);
        draw_sea(canvas, sea, beat);
        draw_submarine(canvas, sea, beat);
    }
    title_draw_name(canvas, rect_take_bottom(&area, COUNT_OF(letters) + 1));
}
