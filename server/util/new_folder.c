#include "server/util/new_folder.h"

#include "server/util/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    TT_LIST(const char *) made; /* files and folders, oldest first */
    tt_arena arena;
    tt_error *error;
} journal;

static bool fail(tt_error *error, const char *path)
{
    return tt_error_set(error, "%s: %s", path, strerror(errno));
}

static bool is_empty_folder(const char *folder, tt_error *error)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return fail(error, folder);
    bool is_empty = true;
    for (const struct dirent *entry; is_empty && (entry = readdir(listing));)
        is_empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
    closedir(listing);
    return is_empty || tt_error_set(error, "%s is not empty; name a new or empty folder", folder);
}

static bool make_folders_above(journal *work, const char *path)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        const char *folder = tt_arena_text(&work->arena, path, slash - path);
        if (tt_is_folder(folder))
            continue;
        if (mkdir(folder, 0777) != 0)
            return fail(work->error, folder);
        TT_APPEND(work->made, folder);
    }
    return true;
}

static bool make_file(journal *work, const char *path, ttp_bytes content)
{
    FILE *file = fopen(path, "wbx");
    if (!file)
        return fail(work->error, path);
    TT_APPEND(work->made, path);
    bool is_written = fwrite(content.data, 1, content.size, file) == content.size;
    return (tt_close_written(file) && is_written) || fail(work->error, path);
}

bool tt_fill_new_folder(const char *folder, ttp_files files, tt_error *error)
{
    journal work = {.error = error};
    /* The folder is looked at once its path leads somewhere: "new/.." does not before. */
    bool is_sound =
        make_folders_above(&work, tt_path_join(&work.arena, folder, "")) && is_empty_folder(folder, error);
    for (int i = 0; is_sound && i < files.count; i++) {
        const char *path = tt_path_join(&work.arena, folder, files.items[i].name);
        is_sound = make_folders_above(&work, path) && make_file(&work, path, files.items[i].content);
    }
    while (!is_sound && work.made.count > 0)
        remove(work.made.items[--work.made.count]);
    free(work.made.items);
    tt_arena_free(&work.arena);
    return is_sound;
}
