#include "gfx-client/draw/display.h"

#include "base/macros.h"

#include <math.h>
#include <string.h>

enum {
    LEAST_WIDTH = 640,
    LEAST_HEIGHT = 400,
    MOST_RING_SIDES = 64,
    BLOB_PIXELS = 64
};

colour colour_fade(colour paint, float opacity)
{
    return (paint & 0xFFFFFF) | (uint32_t)(255 * (1 - CLAMP(opacity, 0, 1))) << 24;
}

colour colour_mix(colour from, colour to, float share)
{
    uint32_t weight = (uint32_t)(CLAMP(share, 0, 1) * 256);
    uint32_t outer =
        ((from & 0xFF00FF) * (256 - weight) + (to & 0xFF00FF) * weight) >> 8 & 0xFF00FF;
    return outer | (((from & 0xFF00) * (256 - weight) + (to & 0xFF00) * weight) >> 8 & 0xFF00);
}

colour colour_light(colour paint, float amount)
{
    return amount > 0 ? colour_mix(paint, 0xfff6dc, amount) : colour_mix(paint, 0x06101c, -amount);
}

static SDL_Color to_sdl(colour paint)
{
    return (SDL_Color){(uint8_t)(paint >> 16), (uint8_t)(paint >> 8), (uint8_t)paint,
                       (uint8_t)(255 - (paint >> 24))};
}

SDL_Texture *display_texture(const struct display *display, const uint32_t *pixels, int width,
                             int height)
{
    SDL_Texture *texture = SDL_CreateTexture(display->renderer, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(texture, NULL, pixels, width * (int)sizeof *pixels);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}

/* White, and fading out over this share of its radius. */
static SDL_Texture *make_blob(const struct display *display, float softness)
{
    uint32_t pixels[BLOB_PIXELS * BLOB_PIXELS];
    for (int y = 0; y < BLOB_PIXELS; y++) {
        for (int x = 0; x < BLOB_PIXELS; x++) {
            float reach =
                hypotf((float)(2 * x + 1 - BLOB_PIXELS), (float)(2 * y + 1 - BLOB_PIXELS)) /
                BLOB_PIXELS;
            float cover = CLAMP((1 - reach) / softness, 0, 1);
            pixels[y * BLOB_PIXELS + x] =
                (uint32_t)(255 * cover * cover * (3 - 2 * cover)) << 24 | 0xFFFFFF;
        }
    }
    return display_texture(display, pixels, BLOB_PIXELS, BLOB_PIXELS);
}

/* SDL falls back on drivers that show nothing. */
static bool has_screen(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") != NULL ||
           (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0);
}

bool display_open(struct display *display, struct error *error)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_screen()) {
        return FAIL(
            error,
            "there is no display to open a window on. Run 'hulldown' to play in this terminal.");
    }

    SDL_Rect room = {0, 0, VIEW_WIDTH, VIEW_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &room);
    display->window = SDL_CreateWindow("Hulldown", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       MIN(room.w, VIEW_WIDTH), MIN(room.h, VIEW_HEIGHT),
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    display->renderer = display->window != NULL
                            ? SDL_CreateRenderer(display->window, -1, SDL_RENDERER_PRESENTVSYNC)
                            : NULL;
    if (display->renderer == NULL) {
        return FAIL(error, "can't open a window (%s). Run 'hulldown' to play in this terminal.",
                    SDL_GetError());
    }

    SDL_SetWindowMinimumSize(display->window, LEAST_WIDTH, LEAST_HEIGHT);
    display->disc = make_blob(display, 0.14F);
    display->glow = make_blob(display, 1);
    display_begin(display);
    return true;
}

void display_close(struct display *display)
{
    if (display->renderer != NULL) {
        SDL_DestroyRenderer(display->renderer);
    }
    if (display->window != NULL) {
        SDL_DestroyWindow(display->window);
    }
    SDL_Quit();
}

