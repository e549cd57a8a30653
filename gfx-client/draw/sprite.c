#include "gfx-client/draw/sprite.h"

#include <math.h>
#include <stdlib.h>

#include "base/macros.h"

enum {
    PIXELS = 128,
    MARGIN_UNITS = 3,
    RIM_UNITS = 2,
    TRACK_UNITS = 6
};

float sprite_reach(const struct preset *preset)
{
    float reach = (float)preset->bounding_radius / UNIT;
    for (int i = 0; i < preset->outline_count; i++) {
        reach = MAX(reach, (float)MAX(abs(preset->outline[i].x), abs(preset->outline[i].y)) / UNIT);
    }
    return reach;
}

/* How far inside its outline or, if it has none, the circles of its hull. */
static float depth_in(const struct preset *preset, struct spot spot)
{
    float depth = -INFINITY;
    for (int i = 0; i < preset->hull_count && preset->outline_count < 3; i++) {
        struct spot centre = spot_of(preset->hull[i].centre);
        depth = MAX(depth, (float)preset->hull[i].radius / UNIT -
                               hypotf(spot.x - centre.x, spot.y - centre.y));
    }
    if (preset->outline_count < 3) {
        return depth;
    }

    bool is_inside = false;
    depth = INFINITY;
    for (int i = 0; i < preset->outline_count; i++) {
        struct spot a = spot_of(preset->outline[i]);
        struct spot b = spot_of(preset->outline[(i + 1) % preset->outline_count]);
        struct spot edge = {b.x - a.x, b.y - a.y};
        float along = ((spot.x - a.x) * edge.x + (spot.y - a.y) * edge.y) /
                      MAX(edge.x * edge.x + edge.y * edge.y, 0.01F);
        depth = MIN(depth, hypotf(spot.x - a.x - edge.x * CLAMP(along, 0, 1),
                                  spot.y - a.y - edge.y * CLAMP(along, 0, 1)));
        is_inside ^=
            (a.y > spot.y) != (b.y > spot.y) && spot.x < a.x + edge.x * (spot.y - a.y) / edge.y;
    }
    return is_inside ? depth : -depth;
}

/* These go from 0 to 1. A boat is rounded, and has a tower. */
static float shade_boat(const struct preset *preset, struct spot spot, float depth)
{
    float length = sprite_reach(preset) + MARGIN_UNITS;
    float tower = hypotf(MAX(fabsf(spot.x - length / 6) - length / 7, 0), spot.y) / (length / 10);
    return tower < 0.7F ? 1 : tower < 1.1F ? 0.35F : 0.55F + 0.42F * sqrtf(MIN(depth / 8, 1));
}

/* A tank's deck lies between two tracks. It is a bright arrow at the front, and has a dark grille
 * at the back. A bright rim parts its dark tracks from those of a tank that it touches. */
static float shade_tank(const struct preset *preset, struct spot spot, float depth)
{
    float length = sprite_reach(preset);
    float deck = depth_in(preset, (struct spot){0, fabsf(spot.y) + TRACK_UNITS});
    float nose = length - 1 - spot.x - 0.9F * fabsf(spot.y);
    if (depth < RIM_UNITS) {
        return 0.95F;
    }
    if (deck < 0) {
        return 0.3F + 0.11F * sinf(spot.x * 1.7F);
    }
    if (deck < 0.9F || nose < 0) {
        return 0.16F;
    }
    if (nose < 0.36F * length) {
        return 1;
    }
    if (spot.x < -0.55F * length && deck > 2.5F) {
        return 0.38F + 0.18F * sinf(spot.x * 2.2F);
    }
    return 0.66F;
}

static uint32_t grey_pixel(float shade, float depth)
{
    return (uint32_t)(255 * CLAMP(depth / 1.2F + 0.7F, 0, 1)) << 24 |
           colour_mix(0, COLOUR_BRIGHT, depth < 1.1F ? 0.12F : shade);
}

/* Where a pixel is, in a picture that goes so far each way from its middle. */
static struct spot spot_of_pixel(int index, float reach)
{
    int row = index / PIXELS;
    return (struct spot){(float)(2 * (index % PIXELS) + 1 - PIXELS) * reach / PIXELS,
                         (float)(2 * row + 1 - PIXELS) * reach / PIXELS};
}

