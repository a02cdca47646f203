/* A series in JSON, with the keys of docs/balance.md, and as text. */
#ifndef TT_SERIES_REPORT_H
#define TT_SERIES_REPORT_H

#include "server/series/criteria.h"

/* Adds `whole` and `levels`. */
void tt_tally_add_json(const tt_tally *tally, json_t *report);

json_t *tt_expectation_json(const tt_expectation *expectation, const tt_tally *tally);

/* Prints a whole report to standard output. */
void tt_series_print(const json_t *report);

#endif
