#include "server/series/rate.h"

#include <math.h>

static const double Z_95 = 1.959963984540054;

void tt_rate_add_seed(tt_rate *rate, int64_t wins, int64_t decided)
{
    rate->wins += wins;
    rate->decided += decided;
    rate->wins_squared += (double)(wins * wins);
    rate->decided_squared += (double)(decided * decided);
    rate->wins_by_decided += (double)(wins * decided);
}

double tt_rate_effective_games(const tt_rate *rate)
{
    double games = (double)rate->decided, share = (double)rate->wins / games;
    double if_seeds_decide = games * games / rate->decided_squared;
    if (rate->wins == 0 || rate->wins == rate->decided)
        return if_seeds_decide;
    double scatter =
        rate->wins_squared - 2 * share * rate->wins_by_decided + share * share * rate->decided_squared;
    double design_effect = scatter / (games * share * (1 - share));
    return fmax(if_seeds_decide, games / fmax(design_effect, 1));
}

/* Wilson's score interval. */
tt_interval tt_rate_interval(const tt_rate *rate)
{
    double share = (double)rate->wins / (double)rate->decided, games = tt_rate_effective_games(rate);
    double weight = Z_95 * Z_95 / games, middle = (share + weight / 2) / (1 + weight);
    double reach = sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight);
    return (tt_interval){rate->wins == 0 ? 0 : middle - reach,
                         rate->wins == rate->decided ? 1 : middle + reach};
}
