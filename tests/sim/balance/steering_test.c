/* How much of their time a weak player spends steering, in each playlist on an empty shard. Time
 * sunk, countdowns, results and the wait to start all count against it. */
#include "room/sim/arena/random.h"
#include "tests/support/peer.h"

enum {
    VISITS = 4,
    VISIT_MS = 10 * 60 * 1000,
    LOOK_MS = 100,
    MEAN_MS_BETWEEN_WHIMS = 1500,
    MEAN_MS_TO_NOTICE_LAND = 400,
    LOOKS_AHEAD = 130 * UNIT,
};

static bool happens(uint64_t *random, int mean_ms)
{
    return random_between(random, 1, mean_ms / LOOK_MS) == 1;
}

/* NULL unless its orders would move it. */
static const struct vehicle *steered_vehicle(const struct peer *peer)
{
    const struct play *play = peer->client->play;
    if (peer->client->location != AT_MATCH || !prediction_has_begun(&play->prediction) ||
        peer_player(peer)->room->match == NULL) {
        return NULL;
    }

    int vehicle;
    int seat;
    const struct world *world = peer_true_world(peer);
    return world->phase != PHASE_FREEZE &&
                   world_find_seat(world, play_own_player(play), &vehicle, &seat) &&
                   world->vehicles[vehicle].state == VEHICLE_ALIVE
               ? &world->vehicles[vehicle]
               : NULL;
}

static bool sees_land_ahead(const struct peer *peer, const struct motion *own)
{
    const struct terrain *terrain = &peer->client->play->prediction.arena.terrain;
    struct point ahead = point_add(own->at, point_along(own->heading, LOOKS_AHEAD));
    return ahead.x < 0 || ahead.y < 0 || ahead.x > terrain->size.x || ahead.y > terrain->size.y ||
           terrain_sweep(terrain, &(struct sweep){own->at, ahead, 15 * UNIT}) != SWEEP_MISS;
}

/* It wanders, fires blindly, never dodges, and is slow to turn away from land. */
static void fumble(struct peer *peer, const struct motion *own, uint64_t *random)
{
    if (sees_land_ahead(peer, own)) {
        if (happens(random, MEAN_MS_TO_NOTICE_LAND)) {
            peer_order(peer, ORDER_HEADING, angle_wrap(own->heading + QUARTER_TURN));
        }
    } else if (happens(random, MEAN_MS_BETWEEN_WHIMS)) {
        peer_order(peer, ORDER_SPEED, 60 * UNIT_PER_S);
        peer_order(peer, ORDER_HEADING,
                   angle_wrap(own->heading + random_between(random, -45, 45) * DEGREE));
        peer_order(peer, ORDER_FIRE, 0);
    }
}

static double percent_steering(enum playlist playlist)
{
    int steering_ms = 0;
    for (int visit = 0; visit < VISITS; visit++) {
        uint64_t random = (uint64_t)visit + 1;
        struct rig *rig = rig_open("", random, test_path(test_text("%d.db", visit)));
        struct peer *peer = rig_player(rig, "newcomer");
        client_play(peer->client, playlist, rig->now_ms);

        for (int ms = 0; ms < VISIT_MS; ms += LOOK_MS) {
            rig_run(rig, LOOK_MS);
            const struct vehicle *own = steered_vehicle(peer);
            if (own != NULL) {
                steering_ms += LOOK_MS;
                fumble(peer, &own->motion, &random);
            }
        }
        rig_close(rig);
    }

    double percent = 100.0 * steering_ms / (VISITS * VISIT_MS);
    print_message("%s: %.1f%% of the time steering\n", playlist_get(playlist)->title, percent);
    return percent;
}

TEST(hunt_is_mostly_steering)
{
    assert_between(percent_steering(PLAYLIST_HUNT), 70, 100);
}

TEST(brawl_is_nearly_all_steering)
{
    assert_between(percent_steering(PLAYLIST_BRAWL), 85, 100);
}

TEST(tanks_is_nearly_all_steering)
{
    assert_between(percent_steering(PLAYLIST_TANKS), 85, 100);
}
