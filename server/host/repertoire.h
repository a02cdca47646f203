/* The games that a server offers, each in the revision that new matches get. */
#ifndef TT_HOST_REPERTOIRE_H
#define TT_HOST_REPERTOIRE_H

#include "server/games/package.h"
#include "server/util/text.h"

typedef struct tt_repertoire tt_repertoire;

/* It lasts while it is current or a listing holds it. Only the front counts, and rooms borrow the package. */
typedef struct {
    tt_repertoire *repertoire;
    tt_package *package;
    int holders;
} tt_revision;

typedef struct {
    const char *name;     /* these two never change, so any thread may read them */
    const char *source;   /* the game file's path, or a bundled game's name */
    tt_revision *current; /* the front's */
} tt_title;

/* A zeroed one is empty. It must not move. */
struct tt_repertoire {
    TT_LIST(tt_title) titles;
    int revision_count; /* of all that are in memory */
    tt_arena arena;
};

/* Before the server starts. On failure it adds a line to `problems` for each. */
bool tt_repertoire_add(tt_repertoire *repertoire, const char *game, ttp_buffer *problems);
void tt_repertoire_free(tt_repertoire *repertoire);

/* The current one, or NULL with an error that tells what there is. */
tt_revision *tt_repertoire_find(const tt_repertoire *repertoire, const char *name, tt_error *error);

static inline const tt_package *tt_repertoire_package(const tt_repertoire *repertoire, int title)
{
    return repertoire->titles.items[title].current->package;
}

/* Takes over a package that has been validated. */
void tt_repertoire_switch(tt_repertoire *repertoire, int title, tt_package *package);

/* Both let NULL pass. */
tt_revision *tt_revision_hold(tt_revision *revision);
void tt_revision_release(tt_revision *revision);

#endif
