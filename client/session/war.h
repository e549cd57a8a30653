/* What a client has been told of the war, and how it asks to fight. */
#pragma once

#include "client/session/state.h"

enum {
    SUGGESTED_SIDE = NO_SIDE
};

void war_take_view(struct client *client, const struct war_view *view, int64_t now_ms);
void war_take_result(struct client *client, const struct battle_result *result);

/* Whether there is a war to show. If so, its regions are those of `client->campaign`. */
bool war_is_on(const struct client *client);

/* NO_REGION stands for where the people are. The side counts only in a season's first battle.
 * Posts a notice if the shard is too old to have a war. */
void war_join(struct client *client, int region, int side, int64_t now_ms);

/* NO_SIDE before the player's first battle of the season. */
int war_own_side(const struct client *client);

/* What the player's room fights for, now or next; or NO_REGION. */
int war_room_region(const struct client *client);

/* What the room's last battle did to the map, or NULL until the shard has said. */
const struct battle_result *war_last_result(const struct client *client);
