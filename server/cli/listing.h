/* What the subcommands that list the contents of a data folder share. */
#ifndef TT_CLI_LISTING_H
#define TT_CLI_LISTING_H

#include "server/cli/cli.h"

#include <sqlite3.h>

typedef struct {
    const char *key;       /* of the list, with --json */
    const char *match_key; /* where a row has its match's id, from which it gets its "replay" */
    json_t *(*fetch)(sqlite3 *database, const void *request, tt_error *error);
    void (*print)(const json_t *rows, const void *request);
} tt_listing;

/* Lists from the folder that --data names, and returns the exit status. */
int tt_list(tt_call *call, const tt_listing *listing, const void *request);

const char *tt_row_text(const json_t *row, const char *key, const char *otherwise);

#endif
