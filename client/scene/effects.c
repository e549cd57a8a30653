#include "client/scene/effects.h"

#include <stdlib.h>

enum {
    LAY_EVERY_MS = 60,
    ERUPTION_BLASTS = 5,
    WRECK_BLAST_UNITS = 62,
    WRECK_BLAST_UNITS_ON_LAND = 40,
    WAKE_SPEED = 15 * UNIT_PER_S
};

static const int lifetimes_ms[] = {
    [MARK_WAKE] = 1300, [MARK_TRAIL] = 520, [MARK_SPLASH] = 380, [MARK_BLAST] = 1100};

float mark_age(const struct mark *mark, int64_t now_ms)
{
    return (float)(now_ms - mark->born_ms) / (float)lifetimes_ms[mark->kind];
}

static void add_mark(struct effects *effects, const struct scene *scene, enum mark_kind kind,
                     struct spot at, float heading_or_radius)
{
    /* The last few slots are kept for what matters more than foam. */
    if (effects->count < (kind <= MARK_TRAIL ? MAX_MARKS - 64 : MAX_MARKS)) {
        effects->marks[effects->count++] =
            (struct mark){kind, at, {heading_or_radius}, scene->at_ms};
    }
}

static void lay_foam(struct effects *effects, const struct scene *scene)
{
    for (int i = 0; i < scene->world->vehicle_count; i++) {
        const struct scene_vehicle *seen = &scene->vehicles[i];
        int32_t speed = seen->vehicle->motion.speed;
        if (seen->vehicle->state == VEHICLE_ALIVE && abs(speed) >= WAKE_SPEED) {
            float behind = (float)seen->preset->bounding_radius / UNIT * (speed > 0 ? -1.0F : 1.0F);
            add_mark(effects, scene, MARK_WAKE, spot_along(seen->at, seen->heading, behind),
                     seen->heading);
        }
    }
    for (int i = 0; i < scene->shot_count; i++) {
        if (scene->shots[i].moving) {
            add_mark(effects, scene, MARK_TRAIL, scene->shots[i].at, scene->shots[i].heading);
        }
    }
}

static void add_burst(struct effects *effects, const struct scene *scene,
                      const struct weapon *weapon, struct spot at)
{
    if (weapon->action == WEAPON_FUSE) {
        add_mark(effects, scene, MARK_BLAST, at, (float)weapon->blast_radius / UNIT);
    } else if (weapon->action == WEAPON_CONTACT) {
        add_mark(effects, scene, MARK_SPLASH, at, 0);
    }
}

void effects_update(struct effects *effects, const struct scene *scene, struct play *play)
{
    int kept = 0;
    for (int i = 0; i < effects->count && effects->round == scene->world->round; i++) {
        if (mark_age(&effects->marks[i], scene->at_ms) < 1) {
            effects->marks[kept++] = effects->marks[i];
        }
    }
    effects->count = kept;
    effects->round = scene->world->round;

    if (scene->at_ms - effects->laid_ms >= LAY_EVERY_MS) {
        effects->laid_ms = scene->at_ms;
        lay_foam(effects, scene);
    }

    /* A weapon's end is foreseen, but a vehicle's is shown only once the shard has said so. */
    struct event_list *events = &play->prediction.events;
    for (int i = 0; i < events->count; i++) {
        if (events->events[i].kind == EVENT_BURST) {
            add_burst(effects, scene,
                      &play->prediction.arena.rules->weapons[events->events[i].weapon],
                      spot_of(events->events[i].at));
        }
    }
    events->count = 0;

    for (int i = MAX(effects->losses_shown, play->loss_count - RECENT_LOSSES); i < play->loss_count;
         i++) {
        add_mark(effects, scene, MARK_BLAST, spot_of(play->losses[i % RECENT_LOSSES]),
                 scene->terrain->land != NULL ? WRECK_BLAST_UNITS_ON_LAND : WRECK_BLAST_UNITS);
    }
    effects->losses_shown = play->loss_count;

    const struct world *world = scene->world;
    if (world->volcano_erupts_tick > effects->erupted_tick &&
        world->tick >= world->volcano_erupts_tick) {
        effects->erupted_tick = world->volcano_erupts_tick;
        for (int i = 0; i < ERUPTION_BLASTS; i++) {
            float reach = (float)play->prediction.arena.rules->sea.volcano_radius / UNIT / 2;
            add_mark(effects, scene, MARK_BLAST,
                     spot_along(spot_of(world->volcano),
                                scene_radians(i * FULL_TURN / ERUPTION_BLASTS), reach),
                     WRECK_BLAST_UNITS);
        }
    }
}
