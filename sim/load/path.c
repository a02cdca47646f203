#include "sim/load/path.h"

#include <string.h>

static const char separators[] = "/\\";

/* Where the last part of a name starts. */
static char *last_part(char *name)
{
    char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

static void drop_last_part(char *name)
{
    char *part = last_part(name);
    part[part > name + 1 ? -1 : 0] = '\0';
}

static void add_part(char *name, const char *part, size_t length)
{
    char *last = last_part(name);
    if (length == 0 || (length == 1 && *part == '.'))
        return;
    if (length == 2 && memcmp(part, "..", 2) == 0 && *last && strcmp(last, "..") != 0) {
        drop_last_part(name);
        return;
    }
    char *end = last + strlen(last);
    if (end > last)
        *end++ = '/';
    memcpy(end, part, length);
    end[length] = '\0';
}

bool tt_resolve_path(tt_problems *problems, tt_place written, const char *path, tt_file_name *name)
{
    if (strlen(written.file) + strlen(path) + 2 > sizeof name->text) {
        tt_problem_at(problems, written, "the path \"%.80s...\" is too long", path);
        return false;
    }
    bool is_absolute = strspn(path, separators) > 0;
    const char *from = is_absolute ? "/" : written.file;
    memcpy(name->text, from, strlen(from) + 1);
    drop_last_part(name->text);
    for (size_t length; *path; path += length + (path[length] != '\0')) {
        length = strcspn(path, separators);
        add_part(name->text, path, length);
    }
    return true;
}

const char *tt_extension_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot ? dot : "";
}
