#include "gfx-client/draw/labels.h"

#include <math.h>

#include "client/model/signs.h"
#include "client/screens/match.h"
#include "gfx-client/draw/hulls.h"

enum {
    LABEL_HEIGHT = 26,
    POINTER_RADIUS = 25,
    BADGE_RADIUS = 14,
    WAYPOINT_RADIUS = 13,
    CURSOR_RADIUS = 16,
};

/* A badge with an arrowhead, where the line from the player to the spot leaves the map. Without a
 * letter it is only the arrowhead. */
static void point_from_edge(struct gfx *gfx, struct placement *placement, struct spot spot,
                            char letter, colour paint)
{
    const struct scene_vehicle *own = gfx->app->match.scene.own;
    if (own == NULL) {
        return;
    }

    struct box bounds = gfx->camera.box;
    struct spot from = camera_project(&gfx->camera, own->at);
    struct spot to = camera_project(&gfx->camera, spot);
    struct spot edge;
    signs_find_edge(from, to, (struct spot){bounds.x, bounds.y},
                    (struct spot){bounds.x + bounds.width, bounds.y + bounds.height}, &edge);
    struct plot plot = plot_of(box_around(edge, POINTER_RADIUS));
    if (!placement_put_near(placement, &plot)) {
        return;
    }

    struct spot at = {(float)(plot.x + POINTER_RADIUS), (float)(plot.y + POINTER_RADIUS)};
    float heading = atan2f(to.y - from.y, to.x - from.x);
    struct spot tip = spot_along(at, heading, POINTER_RADIUS - 2);
    display_arrowhead(&gfx->display, spot_along(tip, heading, 4), heading, 36, COLOUR_PAPER);
    display_arrowhead(&gfx->display, tip, heading, 29, paint);
    if (letter != 0) {
        at = spot_along(at, heading, -7);
        display_disc(&gfx->display, at, BADGE_RADIUS + 3, paint);
        display_disc(&gfx->display, at, BADGE_RADIUS, COLOUR_PAPER);
        widget_label(gfx, box_around(at, BADGE_RADIUS), ALIGN_CENTRE, FACE_SMALL, paint, "%c",
                     letter);
    }
}

/* What a sign stands beside. A zone's is on its rim, clear of the fight within. */
static struct box subject_of(const struct gfx *gfx, const struct sign *sign)
{
    if (sign->vehicle != NULL) {
        return hulls_box(gfx, sign->vehicle);
    }

    float radius = WAYPOINT_RADIUS;
    if (sign->kind == SIGN_ZONE) {
        radius = gfx->app->match.scene.zones[sign->letter - '1'].radius * gfx->camera.zoom -
                 LABEL_HEIGHT / 2.0F;
    }
    return box_around(camera_project(&gfx->camera, sign->at), radius);
}

static void draw_sign(struct gfx *gfx, struct placement *placement, const struct sign *sign)
{
    colour paint = widget_tone_colour(gfx, sign->tone);
    if (!camera_shows(&gfx->camera, sign->at, 0)) {
        if (sign->letter != 0) {
            point_from_edge(gfx, placement, sign->at, sign->letter, paint);
        }
        return;
    }

    enum face face = sign->kind == SIGN_HIT || sign->kind == SIGN_YOU ? FACE_BOLD : FACE_SMALL;
    struct spot at = camera_project(&gfx->camera, sign->at);
    float width = type_width(&gfx->type, face, sign_words(sign)) + 14;
    struct plot plot =
        plot_of((struct box){at.x - width / 2, at.y - LABEL_HEIGHT / 2.0F, width, LABEL_HEIGHT});
    if (sign->kind == SIGN_WAYPOINT) {
        display_ring(&gfx->display, at, WAYPOINT_RADIUS - 3, 3, paint);
    }

    if (placement_put_beside(placement, plot_of(subject_of(gfx, sign)), &plot) ||
        (sign->kind != SIGN_NAME && placement_put_near(placement, &plot))) {
        bool is_filled = sign->kind == SIGN_YOU;
        display_round(&gfx->display, box_of(plot), 6,
                      is_filled ? paint : colour_fade(COLOUR_PAPER, 0.88F));
        type_draw(&gfx->type, box_of(plot), ALIGN_CENTRE, face, is_filled ? COLOUR_PAPER : paint,
                  sign_words(sign));
    }
}

/* A few arrowheads that come in at the own vehicle, from where the shot did. */
static void draw_threat(struct gfx *gfx)
{
    const struct scene *scene = &gfx->app->match.scene;
    float heading;
    if (!signs_find_threat(scene, app_play(gfx->app), &heading)) {
        return;
    }

    struct spot at = camera_project(&gfx->camera, scene->own->at);
    float clearance = hulls_box(gfx, scene->own).width / 2 + LABEL_HEIGHT;
    for (int i = 0; i < THREAT_MARKS; i++) {
        struct spot tip = spot_along(at, heading, clearance + (float)(22 * i));
        display_arrowhead(&gfx->display, spot_along(tip, heading, -5), heading + (float)M_PI, 31,
                          COLOUR_ENEMY);
        display_arrowhead(&gfx->display, tip, heading + (float)M_PI, 22, COLOUR_BRIGHT);
    }
}

/* It stays in view, at the edge, when its place is beyond that. */
static void draw_cursor(struct gfx *gfx, struct spot place)
{
    struct box bounds = gfx->camera.box;
    struct spot at = camera_project(&gfx->camera, place);
    at.x = CLAMP(at.x, bounds.x, bounds.x + bounds.width);
    at.y = CLAMP(at.y, bounds.y, bounds.y + bounds.height);
    display_ring(&gfx->display, at, CURSOR_RADIUS, 2.5F, COLOUR_WAITING);
    for (int i = 0; i < 4; i++) {
        float way = (float)i * (float)M_PI_2;
        display_line(&gfx->display, spot_along(at, way, 6), spot_along(at, way, CURSOR_RADIUS + 9),
                     2.5F, COLOUR_WAITING);
    }
}

void labels_draw(struct gfx *gfx, struct box covered)
{
    const struct scene *scene = &gfx->app->match.scene;
    const struct scene_vehicle *end = scene->vehicles + scene->world->vehicle_count;
    display_clip(&gfx->display, &gfx->camera.box);
    draw_threat(gfx);

    struct placement placement = {plot_of(gfx->camera.box)};
    placement_reserve(&placement, plot_of(covered));
    for (const struct scene_vehicle *seen = scene->vehicles; seen < end; seen++) {
        if (seen->vehicle->state == VEHICLE_ALIVE && camera_shows(&gfx->camera, seen->at, 0)) {
            placement_reserve(&placement, plot_of(hulls_box(gfx, seen)));
        }
    }

    struct sign signs[MAX_SIGNS];
    for (int i = 0, count = signs_list(scene, app_play(gfx->app), signs); i < count; i++) {
        draw_sign(gfx, &placement, &signs[i]);
    }
    for (const struct scene_vehicle *seen = scene->vehicles; seen < end; seen++) {
        if (seen->vehicle->state == VEHICLE_ALIVE && seen->allegiance == ALLEGIANCE_ENEMY &&
            !camera_shows(&gfx->camera, seen->at, 0)) {
            point_from_edge(gfx, &placement, seen->at, 0,
                            widget_allegiance_colour(gfx, seen->allegiance));
        }
    }

    struct spot cursor;
    if (match_find_cursor(gfx->app, &cursor)) {
        draw_cursor(gfx, cursor);
    }
    display_clip(&gfx->display, NULL);
}
