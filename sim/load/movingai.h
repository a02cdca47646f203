/* Maps in the format of the Moving AI benchmarks: a short header, then one letter for each tile. */
#ifndef TT_LOAD_MOVINGAI_H
#define TT_LOAD_MOVINGAI_H

#include "sim/load/load.h"

bool tt_movingai_parse(tt_arena *arena, tt_problems *problems, const char *name, tt_file file,
                       tt_ground *ground);

#endif
