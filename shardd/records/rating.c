#include "shardd/records/rating.h"

#include <math.h>

#define BETA (25.0 / 6)
#define TAU (25.0 / 300)
#define LEAST_VARIANCE_KEPT 0.0001

struct team {
    int size;
    int rank;
    double mu;
    double variance;
    double strength;
    double rivals_strength; /* of all teams that ranked no better, itself included */
    int ties;
};

static void compare_teams(struct team teams[MAX_RATED], double spread)
{
    for (int i = 0; i < MAX_RATED; i++) {
        teams[i].strength = teams[i].size > 0 ? exp(teams[i].mu / spread) : 0;
    }

    for (int i = 0; i < MAX_RATED; i++) {
        for (int j = 0; j < MAX_RATED && teams[i].size > 0; j++) {
            if (teams[j].rank >= teams[i].rank) {
                teams[i].rivals_strength += teams[j].strength;
            }
            if (teams[j].size > 0 && teams[j].rank == teams[i].rank) {
                teams[i].ties++;
            }
        }
    }
}

static void update_player(struct rating *player, const struct team teams[MAX_RATED], double spread)
{
    const struct team *own = &teams[player->team];
    double surprise = 0;
    double information = 0;
    for (const struct team *other = teams; other < teams + MAX_RATED; other++) {
        if (other->size > 0 && other->rank <= own->rank) {
            double chance = own->strength / other->rivals_strength;
            double outcome = other == own ? 1 : 0;
            surprise += (outcome - chance) / other->ties;
            information += chance * (1 - chance) / other->ties;
        }
    }

    double variance = player->sigma * player->sigma;
    double shrink = information * variance / (spread * spread) * sqrt(own->variance) / spread;
    player->mu += surprise * variance / spread;
    player->sigma *= sqrt(fmax(1 - shrink, LEAST_VARIANCE_KEPT));
}

static void update_kind(struct rating *players, int count, bool of_programs)
{
    struct team teams[MAX_RATED] = {0};
    double total_variance = 0;
    for (struct rating *player = players; player < players + count; player++) {
        if (player->is_program != of_programs) {
            continue;
        }

        struct team *team = &teams[player->team];
        player->sigma = hypot(player->sigma, TAU);
        double team_noise = team->size == 0 ? BETA * BETA : 0; /* once for each team */
        total_variance += player->sigma * player->sigma + team_noise;
        team->size++;
        team->rank = player->rank;
        team->mu += player->mu;
        team->variance += player->sigma * player->sigma;
    }

    double spread = sqrt(total_variance);
    compare_teams(teams, spread);
    for (int i = 0; i < count; i++) {
        if (players[i].is_program == of_programs) {
            update_player(&players[i], teams, spread);
        }
    }
}

void rating_update(struct rating *players, int count)
{
    update_kind(players, count, false);
    update_kind(players, count, true);
}
