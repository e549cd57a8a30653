/* Shows a game's frames on a terminal at the far end of a stream of bytes, as native/terminal.c
 * does through ncurses. It has no global state and does no input or output: every function adds to
 * a buffer, which the caller sends. */
#pragma once

#include "tui-client/stream/encoder.h"

/* What a player's side of the connection says of their terminal. */
struct terminal_profile {
    char type[TERMINAL_NAME_SIZE];
    int columns;
    int rows;
    enum encoding encoding;
    bool no_colour;
};

struct stream {
    struct term *term;
    struct encoder encoder;
    int columns;
    int rows;
    bool shows_cursor;
};

/* The type and the buffer must outlast it. Many streams may share them. */
void stream_open(struct stream *stream, struct term *term, const struct terminal_type *type,
                 const struct terminal_profile *profile, struct buffer *out, int64_t now_ms);
void stream_resize(struct stream *stream, int columns, int rows);

/* After keys, which may have opened or closed a text field. */
void stream_follow_modes(struct stream *stream, bool typing);

/* Before the game draws. */
void stream_prepare(struct stream *stream, enum palette palette, enum glyphs glyphs);

/* Adds nothing if nothing has changed. */
void stream_show(struct stream *stream, int64_t now_ms);

/* Leaving has two steps, with a wait for the terminal's last answers between them. */
void stream_end_modes(struct stream *stream);
void stream_close(struct stream *stream);
