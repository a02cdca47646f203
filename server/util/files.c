#include "server/util/files.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_BYTES = 64 * 1024 };

bool tt_read_file(const char *path, size_t limit_bytes, ttp_buffer *content, tt_error *error)
{
    FILE *file = fopen(path, "rb");
    struct stat about;
    if (!file)
        return tt_error_set(error, "%s", strerror(errno));
    bool is_too_large = fstat(fileno(file), &about) == 0 && (uint64_t)about.st_size > limit_bytes;
    while (!is_too_large && !feof(file) && !ferror(file)) {
        content->size += fread(ttp_buffer_room(content, READ_BYTES), 1, READ_BYTES, file);
        is_too_large = content->size > limit_bytes;
    }
    bool is_read = !is_too_large && !ferror(file);
    if (is_too_large)
        tt_error_set(error, "it is larger than the limit of %zu MiB", limit_bytes >> 20);
    else if (!is_read)
        tt_error_set(error, "%s", strerror(errno));
    fclose(file);
    return is_read;
}

bool tt_close_written(FILE *file)
{
    bool is_written = !ferror(file);
    return fclose(file) == 0 && is_written;
}

static bool write_durably(int descriptor, mode_t mode, ttp_bytes content)
{
    FILE *file = ttp_or_abort(fdopen(descriptor, "wb"));
    bool is_written = fchmod(descriptor, mode) == 0 &&
                      fwrite(content.data, 1, content.size, file) == content.size && fflush(file) == 0 &&
                      fsync(descriptor) == 0;
    return tt_close_written(file) && is_written;
}

bool tt_replace_file(const char *path, ttp_bytes content)
{
    char target[PATH_MAX], draft[PATH_MAX + 32];
    struct stat about;
    if (!realpath(path, target) || stat(target, &about) != 0 || access(target, W_OK) != 0)
        return false;
    snprintf(draft, sizeof draft, "%.*s/.truetick-XXXXXX", (int)(strrchr(target, '/') - target), target);
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return false;
    if (write_durably(descriptor, about.st_mode & 0777, content) && rename(draft, target) == 0)
        return true;
    int cause = errno;
    unlink(draft);
    errno = cause;
    return false;
}

bool tt_is_folder(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

bool tt_is_same_file(const char *path, const char *other_path)
{
    struct stat one, other;
    return stat(path, &one) == 0 && stat(other_path, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

void tt_make_folders_above(const char *path)
{
    char *above = ttp_or_abort(strdup(path));
    for (char *slash = above; *slash && (slash = strchr(slash + 1, '/')) && slash[strspn(slash, "/")];) {
        *slash = '\0';
        mkdir(above, 0777);
        *slash = '/';
    }
    free(above);
}

bool tt_make_folders(const char *path)
{
    tt_make_folders_above(path);
    return tt_is_folder(path) || mkdir(path, 0700) == 0;
}

const char *tt_path_join(tt_arena *arena, const char *folder, const char *name)
{
    size_t length = *name == '/' ? 0 : strlen(folder), size = length + strlen(name) + 2;
    char *path = tt_arena_allocate(arena, size, 1);
    snprintf(path, size, "%.*s%s%s", (int)length, folder, length > 0 && folder[length - 1] != '/' ? "/" : "",
             name);
    return path;
}
