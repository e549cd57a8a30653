/* Text, in the system's sans-serif font, or in another for a script that it lacks. */
#pragma once

#include "gfx-client/draw/display.h"

#include <SDL_ttf.h>

enum face {
    FACE_SMALL,
    FACE_TEXT,
    FACE_BOLD,
    FACE_HEADING,
    FACE_NAME,
    FACE_TITLE,
    FACE_COUNT
};
enum align {
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT
};
enum {
    FONTS_PER_FACE = 8,
    KEPT_LINES = 1024
};

struct type {
    const struct display *display;
    float scale; /* that the fonts were opened for */
    TTF_Font *fonts[FACE_COUNT][FONTS_PER_FACE];

    /* By a hash of the face and the text. */
    struct kept_line {
        uint64_t hash;
        SDL_Texture *texture;
        int width;
        int height;
    } lines[KEPT_LINES];
};

bool type_open(struct type *type, const struct display *display, struct error *error);
void type_close(struct type *type);

/* Once a frame. */
void type_follow_scale(struct type *type);

float type_width(struct type *type, enum face face, const char *text);

/* How many bytes go on a line of this width, breaking between words if asked. */
size_t type_fit(struct type *type, enum face face, const char *text, float width, bool by_words);

/* On the box's middle line, cut short if need be. Returns the width. */
float type_draw(struct type *type, struct box box, enum align align, enum face face, colour paint,
                const char *text);
