#include "server/cli/fork_file.h"

#include "server/util/files.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool exists(const char *path)
{
    return lstat(path, &(struct stat){0}) == 0;
}

/* duel-fork.ttr, then duel-fork-2.ttr, and so on. */
static const char *free_name(const char *source, tt_arena *arena)
{
    const char *slash = strrchr(source, '/'), *name = slash ? slash + 1 : source, *dot = strrchr(name, '.');
    int length = (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name));
    size_t size = length + sizeof "-fork-2147483647.ttr";
    char *path = tt_arena_allocate(arena, size, 1);
    snprintf(path, size, "%.*s-fork.ttr", length, name);
    for (int number = 2; exists(path); number++)
        snprintf(path, size, "%.*s-fork-%d.ttr", length, name, number);
    return path;
}

static const char *objection_to(const tt_call *call, const char *path)
{
    struct stat target;
    if (!exists(path))
        return NULL;
    if (stat(path, &target) != 0 || !S_ISREG(target.st_mode))
        return "it is not a regular file";
    if (tt_is_same_file(path, call->operands.items[0]))
        return "it is the replay that is being forked";
    return tt_option_text(call, "--force", NULL) ? NULL : "it exists; give --force to replace it";
}

const char *tt_fork_file_choose(tt_call *call)
{
    const char *path = tt_option_text(call, "--record", NULL);
    if (!path)
        return free_name(call->operands.items[0], &call->arena);
    const char *objection = objection_to(call, path);
    if (objection)
        tt_fail(call, "cannot record to %s: %s", path, objection);
    return objection ? NULL : path;
}

bool tt_fork_file_claim(const tt_call *call, const char *path)
{
    bool may_replace = tt_option_text(call, "--record", NULL) && tt_option_text(call, "--force", NULL);
    tt_make_folders_above(path);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | (may_replace ? 0 : O_EXCL), 0666);
    return descriptor >= 0 && close(descriptor) == 0;
}
