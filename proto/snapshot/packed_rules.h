/* What the packed encoder and decoder must agree on. */
#ifndef TTP_SNAPSHOT_PACKED_RULES_H
#define TTP_SNAPSHOT_PACKED_RULES_H

#include "proto/snapshot/bits.h"
#include "proto/snapshot/packed.h"

/* An edit's code is that many zeros and a one. The end is three zeros. */
typedef enum { TTP_EDIT_CHANGE, TTP_EDIT_REMOVE, TTP_EDIT_INSERT, TTP_EDIT_END } ttp_edit;

enum { TTP_MOTION_ORDER = 3 };

/* Makes the spare rows of a table its latest, and works out what is expected next. */
void ttp_packed_advance(ttp_packed *state, int table);

#endif
