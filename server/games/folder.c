#include "server/games/folder.h"

#include "server/games/bundled.h"
#include "server/util/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_ENTRIES = 10000 };

typedef struct {
    tt_file_list *files;
    const char *root;
    tt_arena *arena;
    tt_error *error;
    int entries;
    uint64_t bytes;
} walk;

static bool lacks(const tt_file_list *files, const char *name)
{
    return !tt_find_file((ttp_files){files->items, files->count}, name);
}

static void add_bundled(tt_file_list *files, const char *prefix)
{
    size_t length = strlen(prefix);
    for (const ttp_file *file = tt_bundled_files; file < tt_bundled_files + tt_bundled_file_count; file++)
        if (strncmp(file->name, prefix, length) == 0 && lacks(files, file->name + length))
            TT_APPEND(*files, (ttp_file){file->name + length, file->content});
}

static bool cannot_read(walk *self, const char *path, const char *cause)
{
    return tt_error_set(self->error, "%s: %s", path, cause);
}

static bool add_file(walk *self, const char *path, const char *name)
{
    ttp_buffer content = {0};
    tt_error cause;
    bool is_read = tt_read_file(path, TT_MAX_GAME_BYTES, &content, &cause);
    if (is_read)
        TT_APPEND(
            *self->files,
            (ttp_file){name, {tt_arena_copy(self->arena, content.data, content.size, 1), content.size}});
    ttp_buffer_free(&content);
    return is_read || cannot_read(self, path, cause.text);
}

static bool count_entry(walk *self, const struct stat *about)
{
    self->bytes += S_ISREG(about->st_mode) ? about->st_size : 0;
    return (++self->entries <= MAX_ENTRIES && self->bytes <= TT_MAX_GAME_BYTES) ||
           tt_error_set(self->error,
                        "its folder holds more than %d MiB or %d files; move out what the game does not need",
                        TT_MAX_GAME_BYTES >> 20, MAX_ENTRIES);
}

static bool add_folder(walk *self, const char *folder);

static bool add_entry(walk *self, const char *name)
{
    const char *path = tt_path_join(self->arena, self->root, name);
    struct stat about;
    if (lstat(path, &about) != 0)
        return cannot_read(self, path, strerror(errno));
    if (!count_entry(self, &about))
        return false;
    if (S_ISDIR(about.st_mode))
        return add_folder(self, name);
    return !S_ISREG(about.st_mode) || !lacks(self->files, name) || add_file(self, path, name);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static bool add_folder(walk *self, const char *folder)
{
    const char *path = tt_path_join(self->arena, self->root, folder);
    struct dirent **entries;
    int count = scandir(path, &entries, is_visible, alphasort);
    if (count < 0)
        return cannot_read(self, path, strerror(errno));
    bool is_sound = true;
    for (int i = 0; i < count; i++) {
        is_sound = is_sound && add_entry(self, tt_path_join(self->arena, folder, entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return is_sound;
}

bool tt_add_rest_of_folder(tt_file_list *files, const tt_package *package, tt_arena *arena, tt_error *error)
{
    if (package->is_bundled)
        add_bundled(files, tt_path_join(arena, package->folder, ""));
    else if (package->folder)
        return add_folder(&(walk){files, *package->folder ? package->folder : ".", arena, .error = error},
                          "");
    return true;
}
