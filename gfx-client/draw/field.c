#include "gfx-client/draw/field.h"

#include <math.h>

#include "client/screens/match.h"
#include "gfx-client/draw/hulls.h"
#include "gfx-client/draw/marks.h"
#include "room/sim/shot.h"

enum {
    NEAR_UNITS = 900, /* across */
    AIM_UNITS = 380,
    AIM_GAP_UNITS = 14,
    GOAL_UNITS = 110,
    FOG_UNITS = 16,
    MAX_FOG_COLUMNS = 128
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

/* A cell is darker for each of its corners that nobody on the side sees. */
static void draw_fog(struct gfx *gfx)
{
    const struct camera *camera = &gfx->camera;
    const struct fog *fog = &gfx->app->match.fog;
    int left = (int)camera->origin.x / FOG_UNITS;
    int top = (int)camera->origin.y / FOG_UNITS;
    int columns = MIN((int)(camera->box.width / camera->zoom) / FOG_UNITS + 2, MAX_FOG_COLUMNS);
    int rows = (int)(camera->box.height / camera->zoom) / FOG_UNITS + 2;

    bool unseen[2][MAX_FOG_COLUMNS + 1];
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            unseen[row % 2][column] =
                !fog_shows_square(fog, (left + column) * FOG_UNITS * UNIT / fog->square_size,
                                  (top + row) * FOG_UNITS * UNIT / fog->square_size);
        }

        for (int column = 0, start = 0, run = 0; row > 0 && column <= columns; column++) {
            int depth = column < columns ? unseen[0][column] + unseen[0][column + 1] +
                                               unseen[1][column] + unseen[1][column + 1]
                                         : -1;
            if (depth != run && run > 0) {
                struct spot at =
                    camera_project(camera, (struct spot){(float)((left + start) * FOG_UNITS),
                                                         (float)((top + row - 1) * FOG_UNITS)});
                float cell = FOG_UNITS * camera->zoom;
                display_fill(&gfx->display,
                             (struct box){at.x, at.y, (float)(column - start) * cell, cell},
                             colour_fade(COLOUR_PAPER, 0.11F * (float)run));
            }
            start = depth != run ? column : start;
            run = depth;
        }
    }
}

static void draw_aim(struct gfx *gfx, const struct scene *scene, const struct arena *arena)
{
    const struct scene_vehicle *own = scene->own;
    const struct vehicle *vehicle = own->vehicle;
    const struct seat_design *seat = &own->preset->seats[scene->seat];
    int selected = vehicle->seats[scene->seat].selected;

    if (selected < seat->mount_count) {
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

    if (seat->drives && vehicle->motion.rudder == 0 &&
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
    ground_draw_water(&gfx->display, &gfx->camera, scene->terrain,
                      app->options.waves ? app->now_ms : 0);
    marks_draw_wakes(gfx);
    if (match_has_fog(app)) {
        draw_fog(gfx);
    }
    if (app->options.aim_line && !play->prediction.only_watches && scene->own != NULL &&
        scene->own->vehicle->state == VEHICLE_ALIVE) {
        draw_aim(gfx, scene, arena);
    }

    marks_draw_volcano(gfx, &arena->rules->sea);
    marks_draw_shots(gfx);
    for (const struct scene_vehicle *seen = scene->vehicles;
         seen < scene->vehicles + scene->world->vehicle_count; seen++) {
        hulls_draw(gfx, seen);
    }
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
    for (const struct scene_vehicle *seen = scene->vehicles;
         seen < scene->vehicles + scene->world->vehicle_count; seen++) {
        if (seen->vehicle->state == VEHICLE_ALIVE) {
            display_disc(&gfx->display, camera_project(&camera, seen->at), 4.5F,
                         widget_allegiance_colour(gfx, seen->allegiance));
        }
    }
    display_clip(&gfx->display, NULL);
}
