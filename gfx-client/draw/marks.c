#include "gfx-client/draw/marks.h"

#include <math.h>

enum {
    SHELL_SPEED = 400 * UNIT_PER_S,
    MINE_SPIKES = 6,
    BUBBLES = 28,
    FIREBALLS = 7,
    SPARKS = 18,
    TRACK = 0x2c2a18,
    FIRE = 0xff7a26,
    FLASH = 0xfff1b8,
    SMOKE = 0x22242a
};

static void speck(struct gfx *gfx, struct spot at, float radius, colour paint)
{
    display_fill(&gfx->display,
                 box_around(camera_project(&gfx->camera, at), MAX(radius * gfx->camera.zoom, 0.9F)),
                 paint);
}

void marks_draw_wakes(struct gfx *gfx)
{
    const struct effects *effects = &gfx->app->match.effects;
    bool on_land = gfx->app->match.scene.terrain->land != NULL;
    for (const struct mark *mark = effects->marks; mark < effects->marks + effects->count; mark++) {
        float age = mark_age(mark, gfx->app->match.scene.at_ms);
        float across = mark->heading + (float)M_PI_2;
        float stray = ground_chance((int)mark->born_ms, (int)mark->at.x) - 0.5F;

        if (mark->kind == MARK_TRAIL) {
            speck(gfx, spot_along(mark->at, across, 9 * stray * age), 2.2F - age,
                  colour_fade(COLOUR_FOAM, (1 - age) * (on_land ? 0.3F : 0.8F)));
        }
        for (int side = -1; side <= 1 && mark->kind == MARK_WAKE; side += 2) {
            struct spot at = spot_along(mark->at, across,
                                        (float)side * (on_land ? 11 : 5 + 20 * age + 3 * stray));
            display_line(&gfx->display,
                         camera_project(&gfx->camera, spot_along(at, mark->heading, 3)),
                         camera_project(&gfx->camera, spot_along(at, mark->heading, -3)),
                         (on_land ? 5 : 2.4F) * gfx->camera.zoom,
                         colour_fade(on_land ? TRACK : COLOUR_FOAM, 0.5F * (1 - age)));
        }
    }
}

static void draw_mine(struct gfx *gfx, const struct scene_shot *shot, struct spot at, colour paint)
{
    float radius = (float)shot->weapon->radius / UNIT * gfx->camera.zoom;
    for (int i = 0; i < MINE_SPIKES; i++) {
        display_line(&gfx->display, at,
                     spot_along(at, 2 * (float)M_PI * (float)i / MINE_SPIKES, radius), 2, paint);
    }
    display_disc(&gfx->display, at, radius * 0.75F, paint);
    display_disc(&gfx->display, at, radius * 0.55F, COLOUR_PAPER);
    if (shot->weapon->guidance != GUIDANCE_NONE && gfx->app->now_ms % 700 < 350) {
        display_disc(&gfx->display, at, radius * 0.35F, COLOUR_BRIGHT);
    }
}

void marks_draw_shots(struct gfx *gfx)
{
    const struct scene *scene = &gfx->app->match.scene;
    for (const struct scene_shot *shot = scene->shots; shot < scene->shots + scene->shot_count;
         shot++) {
        struct spot at = camera_project(&gfx->camera, shot->at);
        colour paint = widget_allegiance_colour(gfx, shot->allegiance);
        float radius = MAX((float)shot->weapon->radius / UNIT * gfx->camera.zoom, 1.5F);

        if (shot->weapon->launch == LAUNCH_DROPPED) {
            draw_mine(gfx, shot, at, paint);
        } else if (shot->weapon->speed >= SHELL_SPEED) {
            display_line(&gfx->display, at, spot_along(at, shot->heading, -7 * radius), radius,
                         colour_fade(FLASH, 0.6F));
            display_disc(&gfx->display, at, radius, FLASH);
        } else {
            display_line(&gfx->display, at, spot_along(at, shot->heading, -4 * radius),
                         1.4F * radius, paint);
            display_disc(&gfx->display, at, radius,
                         shot->weapon->guidance != GUIDANCE_NONE ? COLOUR_BRIGHT : paint);
        }
    }
}

void marks_draw_volcano(struct gfx *gfx, const struct sea *sea)
{
    const struct world *world = gfx->app->match.scene.world;
    if (world->tick >= world->volcano_erupts_tick) {
        return;
    }

    float heat =
        1 - (float)(world->volcano_erupts_tick - world->tick) / (float)MAX(sea->volcano_warning, 1);
    float radius = (float)sea->volcano_radius / UNIT * gfx->camera.zoom;
    struct spot at = camera_project(&gfx->camera, spot_of(world->volcano));
    display_glow(&gfx->display, at, radius, colour_fade(FIRE, 0.2F + 0.6F * heat));
    display_ring(&gfx->display, at, radius, 3,
                 colour_fade(FIRE, gfx->app->now_ms % 400 < 250 ? 0.9F : 0.4F));
    for (int i = 0; i < BUBBLES; i++) {
        float age = fmodf((float)(gfx->app->now_ms % 600) / 600 + ground_chance(i, 1), 1);
        display_disc(&gfx->display,
                     spot_along(at, 7 * ground_chance(i, 2), radius * ground_chance(i, 3)),
                     2 + 5 * age, colour_fade(COLOUR_FOAM, 0.7F * (1 - age)));
    }
}

static void draw_blast(struct gfx *gfx, const struct mark *mark, float age)
{
    const struct display *display = &gfx->display;
    struct spot at = camera_project(&gfx->camera, mark->at);
    float zoom = gfx->camera.zoom;
    float growth = 1 - (1 - age) * (1 - age) * (1 - age);
    int seed = (int)mark->born_ms;

    display_ring(display, at, 95 * growth * zoom, 4 * (1 - age),
                 colour_fade(COLOUR_FOAM, 0.7F * (1 - age)));
    for (int i = 0; i < FIREBALLS; i++) {
        colour paint =
            age < 0.25F ? colour_mix(FLASH, FIRE, age * 4)
                        : colour_mix(FIRE, SMOKE, (age - 0.25F) * (2 + 2 * ground_chance(seed, i)));
        display_glow(display, spot_along(at, (float)i, 32 * growth * zoom * ground_chance(i, seed)),
                     (18 + 26 * growth) * zoom, colour_fade(paint, 2 * (1 - age)));
    }
    for (int i = 0; i < SPARKS; i++) {
        speck(gfx,
              spot_along(mark->at, 7 * ground_chance(seed, i),
                         growth * (40 + 70 * ground_chance(i, seed))),
              2, colour_fade(FLASH, 1 - age));
    }
}

void marks_draw_blasts(struct gfx *gfx)
{
    const struct effects *effects = &gfx->app->match.effects;
    bool on_land = gfx->app->match.scene.terrain->land != NULL;
    for (const struct mark *mark = effects->marks; mark < effects->marks + effects->count; mark++) {
        float age = mark_age(mark, gfx->app->match.scene.at_ms);
        if (mark->kind == MARK_BLAST) {
            draw_blast(gfx, mark, age);
        } else if (mark->kind == MARK_SPLASH) {
            display_glow(&gfx->display, camera_project(&gfx->camera, mark->at),
                         (10 + 16 * age) * gfx->camera.zoom,
                         colour_fade(on_land ? FLASH : COLOUR_FOAM, 1 - age));
        }
    }
}
