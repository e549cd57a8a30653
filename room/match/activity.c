#include "room/match/activity.h"

#include <stdatomic.h>

#include "room/match/match_state.h"

/* A player is one word, so that a reader never pairs one's id with another's orders. From the top:
 * 31 bits of the member's id or 0 for nobody, whether they are in play, and 32 bits of orders. */
enum {
    IN_PLAY_SHIFT = 32,
    MEMBER_SHIFT = 33
};

static uint64_t pack(const struct match_player *player, const struct world *world, bool is_playing)
{
    int point = player->entrant.point;
    bool is_in_play =
        is_playing && point != NO_POINT && world->vehicles[point].state == VEHICLE_ALIVE;
    return (uint64_t)player->entrant.id << MEMBER_SHIFT | (uint64_t)is_in_play << IN_PLAY_SHIFT |
           player->orders_given;
}

void activity_publish(struct match *match)
{
    const struct world *world = timeline_now(&match->timeline);
    bool is_playing = match_is_playing(match) && world->phase == PHASE_PLAY;
    for (int i = 0; i < match->player_capacity; i++) {
        const struct match_player *player = &match->players[i];
        uint64_t word = player_is_present(player) ? pack(player, world, is_playing) : 0;
        atomic_store_explicit(&match->published.activities[i], word, memory_order_relaxed);
    }
}

bool activity_read(const struct match *match, member_id id, struct activity *activity)
{
    for (int i = 0; i < match->player_capacity && id != 0; i++) {
        uint64_t word = atomic_load_explicit(&match->published.activities[i], memory_order_relaxed);
        if (word >> MEMBER_SHIFT == (uint64_t)id) {
            *activity = (struct activity){(uint32_t)word, (word >> IN_PLAY_SHIFT & 1) != 0};
            return true;
        }
    }
    return false;
}
