#include "gfx-client/war/war_map.h"

#include "client/model/war_region.h"
#include "client/screens/war.h"
#include "gfx-client/draw/labels.h"

enum {
    EMPTY_HOLD = 0x39414d, /* grey, or it would pass for a side's share */
    BATTLE_RED = 0xb3261a,

    PLATE_HEIGHT = 26,
    PLATE_MARGIN = 9,
    LABEL_GAP = 3,
    HOLD_HEIGHT = 18,
    HOLD_FIGURE_WIDTH = 38,
    LEAST_FRONT_PLATE_WIDTH = 108,
    BADGE_RADIUS = 15,
    PIN_RADIUS = 10,
    STAR_POINTS = 5,
    PULSE_MS = 1600,
};

void war_maps_free(struct war_maps *maps)
{
    atlas_free(&maps->whole);
    atlas_free(&maps->card);
    atlas_free(&maps->report);
}

/* Amber and violet stay apart under every common kind of colour blindness. */
colour war_map_side_colour(const struct gfx *gfx, int side)
{
    static const colour hues[TEAM_SIDES] = {0xffa442, 0xb8a2ff};
    static const colour greys[TEAM_SIDES] = {0xf4f4f4, 0x8c8c8c};
    return gfx->app->options.palette == PALETTE_NONE ? greys[side] : hues[side];
}

void war_map_draw(struct gfx *gfx, struct atlas *atlas, struct box area)
{
    const struct client *client = gfx->app->client;
    struct territory territory = {
        .paints = {war_map_side_colour(gfx, 0), war_map_side_colour(gfx, 1)}};
    for (int i = 0; i < client->war.view.regions_count; i++) {
        if (client->war.view.regions[i].owner == 1) {
            territory.second_side |= region_bit(i);
        }
    }
    atlas_draw(atlas, &gfx->display, area, client->campaign, &territory);
}

void war_map_draw_hold(struct gfx *gfx, struct box box, int side, int hold)
{
    display_round(&gfx->display, box, box.height / 2, EMPTY_HOLD);
    box.width *= (float)hold / FULL_HOLD;
    display_round(&gfx->display, box, box.height / 2, war_map_side_colour(gfx, side));
}

static void draw_home(struct gfx *gfx, struct spot centre, float radius, int side)
{
    struct spot corners[2 * STAR_POINTS + 2] = {centre};
    for (int i = 0; i <= 2 * STAR_POINTS; i++) {
        corners[i + 1] = spot_along(centre, (float)M_PI * ((float)i / STAR_POINTS - 0.5F),
                                    radius * (i % 2 == 0 ? 0.74F : 0.32F));
    }
    display_disc(&gfx->display, centre, radius + 3, war_map_side_colour(gfx, side));
    display_disc(&gfx->display, centre, radius, COLOUR_PAPER);
    display_polygon(&gfx->display, corners, COUNT_OF(corners), war_map_side_colour(gfx, side));
}

/* Crossed swords, in a glow that swells and fades. */
static void draw_battle(struct gfx *gfx, struct spot centre, float radius)
{
    const struct display *display = &gfx->display;
    float pulse = sinf((float)M_PI * (float)(gfx->app->now_ms % PULSE_MS) / PULSE_MS);
    display_glow(display, centre, radius * (2 + pulse), colour_fade(COLOUR_BRIGHT, 0.8F));
    display_disc(display, centre, radius + 3, COLOUR_BRIGHT);
    display_disc(display, centre, radius, BATTLE_RED);

    for (int lean = -1; lean <= 1; lean += 2) {
        float heading = (float)(M_PI_4 * lean - M_PI_2);
        float across = heading + (float)M_PI_2;
        struct spot guard = spot_along(centre, heading, -0.38F * radius);
        display_line(display, spot_along(centre, heading, -0.7F * radius),
                     spot_along(centre, heading, 0.72F * radius), radius / 7, COLOUR_BRIGHT);
        display_line(display, spot_along(guard, across, -0.22F * radius),
                     spot_along(guard, across, 0.22F * radius), radius / 8, COLOUR_BRIGHT);
    }
}

static bool has_badge(const struct region_listing *region)
{
    return region->is_home || war_region_count_fighters(region) > 0;
}

