#include "gfx-client/draw/hulls.h"

#include <math.h>

enum {
    WRECK = 0x55555a,
    BAR_WIDTH = 40,
    BAR_HEIGHT = 5
};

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
    struct spot stern = spot_along(at, seen->heading, -(sprite_reach(seen->preset) - 2) * zoom);
    bool is_afloat = seen->preset->theatre == THEATRE_SEA;

    for (int i = 0; i < 4 && thrust != 0; i++) {
        float age = fmodf((float)(gfx->app->now_ms % 400) / 400 + (float)i / 4, 1);
        display_glow(&gfx->display,
                     spot_along(stern, seen->heading - turn * 0.5F, -26 * age * thrust * zoom),
                     (6 + 7 * age) * zoom,
                     colour_fade(is_afloat ? COLOUR_FOAM : 0xcdbf94,
                                 (1 - age) * (is_afloat ? 0.7F : 0.4F) * fabsf(thrust)));
    }
    if (is_afloat) {
        display_line(&gfx->display, stern,
                     spot_along(stern, seen->heading - turn * 0.7F, -9 * zoom), 3 * zoom, paint);
    }
}

/* The sides differ in shape too, for those who can't go by colour. */
static void draw_badge(const struct display *display, struct spot at, float radius,
                       enum allegiance allegiance)
{
    if (allegiance == ALLEGIANCE_OWN) {
        display_disc(display, at, radius, COLOUR_PAPER);
    } else if (allegiance == ALLEGIANCE_ALLY) {
        display_fill(display, box_around(at, 0.8F * radius), COLOUR_PAPER);
    } else {
        for (int way = -1; way <= 1; way += 2) {
            float slant = (float)way * (float)M_PI_4;
            display_line(display, spot_along(at, slant, 1.3F * radius),
                         spot_along(at, slant, -1.3F * radius), 0.6F * radius, COLOUR_PAPER);
        }
    }
}

struct box hulls_box(const struct gfx *gfx, const struct scene_vehicle *seen)
{
    return box_around(camera_project(&gfx->camera, seen->at),
                      sprite_reach(seen->preset) * 1.2F * gfx->camera.zoom + BAR_HEIGHT + 4);
}

static void draw_condition(struct gfx *gfx, const struct scene_vehicle *seen)
{
    struct spot at = camera_project(&gfx->camera, seen->at);
    const struct display *display = &gfx->display;
    struct box box = hulls_box(gfx, seen);
    float radius = box.width / 2 - BAR_HEIGHT;
    if (seen->marked) {
        display_ring(display, at, radius, 2, COLOUR_BRIGHT);
        for (int i = 0; i < 4; i++) {
            float way = (float)i * (float)M_PI_2 + (float)M_PI_4;
            display_arrowhead(display, spot_along(at, way, -radius), way, 12, COLOUR_BRIGHT);
        }
    } else if (seen->shielded) {
        display_ring(display, at, radius, 2, colour_fade(COLOUR_ACCENT, 0.6F));
    }

    if (seen->vehicle->hit_points < seen->preset->hit_points) {
        struct box bar = box_centre(box_take_bottom(&box, BAR_HEIGHT), BAR_WIDTH, BAR_HEIGHT);
        display_fill(display, box_inset(bar, -1, -1), COLOUR_PAPER);
        bar.width *= (float)MAX(seen->vehicle->hit_points, 0) / (float)seen->preset->hit_points;
        display_fill(display, bar, widget_allegiance_colour(gfx, seen->allegiance));
    }
}

static void draw_vehicle(struct gfx *gfx, const struct scene_vehicle *seen)
{
    const struct vehicle *vehicle = seen->vehicle;
    struct sprite *sprite = &gfx->sprites[vehicle->preset];
    bool is_on_land = seen->preset->theatre == THEATRE_LAND;
    struct pose pose = {camera_project(&gfx->camera, seen->at), gfx->camera.zoom, seen->heading,
                        .paint = widget_allegiance_colour(gfx, seen->allegiance)};
    for (int i = 0; i < seen->preset->seat_count; i++) {
        pose.bearings[i] = scene_radians(vehicle->seats[i].bearing);
    }

    if (vehicle->state == VEHICLE_WRECKED) {
        pose.paint = colour_fade(WRECK, is_on_land ? 1 : 0.55F);
        sprite_draw(sprite, &gfx->display, seen->preset, &pose);
        return;
    }

    draw_stern(gfx, seen, pose.at, pose.paint);
    sprite_draw(sprite, &gfx->display, seen->preset, &pose);
    if (is_on_land) {
        draw_badge(&gfx->display, pose.at, 3.6F * pose.zoom, seen->allegiance);
    }
}

static void draw_each(struct gfx *gfx, enum vehicle_state state,
                      void (*draw)(struct gfx *gfx, const struct scene_vehicle *seen))
{
    const struct scene *scene = &gfx->app->match.scene;
    for (const struct scene_vehicle *seen = scene->vehicles;
         seen < scene->vehicles + scene->world->vehicle_count; seen++) {
        if (seen->vehicle->state == state &&
            camera_shows(&gfx->camera, seen->at, 2 * sprite_reach(seen->preset))) {
            draw(gfx, seen);
        }
    }
}

/* Rings and bars come last, so that no neighbour covers them. */
void hulls_draw(struct gfx *gfx, enum vehicle_state state)
{
    draw_each(gfx, state, draw_vehicle);
    if (state != VEHICLE_WRECKED) {
        draw_each(gfx, state, draw_condition);
    }
}
