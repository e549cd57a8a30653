#include "gfx-client/draw/field.h"

#include <math.h>

#include "client/model/signs.h"
#include "client/screens/match.h"
#include "gfx-client/draw/hulls.h"
#include "gfx-client/draw/marks.h"
#include "gfx-client/draw/water.h"
#include "room/sim/shot.h"

enum {
    NEAR_UNITS = 900, /* across */
    AIM_GAP_UNITS = 14,
    GOAL_UNITS = 110
};

/* Far is as much as the classic sea, like every client's. */
static struct camera aim_camera(const struct app *app, struct box box)
{
    const struct scene *scene = &app->match.scene;
    const struct sea *sea = &app_play(app)->prediction.arena.rules->sea;
    enum zoom level = match_zoom(app);
    if (level == ZOOM_MAP) {
        return camera_over(box, scene->terrain);
    }

    struct spot span = spot_of((struct point){MIN(scene->terrain->size.x, sea->width),
                                              MIN(scene->terrain->size.y, sea->height)});
    float far = MIN(box.width / span.x, box.height / span.y);
    float zoom = level == ZOOM_NEAR ? MAX(box.width / NEAR_UNITS, far) : far;
    return camera_following(box, scene->terrain, scene->own->at, zoom);
}

/* Its rim fills with the colour of the side that is taking it. */
static void draw_zone(struct gfx *gfx, const struct camera *camera, const struct scene_zone *zone,
                      float rim)
{
    const struct display *display = &gfx->display;
    if (!camera_shows(camera, zone->at, zone->radius)) {
        return;
    }

    struct spot at = camera_project(camera, zone->at);
    float radius = zone->radius * camera->zoom;
    colour holder = widget_tone_colour(gfx, signs_tone_of_zone(zone));
    display_round(display, box_around(at, radius), radius,
                  colour_fade(holder, zone->is_held ? 0.16F : 0.09F));
    display_ring(display, at, radius, rim / 3, colour_fade(holder, 0.7F));
    display_arc(display, at, radius, rim, zone->share,
                colour_fade(widget_allegiance_colour(gfx, zone->leaning), 0.85F));
}

static void draw_aim(struct gfx *gfx, const struct scene *scene, const struct arena *arena)
{
    const struct scene_vehicle *own = scene->own;
    const struct vehicle *vehicle = own->vehicle;
    const struct seat_design *seat = &own->preset->seats[scene->station];
    int selected = vehicle->seats[scene->station].selected;

    if (selected < seat->mount_count && !cursor_is_in_use(&app_play(gfx->app)->prediction)) {
        struct spawn_point muzzle = shot_muzzle(arena, vehicle, seat->mounts[selected]);
        struct sweep path = {
            muzzle.at, point_add(muzzle.at, point_along(muzzle.heading, AIM_UNITS * UNIT)), 0};
        int reach = MIN(terrain_sweep(scene->terrain, &path) / UNIT, AIM_UNITS);
        float heading =
            own->heading + scene_radians(angle_between(vehicle->motion.heading, muzzle.heading));
        for (int distance = AIM_GAP_UNITS; distance < reach; distance += AIM_GAP_UNITS) {
            struct spot at = spot_along(
                own->at, heading, (float)distance + (float)own->preset->bounding_radius / UNIT);
            display_fill(&gfx->display, box_around(camera_project(&gfx->camera, at), 1.3F),
                         colour_fade(COLOUR_OWN, 0.8F - 0.6F * (float)distance / AIM_UNITS));
        }
    }

    if (own->preset->seats[scene->seat].drives && vehicle->motion.rudder == 0 &&
        abs(angle_between(vehicle->motion.heading, vehicle->motion.heading_goal)) > 2 * DEGREE) {
        display_ring(&gfx->display,
                     camera_project(&gfx->camera,
                                    spot_along(own->at, scene_radians(vehicle->motion.heading_goal),
                                               GOAL_UNITS)),
                     5, 1.5F, COLOUR_OWN);
    }
}

void field_draw(struct gfx *gfx, struct box box)
{
    const struct app *app = gfx->app;
    const struct scene *scene = &app->match.scene;
    const struct play *play = app_play(app);
    const struct arena *arena = &play->prediction.arena;

    gfx->camera = aim_camera(app, box);
    display_clip(&gfx->display, &gfx->camera.box);
    ground_draw(&gfx->ground, &gfx->display, &gfx->camera, scene->terrain);
    water_draw_waves(&gfx->display, &gfx->camera, scene->terrain,
                     app->options.waves ? app->now_ms : 0);
    marks_draw_wakes(gfx);
    if (match_has_fog(app)) {
        haze_draw(&gfx->haze, &gfx->display, &gfx->camera, &app->match.fog, scene);
    }
    for (int i = 0; i < scene->zone_count; i++) {
        draw_zone(gfx, &gfx->camera, &scene->zones[i], 6);
    }
    hulls_draw(gfx, VEHICLE_WRECKED);
    if (app->options.aim_line && !play->prediction.only_watches && scene->own != NULL &&
        scene->own->vehicle->state == VEHICLE_ALIVE) {
        draw_aim(gfx, scene, arena);
    }

    marks_draw_volcano(gfx, &arena->rules->sea);
    marks_draw_shots(gfx);
    hulls_draw(gfx, VEHICLE_ALIVE);
    marks_draw_blasts(gfx);
    display_clip(&gfx->display, NULL);
}

void field_draw_minimap(struct gfx *gfx, struct box box)
{
    const struct scene *scene = &gfx->app->match.scene;
    struct camera camera = camera_over(box, scene->terrain);
    display_clip(&gfx->display, &camera.box);
    ground_draw(&gfx->small_ground, &gfx->display, &camera, scene->terrain);

    struct spot corner = camera_project(&camera, gfx->camera.origin);
    float shrink = camera.zoom / gfx->camera.zoom;
    display_fill(&gfx->display,
                 (struct box){corner.x, corner.y, gfx->camera.box.width * shrink,
                              gfx->camera.box.height * shrink},
                 colour_fade(COLOUR_BRIGHT, 0.14F));
    for (int i = 0; i < scene->zone_count; i++) {
        draw_zone(gfx, &camera, &scene->zones[i], 2);
    }
    for (const struct scene_vehicle *seen = scene->vehicles;
         seen < scene->vehicles + scene->world->vehicle_count; seen++) {
        if (seen->vehicle->state == VEHICLE_ALIVE) {
            display_disc(&gfx->display, camera_project(&camera, seen->at), 4.5F,
                         widget_allegiance_colour(gfx, seen->allegiance));
        }
    }
    display_clip(&gfx->display, NULL);
}