static void draw_badge(struct gfx *gfx, struct spot centre, float radius,
                       const struct region_listing *region)
{
    if (region->is_home) {
        draw_home(gfx, centre, radius, region->owner);
    } else if (has_badge(region)) {
        draw_battle(gfx, centre, radius);
    }
}

void war_map_pin(struct gfx *gfx, const struct atlas *atlas)
{
    const struct client *client = gfx->app->client;
    for (int i = 0; i < client->war.view.regions_count; i++) {
        draw_badge(gfx, atlas_centre(atlas, client->campaign, i), PIN_RADIUS,
                   &client->war.view.regions[i]);
    }
}

static struct box measure_label(struct gfx *gfx, struct spot centre,
                                const struct region_listing *region)
{
    float width = type_width(&gfx->type, FACE_SMALL, region->name) + 2 * PLATE_MARGIN;
    float height = PLATE_HEIGHT;
    if (region->is_front) {
        width = MAX(width, LEAST_FRONT_PLATE_WIDTH);
        height += HOLD_HEIGHT;
    }
    if (has_badge(region)) {
        height += 2 * BADGE_RADIUS;
    }
    return (struct box){centre.x - width / 2, centre.y - height / 2, width, height};
}

/* Regions on the front stand out, since only they can be fought for. */
static void draw_label(struct gfx *gfx, struct box box, const struct region_listing *region,
                       bool is_chosen)
{
    struct spot badge = {box.x + box.width / 2, box.y + BADGE_RADIUS};
    box_take_top(&box, has_badge(region) ? 2 * BADGE_RADIUS : 0);
    if (region->is_front) {
        display_round(&gfx->display, box_inset(box, -2, -2), 9,
                      is_chosen ? COLOUR_BRIGHT : war_map_side_colour(gfx, region->owner));
    }
    display_round(&gfx->display, box, 7, colour_fade(COLOUR_PAPER, region->is_front ? 1 : 0.66F));
    draw_badge(gfx, badge, BADGE_RADIUS, region);
    type_draw(&gfx->type, box_take_top(&box, PLATE_HEIGHT), ALIGN_CENTRE, FACE_SMALL,
              region->is_front || is_chosen ? COLOUR_BRIGHT : COLOUR_TEXT, region->name);

    if (region->is_front) {
        struct box line = {box.x + PLATE_MARGIN, box.y - 3, box.width - 2 * PLATE_MARGIN,
                           box.height};
        widget_label(gfx, box_take_right(&line, HOLD_FIGURE_WIDTH), ALIGN_RIGHT, FACE_SMALL,
                     war_map_side_colour(gfx, region->owner), "%d", region->hold);
        war_map_draw_hold(gfx, box_centre(line, line.width, 7), region->owner, region->hold);
    }
}

/* For a label that found no room where it belongs. */
static void draw_tether(struct gfx *gfx, struct box label, struct spot place)
{
    struct spot end = {CLAMP(place.x, label.x, label.x + label.width),
                       CLAMP(place.y, label.y, label.y + label.height)};
    if (!box_contains(label, place)) {
        display_line(&gfx->display, place, end, 2, COLOUR_BRIGHT);
        display_disc(&gfx->display, place, 5, COLOUR_BRIGHT);
    }
}

void war_map_label(struct gfx *gfx, const struct atlas *atlas, struct box bounds, int chosen)
{
    const struct client *client = gfx->app->client;
    const struct war_view *view = &client->war.view;
    struct placement placement = {plot_of(bounds)};
    struct box labels[MAX_REGIONS];
    for (int i = 0; i < view->regions_count; i++) {
        struct spot place = atlas_centre(atlas, client->campaign, i);
        struct box wanted = measure_label(gfx, place, &view->regions[i]);
        struct plot plot = plot_of(box_inset(wanted, -LABEL_GAP, -LABEL_GAP));
        placement_put_near(&placement, &plot);
        labels[i] = box_inset(box_of(plot), LABEL_GAP, LABEL_GAP);
        draw_tether(gfx, labels[i], place);
    }

    /* One may reach over a neighbour, and a click on it still means its own region. */
    for (int i = 0; i < view->regions_count; i++) {
        widget_hotspot(gfx, (struct hotspot){labels[i], war_screen_click(gfx->app, i)});
        draw_label(gfx, labels[i], &view->regions[i], i == chosen);
    }
}
