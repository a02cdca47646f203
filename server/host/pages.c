#include "server/host/pages.h"

#include "server/games/bundled.h"
#include "server/games/package.h"

#include <string.h>

/* The browser itself then keeps the page from running or fetching anything from elsewhere. */
static const char policy[] =
    "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

static const char *type_of(const char *name)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    for (int i = 0; i < TT_COUNT_OF(types); i++)
        if (strcmp(strrchr(name, '.'), types[i][0]) == 0)
            return types[i][1];
    return "text/javascript; charset=utf-8";
}

/* They keep their paths in the repository, so that their imports hold in both places. */
static const ttp_file *file_at(const char *path)
{
    ttp_files files = {(ttp_file *)tt_page_files, tt_page_file_count};
    if (strcmp(path, "/") == 0)
        return tt_find_file(files, "server/web/index.html");
    return strncmp(path, TT_PAGE_PATH, strlen(TT_PAGE_PATH)) == 0
               ? tt_find_file(files, path + strlen(TT_PAGE_PATH))
               : NULL;
}

bool tt_serve_page(tt_request *request)
{
    const ttp_file *file = file_at(request->path);
    if (!file || (strcmp(request->method, "GET") != 0 && strcmp(request->method, "HEAD") != 0))
        return false;
    tt_reply_constant(request, type_of(file->name), file->content);
    tt_reply_add_header(request, "Content-Security-Policy", policy);
    return true;
}
