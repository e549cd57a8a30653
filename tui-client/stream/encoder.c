#include "tui-client/stream/encoder.h"

#include <utf8proc.h>

enum {
    /* Up to so many single bytes are no longer than a sequence that does the same. */
    MOST_SINGLE_STEPS = 3,
    LEAST_ERASED = 10,
    SEQUENCE_SIZE = 64,
};

/* A sequence that is being put together. */
struct draft {
    char bytes[SEQUENCE_SIZE];
    size_t size;
};

static void draft_byte(struct draft *draft, char byte)
{
    draft->bytes[draft->size++] = byte;
}

static void draft_bytes(struct draft *draft, const char *bytes, size_t size)
{
    memcpy(draft->bytes + draft->size, bytes, size);
    draft->size += size;
}

static void draft_number(struct draft *draft, int number)
{
    for (int place = 1000; place > 1; place /= 10) {
        if (number >= place) {
            draft_byte(draft, (char)('0' + number / place % 10));
        }
    }
    draft_byte(draft, (char)('0' + number % 10));
}

static void draft_counted(struct draft *draft, int count, char function)
{
    draft_bytes(draft, "\x1b[", 2);
    draft_number(draft, count);
    draft_byte(draft, function);
}

static void put_draft(struct encoder *encoder, const struct draft *draft)
{
    buffer_append(encoder->out, draft->bytes, draft->size);
}

void encoder_put(struct encoder *encoder, const char *text)
{
    buffer_append(encoder->out, text, strlen(text));
}

void encoder_reset_pen(struct encoder *encoder)
{
    encoder_put(encoder, encoder->type->plain);
    encoder->pen = (struct pen){NO_COLOUR, NO_COLOUR};
}

bool encoder_clear(struct encoder *encoder)
{
    const struct terminal_type *type = encoder->type;
    struct pen paper = term_pen(encoder->term, cell_blank(INK_PAPER));
    encoder_reset_pen(encoder);
    encoder_put(encoder, type->usual_colours);
    encoder_set_pen(encoder, paper, true);
    encoder_put(encoder, type->clear);
    encoder->x = CURSOR_UNKNOWN;
    return type->clear[0] != '\0' && (type->erases_with_ground || paper.ground == NO_COLOUR);
}

bool encoder_suits(const struct encoder *encoder, struct pen pen, bool is_blank)
{
    const struct pen *set = &encoder->pen;
    bool shows_ink = !is_blank || pen.reversed;
    return set->ground == pen.ground && set->reversed == pen.reversed &&
           (!shows_ink || (set->ink == pen.ink && set->bold == pen.bold));
}

static void set_colours(struct encoder *encoder, struct pen pen)
{
    const struct terminal_type *type = encoder->type;
    const char *ink = pen.ink != encoder->pen.ink ? type->inks[pen.ink] : "";
    const char *ground = pen.ground != encoder->pen.ground ? type->grounds[pen.ground] : "";
    if (!type->standard.colours || ink[0] == '\0' || ground[0] == '\0') {
        encoder_put(encoder, ink);
        encoder_put(encoder, ground);
        return;
    }

    struct draft both = {.size = 0};
    draft_bytes(&both, ink, strlen(ink) - strlen("m"));
    draft_byte(&both, ';');
    draft_bytes(&both, ground + strlen("\x1b["), strlen(ground) - strlen("\x1b["));
    put_draft(encoder, &both);
}

void encoder_set_pen(struct encoder *encoder, struct pen pen, bool is_blank)
{
    struct pen *set = &encoder->pen;
    if (encoder_suits(encoder, pen, is_blank)) {
        return;
    }

    bool keeps_ink = is_blank && !pen.reversed;
    if ((set->bold && !pen.bold && !keeps_ink) || (set->reversed && !pen.reversed)) {
        encoder_reset_pen(encoder);
    }
    if (keeps_ink) {
        pen.ink = set->ink;
        pen.bold = set->bold;
    }

    if (pen.bold && !set->bold) {
        encoder_put(encoder, encoder->type->bold);
    }
    if (pen.reversed && !set->reversed) {
        encoder_put(encoder, encoder->type->reverse);
    }
    set_colours(encoder, pen);
    *set = pen;
}

/* Moves right by writing again the few cells that are in the way, if that takes a byte for each. */
static bool draft_overwrite(const struct encoder *encoder, struct draft *draft, int x, int y)
{
    if (x - encoder->x > MOST_SINGLE_STEPS || y != encoder->y) {
        return false;
    }

    const struct cell *row = canvas_cell(&encoder->term->canvas, 0, y);
    for (int at = encoder->x; at < x; at++) {
        if (row[at].glyph < ' ' || row[at].glyph > '~' ||
            !encoder_suits(encoder, term_pen(encoder->term, row[at]), row[at].glyph == ' ')) {
            return false;
        }
    }
    for (int at = encoder->x; at < x; at++) {
        draft_byte(draft, (char)row[at].glyph);
    }
    return true;
}

