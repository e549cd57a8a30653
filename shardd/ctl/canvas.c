#include "shardd/ctl/canvas.h"

#include <langinfo.h>
#include <locale.h>
#include <string.h>
#include <sys/ioctl.h>

#include "base/text.h"

enum {
    USUAL_WIDTH = 80
};

/* clang-format off */
static const struct glyphs unicode = {
    .fill = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}, .bar = "■", .track = "·",
    .across = "─", .upright = "│", .tick = "┤", .corner = "└",
    .rise_from = "╯", .rise_to = "╭", .fall_from = "╮", .fall_to = "╰", .plus_minus = " ±",
};

static const struct glyphs ascii = {
    .fill = {" ", ".", ".", ".", ":", ":", ":", "#", "#"}, .bar = "#", .track = ".",
    .across = "-", .upright = "|", .tick = "+", .corner = "+",
    .rise_from = "'", .rise_to = ".", .fall_from = ".", .fall_to = "'", .plus_minus = "+-",
};
/* clang-format on */

static bool is_locale_utf8(void)
{
    locale_t locale = newlocale(LC_CTYPE_MASK, "", NULL);
    if (locale == NULL) {
        return false;
    }

    bool is_utf8 = strcmp(nl_langinfo_l(CODESET, locale), "UTF-8") == 0;
    freelocale(locale);
    return is_utf8;
}

bool canvas_open(struct canvas *canvas, FILE *out)
{
    struct winsize size;
    if (ioctl(fileno(out), TIOCGWINSZ, &size) != 0) {
        return false;
    }

    int width = size.ws_col > 0 ? size.ws_col : USUAL_WIDTH;
    *canvas =
        (struct canvas){out, MIN(width, CANVAS_MAX_WIDTH), is_locale_utf8() ? &unicode : &ascii};
    return width >= CANVAS_MIN_WIDTH;
}

void canvas_repeat(const struct canvas *canvas, const char *glyph, int count)
{
    for (int i = 0; i < count; i++) {
        fputs(glyph, canvas->out);
    }
}

void canvas_say(const struct canvas *canvas, const char *format, ...)
{
    char line[CANVAS_LINE_SIZE];
    va_list values;
    va_start(values, format);
    text_vformat(line, sizeof line, format, values);
    va_end(values);

    const char *rest = line;
    while ((int)strlen(rest) > canvas->width) {
        const char *blank = memrchr(rest, ' ', (size_t)canvas->width + 1);
        int length = blank != NULL ? (int)(blank - rest) : canvas->width;
        fprintf(canvas->out, "%.*s\n", length, rest);
        rest += blank != NULL ? length + 1 : length;
    }
    fprintf(canvas->out, "%s\n", rest);
}

void canvas_cell(const struct canvas *canvas, const char *text, int width)
{
    while (*text != '\0') {
        char character[CANVAS_LINE_SIZE];
        size_t size = text_character_size(text);
        text_clean(character, sizeof character, text, size);
        if (canvas->glyphs == &ascii && strlen(character) > 1) {
            TEXT_COPY(character, "?");
        }
        if (text_width(character) > width) {
            break;
        }

        fputs(character, canvas->out);
        width -= text_width(character);
        text += size;
    }
    canvas_repeat(canvas, " ", width);
}
