#include "server/host/trail.h"

#include "sim/base/random.h"

#include <stdlib.h>
#include <sys/stat.h>

/* The time of the last change counts, which unlike that of modification no tool can set back. */
static uint64_t stamp_with(uint64_t stamp, const char *path)
{
    struct stat about;
    if (stat(path, &about) != 0)
        about = (struct stat){0};
    const uint64_t marks[] = {about.st_dev, about.st_ino, about.st_size, about.st_ctim.tv_sec,
                              about.st_ctim.tv_nsec};
    for (int i = 0; i < TT_COUNT_OF(marks); i++)
        stamp = tt_digest(stamp, marks[i]);
    return stamp;
}

void tt_trail_add(void *context, const char *path)
{
    tt_trail *trail = context;
    TT_APPEND(trail->paths, tt_arena_string(&trail->arena, path));
    trail->stamp = stamp_with(trail->stamp, path);
}

uint64_t tt_trail_look(const tt_trail *trail)
{
    uint64_t stamp = 0;
    for (int i = 0; i < trail->paths.count; i++)
        stamp = stamp_with(stamp, trail->paths.items[i]);
    return stamp;
}

void tt_trail_free(tt_trail *trail)
{
    free(trail->paths.items);
    tt_arena_free(&trail->arena);
    *trail = (tt_trail){0};
}