static SDL_Texture *paint_hull(const struct display *display, const struct preset *preset)
{
    uint32_t pixels[PIXELS * PIXELS];
    for (int i = 0; i < PIXELS * PIXELS; i++) {
        struct spot spot = spot_of_pixel(i, sprite_reach(preset) + MARGIN_UNITS);
        float depth = depth_in(preset, spot);
        pixels[i] = grey_pixel(preset->theatre == THEATRE_LAND ? shade_tank(preset, spot, depth)
                                                               : shade_boat(preset, spot, depth),
                               depth);
    }
    return display_texture(display, pixels, PIXELS, PIXELS);
}

/* The barrel is drawn a little longer than it is, so that it stands clear of the hull. */
static float barrel_length(const struct preset *preset, const struct mount_design *gun)
{
    return MAX((float)gun->length / UNIT + 4, sprite_reach(preset) * 0.6F);
}

static SDL_Texture *paint_turret(const struct display *display, float length, float radius)
{
    uint32_t pixels[PIXELS * PIXELS];
    for (int i = 0; i < PIXELS * PIXELS; i++) {
        struct spot spot = spot_of_pixel(i, length + MARGIN_UNITS);
        float dome = radius - hypotf(spot.x < 0 ? spot.x * 0.9F : spot.x, spot.y);
        float bore = spot.x > length - 6 ? 3.8F : 3;
        float barrel = MIN(bore - fabsf(spot.y), MIN(spot.x, length - spot.x));
        pixels[i] = dome > 0 && barrel < 1.1F ? grey_pixel(0.74F + dome / 18, MAX(dome, barrel))
                                              : grey_pixel(1, MAX(dome, barrel));
    }
    return display_texture(display, pixels, PIXELS, PIXELS);
}

/* On land it has a shadow, which lifts it off what is under it. */
static void paste(const struct display *display, SDL_Texture *texture, struct box box,
                  float heading, float height, colour paint)
{
    if (height > 0) {
        struct box shadow = {box.x + height, box.y + height, box.width, box.height};
        display_paste(display, texture, shadow, heading, colour_fade(0, 0.4F));
    }
    display_paste(display, texture, box, heading, paint);
}

void sprite_draw(struct sprite *sprite, const struct display *display, const struct preset *preset,
                 const struct pose *pose)
{
    float reach = sprite_reach(preset);
    float height = preset->theatre == THEATRE_LAND ? 2.5F * pose->zoom : 0;
    if (sprite->hull == NULL) {
        sprite->hull = paint_hull(display, preset);
    }
    paste(display, sprite->hull, box_around(pose->at, (reach + MARGIN_UNITS) * pose->zoom),
          pose->heading, height, pose->paint);

    for (int i = 0; i < preset->seat_count; i++) {
        const struct seat_design *seat = &preset->seats[i];
        if (seat->traverse == 0 || seat->mount_count == 0) {
            continue;
        }

        const struct mount_design *gun = &preset->mounts[seat->mounts[0]];
        float length = barrel_length(preset, gun);
        if (sprite->turrets[i] == NULL) {
            sprite->turrets[i] = paint_turret(display, length, MIN(length * 0.3F, reach * 0.45F));
        }

        struct spot offset = spot_of(gun->at);
        struct spot pivot = spot_along(spot_along(pose->at, pose->heading, offset.x * pose->zoom),
                                       pose->heading + (float)M_PI_2, offset.y * pose->zoom);
        paste(display, sprite->turrets[i], box_around(pivot, (length + MARGIN_UNITS) * pose->zoom),
              pose->bearings[i] + scene_radians(gun->facing), 0, pose->paint);
    }
}

void sprite_free(struct sprite *sprite)
{
    if (sprite->hull != NULL) {
        SDL_DestroyTexture(sprite->hull);
    }
    for (int i = 0; i < MAX_SEATS; i++) {
        if (sprite->turrets[i] != NULL) {
            SDL_DestroyTexture(sprite->turrets[i]);
        }
    }
    *sprite = (struct sprite){0};
}
