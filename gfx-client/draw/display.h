/* The window, as a view of 1440 x 900 that keeps its proportions. Everything is given in those
 * units and drawn at the display's own pixels. */
#pragma once

#include "base/error.h"
#include "gfx-client/draw/box.h"

#include <SDL.h>

enum {
    VIEW_WIDTH = 1440,
    VIEW_HEIGHT = 900,
    MAX_CORNERS = 48
};

/* 0xRRGGBB, and above that how transparent it is. */
typedef uint32_t colour;

enum {
    COLOUR_PAPER = 0x08131f,
    COLOUR_PANEL = 0x10233a,
    COLOUR_BUTTON = 0x1a3654,
    COLOUR_CHOSEN = 0x24527d,
    COLOUR_TEXT = 0xc9d7e4,
    COLOUR_BRIGHT = 0xffffff,
    COLOUR_DIM = 0x8aa0b5,
    COLOUR_ACCENT = 0x5ccfe6,
    COLOUR_OWN = 0xffd75f,
    COLOUR_ALLY = 0x4dffa0,
    COLOUR_ENEMY = 0xff6b57,
    COLOUR_GOOD = 0x7fe0a8,
    COLOUR_WAITING = 0xffb347,
    COLOUR_FOAM = 0xdff4ff,
};

struct display {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *disc;
    SDL_Texture *glow;
    float scale;        /* pixels to a unit */
    struct spot margin; /* in pixels */
    float density;      /* pixels to one of the mouse's points */
};

bool display_open(struct display *display, struct error *error);
void display_close(struct display *display);

/* Follows the window's size, and clears it. */
void display_begin(struct display *display);
struct spot display_locate(const struct display *display, int mouse_x, int mouse_y);
SDL_Rect display_pixels(const struct display *display, struct box box);

/* With NULL, to the whole view. */
void display_clip(const struct display *display, const struct box *box);

void display_fill(const struct display *display, struct box box, colour paint);
void display_round(const struct display *display, struct box box, float radius, colour paint);

/* All of it must be in a straight line of sight from its first corner. */
void display_polygon(const struct display *display, const struct spot *corners, int count,
                     colour paint);
void display_line(const struct display *display, struct spot from, struct spot to, float width,
                  colour paint);
void display_ring(const struct display *display, struct spot centre, float radius, float width,
                  colour paint);

/* That share of a ring, clockwise from the top. */
void display_arc(const struct display *display, struct spot centre, float radius, float width,
                 float share, colour paint);
void display_arrowhead(const struct display *display, struct spot tip, float heading, float length,
                       colour paint);
void display_disc(const struct display *display, struct spot centre, float radius, colour paint);
void display_glow(const struct display *display, struct spot centre, float radius, colour paint);

/* From 0xAARRGGBB pixels. */
SDL_Texture *display_texture(const struct display *display, const uint32_t *pixels, int width,
                             int height);

/* Tints it, and turns it about the box's centre. */
void display_paste(const struct display *display, SDL_Texture *texture, struct box box,
                   float radians, colour tint);

/* Both take a share from 0 to 1. */
colour colour_fade(colour paint, float opacity);
colour colour_mix(colour from, colour to, float share);

/* In sunlight up to 1, or in shadow down to -1. */
colour colour_light(colour paint, float amount);
