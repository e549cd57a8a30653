/* Fighting the war in a rig, with outcomes that a test chooses. */
#pragma once

#include "tests/support/peer.h"

/* Of the shipped campaign. */
enum {
    GRANITE,
    ZEPHYR
};

int test_region(const char *id);

/* Asks for a region, or with NULL for none, and runs until they are in its match. */
void peer_go_to_war(struct peer *peer, const char *region, int side);

/* Runs until they are in their room's next match, unless they are in one. */
void peer_await_battle(struct peer *peer);

/* Has them all give orders for a moment, and then a side win their battle. Returns what the first
 * was told of it. */
struct battle_result peers_fight(struct peer **peers, int count, int winner);

/* As the peer was last told. */
const struct region_listing *peer_sees_region(const struct peer *peer, const char *id);

/* For a real shard: writes the scratch folder "mod", by which Granite wins Old Mill in seconds. */
const char *const *test_quick_win_flags(void);
