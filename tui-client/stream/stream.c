#include "tui-client/stream/stream.h"

#include "tui-client/term/escapes.h"

enum {
    RUNS_AT_ONCE = 96
};

/* Changed cells, side by side, that one pen can write. */
struct run {
    int x;
    int y;
    int count; /* 0 once it is written */
    struct pen pen;
    bool is_blank;
};

/* A change of colour takes more bytes than a move, so runs are gathered and written pen by pen. */
struct batch {
    struct encoder *encoder;
    struct run runs[RUNS_AT_ONCE];
    int count;
};

void stream_open(struct stream *stream, struct term *term, const struct terminal_type *type,
                 const struct terminal_profile *profile, struct buffer *out, int64_t now_ms)
{
    *stream = (struct stream){.term = term, .encoder = {type, term, out, CURSOR_UNKNOWN}};
    term->frugal = true;
    term->colours = profile->no_colour ? 0 : type->colours;
    repertoire_init(&term->repertoire, profile->type, profile->encoding, true);
    stream_resize(stream, profile->columns, profile->rows);

    encoder_put(&stream->encoder, type->enter);
    encoder_put(&stream->encoder, type->hide_cursor);
    encoder_put(&stream->encoder, ESCAPE_MODES_ON);
    encoder_put(&stream->encoder, term_first_query(term, now_ms));
}

void stream_resize(struct stream *stream, int columns, int rows)
{
    stream->columns = columns;
    stream->rows = rows;
    stream->term->needs_repaint = true;
}

void stream_follow_modes(struct stream *stream, bool typing)
{
    encoder_put(&stream->encoder, keyboard_change_mode(&stream->term->keyboard, typing));
    encoder_put(&stream->encoder, term_change_mouse(stream->term));
}

void stream_prepare(struct stream *stream, enum palette palette, enum glyphs glyphs)
{
    struct term *term = stream->term;
    term_set_look(term, palette, glyphs);
    if (term->needs_repaint) {
        term_resize(term, stream->columns, stream->rows);
        if (encoder_clear(&stream->encoder)) {
            canvas_clear(&term->shown);
        }
    }
}

static void write_run(struct encoder *encoder, struct run *run)
{
    encoder_move(encoder, run->x, run->y);
    encoder_put_cells(encoder, run->count);
    run->count = 0;
}

/* Writes those that the pen suits. */
static void write_alike(struct batch *batch)
{
    for (struct run *run = batch->runs; run < batch->runs + batch->count; run++) {
        if (run->count > 0 && encoder_suits(batch->encoder, run->pen, run->is_blank)) {
            write_run(batch->encoder, run);
        }
    }
}

/* Blanks come last, since most of them can go with some other run's pen. */
static void write_batch(struct batch *batch)
{
    write_alike(batch);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < batch->count; i++) {
            struct run *run = &batch->runs[i];
            if (run->count > 0 && (pass > 0 || !run->is_blank)) {
                encoder_set_pen(batch->encoder, run->pen, run->is_blank);
                write_alike(batch);
            }
        }
    }
    batch->count = 0;
}

/* Returns whether the run's pen can write the cell too, and then takes it in. */
static bool extend_run(struct run *run, struct pen pen, bool is_blank)
{
    bool has_same_ink = run->pen.ink == pen.ink && run->pen.bold == pen.bold;
    bool ink_matters = pen.reversed || (!is_blank && !run->is_blank);
    if (run->pen.ground != pen.ground || run->pen.reversed != pen.reversed ||
        (ink_matters && !has_same_ink)) {
        return false;
    }

    if (!is_blank) {
        run->pen = pen;
        run->is_blank = false;
    }
    run->count++;
    return true;
}

static void gather_span(void *context, int x, int y, int count)
{
    struct batch *batch = context;
    const struct term *term = batch->encoder->term;
    const struct cell *row = canvas_cell(&term->canvas, 0, y);
    struct run *run = NULL;

    for (int at = x; at < x + count; at++) {
        struct pen pen = term_pen(term, row[at]);
        bool is_blank = row[at].glyph == ' ';
        if (row[at].glyph == 0) {
            run = NULL;
            continue;
        }
        if (run != NULL && extend_run(run, pen, is_blank)) {
            continue;
        }

        if (batch->count == RUNS_AT_ONCE) {
            write_batch(batch);
        }
        run = &batch->runs[batch->count++];
        *run = (struct run){at, y, 1, pen, is_blank};
    }
}

static void place_cursor(struct stream *stream)
{
    const struct canvas *canvas = &stream->term->canvas;
    struct encoder *encoder = &stream->encoder;
    if (canvas->has_cursor && canvas_cell(canvas, canvas->cursor_x, canvas->cursor_y) != NULL) {
        encoder->x = CURSOR_UNKNOWN;
        encoder_move(encoder, canvas->cursor_x, canvas->cursor_y);
    }
    if (canvas->has_cursor != stream->shows_cursor) {
        stream->shows_cursor = canvas->has_cursor;
        encoder_put(encoder,
                    canvas->has_cursor ? encoder->type->show_cursor : encoder->type->hide_cursor);
    }
}

void stream_show(struct stream *stream, int64_t now_ms)
{
    struct batch batch;
    batch.encoder = &stream->encoder;
    batch.count = 0;

    /* Whatever else has written on the screen, such as ssh itself, may have moved the cursor. */
    stream->encoder.x = CURSOR_UNKNOWN;
    int weight = term_show_cells(stream->term, now_ms, gather_span, &batch);
    write_batch(&batch);
    if (!term_show_cursor(stream->term) && weight == 0) {
        return;
    }

    place_cursor(stream);
    if (pacer_note_frame(&stream->term->pacer, weight, now_ms)) {
        encoder_put(&stream->encoder, ESCAPE_ASK_POSITION);
    }
}

void stream_end_modes(struct stream *stream)
{
    encoder_put(&stream->encoder, ESCAPE_MODES_OFF);
}

void stream_close(struct stream *stream)
{
    struct encoder *encoder = &stream->encoder;
    encoder_reset_pen(encoder);
    encoder_put(encoder, encoder->type->usual_colours);

    /* Without a second screen, what follows goes below the last frame. */
    encoder->x = CURSOR_UNKNOWN;
    encoder_move(encoder, 0, MAX(stream->term->canvas.height - 1, 0));
    encoder_put(encoder, encoder->type->show_cursor);
    encoder_put(encoder, encoder->type->leave[0] != '\0' ? encoder->type->leave : "\r\n");
}
