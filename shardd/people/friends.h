/* Changes players' circles in the store, keeps the copies of those who are online in step with it,
 * and tells them what has changed. */
#pragma once

#include "shardd/people/people_state.h"

enum circle_change {
    CIRCLE_BEFRIEND,
    CIRCLE_UNFRIEND,
    CIRCLE_IGNORE,
    CIRCLE_UNIGNORE,
    CIRCLE_HIDE,
    CIRCLE_UNHIDE,
};

/* It answers the player once the store has. `other` is NULL for the last two. */
void friends_change(struct people_state *people, struct player *player, enum circle_change change,
                    const struct named *other);

/* Reads again the circle and role of an account, if it is online; and those of all who know one. */
void friends_refresh(struct people_state *people, int64_t account);
void friends_refresh_around(struct people_state *people, int64_t account);

/* Tells a player who has just logged in of their friends, and them of the player. */
void friends_greet(struct people_state *people, struct player *player);
void friends_take_letter(struct people_state *people, const json_t *letter);
