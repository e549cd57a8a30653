#include "client/model/signs.h"

#include <math.h>

#include "base/text.h"

enum {
    /* The own vehicle is pointed out for this long after the player first sees it. */
    INTRODUCTION_MS = 3000
};

enum tone signs_tone_of(enum allegiance allegiance)
{
    static const enum tone tones[] = {[ALLEGIANCE_OWN] = TONE_OWN,
                                      [ALLEGIANCE_ALLY] = TONE_ALLY,
                                      [ALLEGIANCE_ENEMY] = TONE_ENEMY};
    return tones[allegiance];
}

enum tone signs_tone_of_zone(const struct scene_zone *zone)
{
    return zone->is_held ? signs_tone_of(zone->leaning) : TONE_PLAIN;
}

static const struct recent_hit *fresh_hit(const struct scene *scene, const struct play *play,
                                          const struct scene_vehicle *seen)
{
    const struct recent_hit *hit = &play->hits[seen - scene->vehicles];
    bool is_there =
        seen->vehicle->state == VEHICLE_ALIVE || seen->vehicle->state == VEHICLE_WRECKED;
    return is_there && hit->at_ms != 0 && scene->at_ms - hit->at_ms < HIT_SHOWN_MS ? hit : NULL;
}

static bool describe_hit(const struct scene *scene, const struct play *play,
                         const struct scene_vehicle *seen, struct sign *sign)
{
    const struct recent_hit *hit = fresh_hit(scene, play, seen);
    if (hit == NULL) {
        return false;
    }

    *sign = (struct sign){SIGN_HIT, seen == scene->own ? TONE_BAD : TONE_OWN, seen->at, seen};
    if (hit->bounced) {
        sign->tone = TONE_PLAIN;
        TEXT_FORMAT(sign->text, "bounce -%d", hit->damage);
    } else if (play->settings.hit_points || play->settings.theatre == THEATRE_LAND) {
        TEXT_FORMAT(sign->text, "-%d", hit->damage);
    } else {
        TEXT_COPY(sign->text, "HIT");
    }
    return true;
}

static struct sign describe_zone(const struct scene_zone *zone, int index)
{
    struct sign sign = {SIGN_ZONE, signs_tone_of_zone(zone), zone->at,
                        .letter = (char)('1' + index)};
    TEXT_FORMAT(sign.text, "ZONE %d", index + 1);
    if (zone->share > 0 && zone->share < 1) {
        TEXT_APPEND(sign.text, " %d%%", MAX((int)(zone->share * 10), 1) * 10);
        sign.tone = signs_tone_of(zone->leaning);
    }
    return sign;
}

static bool describe_vehicle(const struct scene *scene, const struct play *play,
                             const struct scene_vehicle *seen, struct sign *sign)
{
    bool is_frozen = scene->world->phase == PHASE_FREEZE;
    if (seen->vehicle->state != VEHICLE_ALIVE) {
        return false;
    }
    if (!play->prediction.only_watches && seen == scene->own) {
        *sign = (struct sign){SIGN_YOU, TONE_OWN, seen->at, seen, .text = " YOU "};
        return is_frozen || seen->shielded || scene->at_ms - play->began_ms < INTRODUCTION_MS;
    }

    /* Outside the countdown only people are named, so that they are found among the bots. */
    player_index first = seen->vehicle->seats[0].player;
    bool is_person = first != NOBODY && !play->players[first].entry.bot;
    if (!is_frozen && !play->prediction.only_watches &&
        !(is_person && play->settings.theatre == THEATRE_LAND)) {
        return false;
    }

    *sign = (struct sign){SIGN_NAME, signs_tone_of(seen->allegiance), seen->at, seen,
                          play_vehicle_name(play, seen->vehicle)};
    return true;
}

int signs_list(const struct scene *scene, const struct play *play, struct sign signs[MAX_SIGNS])
{
    const struct scene_vehicle *end = scene->vehicles + scene->world->vehicle_count;
    int count = 0;
    for (const struct scene_vehicle *seen = scene->vehicles; seen < end; seen++) {
        count += describe_hit(scene, play, seen, &signs[count]) ? 1 : 0;
    }
    if (scene->own != NULL) {
        count += describe_vehicle(scene, play, scene->own, &signs[count]) ? 1 : 0;
    }
    for (int i = 0; i < scene->zone_count; i++) {
        signs[count++] = describe_zone(&scene->zones[i], i);
    }

    for (const struct scene_vehicle *seen = scene->vehicles; seen < end; seen++) {
        if (vehicle_has_waypoint(seen->vehicle, scene->world->tick)) {
            signs[count++] =
                (struct sign){SIGN_WAYPOINT, TONE_OWN,
                              spot_of(order_point_of(scene->terrain, seen->vehicle->waypoint)),
                              .text = "GO HERE", .letter = 'G'};
        }
        if (seen != scene->own) {
            count += describe_vehicle(scene, play, seen, &signs[count]) ? 1 : 0;
        }
    }
    return count;
}

bool signs_find_threat(const struct scene *scene, const struct play *play, float *heading)
{
    const struct recent_hit *hit = scene->own != NULL ? fresh_hit(scene, play, scene->own) : NULL;
    if (hit != NULL) {
        *heading = scene_radians(hit->heading + HALF_TURN);
    }
    return hit != NULL;
}

static float share_inside(float from, float to, float least, float most)
{
    if (to >= least && to <= most) {
        return 1;
    }
    return fabsf(to - from) > 0 ? fmaxf(((to < least ? least : most) - from) / (to - from), 0) : 0;
}

bool signs_find_edge(struct spot from, struct spot to, struct spot least, struct spot most,
                     struct spot *edge)
{
    float share = fminf(share_inside(from.x, to.x, least.x, most.x),
                        share_inside(from.y, to.y, least.y, most.y));
    *edge = (struct spot){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
    return share < 1;
}
