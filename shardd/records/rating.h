/* Weng and Lin's Plackett-Luce rating model ("A Bayesian Approximation Method for Online Ranking",
 * 2011), with a little uncertainty added before each game so that ratings never freeze. */
#pragma once

#include <stdbool.h>

enum {
    MAX_RATED = 64
};

struct rating {
    double mu;
    double sigma;
    int team; /* from 0 to below MAX_RATED */
    int rank; /* the team's; lower is better, and equal is a draw */
    bool is_program;
};

/* People and programs are each rated as if the others had not played. */
void rating_update(struct rating *players, int count);

/* As the database's column `rating` has it. */
static inline double rating_shown(const struct rating *rating)
{
    return rating->mu - 3 * rating->sigma;
}