/* Returns whether there is a way there from where the cursor is. */
static bool draft_relative(const struct encoder *encoder, struct draft *draft, int x, int y)
{
    int down = y - encoder->y;
    int right = x - encoder->x;
    if (encoder->x == CURSOR_UNKNOWN || !encoder->type->standard.steps ||
        !encoder->type->standard.newline_and_backspace || down < 0 || down > MOST_SINGLE_STEPS) {
        return false;
    }

    draft_bytes(draft, "\n\n\n", (size_t)down);
    if (right > 0 && !draft_overwrite(encoder, draft, x, y)) {
        draft_counted(draft, right, 'C');
    } else if (right < -MOST_SINGLE_STEPS) {
        draft_counted(draft, -right, 'D');
    } else if (right < 0) {
        draft_bytes(draft, "\b\b\b", (size_t)-right);
    }
    return true;
}

void encoder_move(struct encoder *encoder, int x, int y)
{
    if (encoder->x == x && encoder->y == y) {
        return;
    }

    struct draft way = {.size = 0};
    if (draft_relative(encoder, &way, x, y)) {
        put_draft(encoder, &way);
    } else if (encoder->type->standard.address) {
        draft_counted(&way, y + 1, ';');
        draft_number(&way, x + 1);
        draft_byte(&way, 'H');
        put_draft(encoder, &way);
    } else {
        char address[CAPABILITY_SIZE];
        terminal_type_address(encoder->type, x, y, address);
        encoder_put(encoder, address);
    }
    encoder->x = x;
    encoder->y = y;
}

static void put_character(struct encoder *encoder, const struct cluster_text *text)
{
    uint8_t bytes[sizeof text->parts];
    size_t size = 0;
    for (int i = 0; i < CLUSTER_PARTS && text->parts[i] != 0; i++) {
        size += (size_t)utf8proc_encode_char((int32_t)text->parts[i], bytes + size);
    }
    buffer_append(encoder->out, bytes, size);
}

/* Terminals differ on the width of these, so the cursor is lost after one. A terminal that takes it
 * for narrow would leave the second cell as it was, so that is blanked first. */
static void put_doubtful(struct encoder *encoder, const struct cluster_text *text, bool is_wide)
{
    int x = encoder->x;
    if (is_wide && canvas_widens(&encoder->term->canvas, text->parts[0])) {
        encoder_put(encoder, "  ");
        encoder->x = CURSOR_UNKNOWN;
        encoder_move(encoder, x, encoder->y);
    }
    put_character(encoder, text);
    encoder->x = CURSOR_UNKNOWN;
}

/* Erases the blanks at the cursor if there are many, and returns how many it did. */
static int erase_blanks(struct encoder *encoder, const struct cell *cells, int most)
{
    const struct terminal_type *type = encoder->type;
    int count = 0;
    while (count < most && cells[count].glyph == ' ') {
        count++;
    }
    if (count < LEAST_ERASED || !type->standard.erase || encoder->pen.reversed ||
        (!type->erases_with_ground && encoder->pen.ground != NO_COLOUR)) {
        return 0;
    }

    struct draft erase = {.size = 0};
    draft_counted(&erase, count, 'X');
    put_draft(encoder, &erase);
    return count;
}

void encoder_put_cells(struct encoder *encoder, int count)
{
    const struct canvas *canvas = &encoder->term->canvas;
    int y = encoder->y;
    const struct cell *row = canvas_cell(canvas, 0, y);
    bool spares_last = encoder->type->last_cell_scrolls && y == canvas->height - 1;
    int room = spares_last ? canvas->width - 1 : canvas->width;

    for (int x = encoder->x, end = MIN(x + count, room); x < end;) {
        int width = x + 1 < canvas->width && row[x + 1].glyph == 0 ? 2 : 1;
        if (row[x].glyph == 0 || x + width > room) {
            x++;
            continue;
        }

        encoder_move(encoder, x, y);
        int erased = end - x >= LEAST_ERASED ? erase_blanks(encoder, row + x, end - x) : 0;
        if (erased > 0) {
            x += erased;
            continue;
        }

        struct cluster_text text = canvas_spell(canvas, row[x]);
        if (width == 2 || row[x].glyph >= FIRST_CLUSTER) {
            put_doubtful(encoder, &text, width == 2);
        } else {
            put_character(encoder, &text);
            encoder->x = x + 1 < canvas->width ? x + 1 : CURSOR_UNKNOWN;
        }
        x += width;
    }
}
