#include "gfx-client/draw/marks.h"

#include <math.h>

#include "gfx-client/draw/noise.h"

enum {
    MINE_SPIKES = 6,
    BUBBLES = 28,
    FIREBALLS = 7,
    SPARKS = 18,
    CLOUD_PIXELS = 192,
    CLOUD = 0xb9bec4,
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
        float stray = noise_chance((int)mark->born_ms, (int)mark->at.x) - 0.5F;

        if (mark->kind == MARK_TRAIL) {
            speck(gfx, spot_along(mark->at, across, 9 * stray * age), 2.2F - age,
                  colour_fade(COLOUR_FOAM, (1 - age) * (on_land ? 0.3F : 0.8F)));
        }
        for (int side = -1; side <= 1 && mark->kind == MARK_WAKE; side += 2) {
            struct spot at = spot_along(mark->at, across,
                                        (float)side * (on_land ? 11 : 5 + 20 * age + 3 * stray));
            display_line(
                &gfx->display, camera_project(&gfx->camera, spot_along(at, mark->heading, 3)),
                camera_project(&gfx->camera, spot_along(at, mark->heading, -3)),
                (on_land ? 5 : 2.4F) * gfx->camera.zoom,
                colour_fade(on_land ? TRACK : COLOUR_FOAM, (on_land ? 0.3F : 0.5F) * (1 - age)));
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

/* Around what is about to burst, as far as it will reach. */
static void draw_warning(struct gfx *gfx, const struct scene_shot *shot, struct spot at,
                         colour paint)
{
    const struct display *display = &gfx->display;
    float radius = (float)shot->weapon->blast_radius / UNIT * gfx->camera.zoom;
    float beat = (float)(gfx->app->match.scene.at_ms % 600) / 600;
    display_round(display, box_around(at, radius), radius, colour_fade(FIRE, 0.16F));
    display_ring(display, at, radius, 3, paint);
    display_ring(display, at, radius * (1 - beat), 2, colour_fade(paint, 0.7F * beat));
    display_disc(display, at, 14, paint);
    type_draw(&gfx->type, box_around(at, 14), ALIGN_CENTRE, FACE_BOLD, COLOUR_PAPER, "!");
}

static void draw_decoy(struct gfx *gfx, struct spot at, colour paint)
{
    float beat = (float)(gfx->app->match.scene.at_ms % 800) / 800;
    display_disc(&gfx->display, at, 5, paint);
    display_ring(&gfx->display, at, 6 + 30 * beat * gfx->camera.zoom, 2,
                 colour_fade(paint, 1 - beat));
}

/* It is thin enough to show what the side still sees through it. */
static SDL_Texture *paint_cloud(const struct display *display)
{
    uint32_t pixels[CLOUD_PIXELS * CLOUD_PIXELS];
    float half = CLOUD_PIXELS / 2.0F;
    for (int y = 0; y < CLOUD_PIXELS; y++) {
        for (int x = 0; x < CLOUD_PIXELS; x++) {
            struct spot spot = {(float)x, (float)y};
            float billow = 0.7F * noise_at(spot, 26) + 0.3F * noise_at(spot, 11);
            float inside = 1 - hypotf(spot.x - half, spot.y - half) / half - 0.2F * billow;
            pixels[y * CLOUD_PIXELS + x] = (uint32_t)(220 * CLAMP(inside / 0.22F, 0, 1)) << 24 |
                                           colour_light(CLOUD, -0.35F * billow);
        }
    }

    /* It has no sharp edges, and a software renderer stretches it far faster so. */
    SDL_Texture *texture = display_texture(display, pixels, CLOUD_PIXELS, CLOUD_PIXELS);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
    return texture;
}

static void draw_cloud(struct gfx *gfx, const struct scene_shot *shot, struct spot at)
{
    float radius = (float)shot->weapon->blast_radius / UNIT * gfx->camera.zoom;
    float swell =
        0.03F * sinf(2 * (float)M_PI * (float)(gfx->app->match.scene.at_ms % 3000) / 3000);
    if (gfx->cloud == NULL) {
        gfx->cloud = paint_cloud(&gfx->display);
    }
    display_paste(&gfx->display, gfx->cloud, box_around(at, (1.22F + swell) * radius), 0,
                  COLOUR_BRIGHT);
}

void marks_draw_shots(struct gfx *gfx)
{
    const struct scene *scene = &gfx->app->match.scene;
    for (const struct scene_shot *shot = scene->shots; shot < scene->shots + scene->shot_count;
         shot++) {
        struct spot at = camera_project(&gfx->camera, shot->at);
        colour paint = widget_allegiance_colour(gfx, shot->allegiance);
        float radius = MAX((float)shot->weapon->radius / UNIT * gfx->camera.zoom, 1.5F);

        if (shot->weapon->action == WEAPON_SMOKE) {
            draw_cloud(gfx, shot, at);
        } else if (shot->weapon->action == WEAPON_FUSE) {
            draw_warning(gfx, shot, at, paint);
        } else if (shot->weapon->action == WEAPON_DECOY) {
            draw_decoy(gfx, at, paint);
        } else if (shot->weapon->launch == LAUNCH_DROPPED) {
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
        float age = fmodf((float)(gfx->app->now_ms % 600) / 600 + noise_chance(i, 1), 1);
        display_disc(&gfx->display,
                     spot_along(at, 7 * noise_chance(i, 2), radius * noise_chance(i, 3)),
                     2 + 5 * age, colour_fade(COLOUR_FOAM, 0.7F * (1 - age)));
    }
}

void marks_draw_blast(const struct display *display, struct spot at, float radius, float age,
                      int seed)
{
    float growth = 1 - (1 - age) * (1 - age) * (1 - age);
    display_ring(display, at, 1.2F * radius * growth, 4 * (1 - age),
                 colour_fade(COLOUR_FOAM, 0.7F * (1 - age)));
    for (int i = 0; i < FIREBALLS; i++) {
        colour paint =
            age < 0.25F ? colour_mix(FLASH, FIRE, age * 4)
                        : colour_mix(FIRE, SMOKE, (age - 0.25F) * (2 + 2 * noise_chance(seed, i)));
        display_glow(display, spot_along(at, (float)i, radius / 2 * growth * noise_chance(i, seed)),
                     (0.3F + 0.4F * growth) * radius, colour_fade(paint, 2 * (1 - age)));
    }
    for (int i = 0; i < SPARKS; i++) {
        struct spot spark = spot_along(at, 7 * noise_chance(seed, i),
                                       growth * radius * (0.6F + noise_chance(i, seed)));
        display_fill(display, box_around(spark, 1.6F), colour_fade(FLASH, 1 - age));
    }
}

void marks_draw_blasts(struct gfx *gfx)
{
    const struct effects *effects = &gfx->app->match.effects;
    bool on_land = gfx->app->match.scene.terrain->land != NULL;
    for (const struct mark *mark = effects->marks; mark < effects->marks + effects->count; mark++) {
        float age = mark_age(mark, gfx->app->match.scene.at_ms);
        if (mark->kind == MARK_BLAST) {
            marks_draw_blast(&gfx->display, camera_project(&gfx->camera, mark->at),
                             mark->radius * gfx->camera.zoom, age, (int)mark->born_ms);
        } else if (mark->kind == MARK_SPLASH) {
            display_glow(&gfx->display, camera_project(&gfx->camera, mark->at),
                         (10 + 16 * age) * gfx->camera.zoom,
                         colour_fade(on_land ? FLASH : COLOUR_FOAM, 1 - age));
        }
    }
}
