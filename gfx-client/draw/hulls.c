#include "gfx-client/draw/hulls.h"

#include <math.h>

enum {
    HULL_PIXELS = 128,
    MARGIN_UNITS = 3,
    WRECK = 0x4a4a50
};

/* Half of the square that its picture covers, in units. */
static float reach_of(const struct preset *preset)
{
    float reach = (float)preset->bounding_radius / UNIT;
    for (int i = 0; i < preset->outline_count; i++) {
        reach = MAX(reach, (float)MAX(abs(preset->outline[i].x), abs(preset->outline[i].y)) / UNIT);
    }
    return reach + MARGIN_UNITS;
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

/* From 0 to 1. A boat is rounded and has a tower; anything on land has a deck between two tracks.
 */
static float brightness_at(const struct preset *preset, struct spot spot, float depth)
{
    if (depth < 1.1F) {
        return 0.2F;
    }
    if (preset->theatre == THEATRE_LAND) {
        bool is_track = depth_in(preset, (struct spot){spot.x, fabsf(spot.y) + 5.5F}) < 0;
        return is_track ? 0.36F + 0.12F * sinf(spot.x * 2) : 0.72F + 0.005F * spot.x;
    }

    float length = reach_of(preset);
    float tower = hypotf(MAX(fabsf(spot.x - length / 6) - length / 7, 0), spot.y) / (length / 10);
    return tower < 0.7F ? 1 : tower < 1.1F ? 0.35F : 0.55F + 0.42F * sqrtf(MIN(depth / 8, 1));
}

/* In greys, to be tinted. */
static SDL_Texture *paint_hull(const struct display *display, const struct preset *preset)
{
    uint32_t pixels[HULL_PIXELS * HULL_PIXELS];
    float pixel = 2 * reach_of(preset) / HULL_PIXELS;
    for (int y = 0; y < HULL_PIXELS; y++) {
        for (int x = 0; x < HULL_PIXELS; x++) {
            struct spot spot = {(float)(2 * x + 1 - HULL_PIXELS) / 2 * pixel,
                                (float)(2 * y + 1 - HULL_PIXELS) / 2 * pixel};
            float depth = depth_in(preset, spot);
            pixels[y * HULL_PIXELS + x] =
                (uint32_t)(255 * CLAMP(depth / 1.4F + 0.7F, 0, 1)) << 24 |
                colour_mix(0, COLOUR_BRIGHT, brightness_at(preset, spot, depth));
        }
    }
    return display_texture(display, pixels, HULL_PIXELS, HULL_PIXELS);
}

void hulls_forget(struct gfx *gfx)
{
    for (int i = 0; i < MAX_PRESETS; i++) {
        if (gfx->hulls[i] != NULL) {
            SDL_DestroyTexture(gfx->hulls[i]);
        }
        gfx->hulls[i] = NULL;
    }
}

/* Wash from the screw, or dust, by the speed that was ordered, and a rudder that shows the turn. */
static void draw_stern(struct gfx *gfx, const struct scene_vehicle *seen, struct spot at,
                       colour paint)
{
    const struct motion *motion = &seen->vehicle->motion;
    float zoom = gfx->camera.zoom;
    float thrust = (float)motion->speed_goal / (float)MAX(seen->preset->top_speed, 1);
    float turn =
        motion->rudder != 0
            ? (float)motion->rudder
            : CLAMP(scene_radians(angle_between(motion->heading, motion->heading_goal)) * 4, -1, 1);
    struct spot stern =
        spot_along(at, seen->heading, -(reach_of(seen->preset) - MARGIN_UNITS - 2) * zoom);
    bool is_afloat = seen->preset->theatre == THEATRE_SEA;

    for (int i = 0; i < 4 && thrust != 0; i++) {
        float age = fmodf((float)(gfx->app->now_ms % 400) / 400 + (float)i / 4, 1);
        display_glow(
            &gfx->display,
            spot_along(stern, seen->heading - turn * 0.5F, -26 * age * thrust * zoom),
            (6 + 7 * age) * zoom,
            colour_fade(is_afloat ? COLOUR_FOAM : 0xcdbf94, (1 - age) * 0.7F * fabsf(thrust)));
    }
    if (is_afloat) {
        display_line(&gfx->display, stern,
                     spot_along(stern, seen->heading - turn * 0.7F, -9 * zoom), 3 * zoom, paint);
    }
}

static void draw_turrets(struct gfx *gfx, const struct scene_vehicle *seen, struct spot at,
                         colour paint)
{
    const struct preset *preset = seen->preset;
    float zoom = gfx->camera.zoom;
    for (const struct mount_design *mount = preset->mounts + preset->mount_count - 1;
         mount >= preset->mounts; mount--) {
        if (mount->seat < 0 || preset->seats[mount->seat].traverse == 0) {
            continue;
        }

        struct spot offset = spot_of(point_rotate(mount->at, seen->vehicle->motion.heading));
        struct spot pivot = {at.x + offset.x * zoom, at.y + offset.y * zoom};
        float bearing = scene_radians(seen->vehicle->seats[mount->seat].bearing + mount->facing);
        float length = (float)mount->length / UNIT * zoom;
        display_line(&gfx->display, pivot, spot_along(pivot, bearing, length), 5.5F * zoom,
                     colour_mix(paint, 0, 0.75F));
        display_line(&gfx->display, pivot, spot_along(pivot, bearing, length - 1), 2.8F * zoom,
                     paint);
        display_disc(&gfx->display, pivot, length * 0.42F, colour_mix(paint, 0, 0.75F));
        display_disc(&gfx->display, pivot, length * 0.35F, paint);
    }
}

void hulls_draw(struct gfx *gfx, const struct scene_vehicle *seen)
{
    const struct vehicle *vehicle = seen->vehicle;
    const struct display *display = &gfx->display;
    struct spot at = camera_project(&gfx->camera, seen->at);
    float reach = reach_of(seen->preset) * gfx->camera.zoom;
    bool is_alive = vehicle->state == VEHICLE_ALIVE;
    if ((!is_alive && vehicle->state != VEHICLE_WRECKED) ||
        !box_contains(box_inset(gfx->camera.box, -2 * reach, -2 * reach), at)) {
        return;
    }

    SDL_Texture **hull = &gfx->hulls[vehicle->preset];
    *hull = *hull != NULL ? *hull : paint_hull(display, seen->preset);
    colour paint = is_alive ? widget_allegiance_colour(gfx, seen->allegiance) : WRECK;
    if (is_alive) {
        draw_stern(gfx, seen, at, paint);
    }
    display_paste(
        display, *hull, box_around(at, reach), seen->heading,
        colour_fade(paint, is_alive || seen->preset->theatre == THEATRE_LAND ? 1 : 0.55F));
    draw_turrets(gfx, seen, at, paint);

    if (is_alive && (seen->shielded || seen->marked)) {
        display_ring(display, at, reach + 4, 2,
                     seen->marked ? COLOUR_BRIGHT : colour_fade(COLOUR_ACCENT, 0.6F));
    }
    if (is_alive && vehicle->hit_points < seen->preset->hit_points) {
        struct box bar = {at.x - 18, at.y + reach + 2, 36, 4};
        display_fill(display, bar, COLOUR_PAPER);
        bar.width *= (float)MAX(vehicle->hit_points, 0) / (float)seen->preset->hit_points;
        display_fill(display, bar, paint);
    }
}
