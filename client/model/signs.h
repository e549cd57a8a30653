/* What is written on a match's map: names, damage, zones and waypoints. Each display places them,
 * and points from its edge to those that are beyond it. */
#pragma once

#include "client/model/banner.h"
#include "client/scene/scene.h"

enum {
    MAX_SIGNS = 3 * MAX_VEHICLES + ZONES + 1,
    SIGN_TEXT_SIZE = 32
};

enum sign_kind {
    SIGN_HIT,
    SIGN_ZONE,
    SIGN_WAYPOINT,
    SIGN_NAME,
    SIGN_YOU
};

struct sign {
    enum sign_kind kind;
    enum tone tone;
    struct spot at;
    const struct scene_vehicle *vehicle; /* that it is about, or NULL */
    const char *name;                    /* for SIGN_NAME */
    char text[SIGN_TEXT_SIZE];           /* for the others */
    char letter; /* that stands for it at the edge; 0 if nothing points to it */
};

static inline const char *sign_words(const struct sign *sign)
{
    return sign->name != NULL ? sign->name : sign->text;
}

/* The most important first. Returns how many. */
int signs_list(const struct scene *scene, const struct play *play, struct sign signs[MAX_SIGNS]);

enum tone signs_tone_of_zone(const struct scene_zone *zone);
enum tone signs_tone_of(enum allegiance allegiance);

/* Whether the player's own vehicle has just been hit, and if so from which direction. */
bool signs_find_threat(const struct scene *scene, const struct play *play, float *heading);

/* Where the line from a place inside a rectangle to one outside leaves it. False if both are in. */
bool signs_find_edge(struct spot from, struct spot to, struct spot least, struct spot most,
                     struct spot *edge);
