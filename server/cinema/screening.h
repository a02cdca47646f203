/* One client's viewing of a replay. It opens, and then answers each seek with a snapshot. */
#ifndef TT_CINEMA_SCREENING_H
#define TT_CINEMA_SCREENING_H

#include "server/cinema/cinema.h"
#include "server/cinema/programme.h"
#include "server/host/viewer.h"

enum { TT_MAX_WAITING_SEEKS = 1024 };

struct tt_screening {
    tt_cinema *cinema;
    tt_viewer viewer;
    int64_t idle_s; /* since its last seek */

    ttp_bytes mapping; /* empty when it shows the cinema's own file */
    tt_reel reel;
    tt_feed feed;
    tt_progress (*task)(tt_screening *screening);
    tt_programme *programme;             /* while that is compiled */
    int32_t seeks[TT_MAX_WAITING_SEEKS]; /* a ring */
    int first_seek, seek_count;
};

/* It takes its place among the cinema's screenings, and leaves it as it ends, which may be at once. */
void tt_screening_start(const tt_ticket *ticket);

/* Once its connection has ended, or is gone. */
void tt_screening_end(void *screening);

/* A client that has not taken its last answer gets no more. */
static inline bool tt_screening_can_work(const tt_screening *screening)
{
    return screening->seek_count > 0 && tt_connection_backlog(screening->viewer.connection) == 0;
}

/* Works until it cannot, or until that time of uv_hrtime(). A fault in the file ends it. */
void tt_screening_work(tt_screening *screening, uint64_t until_ns);

#endif
