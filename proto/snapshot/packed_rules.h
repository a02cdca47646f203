/* What the packed encoder and decoder must agree on. */
#ifndef TTP_SNAPSHOT_PACKED_RULES_H
#define TTP_SNAPSHOT_PACKED_RULES_H

#include "proto/snapshot/bits.h"
#include "proto/snapshot/editor.h"

/* An edit's code is that many zeros and a one. The end is three zeros. */
typedef enum { TTP_EDIT_CHANGE, TTP_EDIT_REMOVE, TTP_EDIT_INSERT, TTP_EDIT_END } ttp_edit;

enum { TTP_MOTION_ORDER = 3 };

#endif
