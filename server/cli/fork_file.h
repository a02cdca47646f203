/* The file that a fork is written to. */
#ifndef TT_CLI_FORK_FILE_H
#define TT_CLI_FORK_FILE_H

#include "server/cli/cli.h"

/* From --record and --force, or else a free name in the working folder. It only looks. NULL after it has
 * told what is wrong. */
const char *tt_fork_file_choose(tt_call *call);

/* Makes the file, empty, unless it is there and may be replaced. Sets errno on failure. */
bool tt_fork_file_claim(const tt_call *call, const char *path);

#endif
