/* How sure a win rate is, when the games of one seed may hang together. docs/balance.md has the formulas. */
#ifndef TT_SERIES_RATE_H
#define TT_SERIES_RATE_H

#include <stdint.h>

/* Sums over seeds. A zeroed one is empty. */
typedef struct {
    int64_t wins, decided;
    double wins_squared, decided_squared, wins_by_decided;
} tt_rate;

typedef struct {
    double low, high; /* from 0 to 1 */
} tt_interval;

void tt_rate_add_seed(tt_rate *rate, int64_t wins, int64_t decided);

/* These need a decided game. The first tells how many independent ones would say as much. */
double tt_rate_effective_games(const tt_rate *rate);
tt_interval tt_rate_interval(const tt_rate *rate);

#endif