static void use(const struct display *display, colour paint)
{
    SDL_Color channels = to_sdl(paint);
    SDL_SetRenderDrawColor(display->renderer, channels.r, channels.g, channels.b, channels.a);
    SDL_SetRenderDrawBlendMode(display->renderer,
                               channels.a < 255 ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
}

void display_begin(struct display *display)
{
    int width;
    int height;
    int points;
    SDL_GetRendererOutputSize(display->renderer, &width, &height);
    SDL_GetWindowSize(display->window, &points, NULL);

    display->scale = MAX(MIN((float)width / VIEW_WIDTH, (float)height / VIEW_HEIGHT), 0.1F);
    display->margin = (struct spot){floorf(((float)width - VIEW_WIDTH * display->scale) / 2),
                                    floorf(((float)height - VIEW_HEIGHT * display->scale) / 2)};
    display->density = (float)width / (float)MAX(points, 1);

    use(display, COLOUR_PAPER);
    SDL_RenderClear(display->renderer);
    display_clip(display, NULL);
}

struct spot display_locate(const struct display *display, int mouse_x, int mouse_y)
{
    return (struct spot){((float)mouse_x * display->density - display->margin.x) / display->scale,
                         ((float)mouse_y * display->density - display->margin.y) / display->scale};
}

static SDL_FPoint to_pixel(const struct display *display, struct spot spot)
{
    return (SDL_FPoint){display->margin.x + spot.x * display->scale,
                        display->margin.y + spot.y * display->scale};
}

/* By its corners, so that boxes that touch leave no gap. */
SDL_Rect display_pixels(const struct display *display, struct box box)
{
    SDL_FPoint from = to_pixel(display, (struct spot){box.x, box.y});
    SDL_FPoint to = to_pixel(display, (struct spot){box.x + box.width, box.y + box.height});
    return (SDL_Rect){(int)lroundf(from.x), (int)lroundf(from.y),
                      (int)(lroundf(to.x) - lroundf(from.x)),
                      (int)(lroundf(to.y) - lroundf(from.y))};
}

void display_clip(const struct display *display, const struct box *box)
{
    SDL_Rect pixels =
        display_pixels(display, box != NULL ? *box : (struct box){0, 0, VIEW_WIDTH, VIEW_HEIGHT});
    SDL_RenderSetClipRect(display->renderer, &pixels);
}

void display_fill(const struct display *display, struct box box, colour paint)
{
    SDL_Rect pixels = display_pixels(display, box);
    if (pixels.w > 0 && pixels.h > 0) {
        use(display, paint);
        SDL_RenderFillRect(display->renderer, &pixels);
    }
}

/* In strips, which a software renderer fills far faster than triangles. */
void display_round(const struct display *display, struct box box, float radius, colour paint)
{
    radius = MIN(radius, MIN(box.width, box.height) / 2);
    int steps = MAX((int)(radius * display->scale), 1);
    for (int i = 0; i < steps; i++) {
        float depth = radius * (1 - ((float)i + 0.5F) / (float)steps);
        float indent = radius - sqrtf(radius * radius - depth * depth);
        display_fill(display, box_inset(box_take_top(&box, radius / (float)steps), indent, 0),
                     paint);
        display_fill(display, box_inset(box_take_bottom(&box, radius / (float)steps), indent, 0),
                     paint);
    }
    display_fill(display, box, paint);
}

void display_polygon(const struct display *display, const struct spot *corners, int count,
                     colour paint)
{
    SDL_Vertex vertices[3 * MAX_CORNERS];
    int used = 0;
    for (int i = 2; i < MIN(count, MAX_CORNERS); i++) {
        vertices[used++] = (SDL_Vertex){to_pixel(display, corners[0]), to_sdl(paint)};
        vertices[used++] = (SDL_Vertex){to_pixel(display, corners[i - 1]), to_sdl(paint)};
        vertices[used++] = (SDL_Vertex){to_pixel(display, corners[i]), to_sdl(paint)};
    }
    use(display, paint);
    SDL_RenderGeometry(display->renderer, NULL, vertices, used, NULL, 0);
}

void display_line(const struct display *display, struct spot from, struct spot to, float width,
                  colour paint)
{
    float across = atan2f(to.y - from.y, to.x - from.x) + (float)M_PI_2;
    float half = MAX(width, 1.2F / display->scale) / 2;
    struct spot corners[] = {spot_along(from, across, half), spot_along(to, across, half),
                             spot_along(to, across, -half), spot_along(from, across, -half)};
    display_polygon(display, corners, COUNT_OF(corners), paint);
}

void display_arc(const struct display *display, struct spot centre, float radius, float width,
                 float share, colour paint)
{
    int sides = (int)ceilf(CLAMP(radius, 16, MOST_RING_SIDES) * share);
    float half = MAX(width, 1.2F / display->scale) / 2;
    for (int i = 0; i < sides; i++) {
        float from = 2 * (float)M_PI * share * (float)i / (float)sides - (float)M_PI_2;
        float to = 2 * (float)M_PI * share * (float)(i + 1) / (float)sides - (float)M_PI_2;
        struct spot corners[] = {
            spot_along(centre, from, radius - half), spot_along(centre, from, radius + half),
            spot_along(centre, to, radius + half), spot_along(centre, to, radius - half)};
        display_polygon(display, corners, COUNT_OF(corners), paint);
    }
}

void display_ring(const struct display *display, struct spot centre, float radius, float width,
                  colour paint)
{
    display_arc(display, centre, radius, width, 1, paint);
}

void display_arrowhead(const struct display *display, struct spot tip, float heading, float length,
                       colour paint)
{
    /* Notched, or it could be read as pointing three ways. The triangles fan out from the tip. */
    struct spot corners[] = {tip, spot_along(tip, heading + 0.48F, -length),
                             spot_along(tip, heading, -0.66F * length),
                             spot_along(tip, heading - 0.48F, -length)};
    display_polygon(display, corners, COUNT_OF(corners), paint);
}

void display_paste(const struct display *display, SDL_Texture *texture, struct box box,
                   float radians, colour tint)
{
    SDL_Color channels = to_sdl(tint);
    SDL_FPoint corner = to_pixel(display, (struct spot){box.x, box.y});
    SDL_FRect pixels = {corner.x, corner.y, box.width * display->scale,
                        box.height * display->scale};
    SDL_SetTextureColorMod(texture, channels.r, channels.g, channels.b);
    SDL_SetTextureAlphaMod(texture, channels.a);
    SDL_RenderCopyExF(display->renderer, texture, NULL, &pixels, radians * 180 / M_PI, NULL,
                      SDL_FLIP_NONE);
}

void display_disc(const struct display *display, struct spot centre, float radius, colour paint)
{
    display_paste(display, display->disc, box_around(centre, radius), 0, paint);
}

void display_glow(const struct display *display, struct spot centre, float radius, colour paint)
{
    display_paste(display, display->glow, box_around(centre, radius), 0, paint);
}
