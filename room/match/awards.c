#include "room/match/awards.h"

enum {
    LEAST_SHOTS_FOR_AIM = 5
};

static int32_t amount_of(const struct match *match, const struct match_player *player,
                         enum award_kind kind)
{
    const struct game_options *options = &match->timeline.arena.options;
    const struct feats *feats = &player->feats;
    switch (kind) {
    case AWARD_FRAGS:
        return player->score.frags;
    case AWARD_DAMAGE:
        return options->hit_points || options->theatre == THEATRE_LAND ? feats->damage : 0;
    case AWARD_AIM:
        return feats->shots >= LEAST_SHOTS_FOR_AIM
                   ? (int32_t)MIN(100LL * feats->hits / feats->shots, 100)
                   : 0;
    default:
        return feats->zones;
    }
}

void awards_give(const struct match *match, struct match_over *over)
{
    for (enum award_kind kind = 0; kind < AWARD_KIND_COUNT; kind++) {
        struct award best = {kind};
        for (int i = 0; i < match->player_capacity; i++) {
            const struct match_player *player = &match->players[i];
            int32_t amount = player_is_present(player) ? amount_of(match, player, kind) : 0;

            /* A person wins a tie with a bot. */
            if (amount > best.amount || (amount == best.amount && !player_is_bot(player))) {
                best = (struct award){kind, i, amount};
            }
        }
        if (best.amount > 0) {
            over->awards[over->awards_count++] = best;
        }
    }
}
